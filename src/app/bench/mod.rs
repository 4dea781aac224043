//! `/BENCH`: times path search, the screen and the computer's turns on this PC.

mod paths;
mod turns;

use core::fmt::Display;

use super::App;
use crate::format::{Options, Output, Parsed};
use crate::platform::Platform;

#[inline(never)] // Keeps its stack out of the other modes.
pub fn run(platform: &mut dyn Platform, app: &mut App, options: &Options) -> Parsed {
    let App { session, computer, ui } = app;
    computer.load_weights(platform)?;
    paths::run(platform, session);
    ui.bench(platform, session, &mut |platform, name, micros| report(platform, &name, micros))?;
    turns::run(platform, session, computer, options)
}

fn report(platform: &mut dyn Platform, name: &dyn Display, micros: u32) {
    Output(platform).line("bench", &[("name", name), ("us", &micros)]);
}

fn time(platform: &mut dyn Platform, job: &mut dyn FnMut()) -> u32 {
    let start = platform.micros();
    job();
    platform.micros().wrapping_sub(start)
}
