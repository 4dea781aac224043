//! Which rules a game is played by, and the numbers that players may edit in the data files.

mod attack;
mod combat_table;
mod ruleset;
mod switches;
mod tuning;

use core::ops::Index;

pub use combat_table::{CombatTable, Odds, Outcome};
pub use ruleset::{MAX_FORMATIONS, Ruleset};
pub use switches::Switches;
pub use tuning::{Tunable, Tuning};

use crate::wargame::board::{TypeId, UnitType};

pub const MAX_TYPES: usize = 32;
pub const MAX_REINFORCEMENTS: usize = 8;

/// One unit of each wave: `if_missing` when the side has none of that type, else `otherwise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reinforcement {
    pub if_missing: TypeId,
    pub otherwise: TypeId,
}

/// Everything that stays fixed during a game: the ruleset and switches, the unit types and
/// reinforcements of `UNITFILE.DAT`, the combat table of `ATTFILE.DAT`, and the numbers of
/// `ADVANCED.DAT`. A save holds a copy, so editing the files does not change a game in progress.
/// Index it with a [`TypeId`].
///
/// The lists are plain arrays with counts, so that a game can be copied in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub table: CombatTable,
    pub ruleset: Ruleset,
    pub switches: Switches,
    pub tuning: Tuning,
    types: [UnitType; MAX_TYPES],
    type_count: u8,
    wave: [Reinforcement; MAX_REINFORCEMENTS],
    wave_size: u8,
}

impl Rules {
    const BLANK_REINFORCEMENT: Reinforcement =
        Reinforcement { if_missing: TypeId(0), otherwise: TypeId(0) };

    pub const fn new() -> Self {
        Self {
            table: CombatTable::new(),
            ruleset: Ruleset::Classic,
            switches: Switches::empty(),
            tuning: Tuning::NONE,
            types: [UnitType::BLANK; MAX_TYPES],
            type_count: 0,
            wave: [Self::BLANK_REINFORCEMENT; MAX_REINFORCEMENTS],
            wave_size: 0,
        }
    }

    pub const fn most_units(&self) -> usize {
        self.ruleset.max_units_a_side()
    }

    /// Forgets the unit types and the reinforcements.
    pub fn clear_types(&mut self) {
        self.types.fill(UnitType::BLANK);
        self.type_count = 0;
        self.clear_wave();
    }

    pub fn clear_wave(&mut self) {
        self.wave.fill(Self::BLANK_REINFORCEMENT);
        self.wave_size = 0;
    }

    /// Changes or drops each type. Reinforcements that name a dropped type go too.
    pub fn retain_types(&mut self, change: &dyn Fn(&UnitType) -> Option<UnitType>) {
        let old = *self;
        self.clear_types();
        for kind in old.types().iter().filter_map(change) {
            self.add_type(kind);
        }
        for choice in old.wave() {
            let [if_missing, otherwise] = [choice.if_missing, choice.otherwise]
                .map(|kind| self.type_named(old[kind].name.as_bytes()));
            if let Some((if_missing, otherwise)) = if_missing.zip(otherwise) {
                self.add_reinforcement(Reinforcement { if_missing, otherwise });
            }
        }
    }

    pub fn types(&self) -> &[UnitType] {
        &self.types[..self.type_count.into()]
    }

    pub fn types_mut(&mut self) -> &mut [UnitType] {
        &mut self.types[..self.type_count.into()]
    }

    /// Ignores letter case.
    pub fn type_named(&self, name: &[u8]) -> Option<TypeId> {
        let is_named = |kind: &UnitType| kind.name.as_bytes().eq_ignore_ascii_case(name);
        self.types().iter().position(is_named).map(|index| TypeId(index as u8))
    }

    /// Fails if the list is full.
    pub fn add_type(&mut self, kind: UnitType) -> Option<TypeId> {
        *self.types.get_mut(usize::from(self.type_count))? = kind;
        self.type_count += 1;
        Some(TypeId(self.type_count - 1))
    }

    pub fn wave(&self) -> &[Reinforcement] {
        &self.wave[..self.wave_size.into()]
    }

    /// Fails if the wave is full.
    pub fn add_reinforcement(&mut self, reinforcement: Reinforcement) -> Option<()> {
        *self.wave.get_mut(usize::from(self.wave_size))? = reinforcement;
        self.wave_size += 1;
        Some(())
    }
}

impl Index<TypeId> for Rules {
    type Output = UnitType;

    #[inline]
    fn index(&self, kind: TypeId) -> &UnitType {
        &self.types[usize::from(kind.0)]
    }
}
