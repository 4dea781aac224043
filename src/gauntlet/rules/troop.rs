//! What a troop is in a fight.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieColour {
    Red,
    Blue,
    Green,
    /// Only defensive troops have grey dice.
    Grey,
}

impl DieColour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Grey];
    pub const NAMES: [&str; 4] = ["red", "blue", "green", "grey"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// Whom a troop may give its die to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Melee,
    /// Melee, also over one friend.
    Pike,
    /// Melee whose die also counts against the troops on either side of its target.
    Sweep,
    /// From any square, an enemy that has no troop behind it.
    Raider,
    Ranged,
    /// From any square, any enemy.
    Magic,
    Defensive,
}

/// The families of roles, in the order in which an enemy prefers them as targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Melee,
    Ranged,
    Defensive,
}

impl Role {
    pub const ALL: [Self; 7] = [
        Self::Melee,
        Self::Pike,
        Self::Sweep,
        Self::Raider,
        Self::Ranged,
        Self::Magic,
        Self::Defensive,
    ];
    pub const NAMES: [&str; 7] =
        ["melee", "pike", "sweep", "raider", "ranged", "magic", "defensive"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub const fn class(self) -> Class {
        match self {
            Self::Melee | Self::Pike | Self::Sweep | Self::Raider => Class::Melee,
            Self::Ranged | Self::Magic => Class::Ranged,
            Self::Defensive => Class::Defensive,
        }
    }
}

/// A troop in a fight: the numbers of its [`Kind`](super::Kind) with its training, and the dice
/// that have been assigned to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Troop {
    pub kind: u8,
    pub rank: u8,
    pub role: Role,
    pub colour: DieColour,
    /// With its training, but without `shield`.
    pub defense: u8,
    /// Its price, with its training.
    pub worth: u8,
    /// The total of the grey dice on it.
    pub shield: u8,
    /// The total of the dice assigned against it in this turn.
    pub hits: u8,
}

impl Troop {
    pub const fn full_defense(&self) -> u8 {
        self.defense + self.shield
    }

    /// How many more pips would defeat it.
    pub const fn pips_needed(&self) -> u8 {
        (self.full_defense() + 1).saturating_sub(self.hits)
    }

    pub const fn is_beaten(&self) -> bool {
        self.pips_needed() == 0
    }
}
