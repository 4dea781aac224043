//! The two kinds of battle in Legions: a field battle between formations, and a siege. They know no
//! map and no game. `rules::legions` sets them up and applies their results.

pub mod formation;
pub mod siege;
