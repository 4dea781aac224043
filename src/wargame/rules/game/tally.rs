//! The figures behind the statistics page.

use crate::wargame::board::{Board, Side};
use crate::wargame::rules::classic::total_strength;

const SAMPLES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// How often each side has rolled each face.
    pub rolls: [[u16; 6]; 2],
    /// Both sides' strength as turns opened. Read it through [`Self::strengths`].
    pub samples: [[u16; 2]; SAMPLES],
}

impl Tally {
    pub const fn new() -> Self {
        Self { rolls: [[0; 6]; 2], samples: [[0; 2]; SAMPLES] }
    }

    /// The turns between samples, which double whenever a long game fills the list.
    pub fn spacing(turn: u16) -> usize {
        usize::from(turn).div_ceil(SAMPLES).next_power_of_two()
    }

    /// Blue's and red's strength as turn 1 opened, then every [`Self::spacing`] turns to `turn`.
    pub fn strengths(&self, turn: u16) -> &[[u16; 2]] {
        &self.samples[..usize::from(turn).div_ceil(Self::spacing(turn))]
    }

    pub(super) fn count_roll(&mut self, side: Side, die: u8) {
        let count = &mut self.rolls[side as usize][usize::from(die) - 1];
        *count = count.saturating_add(1);
    }

    pub(super) fn sample(&mut self, turn: u16, board: &Board) {
        let (past, spacing) = (usize::from(turn - 1), Self::spacing(turn));
        if spacing > Self::spacing(turn - 1) {
            for place in 0..SAMPLES / 2 {
                self.samples[place] = self.samples[place * 2];
            }
        }
        if past.is_multiple_of(spacing) {
            self.samples[past / spacing] = Side::BOTH.map(|side| total_strength(board, side));
        }
    }
}
