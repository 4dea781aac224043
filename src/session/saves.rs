//! Saving and loading. A failure of either leaves the game in play as it was.

use super::Session;
use crate::format::{Damage, PackedOrder, Parsed, Save, Seating, read_save, write_save};
use crate::game::{Player, Search};
use crate::platform::{FileError, Files};

impl Session {
    /// Works at any moment, even during a replay or after a crash, as it never reads the present.
    pub fn save(&self, files: &mut dyn Files, name: &[u8]) -> Result<(), FileError> {
        let mut save = Save::new(Seating { speed: self.speed(), ..self.seating });
        // The computer's plan is not saved, so it starts again from where it made the plan.
        if self.seating.players[self.checkpoint.side as usize] == Player::Human {
            save.orders.extend(self.orders.iter().copied());
        }
        write_save(files, name, &save, &self.checkpoint, self.record.bytes())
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
        read_save(files, name, save, &mut self.game, &mut |_| {})?;
        let mut search = Search::exact(&mut self.field);
        let play =
            |order: &PackedOrder| self.game.play(order.unpack()?, &mut search, &mut |_| {}).ok();
        save.orders.iter().try_for_each(play).ok_or_else(|| Damage("an order").in_file(name))
    }

    /// Reads the save again, now into the checkpoint and the record, and gives its orders anew.
    fn read_history(&mut self, files: &mut dyn Files, name: &[u8], save: &mut Save) -> Option<()> {
        let mut fits = true;
        self.record.clear();
        read_save(files, name, save, &mut self.checkpoint, &mut |byte| {
            fits &= self.record.push(byte)
        })
        .ok()?;
        if !fits {
            self.record.restart(&self.checkpoint);
        }
        self.orders.clear();
        self.actions.clear();
        self.restore();
        for order in &save.orders {
            let order = order.unpack()?;
            let action = self.game.check(order, &mut Search::exact(&mut self.field)).ok()?;
            self.perform(order, action);
            while self.next_event().is_some() {}
        }
        Some(())
    }
}
