//! The rules on the map. `game` runs the turn, and calls the other three.

pub mod advanced;
pub mod classic;
pub mod config;
pub mod game;
pub mod legions;
