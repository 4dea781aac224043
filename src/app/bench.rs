//! `/BENCH`: times the game on this PC.

use super::App;
use crate::format::{Options, Output, Parsed};
use crate::platform::Platform;

pub fn run(platform: &mut dyn Platform, app: &mut App, _: &Options) -> Parsed {
    app.ui.bench(platform, &mut app.session, &mut |platform, name, micros| {
        Output(platform).line("bench", &[("name", &name), ("us", &micros)]);
    })
}
