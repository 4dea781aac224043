//! What sets the levels apart.

use crate::base::player::Level;
use crate::wargame::ai::scale::FRACTION_ONE;
use crate::wargame::rules::game::View;

/// The limits and multipliers that make one level of the search weaker than another.
#[derive(Clone, Copy)]
pub struct LevelSettings {
    /// Whether it plays by `WEIGHTS.DAT`, or else by hand-set weights.
    pub is_trained: bool,
    /// The nodes after which it starts nothing new in a move phase, with 30 units at `slow`.
    pub budget: u32,
    /// The most passes that it makes over the army.
    pub rounds: u8,
    /// How many candidates it keeps from each bucket of a unit's hexes: 1, 2 or 4.
    pub breadth: u8,
    /// How many hexes of a unit's reach it looks at, the nearest first.
    pub max_hexes: u32,
    /// The most units that it sends against one enemy.
    pub max_attackers: u8,
    /// Multiplies the weight of the enemy's reply (scale `FRACTION_ONE`).
    pub caution_factor: i32,
    /// Multiplies the weight of marching (scale `FRACTION_ONE`).
    pub march_factor: i32,
    /// For this many turns before the limit, it marches on objectives as well as on the enemy.
    pub objective_turns: i32,
    /// Whether it sends units off to take cities.
    pub raids: bool,
    /// Whether it sees what cities are worth under the advanced rules, as income and objectives.
    pub values_economy: bool,
}

impl LevelSettings {
    pub const NONE: Self = Self {
        is_trained: false,
        budget: 0,
        rounds: 0,
        breadth: 0,
        max_hexes: 0,
        max_attackers: 0,
        caution_factor: 0,
        march_factor: 0,
        objective_turns: 0,
        raids: false,
        values_economy: false,
    };

    pub fn of(level: Level, view: View) -> Self {
        let best = Self {
            is_trained: true,
            budget: 155_000,
            rounds: u8::MAX,
            breadth: 4,
            max_hexes: 500,
            max_attackers: u8::MAX,
            caution_factor: FRACTION_ONE,
            march_factor: FRACTION_ONE,
            objective_turns: 6,
            raids: true,
            values_economy: true,
        };
        let plain = Self {
            is_trained: false,
            budget: 28_000,
            rounds: 1,
            breadth: 1,
            max_hexes: 90,
            ..best
        };
        match level.number() {
            1 => Self {
                max_attackers: 2,
                caution_factor: 24,
                raids: false,
                values_economy: false,
                ..plain
            },
            2 | 3 => Self { raids: false, ..plain },
            4 => Self { is_trained: true, budget: 100_000, max_hexes: 160, ..plain },
            // The weights were trained on the classic game, where captured ground pays no income.
            _ if view.switches().has_points() => Self {
                caution_factor: FRACTION_ONE * 3 / 4,
                march_factor: FRACTION_ONE * 5 / 2,
                objective_turns: 10,
                ..best
            },
            _ => best,
        }
    }
}
