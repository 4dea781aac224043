//! The rules of Board Warfare 1.4, each as a function of the board.

mod battle;
mod deployment;
mod movement;
mod reinforcement;
mod rules;
mod table;

pub use battle::{Attacks, Battle, Casualty, retreat_hex};
pub use deployment::{Army, Recruit, centre_of, deploy};
pub use movement::{AIR_POINTS, bridge_sections, can_stop, fresh_reach, remaining_reach};
pub use reinforcement::{TURNS_BETWEEN_WAVES, reinforce};
pub use rules::{MAX_REINFORCEMENTS, MAX_TYPES, Reinforcement, Rules};
pub use table::{CombatTable, Odds, Outcome};

use crate::board::{Board, Side};

/// What each city owned adds to the score.
pub const CITY_SCORE: u32 = 10;

/// How a side is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub units: u16,
    pub strength: u16,
    pub cities: u16,
}

impl Standing {
    /// Scans the whole map for cities, so keep the result rather than asking every frame.
    pub fn of(board: &Board, side: Side) -> Self {
        let owned = board.map.cities().filter(|&city| board.map.ground(city).owner() == Some(side));
        Self {
            units: board.army(side).count() as u16,
            strength: total_strength(board, side),
            cities: owned.count() as u16,
        }
    }

    pub fn score(self) -> u32 {
        u32::from(self.strength) + CITY_SCORE * u32::from(self.cities)
    }
}

pub fn total_strength(board: &Board, side: Side) -> u16 {
    board.army(side).map(|(_, unit)| u16::from(unit.strength)).sum()
}
