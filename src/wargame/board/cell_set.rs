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
        let (words, across) = (&mut self.0, usize::from(steps[1] as u8));
        // A step south, north-east or north-west, or any mix of the three, makes all six directions.
        for step in [1, across] {
            let (gap, shift) = (step / 32, step % 32);
            for word in (gap + 1..words.len()).rev() {
                let pair = u64::from(words[word - gap]) << 32 | u64::from(words[word - gap - 1]);
                words[word] |= (pair << shift >> 32) as u32;
            }
            words[gap] |= words[0] << shift;
        }
        let (gap, shift) = ((across + 1) / 32, (across + 1) % 32);
        let last = words.len() - gap - 1;
        for word in 0..last {
            let pair = u64::from(words[word + gap + 1]) << 32 | u64::from(words[word + gap]);
            words[word] |= (pair >> shift) as u32;
        }
        words[last] |= words[last + gap] >> shift;
    }

    /// Takes out each cell that `other` lacks.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn keep(&mut self, other: &Self) {
        for word in 0..self.0.len() {
            self.0[word] &= other.0[word];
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
