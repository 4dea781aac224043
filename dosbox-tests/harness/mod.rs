//! Runs BW.EXE in an emulator: headless with [`Pc::run`], or on a screen with [`Pc::start`].
//! A missing emulator, a hang or a silent run panics.

mod floppy;
mod pc;
mod picture;
mod probe;
mod process;
mod session;

pub use floppy::Floppy;
pub use pc::{Outcome, Pc};
pub use picture::Picture;
pub use probe::assert_same_machine;
pub use session::Session;

/// The top of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
