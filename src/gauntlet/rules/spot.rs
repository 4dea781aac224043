//! Places on the table.

use core::fmt;

use super::{MAX_TROOPS, Square};
use crate::base::grid::Facing;

/// Where a group stands: the player's in the middle, or an enemy's on one side of it. Groups take
/// their turns in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    Blue,
    North,
    East,
    West,
}

impl Post {
    pub const ALL: [Self; 4] = [Self::Blue, Self::North, Self::East, Self::West];
    pub const ENEMIES: [Self; 3] = [Self::North, Self::East, Self::West];
    pub const NAMES: [&str; 4] = ["blue", "north", "east", "west"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub const fn opponents(self) -> &'static [Self] {
        if matches!(self, Self::Blue) { &Self::ENEMIES } else { &[Self::Blue] }
    }

    /// The edge of this group that touches an opponent.
    pub const fn edge_toward(self, opponent: Self) -> Facing {
        match (self, opponent) {
            (Self::North, _) => Facing::South,
            (Self::East, _) | (_, Self::West) => Facing::West,
            (Self::West, _) | (_, Self::East) => Facing::East,
            _ => Facing::North,
        }
    }
}

/// A square of one of the groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub post: Post,
    pub square: Square,
}

impl Spot {
    pub const COUNT: usize = Post::ALL.len() * MAX_TROOPS;

    pub const fn new(post: Post, square: Square) -> Self {
        Self { post, square }
    }

    pub const fn numbered(index: usize) -> Self {
        Self::new(Post::ALL[index / MAX_TROOPS % Post::ALL.len()], Square::numbered(index))
    }

    pub const fn index(self) -> usize {
        self.post as usize * MAX_TROOPS + self.square.index()
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.post.name(), self.square)
    }
}

/// A set of spots, which iterates by their index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spots(u64);

impl Spots {
    pub const fn insert(&mut self, spot: Spot) {
        self.0 |= 1 << spot.index();
    }

    pub const fn contains(self, spot: Spot) -> bool {
        self.0 >> spot.index() & 1 != 0
    }

    #[cfg(any(test, feature = "internals"))]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = Spot> {
        core::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(Spot::numbered(first as usize))
        })
    }
}
