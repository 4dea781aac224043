//! A game by mail: a side is shown and played only once its password has been given.
//!
//! That holds after the game has ended too. Otherwise a player could resign a copy of the file, and
//! look at the whole board.

use super::Session;
use crate::base::player::Player;
use crate::wargame::battles::siege;
use crate::wargame::board::Side;
use crate::wargame::files::{Password, PasswordHash};
use crate::wargame::rules::game::{Order, Refusal};
use crate::wargame::rules::legions::{self, side_to_act};

impl Session {
    pub const fn is_by_mail(&self) -> bool {
        self.player_setup.mail.is_on
    }

    /// Makes this a game by mail between two humans, who have yet to choose their passwords.
    pub fn play_by_mail(&mut self) {
        self.set_players([Player::Human; 2]);
        self.player_setup.mail.is_on = true;
    }

    pub fn has_password(&self, side: Side) -> bool {
        self.player_setup.mail.hashes[side as usize].is_set()
    }

    /// Whether a side may be shown and played. In any other game than one by mail, both may.
    pub const fn is_open(&self, side: Side) -> bool {
        !self.is_by_mail() || self.player_setup.mail.is_open[side as usize]
    }

    pub const fn are_both_open(&self) -> bool {
        self.is_open(Side::Blue) && self.is_open(Side::Red)
    }

    /// Whether no password has been given, so that nothing may be shown.
    pub const fn is_closed(&self) -> bool {
        !self.is_open(Side::Blue) && !self.is_open(Side::Red)
    }

    /// Whether the game can neither go on nor be shown as it ended, until a password is given.
    pub const fn needs_password(&self) -> bool {
        self.is_closed() || self.checkpoint.verdict.is_none() && !self.is_open(self.checkpoint.side)
    }

    /// Opens a side if this is its password, and returns whether it is.
    pub fn give_password(&mut self, side: Side, password: &Password) -> bool {
        let mail = &mut self.player_setup.mail;
        let is_right = mail.hashes[side as usize].matches(password);
        mail.is_open[side as usize] |= is_right;
        self.observe();
        is_right
    }

    /// Gives a side its password unless it has one, and opens it. `time` is any reading of a clock.
    pub fn choose_password(&mut self, side: Side, password: &Password, time: u32) {
        if !self.has_password(side) {
            let salt = u64::from(self.checkpoint.seed ^ side as u32) << 32 | u64::from(time);
            self.player_setup.mail.hashes[side as usize] =
                PasswordHash::new(password, salt.to_le_bytes());
        }
        self.give_password(side, password);
    }

    /// Forgets the passwords that have been given.
    pub fn close_sides(&mut self) {
        self.player_setup.mail.is_open = [false; 2];
        self.observe();
    }

    pub(super) const fn check_mail(&self, order: Order) -> Result<(), Refusal> {
        match order {
            _ if self.needs_password() => Err(Self::NEEDS_PASSWORD),
            Order::Die(_) if self.is_by_mail() => {
                Err(Refusal::Rule("no die can be chosen in a game with passwords"))
            }
            _ => Ok(()),
        }
    }

    pub const NEEDS_PASSWORD: Refusal =
        Refusal::Rule("it is the turn of a side whose password was not given");

    /// A siege is fought in the attacker's turn, so by mail the computer commands the defenders.
    /// Returns whether it has just taken them over.
    pub(super) fn defend_by_mail(&mut self) -> bool {
        let order = Order::Legions(legions::Order::Siege(siege::Order::Auto));
        let is_due =
            self.is_by_mail() && self.replay.is_none() && side_to_act(&self.game) != self.game.side;
        is_due
            && self
                .check_order(order, u32::MAX, &mut || false)
                .map(|(order, action)| self.perform(order, action))
                .is_ok()
    }
}
