//! What sets the levels apart.

use crate::base::player::Level;
use crate::wargame::rules::game::View;

#[derive(Clone, Copy)]
pub struct Skill {
    /// Whether it plays by `WEIGHTS.DAT`, or else by hand-set weights.
    pub is_trained: bool,
    /// The nodes after which it starts nothing new in a movement phase, with 30 units at `slow`.
    pub budget: u32,
    /// The most passes that it makes over the army.
    pub rounds: u8,
    /// How many hexes of each kind it shortlists for a unit: 1, 2 or 4.
    pub breadth: u8,
    /// How many hexes of a unit's reach it looks at, the nearest first.
    pub sight: u32,
    /// The most units that it sends against one enemy.
    pub largest_gang: u8,
    /// How much it heeds the enemy's reply, in 256ths.
    pub wariness: i32,
    /// What a day's march is worth, in 256ths of the doctrine's price.
    pub haste: i32,
    /// For this many turns before the limit, it marches on objectives as well as on the enemy.
    pub last_push: i32,
    /// Whether it sends units off to take cities.
    pub raids: bool,
    /// Whether it sees what cities are worth under the advanced rules, as income and objectives.
    pub is_provident: bool,
}

impl Skill {
    pub const NONE: Self = Self {
        is_trained: false,
        budget: 0,
        rounds: 0,
        breadth: 0,
        sight: 0,
        largest_gang: 0,
        wariness: 0,
        haste: 0,
        last_push: 0,
        raids: false,
        is_provident: false,
    };

    pub fn of(level: Level, view: View) -> Self {
        let best = Self {
            is_trained: true,
            budget: 155_000,
            rounds: u8::MAX,
            breadth: 4,
            sight: 500,
            largest_gang: u8::MAX,
            wariness: 256,
            haste: 256,
            last_push: 6,
            raids: true,
            is_provident: true,
        };
        let plain =
            Self { is_trained: false, budget: 28_000, rounds: 1, breadth: 1, sight: 90, ..best };
        match level.number() {
            1 => Self { largest_gang: 2, wariness: 24, raids: false, is_provident: false, ..plain },
            2 | 3 => Self { raids: false, ..plain },
            4 => Self { is_trained: true, budget: 100_000, sight: 160, ..plain },
            // The doctrine was learnt in the classic game, where ground that is won pays nothing.
            _ if view.switches().has_points() => {
                Self { wariness: 192, haste: 640, last_push: 10, ..best }
            }
            _ => best,
        }
    }
}
