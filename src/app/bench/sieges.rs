//! Times the slowest round and the slowest whole siege, with the best computer on both sides.

use super::{report, time};
use crate::codec::{Faults, Parsed};
use crate::platform::Platform;
use crate::wargame::battles::siege::{Grade, Machines};
use crate::wargame::files::legions::read_catalog;
use crate::wargame::rules::game::Game;
use crate::wargame::rules::legions::{State, open_siege};

/// Each design besieges the next, at each grade and with every machine.
pub fn run(platform: &mut dyn Platform, game: &mut Game) -> Parsed {
    let State { catalog, siege, .. } = game.extra.reset_to_legions();
    let mut faults = Faults::first_only();
    read_catalog(platform, catalog, &mut faults);
    faults.into_result()?;
    let (mut round, mut whole) = (0, 0);
    for (pair, seed) in catalog.designs.windows(2).zip(0..) {
        let mut pair = [pair[0].formation, pair[1].formation];
        pair.iter_mut().for_each(|formation| formation.machines = Machines::all());
        for grade in Grade::ALL {
            open_siege(siege, catalog, pair.each_ref(), seed, &mut |_| {});
            siege.commanders.iter_mut().for_each(|commander| commander.grade = grade);
            let mut total = 0;
            while siege.outcome.is_none() {
                let number = siege.round;
                let micros = time(platform, &mut || {
                    while siege.round == number && siege.outcome.is_none() {
                        siege.step(&mut |_| {});
                    }
                });
                (round, total) = (micros.max(round), total + micros);
            }
            whole = total.max(whole);
        }
    }
    report(platform, &"siege_round", round);
    report(platform, &"siege_whole", whole);
    Ok(())
}
