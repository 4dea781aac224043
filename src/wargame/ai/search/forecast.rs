//! The combat table, summed over the six faces of the die.

use crate::wargame::board::MAX_STRENGTH;
use crate::wargame::rules::classic::{CombatTable, Odds};

/// An advance of this many hexes gets a unit as far from harm as it needs.
const FULL_ADVANCE: i8 = 3;

/// What a defender suffers in six battles.
#[derive(Clone, Copy)]
pub struct Toll {
    pub strength: u8,
    pub deaths: u8,
}

#[derive(Clone, Copy)]
pub struct Row {
    /// By whether the defender is cornered, and by its strength.
    tolls: [[Toll; MAX_STRENGTH as usize + 1]; 2],
    pub attacker_loss: u8,
    pub repulses: u8,
    /// The attackers' mean advance, in 256ths of a full one.
    pub advance: u16,
}

impl Row {
    #[inline(always)]
    pub fn toll(&self, strength: u8, is_cornered: bool) -> Toll {
        self.tolls[usize::from(is_cornered)][usize::from(strength)]
    }
}

pub struct Forecast([Row; Odds::COUNT]);

impl Forecast {
    const BLANK: Row = Row {
        tolls: [[Toll { strength: 0, deaths: 0 }; _]; 2],
        attacker_loss: 0,
        repulses: 0,
        advance: 0,
    };

    pub const fn new() -> Self {
        Self([Self::BLANK; _])
    }

    pub fn study(&mut self, table: &CombatTable) {
        for (row, outcomes) in self.0.iter_mut().zip(&table.0) {
            *row = Self::BLANK;
            for outcome in outcomes {
                row.attacker_loss += outcome.attacker_loss.min(2 * MAX_STRENGTH);
                row.repulses += u8::from(outcome.attacker_move < 0);
                row.advance += outcome.attacker_move.clamp(0, FULL_ADVANCE) as u16;
                for (tolls, is_cornered) in row.tolls.iter_mut().zip([false, true]) {
                    let is_trapped = is_cornered && outcome.defender_move < 0;
                    for (toll, strength) in tolls.iter_mut().zip(0..) {
                        let loss =
                            if is_trapped { strength } else { outcome.defender_loss.min(strength) };
                        toll.strength += loss;
                        toll.deaths += u8::from(loss == strength);
                    }
                }
            }
            row.advance = row.advance * 256 / (6 * FULL_ADVANCE as u16);
        }
    }

    #[inline(always)]
    pub fn row(&self, attack: i32, defense: i32) -> &Row {
        &self.0[Odds::of(attack as u16, defense as u16).index()]
    }
}
