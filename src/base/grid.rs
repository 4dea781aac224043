//! A small square grid of troops that has a front and can turn: a formation in Legions, or a group
//! in Gauntlet. Rows count from the north and columns from the west, whichever way the grid faces.

use core::fmt;
use core::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    North,
    East,
    South,
    West,
}

/// A quarter turn. `Right` is clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

impl Turn {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
    pub const NAMES: [&str; 2] = ["left", "right"];

    pub const fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    pub const NAMES: [&str; 4] = ["north", "east", "south", "west"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub const fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + 3 - 2 * turn as usize) % 4]
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The first quarter turn on the way to `goal`. An about-turn goes by the right.
    pub fn turn_toward(self, goal: Self) -> Option<Turn> {
        (self != goal).then(|| Turn::BOTH[usize::from(self.turned(Turn::Left) != goal)])
    }
}

/// A square of an `N` by `N` grid.
///
/// Seen from an edge, its *depth* is how many ranks lie before it, and its *lane* is its column
/// (from the north or south) or its row (from the east or west).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square<const N: usize>(u8);

impl<const N: usize> Square<N> {
    pub const COUNT: usize = N * N;
    const LAST: u8 = N as u8 - 1;

    pub fn new(col: i32, row: i32) -> Option<Self> {
        let fits = |place: i32| (0..N as i32).contains(&place);
        (fits(col) && fits(row)).then(|| Self((row * N as i32 + col) as u8))
    }

    /// The square with this index, counting row by row. An index past the last wraps round.
    pub const fn numbered(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::numbered)
    }

    /// The square at position `place`, when counting rank by rank from an edge.
    pub const fn ranked(edge: Facing, place: usize) -> Self {
        let (depth, lane) = (Self::numbered(place).row(), Self::numbered(place).col());
        let (col, row) = match edge {
            Facing::North => (lane, depth),
            Facing::East => (Self::LAST - depth, lane),
            Facing::South => (lane, Self::LAST - depth),
            Facing::West => (depth, lane),
        };
        Self(row * N as u8 + col)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn col(self) -> u8 {
        self.0 % N as u8
    }

    pub const fn row(self) -> u8 {
        self.0 / N as u8
    }

    pub const fn depth(self, edge: Facing) -> u8 {
        match edge {
            Facing::North => self.row(),
            Facing::East => Self::LAST - self.col(),
            Facing::South => Self::LAST - self.row(),
            Facing::West => self.col(),
        }
    }

    pub const fn lane(self, edge: Facing) -> u8 {
        if matches!(edge, Facing::North | Facing::South) { self.col() } else { self.row() }
    }

    /// The reverse of [`Self::ranked`].
    pub const fn place(self, edge: Facing) -> usize {
        self.depth(edge) as usize * N + self.lane(edge) as usize
    }

    pub fn step(self, toward: Facing) -> Option<Self> {
        let stride = [-(N as i8), 1, N as i8, -1][toward as usize];
        (self.depth(toward) > 0).then(|| Self(self.0.wrapping_add_signed(stride)))
    }

    /// Whether the two share a side.
    pub const fn is_beside(self, other: Self) -> bool {
        self.col().abs_diff(other.col()) + self.row().abs_diff(other.row()) == 1
    }

    /// Where a quarter turn of the grid takes this square.
    pub const fn turned(self, turn: Turn) -> Self {
        let (col, row) = match turn {
            Turn::Left => (self.row(), Self::LAST - self.col()),
            Turn::Right => (Self::LAST - self.row(), self.col()),
        };
        Self(row * N as u8 + col)
    }
}

impl<const N: usize> fmt::Display for Square<N> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.col(), self.row())
    }
}

/// `N` by `N` squares, each empty or holding a troop. Turning it moves the troops, so a [`Square`]
/// always means the same position on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<T, const N: usize> {
    squares: [[Option<T>; N]; N],
    /// Where the edge that was built as the front now points.
    pub facing: Facing,
}

impl<T: Copy, const N: usize> Grid<T, N> {
    /// Faces north, so that row 0 is its front rank.
    pub const EMPTY: Self = Self { squares: [[None; N]; N], facing: Facing::North };

    /// The occupied squares with their troops, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Square<N>, &T)> {
        let squares = self.squares.as_flattened().iter().enumerate();
        squares.filter_map(|(index, troop)| Some((Square(index as u8), troop.as_ref()?)))
    }

    pub fn troops_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.squares.as_flattened_mut().iter_mut().flatten()
    }

    pub fn count(&self) -> usize {
        self.filled().count()
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// How many troops stand between a square and an edge.
    pub fn cover(&self, mut square: Square<N>, edge: Facing) -> usize {
        let mut count = 0;
        while let Some(next) = square.step(edge) {
            count += usize::from(self[next].is_some());
            square = next;
        }
        count
    }

    pub fn map<U: Copy>(&self, change: impl Fn(&T) -> Option<U>) -> Grid<U, N> {
        let mut grid = Grid { facing: self.facing, ..Grid::EMPTY };
        self.filled().for_each(|(square, troop)| grid[square] = change(troop));
        grid
    }

    pub fn turn(&mut self, turn: Turn) {
        let before = *self;
        Square::all().for_each(|square| self[square.turned(turn)] = before[square]);
        self.facing = self.facing.turned(turn);
    }

    pub fn face(&mut self, goal: Facing) {
        while let Some(turn) = self.facing.turn_toward(goal) {
            self.turn(turn);
        }
    }
}

impl<T, const N: usize> Index<Square<N>> for Grid<T, N> {
    type Output = Option<T>;

    fn index(&self, square: Square<N>) -> &Option<T> {
        &self.squares.as_flattened()[square.index()]
    }
}

impl<T, const N: usize> IndexMut<Square<N>> for Grid<T, N> {
    fn index_mut(&mut self, square: Square<N>) -> &mut Option<T> {
        &mut self.squares.as_flattened_mut()[square.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turning_keeps_each_troop_s_depth<const N: usize>() {
        let mut grid = Grid::<u8, N>::EMPTY;
        Square::all().for_each(|square| grid[square] = Some(square.row()));
        for facing in Facing::ALL {
            grid.face(facing);
            for (square, &rank) in grid.filled() {
                assert_eq!(square.depth(facing), rank);
                assert_eq!(grid.cover(square, facing), rank.into());
                assert_eq!(Square::ranked(facing, square.place(facing)), square);
            }
        }
    }

    #[test]
    fn the_front_rank_stays_on_the_edge_that_the_grid_faces() {
        turning_keeps_each_troop_s_depth::<4>();
        turning_keeps_each_troop_s_depth::<5>();
    }

    #[test]
    fn right_is_clockwise_and_left_undoes_it() {
        let square = Square::<5>::new(1, 0).unwrap();
        assert_eq!(Some(square.turned(Turn::Right)), Square::new(4, 1));
        assert_eq!(square.turned(Turn::Right).turned(Turn::Left), square);
        assert_eq!(Facing::West.turned(Turn::Right), Facing::North);
    }
}
