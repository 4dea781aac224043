//! Coordinates on a grid of flat-topped hexes.
//!
//! `0,0` is at the top left, and odd columns sit half a hex lower than even ones.

use core::fmt;

/// A hex by its column and row, as files and orders write it. It knows no map, and so may lie off
/// one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub col: i16,
    pub row: i16,
}

/// A side of a hex, clockwise from the top. The rules break ties in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
}

impl Direction {
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];
    pub const NAMES: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];

    /// Turned clockwise by `sixths` of a circle.
    pub const fn turned(self, sixths: usize) -> Self {
        Self::ALL[(self as usize + sixths) % 6]
    }

    pub const fn opposite(self) -> Self {
        self.turned(3)
    }

    /// One step, in columns and half rows.
    #[inline]
    const fn step(self) -> (i16, i16) {
        // Named, because a bare array would be built on the stack at each call.
        const STEPS: [(i16, i16); 6] = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)];
        STEPS[self as usize]
    }
}

impl Hex {
    pub const fn new(col: i16, row: i16) -> Self {
        Self { col, row }
    }

    /// How far down the hex is drawn, in half rows. Unlike `row`, this is linear.
    #[inline]
    pub const fn half_rows(self) -> i16 {
        self.row * 2 + (self.col & 1)
    }

    /// The hex `steps` away in a straight line.
    #[inline]
    pub const fn toward(self, direction: Direction, steps: i16) -> Self {
        let (cols, half_rows) = direction.step();
        Self::new(self.col + cols * steps, (self.half_rows() + half_rows * steps) >> 1)
    }

    #[inline]
    pub const fn neighbor(self, direction: Direction) -> Self {
        self.toward(direction, 1)
    }

    /// The fewest steps from here to `other`.
    #[inline]
    pub const fn distance(self, other: Self) -> u16 {
        let across = self.col.abs_diff(other.col);
        let down = self.half_rows().abs_diff(other.half_rows());
        across + down.saturating_sub(across) / 2
    }

    /// The side that points most nearly at `other`.
    pub fn direction_to(self, other: Self) -> Direction {
        let (cols, half_rows) = (other.col - self.col, other.half_rows() - self.half_rows());
        // A column is the square root of 3 half rows wide.
        let misalignment =
            |side: &Direction| -(3 * side.step().0 * cols + side.step().1 * half_rows);
        Direction::ALL.into_iter().min_by_key(misalignment).unwrap_or(Direction::N)
    }

    /// The hex `steps` along the straight line to `other`. Where the line runs exactly between two
    /// hexes, `lean` chooses which, and the choice is the same from either end.
    pub const fn on_line_to(self, other: Self, steps: u16, lean: bool) -> Self {
        /// The fixed-point scale: fine enough that the nudge only ever breaks a tie.
        const SUBSTEPS: i32 = 64;
        let (length, steps) = (self.distance(other) as i32, steps as i32);
        if length == 0 {
            return self;
        }
        let (from, to, whole) = (self.cube(), other.cube(), length * SUBSTEPS);
        let (mut rounded, mut worst, mut worst_error, mut axis) = ([0; 3], 0, -1, 0);
        while axis < 3 {
            let nudge = [1, 2, -3][axis] * if lean { 1 } else { -1 };
            let exact = (from[axis] * (length - steps) + to[axis] * steps) * SUBSTEPS + nudge;
            rounded[axis] = (exact + whole / 2).div_euclid(whole);
            let error = (rounded[axis] * whole - exact).abs();
            if error > worst_error {
                (worst, worst_error) = (axis, error);
            }
            axis += 1;
        }
        rounded[worst] -= rounded[0] + rounded[1] + rounded[2];
        Self::new(rounded[0] as i16, (rounded[1] + (rounded[0] >> 1)) as i16)
    }

    /// Three coordinates that add up to zero.
    const fn cube(self) -> [i32; 3] {
        let (col, down) = (self.col as i32, self.row as i32 - (self.col as i32 >> 1));
        [col, down, -col - down]
    }

    /// This hex and those within `radius` of it: ring by ring, each clockwise from the north.
    pub const fn spiral(self, radius: u16) -> Spiral {
        Spiral { next: self, heading: Direction::N, steps_left: 1, ring: 0, radius }
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.col, self.row)
    }
}

/// See [`Hex::spiral`].
#[derive(Clone)]
pub struct Spiral {
    next: Hex,
    /// Along the present side of the ring.
    heading: Direction,
    steps_left: u16,
    ring: u16,
    radius: u16,
}

impl Spiral {
    fn turn_corner(&mut self) {
        self.heading = self.heading.turned(1);
        if self.ring == 0 || self.heading == Direction::SE {
            if self.ring > 0 {
                self.next = self.next.neighbor(Direction::N);
            }
            (self.ring, self.heading) = (self.ring + 1, Direction::SE);
        }
        self.steps_left = self.ring;
    }
}

impl Iterator for Spiral {
    type Item = Hex;

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn next(&mut self) -> Option<Hex> {
        if self.ring > self.radius {
            return None;
        }
        let hex = self.next;
        self.next = hex.neighbor(self.heading);
        self.steps_left -= 1;
        if self.steps_left == 0 {
            self.turn_corner();
        }
        Some(hex)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn oracle(hex: Hex) -> hexx::Hex {
        let offset = [hex.col.into(), hex.row.into()];
        hexx::Hex::from_offset_coordinates(
            offset,
            hexx::OffsetHexMode::Odd,
            hexx::HexOrientation::Flat,
        )
    }

    #[test]
    fn odd_columns_sit_lower() {
        let around = |hex: Hex| Direction::ALL.map(|side| hex.neighbor(side).to_string());
        assert_eq!(around(Hex::new(2, 2)), ["2,1", "3,1", "3,2", "2,3", "1,2", "1,1"]);
        assert_eq!(around(Hex::new(3, 2)), ["3,1", "4,2", "4,3", "3,3", "2,3", "2,2"]);
    }

    #[test]
    fn distances_agree_with_hexx() {
        for from in Hex::new(0, 0).spiral(3) {
            for to in Hex::new(4, -1).spiral(8) {
                assert_eq!(
                    u32::from(from.distance(to)),
                    oracle(from).unsigned_distance_to(oracle(to))
                );
            }
        }
    }

    #[test]
    fn a_spiral_visits_each_hex_once_from_the_inside_out() {
        let centre = Hex::new(5, 5);
        let mut hexes: Vec<Hex> = centre.spiral(4).collect();
        assert_eq!(hexes[1..7], Direction::ALL.map(|side| centre.neighbor(side)));
        assert!(hexes.is_sorted_by_key(|hex| hex.distance(centre)));
        assert_eq!(hexes.last().unwrap().distance(centre), 4);
        hexes.sort();
        hexes.dedup();
        assert_eq!(hexes.len(), 61);
    }
}
