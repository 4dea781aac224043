//! What sets the levels apart in Legions.

use crate::base::player::Level;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct Lessons: u8 {
        /// Fights a battle in its head before it does so on the map, and turns to face the enemy.
        const FORESIGHT = 1;
        /// Goes round to a flank or the back, and covers its own.
        const FLANKS = 1 << 1;
        /// Sends the wounded to rest in a city.
        const REST = 1 << 2;
        /// Spends its last gold in the last turn.
        const CLOCK = 1 << 3;
    }
}

/// The weights are in sixteenths.
#[derive(Clone, Copy)]
pub struct Skill {
    pub lessons: Lessons,
    /// How many designs it draws before it hires one. With more than one, each is tried in battle.
    pub drafts: u8,
    /// How far chance may sway its choice of a troop, in percent.
    pub whimsy: u8,
    /// How much it heeds the enemy's reply.
    pub caution: u8,
    /// For how many turns' income it prices a city.
    pub greed: u8,
    /// The share of a city's worth that it sets on standing in one that the enemy could take.
    pub guard: u8,
    /// The same for a fort with the enemy near, whether or not that could take it yet.
    pub garrison: u8,
}

impl Skill {
    pub const NONE: Self = Self {
        lessons: Lessons::empty(),
        drafts: 0,
        whimsy: 0,
        caution: 0,
        greed: 0,
        guard: 0,
        garrison: 0,
    };

    pub const fn of(level: Level) -> Self {
        const fn skill(
            lessons: u8,
            [drafts, whimsy, caution, greed, guard, garrison]: [u8; 6],
        ) -> Skill {
            Skill {
                lessons: Lessons::from_bits_retain(lessons),
                drafts,
                whimsy,
                caution,
                greed,
                guard,
                garrison,
            }
        }
        static LEVELS: [Skill; 5] = [
            skill(0b0000, [1, 250, 0, 2, 0, 0]),
            skill(0b0001, [1, 30, 0, 8, 4, 0]),
            skill(0b0111, [1, 30, 4, 8, 4, 12]),
            skill(0b0111, [2, 30, 5, 8, 6, 12]),
            skill(0b1111, [6, 60, 5, 5, 12, 16]),
        ];
        LEVELS[level.number() as usize - 1]
    }
}
