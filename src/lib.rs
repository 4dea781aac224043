//! Board Warfare: the whole game, with no heap, no floating point and no unsafe code.
//!
//! A program implements [`platform::Platform`] and calls [`App::run`].

#![cfg_attr(not(test), no_std)]
// BW.EXE is compiled for size. The few functions that the profile shows to be hot say otherwise.
#![cfg_attr(feature = "dos", feature(optimize_attribute))]
// For the bounds of `overlay`.
#![cfg_attr(feature = "dos", feature(auto_traits, negative_impls))]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod advanced;
mod ai;
mod app;
mod board;
mod classic;
mod dice;
mod figures;
mod format;
mod formation;
mod game;
mod gauntlet;
mod gfx;
mod grid;
mod hex;
mod knobs;
mod legions;
mod letters;
mod mapgen;
mod message;
mod overlay;
pub mod platform;
mod session;
mod siege;
mod sound;
mod storage;
#[cfg(any(test, feature = "internals"))]
mod testing;
mod ui;

pub use app::App;
pub use gfx::colour::WHITE;

/// The modules, for this package's own tools and tests. Not a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }
    open!(advanced ai board classic dice format formation game gauntlet gfx grid hex legions mapgen message session siege sound storage testing ui);
}
