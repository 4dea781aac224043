//! The parts of a map that only the advanced rules or Legions use: neutral countries, objectives
//! and forts.

use tinyvec::ArrayVec;

use crate::base::hex::Hex;
use crate::base::letters::Name;

/// A hex's country is stored in the two spare bits of its roads byte, which limits the number.
pub const MAX_COUNTRIES: usize = 3;
pub const MAX_OBJECTIVES: usize = 48;
pub const MAX_FORTS: usize = 16;

pub type CountryName = Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Country {
    pub name: CountryName,
    /// How many units it brings to the side that it joins.
    pub army: u8,
    /// Which side it favours at the start: blue if above zero, and red if below.
    pub leaning: i8,
}

impl Country {
    pub const MAX_ARMY: u8 = 40;
}

pub type Countries = ArrayVec<[Country; MAX_COUNTRIES]>;
/// Cities and their values.
pub type Objectives = ArrayVec<[(Hex, u8); MAX_OBJECTIVES]>;
/// The fortified cities of Legions.
pub type Forts = ArrayVec<[Hex; MAX_FORTS]>;

pub(super) const NO_COUNTRIES: Countries = ArrayVec::from_array_empty(
    [Country { name: Name::new_const(), army: 0, leaning: 0 }; MAX_COUNTRIES],
);
pub(super) const NO_OBJECTIVES: Objectives =
    ArrayVec::from_array_empty([(Hex::new(0, 0), 0); MAX_OBJECTIVES]);
pub(super) const NO_FORTS: Forts = ArrayVec::from_array_empty([Hex::new(0, 0); MAX_FORTS]);
