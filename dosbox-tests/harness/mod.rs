//! Runs BW.EXE in an emulator: headless with [`Pc::run`], or on a screen with [`Pc::start`].
//! A missing emulator, a hang or a silent run panics.

mod floppy;
mod freedos;
mod pc;
mod picture;
mod probe;
mod process;
mod session;

pub use floppy::Floppy;
pub use freedos::FreeDos;
pub use pc::{Outcome, Pc};
pub use picture::Picture;
pub use probe::{assert_same_machine, tally};
pub use process::run_tool;
pub use session::ScreenSession;

/// The top of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The keys and the left button of either kind of emulator.
pub trait Controls {
    fn keys(&mut self, names: &str);
    fn click(&mut self, x: i16, y: i16);
}

impl Controls for ScreenSession<'_> {
    fn keys(&mut self, names: &str) {
        ScreenSession::keys(self, names);
    }

    fn click(&mut self, x: i16, y: i16) {
        ScreenSession::click(self, x, y);
    }
}
