//! Odds and the combat results table.

use core::fmt;

/// A row of the table, from 1:6 up to 7:1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Odds(u8);

impl Odds {
    pub const COUNT: usize = 12;
    const EVEN: u16 = 5;

    /// Rounds in the defender's favour.
    pub fn of(attack: u16, defense: u16) -> Self {
        let (attack, defense) = (attack.max(1), defense.max(1));
        Self(if attack >= defense {
            Self::EVEN + (attack / defense).min(7) - 1
        } else {
            Self::EVEN + 1 - defense.div_ceil(attack).min(6)
        } as u8)
    }

    /// From the worst to the best.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The two numbers, as in 3:1.
    pub fn ratio(self) -> (u16, u16) {
        let row = u16::from(self.0);
        (row.saturating_sub(Self::EVEN) + 1, Self::EVEN.saturating_sub(row) + 1)
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (attack, defense) = self.ratio();
        write!(out, "{attack}:{defense}")
    }
}

/// A cell of the table. A negative move is a retreat of one hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub attacker_loss: u8,
    pub defender_loss: u8,
    pub attacker_move: i8,
    pub defender_move: i8,
}

impl Outcome {
    /// The largest loss, which takes all that a defender has.
    pub const ALL: u8 = 99;
    /// The longest move either way.
    pub const MAX_MOVE: i8 = 9;
}

/// `ATTFILE.DAT`: for each row of odds, the outcomes of die rolls 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CombatTable(pub [[Outcome; 6]; Odds::COUNT]);

impl CombatTable {
    pub const fn new() -> Self {
        let nothing =
            Outcome { attacker_loss: 0, defender_loss: 0, attacker_move: 0, defender_move: 0 };
        Self([[nothing; 6]; Odds::COUNT])
    }

    pub const fn row(&self, odds: Odds) -> &[Outcome; 6] {
        &self.0[odds.index()]
    }
}
