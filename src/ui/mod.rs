//! The screens: input in, orders out.

pub mod editor;
mod help;
pub mod paint;
mod settings;
pub mod shell;

use crate::ai::Computer;
use crate::format::{Options, Parsed};
use crate::message::message;
use crate::platform::{Exit, Platform};
use crate::session::Session;

pub struct Ui {}

impl Ui {
    pub const fn new() -> Self {
        Self {}
    }

    /// Plays on the screen until the player leaves. An error is printed, with exit code 2.
    pub fn run(
        &mut self,
        _: &mut dyn Platform,
        _: &mut Session,
        _: &mut Computer,
        _: &Options,
    ) -> Parsed<Exit> {
        Err(message!("this program has no screen; give /AUTO, /ORDERS, /CHECK or /BENCH"))
    }

    /// Times the screen's steps, if there is a screen, and reports each once it is closed again.
    pub fn bench(
        &mut self,
        _: &mut dyn Platform,
        _: &mut Session,
        _report: &mut dyn FnMut(&mut dyn Platform, &str, u32),
    ) -> Parsed {
        Ok(())
    }
}
