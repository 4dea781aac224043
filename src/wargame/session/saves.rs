//! Saving and loading. A failure of either leaves the game in play as it was.

use super::{Session, Span};
use crate::codec::{Label, Parsed};
use crate::platform::storage::{self, Writer};
use crate::platform::{FileError, Files};
use crate::wargame::files::{PlayerSetup, Save, Steps, read_records, read_save, write_save};
use crate::wargame::rules::legions::side_to_act;

impl Session {
    pub const fn label(&self) -> &Label {
        &self.label
    }

    /// A new game starts with [`Label::NONE`], and a loaded one with its save's.
    pub const fn set_label(&mut self, label: Label) {
        self.label = label;
    }

    pub fn save(&self, files: &mut dyn Files, name: &[u8]) -> Result<(), FileError> {
        storage::replace(files, name, &mut |file| self.write(file))
    }

    /// Writes the bytes of a save. It works at any moment, even during a replay or after a crash,
    /// as it never reads the present.
    pub fn write(&self, file: &mut Writer) {
        let player_setup = PlayerSetup { speed: self.speed(), ..self.player_setup };
        let save = &mut Save { label: self.label, player_setup, is_turn_start: self.is_turn_start };
        // The computer's plan is not saved, so it starts again from where it made the plan.
        let steps =
            if self.is_human(side_to_act(&self.checkpoint)) { &self.steps[..] } else { &[] };
        let logged =
            self.applied.first().map_or(self.log.this_turn.len(), |applied| applied.logged.into());
        let records = Span::BOTH.map(|span| self.records.bytes(span));
        write_save(file, save, &self.checkpoint, steps, (&self.log, logged), records);
    }

    /// Leaves events to take, which say where the game stands.
    #[inline(never)] // Keeps the orders out of its callers' stack.
    pub fn load(&mut self, files: &mut dyn Files, name: &[u8]) -> Parsed {
        let save =
            &mut Save { label: Label::NONE, player_setup: self.player_setup, is_turn_start: false };
        let steps = &mut Steps::new();
        self.replay_log.clear(false);
        read_save(files, name, save, &mut self.game, steps, &mut self.replay_log)
            .inspect_err(|_| self.restore())?;
        self.player_setup = save.player_setup;
        self.open_history();
        (self.label, self.is_turn_start) = (save.label, save.is_turn_start);
        core::mem::swap(&mut self.log, &mut self.replay_log);
        self.read_records(files, name);
        self.dropped_orders = steps.len();
        for &step in &*steps {
            let Some((order, action)) = self.recheck(step) else { break };
            self.perform(order, action);
            while self.next_event().is_some() {}
            self.dropped_orders -= 1;
        }
        self.has_overflowed = self.steps.is_full() && !self.is_turn_start;
        self.announce();
        Ok(())
    }

    /// How many of its latest orders the game lost in loading, because today's rules refuse the
    /// first of them or give it another outcome. It says so once.
    pub fn take_dropped_orders(&mut self) -> usize {
        core::mem::take(&mut self.dropped_orders)
    }

    /// Reads the save again, now that the old game's records may go. A failure costs only the
    /// replay.
    fn read_records(&mut self, files: &mut dyn Files, name: &[u8]) {
        let mut fits = [true; 2];
        self.records.clear(Span::WholeGame);
        let mut keep =
            |place: usize, bytes: &[u8]| fits[place] &= self.records.push(Span::BOTH[place], bytes);
        let is_read = read_records(files, name, &self.checkpoint, &mut keep).is_ok();
        if !(is_read && fits[1]) {
            self.records.clear(Span::LastTurn);
        }
        if !(is_read && fits[0]) || self.records.bytes(Span::WholeGame).is_empty() {
            self.records.restart(Span::WholeGame, &self.checkpoint);
        }
    }
}
