//! The hex wargame, under the classic rules, the advanced rules or those of Legions.

pub mod ai;
pub mod battles;
pub mod board;
pub mod files;
pub mod mapgen;
pub mod rules;
pub mod screens;
pub mod session;
