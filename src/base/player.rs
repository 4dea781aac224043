//! The two sides, who gives their orders, and how much work the machine may do.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Blue,
    Red,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];
    pub const NAMES: [&str; 2] = ["blue", "red"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub const fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The computer's skill, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const DEFAULT: Self = Self(3);
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=5) { Some(Self(number)) } else { None }
    }

    pub const fn number(self) -> u8 {
        self.0
    }
}

/// Who gives a side's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Computer(Level),
}

impl Player {
    /// The computer at that level, or else a human.
    pub fn numbered(number: u8) -> Self {
        Level::new(number).map_or(Self::Human, Self::Computer)
    }

    /// The level, or 0 for a human.
    pub const fn number(self) -> u8 {
        if let Self::Computer(level) = self { level.number() } else { 0 }
    }
}

/// How much work the program may do for one move. It is counted in steps, not timed, so that a game
/// goes the same way on every PC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    /// Suits a 386.
    Slow,
    /// Suits a 486.
    Fast,
}

impl Speed {
    pub const NAMES: [&str; 2] = ["slow", "fast"];

    /// What every budget of counted work is multiplied by.
    pub const fn work(self) -> u32 {
        [1, 4][self as usize]
    }

    /// How many hexes a path search may visit for a computer's move, or to show a newly selected
    /// unit's path.
    pub const fn path_budget(self) -> u32 {
        4096 * self.work()
    }
}
