//! Runs BW.EXE in an emulator: headless with [`Pc::run`], or on a screen with [`Pc::start`].
//! A missing emulator, a hang or a silent run panics.

mod pc;
mod picture;
mod process;
mod session;

pub use pc::{Outcome, Pc};
pub use picture::Picture;
pub use session::Session;

/// The top of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
