//! `/CHECK`: lists every fault in the data files.

use crate::classic::Army;
use crate::format::{Faults, Options, Output};
use crate::game::Player;
use crate::platform::{Exit, Platform};
use crate::session::{Session, Setup, read_game_files};

pub fn run(platform: &mut dyn Platform, session: &mut Session, options: &Options) -> Exit {
    let mut faults = Faults::listing();
    let Setup { map, army, .. } = Setup::new([Player::Human; 2], 0).overridden_by(options);
    read_game_files(platform, [map, army], session.lend().0, &mut Army::new(), &mut faults);
    session.restore();
    if let Some(Err(fault)) = options.load.map(|name| session.load(platform, name)) {
        faults.add(platform, fault);
    }
    Output(platform).line("checked", &[("faults", &faults.count())]);
    if faults.count() == 0 { Exit::Done } else { Exit::BadInput }
}
