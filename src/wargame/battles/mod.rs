//! The two kinds of battle in Legions. They know no map and no game.

pub mod formation;
pub mod siege;
