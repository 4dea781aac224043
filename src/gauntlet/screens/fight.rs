//! The player's commands in a fight.

use super::{Command, RunScreen};
use crate::base::grid::Turn;
use crate::base::text::text;
use crate::gauntlet::rules::{Aim, GroupId, Instructions, Order, Refusal};
use crate::gauntlet::session::Session;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell};

impl RunScreen<'_> {
    pub(super) fn run_fight_command(&mut self, shell: &mut Shell, command: Command) -> Flow {
        let fight = &self.run.fight;
        let order = match (command, self.selected_die()) {
            (Command::Turn(turn), _)
                if fight.turned == Some(turn.opposite()) && !fight.has_rolled() =>
            {
                Order::Undo
            }
            (Command::Turn(turn), _) => Order::Turn(turn),
            (Command::Choose | Command::Confirm, Some(face)) => {
                Order::Assign { face, to: self.cursor }
            }
            (Command::Confirm | Command::Proceed, _) if fight.has_rolled() => Order::End,
            (Command::Confirm | Command::Proceed, _) => Order::Roll,
            (Command::Undo, _) => Order::Undo,
            (Command::Hint, _) => return self.hint_in_fight(shell),
            (Command::NextDie, Some(face)) => {
                let lower = fight.choices().find(|choice| choice.1 < face);
                self.picked = lower.or(fight.choices().next()).map(|choice| choice.1);
                return Ok(());
            }
            (Command::PickDie(face), Some(_)) => {
                match fight.check(Order::Assign { face, to: self.cursor }) {
                    Err(refusal @ Refusal::NoSuchDie(..)) => self.refuse(shell, refusal),
                    _ => {
                        self.picked = Some(face);
                        shell.sound.play(Effect::Select);
                    }
                }
                return Ok(());
            }
            (Command::NextTarget, _) => {
                let targets = fight.actor.map(|actor| fight.targets(actor)).unwrap_or_default();
                let later = targets.iter().find(|target| target.index() > self.cursor.index());
                self.cursor = later.or(targets.iter().next()).unwrap_or(self.cursor);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.give(shell, order).map(drop)
    }

    /// The die that the player's troop would assign now: the one picked, or else the lowest that
    /// defeats the enemy under the cursor, or else the highest.
    pub(super) fn selected_die(&self) -> Option<u8> {
        let fight = &self.run.fight;
        let actor = fight.actor.filter(|_| self.is_human_turn())?;
        let is_aimed =
            self.cursor.group != GroupId::Blue && fight.targets(actor).contains(self.cursor);
        let offered = match fight.troop(self.cursor) {
            Some(target) if is_aimed => fight.sufficient_die(target),
            _ => fight.choices().next().map(|choice| choice.1),
        };
        self.picked.or(offered)
    }

    /// Puts the cursor on a likely target of the troop whose turn it is.
    pub(super) fn aim_cursor(&mut self) {
        let fight = &self.run.fight;
        let aims = [Aim::Weakest, Aim::Weakest, Aim::Nearest];
        let instructions = Instructions { aims, ..Instructions::PLAIN };
        let actor = fight.actor.filter(|_| self.is_human_turn());
        self.cursor = actor.and_then(|actor| fight.aim(actor, instructions)).unwrap_or(self.cursor);
    }

    fn hint_in_fight(&mut self, shell: &mut Shell) -> Flow {
        for order in self.session.advice(Session::BEST) {
            self.notice = match order {
                Order::Turn(turn) => {
                    text!("Hint: turn \t{}\t, then roll.", Turn::NAMES[turn as usize])
                }
                Order::Roll => text!("Hint: roll as you stand."),
                Order::End => {
                    text!("The computer would attack like this. \tU\tndo takes a die back.")
                }
                _ => {
                    self.give(shell, order)?;
                    continue;
                }
            };
            break;
        }
        Ok(())
    }
}
