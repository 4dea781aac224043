//! Searches for the garrison bot's numbers that do best against one opponent.
//!
//! This is an evolution strategy. Each generation tries random changes to the logarithms of the
//! numbers, in opposite pairs and on the same maps, and moves to the mean of the best third.

use board_warfare::internals::base::dice::{Random, Stream};

use super::{Garrison, Numbers};
use crate::Arguments;
use crate::contestant::{Contestant, Style};
use crate::runner::{GameRunner, MAP_SIZE, Report};
use crate::tournament::{SEEDS, TURN_LIMIT};

const CANDIDATES: usize = 18;
/// The largest change to a logarithm in the first generation. It falls to half by the last.
const SPREAD: f64 = 0.9;

pub fn run(mut arguments: Arguments) -> Result<(), String> {
    let generations = arguments.option("--generations", 20_u32)?;
    let seed = arguments.option("--seed", 1_u32)?;
    let opponent = arguments.option("--against", String::from("5"))?;
    let start = arguments.option("--from", Numbers::by_hand().to_string())?;
    arguments.finish()?;
    let mut players: [Contestant; 2] = [start.parse()?, opponent.parse()?];
    let Style::Garrison(Garrison { numbers, .. }) = players[0].style else {
        return Err(format!("'{start}' is not a garrison bot"));
    };
    let mut centre = numbers.0.map(|number| libm::log(number.max(1).into()));
    let mut random = Random::new(seed, Stream::Computer(0));
    let mut runners = [None, Some(MAP_SIZE)].map(|size| GameRunner::new(TURN_LIMIT).on_maps(size));
    let numbers_at = |point: [f64; _]| Numbers(point.map(|log| libm::exp(log).round() as u16));
    for generation in 0..generations {
        let spread = SPREAD * (1.0 - 0.5 * f64::from(generation) / f64::from(generations));
        let map_seed = SEEDS + random.below(u32::MAX - SEEDS);
        let (mut results, mut points) = (Vec::new(), 0.0);
        for _ in 0..CANDIDATES / 2 {
            let change = centre.map(|_| spread * (f64::from(random.below(201)) / 100.0 - 1.0));
            for sign in [1.0, -1.0] {
                let point = std::array::from_fn(|place| centre[place] + sign * change[place]);
                players[0].style = Style::Garrison(Garrison::new(numbers_at(point)));
                let pairs = runners.iter_mut().map(|it| it.play_pair(map_seed, &mut players));
                let reports: Vec<_> = pairs.flatten().collect();
                points += reports.iter().map(|report| report.points).sum::<f64>() / 4.0;
                results.push((reports.iter().map(lead).sum::<f64>(), point));
            }
        }
        results.sort_by(|a, b| b.0.total_cmp(&a.0));
        results.truncate(CANDIDATES / 3);
        centre = std::array::from_fn(|place| {
            results.iter().map(|(_, point)| point[place]).sum::<f64>() / results.len() as f64
        });
        let share = 100.0 * points / CANDIDATES as f64;
        println!("generation {} won {share:.0}%: {}", generation + 1, numbers_at(centre));
    }
    Ok(())
}

/// The lead in score, flattened so that one rout does not outweigh several close games.
fn lead(report: &Report) -> f64 {
    let [own, enemy] = report.standings.map(|standing| f64::from(standing.score()));
    libm::tanh((own - enemy) / 200.0)
}
