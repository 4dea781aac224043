//! The start of a game's record, once the whole of it is too long for memory.
//!
//! It goes to a temporary file, from which each save copies it, so a save needs no other file.
//! Losing that file costs only the early turns of the replay.

use arrayvec::{ArrayString, ArrayVec};

use super::records::LONGEST_STEP;
use super::{Session, Span};
use crate::base::player::Player;
use crate::codec::{Checksum, Excerpt};
use crate::platform::storage::{self, LongPath};
use crate::platform::{FileError, Files};

/// A replay reads this many bytes at a time: about a hundred orders.
const WINDOW_SIZE: usize = 512;

pub struct Spill {
    /// The name of the temporary file, once there has been one.
    temporary: ArrayString<12>,
    /// The save in which the bytes still lie. Empty once they are in the temporary file.
    save: LongPath,
    start: u32,
    pub length: u32,
    checksum: Checksum,
    /// Why the last attempt to write the temporary file failed.
    failure: Option<FileError>,
    /// The half turn in which the disk was last tried.
    tried_in: u16,
    /// The bytes that a replay is reading, and their place in the record.
    window: ArrayVec<u8, WINDOW_SIZE>,
    window_start: usize,
}

impl Spill {
    pub const fn new() -> Self {
        Self {
            temporary: ArrayString::new_const(),
            save: LongPath::new_const(),
            start: 0,
            length: 0,
            checksum: Checksum(0),
            failure: None,
            tried_in: 0,
            window: ArrayVec::new_const(),
            window_start: 0,
        }
    }

    pub fn excerpt(&self) -> Option<Excerpt<'_>> {
        let Self { start, length, checksum, .. } = *self;
        let name = if self.save.is_empty() { self.temporary.as_bytes() } else { &self.save };
        (length > 0).then_some(Excerpt { name, start, length, checksum })
    }

    /// Takes a record as it lies in a save, so that even a read-only disk can show its replay.
    pub fn point_at(&mut self, Excerpt { name, start, length, checksum }: Excerpt) {
        self.clear();
        if self.save.try_extend_from_slice(name).is_ok() {
            (self.start, self.length, self.checksum) = (start, length, checksum);
        }
    }

    pub fn clear(&mut self) {
        self.save.clear();
        self.window.clear();
        (self.start, self.length, self.tried_in) = (0, 0, 0);
    }

    /// Writes the temporary file anew, with `more` at its end. A failure changes nothing.
    fn extend(&mut self, files: &mut dyn Files, more: &[u8]) -> Result<(), FileError> {
        if self.temporary.is_empty() {
            // DOS runs one program at a time, so there a file of this name is left from a crash.
            self.temporary = match cfg!(feature = "dos") {
                true => ArrayString::from("BWREPLAY.TMP").unwrap_or_default(),
                false => storage::unused_name(files, "BWREPLAY", "TMP"),
            };
        }
        let mut checksum = Checksum::START;
        storage::replace(files, self.temporary.as_bytes(), &mut |file| {
            if let Some(excerpt) = self.excerpt() {
                excerpt.copy(file, &mut checksum);
            }
            checksum.add(more);
            file.put(more);
        })?;
        self.save.clear();
        (self.start, self.length, self.checksum) = (0, self.length + more.len() as u32, checksum);
        Ok(())
    }

    /// The bytes from a place on, as far as [`Self::read_at`] has read them.
    pub fn bytes_at(&self, position: usize) -> &[u8] {
        self.window.get(position.wrapping_sub(self.window_start)..).unwrap_or_default()
    }

    /// Makes sure that [`Self::bytes_at`] has the whole order at a place, if that is in the file.
    pub fn read_at(&mut self, files: &mut dyn Files, position: usize) -> Result<(), FileError> {
        let needed = (self.length as usize).saturating_sub(position).min(LONGEST_STEP);
        let is_missing = self.bytes_at(position).len() < needed;
        let Some(excerpt) = self.excerpt().filter(|_| is_missing) else { return Ok(()) };
        let mut reader = excerpt.open(files, position as u32)?;
        (self.window, self.window_start) = ([0; WINDOW_SIZE].into(), position);
        let count = reader.fill(files, &mut self.window);
        self.window.truncate(count);
        reader.close(files).map(drop)
    }
}

/// The early turns of the replay have been lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayLoss {
    /// Where the replay now starts.
    pub turn: u16,
    pub cause: FileError,
}

impl Session {
    /// Moves the game's record to the disk if it is about to outgrow its memory. Call it between
    /// orders. An ordinary game never needs the disk.
    pub fn keep_record(&mut self, files: &mut dyn Files) {
        if self.replay.is_some() {
            return;
        }
        let half_turn = 2 * self.checkpoint.turn + self.checkpoint.side as u16;
        let records = &mut self.records;
        let is_new_turn = core::mem::replace(&mut records.spill.tried_in, half_turn) != half_turn;
        let is_due = records.is_nearly_full(self.player_setup.players == [Player::Human; 2])
            || !records.spill.save.is_empty();
        let outcome = match records.spill.excerpt() {
            _ if is_due && (is_new_turn || records.spill.failure.is_none()) => {
                records.move_to_spill(|spill, bytes| spill.extend(files, bytes))
            }
            Some(excerpt) if is_new_turn => {
                storage::open(files, excerpt.name).and_then(|file| files.close(file))
            }
            // The file is left from a record that has been dropped.
            None if is_new_turn && !records.spill.temporary.is_empty() => {
                self.remove_temporary_file(files);
                return self.records.spill.temporary.clear();
            }
            _ => return,
        };
        records.spill.failure = outcome.err();
        if outcome == Err(FileError::NotFound) && records.spill.length > 0 {
            records.restart(Span::WholeGame, &self.checkpoint);
            records.is_cut = true;
        }
    }

    /// Whether the disk has failed this game's record since it was started or loaded.
    pub fn replay_loss(&self) -> Option<ReplayLoss> {
        let cause = self.records.spill.failure.unwrap_or(FileError::DiskFull);
        self.records.is_cut.then_some(ReplayLoss { turn: self.records.restart_turn, cause })
    }

    /// Like [`Self::replay_loss`], but it says so only once.
    pub fn take_replay_loss(&mut self) -> Option<ReplayLoss> {
        self.replay_loss().filter(|_| !core::mem::replace(&mut self.records.is_cut_told, true))
    }

    /// Whether the start of the record is on the disk.
    pub const fn has_long_replay(&self) -> bool {
        self.records.spill.length > 0
    }

    /// Deletes the temporary file, as the program ends or to make room for a save.
    pub fn remove_temporary_file(&self, files: &mut dyn Files) {
        let name = self.records.spill.temporary;
        if !name.is_empty() {
            // If the file stays, that harms nobody.
            _ = files.remove(name.as_bytes());
        }
    }
}
