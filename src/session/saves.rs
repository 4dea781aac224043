//! Saving and loading. A failure of either leaves the game in play as it was.

use super::{Session, Span};
use crate::format::{Damage, PackedOrder, Parsed, Save, Seating, read_save, write_save};
use crate::game::Player;
use crate::legions::side_to_act;
use crate::platform::{FileError, Files};

impl Session {
    /// Works at any moment, even during a replay or after a crash, as it never reads the present.
    pub fn save(&self, files: &mut dyn Files, name: &[u8]) -> Result<(), FileError> {
        let mut save = Save::new(Seating { speed: self.speed(), ..self.seating });
        save.is_turn_start = self.is_turn_start;
        // The computer's plan is not saved, so it starts again from where it made the plan.
        if self.seating.players[side_to_act(&self.checkpoint) as usize] == Player::Human {
            save.orders.extend(self.orders.iter().copied());
        }
        write_save(
            files,
            name,
            &save,
            &self.checkpoint,
            Span::BOTH.map(|span| self.records.bytes(span)),
        )
    }

    /// Leaves one event to take, which says where the game stands.
    pub fn load(&mut self, files: &mut dyn Files, name: &[u8]) -> Parsed {
        let mut save = Save::new(self.seating);
        self.try_out(files, name, &mut save).inspect_err(|_| self.restore())?;
        self.seating = save.seating;
        // The present is now good, so a failure from here on costs only undo and the replay.
        if self.read_history(files, name, &mut save).is_none() {
            self.open_history();
        }
        self.announce();
        Ok(())
    }

    /// Checks a whole save by playing it out on the present.
    fn try_out(&mut self, files: &mut dyn Files, name: &[u8], save: &mut Save) -> Parsed {
        read_save(files, name, save, &mut self.game, &mut |_, _| {})?;
        let play = |order: &PackedOrder| {
            self.known_by = None;
            let (_, action) = self.rule(order.unpack()?, u32::MAX, &mut || false).ok()?;
            self.game.apply(action, &mut self.field, &mut |_| {});
            while self.game.is_fighting() {
                self.game.fight(&mut |_| {});
            }
            Some(())
        };
        save.orders.iter().try_for_each(play).ok_or_else(|| Damage("an order").in_file(name))
    }

    /// Reads the save again, now into the checkpoint and the record, and gives its orders anew.
    fn read_history(&mut self, files: &mut dyn Files, name: &[u8], save: &mut Save) -> Option<()> {
        let mut fits = [true; 2];
        Span::BOTH.into_iter().for_each(|span| self.records.clear(span));
        let mut keep =
            |place: usize, byte| fits[place] &= self.records.push(Span::BOTH[place], byte);
        read_save(files, name, save, &mut self.checkpoint, &mut keep).ok()?;
        if !fits[1] {
            self.records.clear(Span::LastTurn);
        }
        if !fits[0] || self.records.bytes(Span::WholeGame).is_empty() {
            self.records.restart(Span::WholeGame, &self.checkpoint);
        }
        self.is_turn_start = save.is_turn_start;
        self.orders.clear();
        self.actions.clear();
        self.restore();
        for order in &save.orders {
            let (order, action) = self.rule(order.unpack()?, u32::MAX, &mut || false).ok()?;
            self.perform(order, action);
            while self.next_event().is_some() {}
        }
        Some(())
    }
}
