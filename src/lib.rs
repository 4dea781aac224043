//! Board Warfare: the whole game, with no heap, no floating point and no unsafe code.
//!
//! A program implements [`platform::Platform`] and calls [`App::run`].

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod app;
mod gfx;
pub mod platform;
mod sound;

pub use app::App;
