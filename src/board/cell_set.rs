//! A bit for each cell of a map.

use super::{CELLS, Cell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellSet(pub [u32; CELLS / 32]);

impl CellSet {
    pub const EMPTY: Self = Self([0; CELLS / 32]);

    #[inline(always)]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 32] >> (cell.index() % 32) & 1 != 0
    }

    #[inline(always)]
    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 32] |= 1 << (cell.index() % 32);
    }

    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 32] &= !(1 << (cell.index() % 32));
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        ones(&self.0).map(|place| Cell(place as u16))
    }
}

/// The places of the bits that are set, from the lowest.
pub(super) fn ones(words: impl AsRef<[u32]> + Clone) -> impl Iterator<Item = usize> + Clone {
    let (mut next, mut bits) = (0, 0_u32);
    core::iter::from_fn(move || {
        if bits == 0 {
            let words = words.as_ref();
            next += words.get(next..)?.iter().position(|&word| word != 0)? + 1;
            bits = words[next - 1];
        }
        let bit = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some((next - 1) * 32 + bit)
    })
}
