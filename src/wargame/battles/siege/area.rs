//! A set of the field's hexes, as a word of bits for each two columns. A step of a search is then a
//! few shifts, whatever the number of hexes.

use core::ops::{BitAnd, BitOr, Sub};

use crate::base::hex::Hex;

pub const COLUMNS: i16 = 15;
pub const ROWS: i16 = 11;
const WORDS: usize = 8;
const COLUMN: u32 = (1 << ROWS) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area([u32; WORDS]);

impl Area {
    pub const NONE: Self = Self([0; WORDS]);
    pub const FIELD: Self = Self::columns(0, COLUMNS - 1);

    pub const fn is_on_field(hex: Hex) -> bool {
        (hex.col as u16) < COLUMNS as u16 && (hex.row as u16) < ROWS as u16
    }

    pub const fn columns(mut first: i16, last: i16) -> Self {
        let mut area = Self::NONE;
        while first <= last {
            area.0[first as usize / 2] |= COLUMN << (first % 2 * 16);
            first += 1;
        }
        area
    }

    pub const fn of(hex: Hex) -> Self {
        let mut area = Self::NONE;
        area.add(hex);
        area
    }

    const fn place(hex: Hex) -> (usize, u32) {
        (hex.col as usize / 2 % WORDS, 1 << ((hex.col & 1) * 16 + (hex.row & 15)))
    }

    /// The hex must be on the field.
    pub const fn add(&mut self, hex: Hex) {
        let (word, bit) = Self::place(hex);
        self.0[word] |= bit;
    }

    pub const fn contains(&self, hex: Hex) -> bool {
        let (word, bit) = Self::place(hex);
        Self::is_on_field(hex) && self.0[word] & bit != 0
    }

    #[inline(never)]
    pub fn meets(&self, other: &Self) -> bool {
        (0..WORDS).any(|word| self.0[word] & other.0[word] != 0)
    }

    /// Adds each neighbour that is `open`. Returns whether there was any.
    #[inline(never)]
    pub fn grow(&mut self, open: &Self) -> bool {
        let (mut left, mut added) = (0, 0);
        for word in 0..WORDS {
            let (own, right) = (self.0[word], *self.0.get(word + 1).unwrap_or(&0));
            // An odd column lies half a row below the even ones.
            let (even, odd) = ((left | own) >> 16, (own | right) << 16);
            let new = ((own | even) << 1 | (own | odd) >> 1 | even | odd) & open.0[word] & !own;
            (self.0[word], left, added) = (own | new, own, added | new);
        }
        added != 0
    }

    /// With every neighbour added.
    #[must_use]
    pub fn grown(mut self) -> Self {
        self.grow(&Self::FIELD);
        self
    }

    /// The hex that costs least, and of equals the first.
    #[inline(never)]
    pub fn cheapest(self, cost: &dyn Fn(Hex) -> u16) -> Option<Hex> {
        let mut best = (u16::MAX, None);
        for (mut bits, word) in self.0.into_iter().zip(0..) {
            while bits != 0 {
                let bit = bits.trailing_zeros() as i16;
                let hex = Hex::new(2 * word + bit / 16, bit % 16);
                let cost = cost(hex);
                if cost < best.0 {
                    best = (cost, Some(hex));
                }
                bits &= bits - 1;
            }
        }
        best.1
    }

    pub fn nearest(self, to: Hex) -> Option<Hex> {
        self.cheapest(&|hex| hex.distance(to))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$own:ident, $other:ident| $bits:expr;)*) => {$(
        impl $operator for Area {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                let mut result = Self::NONE;
                for word in 0..WORDS {
                    let ($own, $other) = (self.0[word], other.0[word]);
                    result.0[word] = $bits;
                }
                result
            }
        }
    )*};
}

operators! {
    BitOr bitor |own, other| own | other;
    BitAnd bitand |own, other| own & other;
    Sub sub |own, other| own & !other;
}
