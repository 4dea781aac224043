//! What the command line may do with a game by mail.

use super::{Mode, Options};
use crate::base::player::{Player, Side};
use crate::base::text::text;
use crate::base::wording::side_name;
use crate::codec::Parsed;
use crate::wargame::files::Password;
use crate::wargame::session::Session;

impl Options<'_> {
    /// Opens each side whose password was given. A word that is neither side's becomes the password
    /// of the side to play, if that has none yet. Returns the side that has just chosen one.
    pub fn give_passwords(&self, session: &mut Session, time: u32) -> Parsed<Option<Side>> {
        let (to_play, is_over) = (session.game().side, session.game().verdict.is_some());
        let mut chooser = None;
        for typed in self.passwords.into_iter().flatten() {
            if !session.is_by_mail() {
                return Err(text!("/PASSWORD: this game has no passwords; /MAIL gives it them"));
            }
            let password = &Password::parse(typed)?;
            if Side::BOTH.map(|side| session.give_password(side, password)).contains(&true) {
                continue;
            }
            // A game may end before a side's first turn.
            let side =
                if is_over && session.has_password(to_play) { to_play.enemy() } else { to_play };
            if session.has_password(side) && !session.has_password(side.enemy()) {
                let (side, other) = (side_name(side), side_name(side.enemy()));
                return Err(text!(
                    "/PASSWORD: that is not {side}'s password, and {other} chooses one in its own turn"
                ));
            } else if session.has_password(side) {
                return Err(text!("/PASSWORD: that is neither side's password"));
            }
            session.choose_password(side, password, time);
            chooser = Some(side);
        }
        if session.is_closed() {
            let side = side_name(to_play);
            let verb = if session.has_password(to_play) { "give" } else { "choose" };
            return Err(text!(
                "this game is played by mail; {verb} {side}'s password with /PASSWORD:word"
            ));
        }
        Ok(chooser)
    }

    /// Refuses a switch that would show, play or end a side whose password was not given.
    pub fn check_mail(&self, session: &Session) -> Parsed {
        let is_computer = |side: usize| matches!(self.players[side], Some(Player::Computer(_)));
        let switch = match self.turn_limit {
            _ if session.are_both_open() => return Ok(()),
            _ if self.mode == Mode::Auto => "/AUTO",
            _ if self.is_referee => "/REFEREE",
            _ if is_computer(0) => "/BLUE",
            _ if is_computer(1) => "/RED",
            limit @ Some(_) if limit != session.game().turn_limit => "/TURNS",
            _ => return Ok(()),
        };
        Err(text!("{switch}: in a game by mail this needs /PASSWORD for both sides"))
    }
}
