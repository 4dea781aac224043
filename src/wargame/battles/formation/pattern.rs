//! A set of squares: a spell, an aura, or blocked ground.

use super::Square;
use crate::base::grid::{Facing, Turn};

/// A bit for each square, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(pub u32);

impl Pattern {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self((1 << Square::COUNT) - 1);

    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    pub const fn insert(&mut self, square: Square) {
        self.0 |= 1 << square.index();
    }

    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let square = (left != 0).then(|| Square::numbered(left.trailing_zeros() as usize));
            left &= left.wrapping_sub(1);
            square
        })
    }

    /// With its top row laid along an edge.
    #[must_use]
    pub fn along(self, edge: Facing) -> Self {
        let mut laid = Self::EMPTY;
        self.squares().for_each(|square| laid.insert(Square::ranked(edge, square.index())));
        laid
    }

    /// With its middle on `centre` and its top toward `facing`. What falls off the grid is lost.
    #[must_use]
    pub fn around(self, centre: Square, facing: Facing) -> Self {
        let mut laid = Self::EMPTY;
        for square in self.squares() {
            let square = (0..facing as u8).fold(square, |square, _| square.turned(Turn::Right));
            let shift = |place: u8, middle: u8| i32::from(place + middle) - 2;
            let (col, row) = (shift(square.col(), centre.col()), shift(square.row(), centre.row()));
            Square::new(col, row).into_iter().for_each(|square| laid.insert(square));
        }
        laid
    }
}
