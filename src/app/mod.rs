//! The program: reads the command line and runs the mode that it asks for.

use crate::platform::{Exit, FileError, Files, Platform};

/// All of the game's memory. Far too large for a stack: keep it in a static.
pub struct App {}

impl App {
    pub const fn new() -> Self {
        Self {}
    }

    /// Runs the game with the given command-line arguments.
    pub fn run(&mut self, platform: &mut dyn Platform, arguments: &[&[u8]]) -> Exit {
        platform.print("Board Warfare\n");
        for argument in arguments {
            platform.print(core::str::from_utf8(argument).unwrap_or("?"));
            platform.print("\n");
        }
        Exit::Done
    }

    /// Saves the game in progress after a crash. Returns the file's name, if there was a game.
    pub fn rescue(&self, _files: &mut dyn Files) -> Option<Result<&'static str, FileError>> {
        None
    }
}
