//! A set of the field's hexes, as a word of bits for each column. A step of a search is then a few
//! shifts, whatever the number of hexes.

use core::ops::{BitAnd, BitOr, Not};

use crate::hex::Hex;

pub const COLUMNS: i16 = 15;
pub const ROWS: i16 = 11;
const WHOLE_COLUMN: u16 = (1 << ROWS) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area([u16; COLUMNS as usize]);

impl Area {
    pub const fn is_on_field(hex: Hex) -> bool {
        (hex.col as u16) < COLUMNS as u16 && (hex.row as u16) < ROWS as u16
    }

    pub fn of(hexes: impl IntoIterator<Item = Hex>) -> Self {
        let mut area = Self::default();
        hexes.into_iter().for_each(|hex| area.0[hex.col as usize] |= 1 << hex.row);
        area
    }

    pub const fn contains(&self, hex: Hex) -> bool {
        Self::is_on_field(hex) && self.0[hex.col as usize] >> hex.row & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&column| column == 0)
    }

    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        let (mut columns, mut col) = (self.0, 0);
        core::iter::from_fn(move || {
            while *columns.get(col)? == 0 {
                col += 1;
            }
            let row = columns[col].trailing_zeros();
            columns[col] &= columns[col] - 1;
            Some(Hex::new(col as i16, row as i16))
        })
    }

    /// With every neighbour added.
    #[must_use]
    pub fn grown(self) -> Self {
        let (mut grown, mut left) = (self, 0);
        for (col, &own) in self.0.iter().enumerate() {
            let beside = left | self.0.get(col + 1).unwrap_or(&0);
            let slant = if col % 2 == 0 { beside << 1 } else { beside >> 1 };
            grown.0[col] = (own | own << 1 | own >> 1 | beside | slant) & WHOLE_COLUMN;
            left = own;
        }
        grown
    }

    /// What can be reached in so many steps through `open`.
    #[must_use]
    pub fn spread(self, open: Self, steps: u8) -> Self {
        (0..steps).fold(self, |area, _| area | area.grown() & open)
    }

    #[inline(never)]
    fn mixed(mut self, other: Self, mix: fn(u16, u16) -> u16) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = mix(*own, other));
        self
    }
}

impl BitOr for Area {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.mixed(other, |one, other| one | other)
    }
}

impl BitAnd for Area {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.mixed(other, |one, other| one & other)
    }
}

impl Not for Area {
    type Output = Self;

    fn not(self) -> Self {
        self.mixed(self, |own, _| own ^ WHOLE_COLUMN)
    }
}
