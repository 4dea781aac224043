//! A bit for each cell of a map.

use super::{CELLS, Cell};

/// A set of a map's cells, with a bit for each.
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

    /// In the order of the cells. Cell 0 is never a hex, and is left out.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        core::iter::successors(self.after(Cell(0)), |&cell| self.after(cell))
    }

    /// The next cell of the set.
    pub fn after(&self, cell: Cell) -> Option<Cell> {
        one_after(&self.0, cell.index()).map(|place| Cell(place as u16))
    }

    /// Adds the neighbours of each of its cells, which must be hexes of the map.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn widen(&mut self, steps: [i16; 6]) {
        let narrow = self.0;
        for (word, &bits) in narrow.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            for step in steps {
                let first = word.wrapping_add_signed((step >> 5).into());
                let moved = u64::from(bits) << (step & 31);
                if moved as u32 != 0 {
                    self.0[first] |= moved as u32;
                }
                if moved >> 32 != 0 {
                    self.0[first.wrapping_add(1)] |= (moved >> 32) as u32;
                }
            }
        }
    }
}

/// The place of the next bit that is set.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub(super) fn one_after(words: &[u32], place: usize) -> Option<usize> {
    let mut word = place / 32;
    let mut bits = words[word] & !1 << (place % 32);
    if bits == 0 {
        // Most sets are sparse, so they are passed four words at a time.
        for [first, second, third, fourth] in words[word + 1..].as_chunks().0 {
            if first | second | third | fourth != 0 {
                break;
            }
            word += 4;
        }
    }
    while bits == 0 {
        word += 1;
        bits = *words.get(word)?;
    }
    Some(word * 32 + bits.trailing_zeros() as usize)
}
