//! What replays are made from: a state, then every order since.

use super::spill::Spill;
use crate::codec::{Access, Codec, Fields};
use crate::platform::FileError;
use crate::wargame::files::{Step, recorded_state, step};
use crate::wargame::rules::game::Game;

/// About 100 classic turns of the shipped map, or the largest state and a turn's orders.
const CAPACITY: usize = 44 * 1024;
/// The most that the records grow by at once: a turn's orders, in both.
const RESERVE: usize = 8 * 1024;
/// Fewer bytes than this are not worth a write to the disk.
const LEAST_SPILL: usize = 1024;

/// More bytes than any order takes.
pub const LONGEST_STEP: usize = 16;

/// The part of a game that a record covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// The game up to the checkpoint. The start of a long one is in the [`Spill`].
    WholeGame,
    /// Between two humans, the latest turn that has reached a checkpoint, up to there.
    LastTurn,
}

impl Span {
    /// In the order of a save's sections.
    pub const BOTH: [Self; 2] = [Self::WholeGame, Self::LastTurn];
}

/// A record for each span, one after the other. Play by mail needs the last turn, so the whole game
/// makes way for it. The bytes are those of a save's sections, and after a load they are unchecked.
pub struct Records {
    bytes: [u8; CAPACITY],
    lengths: [usize; 2],
    /// What comes before the bytes of the whole game.
    pub spill: Spill,
    /// Whether the whole game has lost its start, for want of a disk that could hold it.
    pub is_cut: bool,
    pub is_cut_told: bool,
    /// The turn in which the whole game's record was last restarted.
    pub restart_turn: u16,
}

impl Records {
    pub const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY],
            lengths: [0; 2],
            spill: Spill::new(),
            is_cut: false,
            is_cut_told: false,
            restart_turn: 0,
        }
    }

    /// Starts the records of another game.
    pub fn open(&mut self, game: &Game) {
        self.clear(Span::LastTurn);
        self.restart(Span::WholeGame, game);
        (self.is_cut, self.is_cut_told) = (false, false);
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        let start = if span == Span::LastTurn { self.lengths[0] } else { 0 };
        &self.bytes[start..][..self.lengths[span as usize]]
    }

    /// How many bytes of a record are on the disk, before those in memory.
    pub fn spilt(&self, span: Span) -> usize {
        if span == Span::WholeGame { self.spill.length as usize } else { 0 }
    }

    pub fn length(&self, span: Span) -> usize {
        self.spilt(span) + self.lengths[span as usize]
    }

    /// Whether the whole game should go to the disk before more orders are given.
    pub fn is_nearly_full(&self, has_two_humans: bool) -> bool {
        let [whole, last] = self.lengths;
        // The first record of a last turn starts with a state, as the whole game does.
        let last = if has_two_humans && last == 0 { whole } else { last };
        whole >= LEAST_SPILL && whole + last + RESERVE > CAPACITY
    }

    /// Frees the whole game's memory, if `write` succeeds in adding it to the spill.
    pub fn move_to_spill(
        &mut self,
        write: impl FnOnce(&mut Spill, &[u8]) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        write(&mut self.spill, &self.bytes[..self.lengths[0]])?;
        self.move_last_turn(self.lengths[0], 0);
        self.lengths[0] = 0;
        Ok(())
    }

    pub fn clear(&mut self, span: Span) {
        if span == Span::WholeGame {
            self.spill.clear();
            self.move_last_turn(self.lengths[0], 0);
        }
        self.lengths[span as usize] = 0;
    }

    /// Returns whether there was room.
    pub fn push(&mut self, span: Span, bytes: &[u8]) -> bool {
        self.grow(span, bytes.len()).map(|room| room.copy_from_slice(bytes)).is_some()
    }

    /// Leaves the record empty if the state does not fit.
    pub fn restart(&mut self, span: Span, game: &Game) {
        self.clear(span);
        if span == Span::WholeGame {
            self.restart_turn = game.turn;
        }
        self.write(span, &mut |codec| recorded_state(codec, Access::Saving(game)));
    }

    /// Returns false, and leaves the record empty, if there was no room or no state for the
    /// orders to follow. Only the last of them keeps its check.
    pub fn append(&mut self, span: Span, steps: &[Step]) -> bool {
        let is_kept = self.length(span) > 0
            && self.write(span, &mut |codec| {
                let Some((last, others)) = steps.split_last() else { return };
                others.iter().for_each(|&other| step(codec, &mut Step { check: 0, ..other }));
                step(codec, &mut { *last });
            });
        self.is_cut |= !is_kept && span == Span::WholeGame;
        is_kept
    }

    fn write(&mut self, span: Span, fields: Fields) -> bool {
        let mut fits = true;
        Codec::write(&mut |bytes| fits = fits && self.push(span, bytes), fields);
        if !fits {
            self.clear(span);
        }
        fits
    }

    /// Lengthens a record, and returns its new part.
    fn grow(&mut self, span: Span, more: usize) -> Option<&mut [u8]> {
        let fits = |[whole, last]: [usize; 2]| whole + last + more <= CAPACITY;
        if span == Span::LastTurn && !fits(self.lengths) {
            self.clear(Span::WholeGame);
        }
        if !fits(self.lengths) {
            return None;
        }
        let mut end = self.lengths[0];
        match span {
            Span::WholeGame => self.move_last_turn(end, end + more),
            Span::LastTurn => end += self.lengths[1],
        }
        self.lengths[span as usize] += more;
        Some(&mut self.bytes[end..][..more])
    }

    fn move_last_turn(&mut self, from: usize, to: usize) {
        self.bytes.copy_within(from..from + self.lengths[1], to);
    }
}

/// The order at the start of some bytes, and its length.
pub fn step_at(bytes: &[u8]) -> Option<(Step, usize)> {
    let mut next = Step::BLANK;
    // The codec copies all that it is given, and this runs for every order of a replay.
    let bytes = &bytes[..bytes.len().min(LONGEST_STEP)];
    let length = Codec::read_slice(bytes, &mut |codec| step(codec, &mut next)).ok()?;
    Some((next, length as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_record_keeps_its_bytes_until_the_last_turn_needs_the_room() {
        let mut records = Records::new();
        // Each is the one byte 0x80.
        let orders = |count| vec![Step::BLANK; count];
        assert!(!records.append(Span::WholeGame, &orders(1)));
        assert!(records.push(Span::LastTurn, &[2]) && records.push(Span::WholeGame, &[1]));
        assert!(records.append(Span::WholeGame, &orders(CAPACITY - 2)));
        assert!(!records.push(Span::WholeGame, &[1]));
        assert_eq!(records.bytes(Span::WholeGame)[..3], [1, 0x80, 0x80]);
        assert_eq!(records.bytes(Span::LastTurn), [2]);

        assert!(records.append(Span::LastTurn, &orders(1)));
        assert_eq!(Span::BOTH.map(|span| records.bytes(span)), [&[][..], &[2, 0x80]]);
        assert!(!records.append(Span::LastTurn, &orders(CAPACITY)));
    }
}
