//! The combat table, summed over the six faces of the die.

use crate::wargame::ai::scale::{DIE_FACES, FRACTION_ONE};
use crate::wargame::board::MAX_STRENGTH;
use crate::wargame::rules::config::{CombatTable, Odds};

/// An advance of this many hexes gets a unit as far from harm as it needs.
const FULL_ADVANCE: i8 = 3;

/// The strength that a defender loses, and how often it is destroyed, summed over `DIE_FACES`.
#[derive(Clone, Copy)]
pub struct Losses {
    pub strength: u8,
    pub deaths: u8,
    /// How often it is gone from its hex, with the attackers free to advance into that.
    pub breaches: u8,
}

/// The results at one column of odds, summed over `DIE_FACES`.
#[derive(Clone, Copy)]
pub struct Row {
    /// By whether the defender is cornered, and by its strength.
    defender_losses: [[Losses; MAX_STRENGTH as usize + 1]; 2],
    pub attacker_loss: u8,
    /// On how many faces the attackers must retreat.
    pub retreats: u8,
    /// The attackers' mean advance as a fraction of a full one (scale `FRACTION_ONE`).
    pub advance: u16,
}

impl Row {
    #[inline(always)]
    pub fn defender_losses(&self, strength: u8, is_cornered: bool) -> Losses {
        self.defender_losses[usize::from(is_cornered)][usize::from(strength)]
    }
}

/// The expected result of a battle at any odds, worked out from the combat table once for each
/// plan.
pub struct Forecast([Row; Odds::COUNT]);

impl Forecast {
    const BLANK: Row = Row {
        defender_losses: [[Losses { strength: 0, deaths: 0, breaches: 0 }; _]; 2],
        attacker_loss: 0,
        retreats: 0,
        advance: 0,
    };

    pub const fn new() -> Self {
        Self([Self::BLANK; _])
    }

    pub fn tabulate(&mut self, table: &CombatTable) {
        for (row, outcomes) in self.0.iter_mut().zip(&table.0) {
            *row = Self::BLANK;
            for outcome in outcomes {
                row.attacker_loss += outcome.attacker_loss.min(2 * MAX_STRENGTH);
                row.retreats += u8::from(outcome.attacker_move < 0);
                row.advance += outcome.attacker_move.clamp(0, FULL_ADVANCE) as u16;
                for (defender_losses, is_cornered) in
                    row.defender_losses.iter_mut().zip([false, true])
                {
                    let is_trapped = is_cornered && outcome.defender_move < 0;
                    for (losses, strength) in defender_losses.iter_mut().zip(0..) {
                        let loss =
                            if is_trapped { strength } else { outcome.defender_loss.min(strength) };
                        losses.strength += loss;
                        losses.deaths += u8::from(loss == strength);
                        let is_gone = loss == strength || outcome.defender_move < 0;
                        losses.breaches += u8::from(is_gone && outcome.attacker_move > 0);
                    }
                }
            }
            row.advance =
                row.advance * FRACTION_ONE as u16 / (DIE_FACES as u16 * FULL_ADVANCE as u16);
        }
    }

    #[inline(always)]
    pub fn row(&self, attack: i32, defense: i32) -> &Row {
        &self.0[Odds::of(attack as u16, defense as u16).index()]
    }
}
