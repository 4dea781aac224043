//! The choice between the classic game and Legions, and what follows from it.

use crate::wargame::board::MAX_UNITS_A_SIDE;

/// The most formations that a side can have in Legions.
pub const MAX_FORMATIONS: usize = 30;

/// What the units are, and how their battles are fought.
///
/// Where code depends on one difference between the rulesets, it asks for that property by name.
/// Each ruleset's standard files are in `files::game_files`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ruleset {
    /// Unit types and the combat table, with or without advanced rules.
    #[default]
    Classic,
    /// Each unit is a formation of troops.
    Legions,
    /// Legions, in which the terrain blocks some squares of a battle.
    TightLegions,
}

impl Ruleset {
    /// `Classic` or `Legions`. The rulesets of one family use the same data files.
    #[must_use]
    pub const fn family(self) -> Self {
        if self.is_legions() { Self::Legions } else { Self::Classic }
    }

    pub const fn is_legions(self) -> bool {
        !matches!(self, Self::Classic)
    }

    /// Whether a battle is one roll of a die on the combat table.
    pub const fn uses_combat_table(self) -> bool {
        !self.is_legions()
    }

    /// Whether the advanced rules can be switched on.
    pub const fn allows_switches(self) -> bool {
        !self.is_legions()
    }

    /// Whether a unit's type sets its movement points. A formation's troops set its own.
    pub const fn has_movement_by_type(self) -> bool {
        !self.is_legions()
    }

    pub const fn max_units_a_side(self) -> usize {
        if self.is_legions() { MAX_FORMATIONS } else { MAX_UNITS_A_SIDE }
    }
}
