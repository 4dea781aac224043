//! Gauntlet, the solo dice game: one group of troops against a series of enemy cards.
//!
//! `rules` holds the game, `ai` the computer player, `files` the data files, saves and text orders,
//! `session` the run being played, and `screens` all that is drawn.

pub mod ai;
pub mod files;
pub mod rules;
pub mod screens;
pub mod session;
