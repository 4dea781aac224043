//! Seeded runs of Gauntlet: how often each level wins, and with which company.

use board_warfare::internals::base::dice::{Random, Stream};
use board_warfare::internals::base::player::{Level, Speed};
use board_warfare::internals::gauntlet::ai::advise;
use board_warfare::internals::gauntlet::files::start;
use board_warfare::internals::gauntlet::rules::{Content, Event, Order, Phase, Post, Run};
use board_warfare::internals::gauntlet::session::Session as GauntletSession;
use board_warfare::internals::testing::Machine;
use board_warfare::internals::testing::gauntlet::random_order;

use crate::Arguments;

#[derive(Default)]
struct Tally {
    runs: u32,
    wins: u32,
    turns: u32,
    /// The orders that the player gave.
    orders: u32,
    stalemates: u32,
}

/// How an encounter went.
#[derive(Clone, Default)]
struct Toll {
    fights: u32,
    defeats: u32,
    turns: u32,
    fallen: u32,
    troops: u32,
}

pub fn run(mut arguments: Arguments) -> Result<(), String> {
    let (runs, first) = (arguments.option("--runs", 1000u32)?, arguments.option("--seed", 1u32)?);
    arguments.finish()?;
    let mut gauntlet = Box::new(GauntletSession::new());
    start(&mut Machine::shipped(), &mut gauntlet, 0).map_err(|fault| fault.to_string())?;
    let content = gauntlet.content();
    let mut tolls = vec![Toll::default(); content.encounters.len()];
    let names: Vec<_> = content.companies.iter().map(|company| company.name.as_str()).collect();
    println!("| player | wins | {} | turns | orders | stalemates |", names.join(" | "));
    for level in [None].into_iter().chain(Level::ALL.map(Some)) {
        tolls.fill(Toll::default());
        // The seed picks the computer's company.
        let mut tallies: Vec<Tally> = names.iter().map(|_| Tally::default()).collect();
        for seed in (0..runs).map(|number| first.wrapping_add(number)) {
            play(content, seed, level, &mut tallies[seed as usize % names.len()], &mut tolls);
        }
        let sum = |part: fn(&Tally) -> u32| tallies.iter().map(part).sum::<u32>();
        let share = |wins, runs| format!("{:.1}%", 100.0 * mean(wins, runs));
        let by_company = tallies.iter().map(|tally| match level {
            Some(_) => share(tally.wins, tally.runs),
            None => "-".into(),
        });
        println!(
            "| {} | {} | {} | {:.0} | {:.0} | {} |",
            level.map_or("random".into(), |level| format!("level {}", level.number())),
            share(sum(|tally| tally.wins), runs),
            by_company.collect::<Vec<_>>().join(" | "),
            mean(sum(|tally| tally.turns), runs),
            mean(sum(|tally| tally.orders), runs),
            sum(|tally| tally.stalemates),
        );
    }
    println!("\n| stage | encounter, at level 5 | fights | lost | turns | troops | fallen |");
    for (encounter, toll) in content.encounters.iter().zip(tolls) {
        let [turns, troops, fallen] =
            [toll.turns, toll.troops, toll.fallen].map(|total| mean(total, toll.fights));
        println!(
            "| {} | {} | {} | {} | {turns:.1} | {troops:.1} | {fallen:.1} |",
            encounter.stage, encounter.name, toll.fights, toll.defeats
        );
    }
    Ok(())
}

fn mean(total: u32, count: u32) -> f64 {
    f64::from(total) / f64::from(count.max(1))
}

/// With no level, the orders are legal but random.
fn play(content: &Content, seed: u32, level: Option<Level>, tally: &mut Tally, tolls: &mut [Toll]) {
    let (mut run, mut random) = (Run::new(content, seed), Random::new(seed, Stream::Computer(0)));
    while !run.is_over() {
        let orders: Vec<Order> = match (run.enemy_order(), level) {
            (Some(order), _) => vec![order],
            (None, Some(level)) => advise(content, &run, level, Speed::Slow).to_vec(),
            (None, None) => vec![random_order(content, &run, &mut random)],
        };
        for order in orders {
            tally.orders += u32::from(run.enemy_order().is_none());
            for event in run.play(content, order).expect("the order is legal") {
                let toll = &mut tolls[usize::from(run.encounter)];
                match event {
                    Event::Met => {
                        toll.fights += 1;
                        toll.troops += run.fight[Post::Blue].troops.count() as u32;
                    }
                    Event::TurnBegun(Post::Blue) => toll.turns += 1,
                    Event::Defeated { at, .. } => toll.fallen += u32::from(at.post == Post::Blue),
                    Event::Stalemate { .. } => tally.stalemates += 1,
                    Event::Over => toll.defeats += u32::from(run.phase == Phase::Lost),
                    _ => {}
                }
            }
        }
    }
    tally.runs += 1;
    tally.wins += u32::from(run.phase == Phase::Won);
    tally.turns += u32::from(run.turn);
}
