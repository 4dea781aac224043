//! Gauntlet, the solo dice game.

pub mod ai;
pub mod files;
pub mod rules;
pub mod screens;
pub mod session;
