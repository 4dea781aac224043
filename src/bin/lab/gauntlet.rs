//! Seeded runs of Gauntlet: how often each level wins, and with which company.

use board_warfare::internals::base::dice::{Random, Stream};
use board_warfare::internals::base::player::{Level, Speed};
use board_warfare::internals::gauntlet::ai::advise;
use board_warfare::internals::gauntlet::files::start;
use board_warfare::internals::gauntlet::rules::{Content, Event, GroupId, Order, Phase, Run};
use board_warfare::internals::gauntlet::session::Session as GauntletSession;
use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::testing::gauntlet::random_order;

use crate::Arguments;

/// Totals for the runs of one company.
#[derive(Default)]
struct Tally {
    runs: u32,
    wins: u32,
    turns: u32,
    /// The orders that the player gave.
    orders: u32,
    stalemates: u32,
}

/// Totals for one encounter, over all the runs.
#[derive(Clone, Default)]
struct EncounterTally {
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
    start(&mut TestMachine::shipped(), &mut gauntlet, 0).map_err(|fault| fault.to_string())?;
    let content = gauntlet.content();
    let mut by_encounter = vec![EncounterTally::default(); content.encounters.len()];
    let names: Vec<_> = content.companies.iter().map(|company| company.name.as_str()).collect();
    println!("| player | wins | {} | turns | orders | stalemates |", names.join(" | "));
    for level in [None].into_iter().chain(Level::ALL.map(Some)) {
        by_encounter.fill(EncounterTally::default());
        // The seed picks the computer's company.
        let mut tallies: Vec<Tally> = names.iter().map(|_| Tally::default()).collect();
        for seed in (0..runs).map(|number| first.wrapping_add(number)) {
            play(
                content,
                seed,
                level,
                &mut tallies[seed as usize % names.len()],
                &mut by_encounter,
            );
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
    for (encounter, totals) in content.encounters.iter().zip(by_encounter) {
        let [turns, troops, fallen] =
            [totals.turns, totals.troops, totals.fallen].map(|total| mean(total, totals.fights));
        println!(
            "| {} | {} | {} | {} | {turns:.1} | {troops:.1} | {fallen:.1} |",
            encounter.stage, encounter.name, totals.fights, totals.defeats
        );
    }
    Ok(())
}

fn mean(total: u32, count: u32) -> f64 {
    f64::from(total) / f64::from(count.max(1))
}

/// With no level, the orders are legal but random.
fn play(
    content: &Content,
    seed: u32,
    level: Option<Level>,
    tally: &mut Tally,
    by_encounter: &mut [EncounterTally],
) {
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
                let totals = &mut by_encounter[usize::from(run.encounter)];
                match event {
                    Event::FightBegun => {
                        totals.fights += 1;
                        totals.troops += run.fight[GroupId::Blue].troops.count() as u32;
                    }
                    Event::TurnBegun(GroupId::Blue) => totals.turns += 1,
                    Event::Defeated { at, .. } => {
                        totals.fallen += u32::from(at.group == GroupId::Blue)
                    }
                    Event::Stalemate { .. } => tally.stalemates += 1,
                    Event::Over => totals.defeats += u32::from(run.phase == Phase::Lost),
                    _ => {}
                }
            }
        }
    }
    tally.runs += 1;
    tally.wins += u32::from(run.phase == Phase::Won);
    tally.turns += u32::from(run.turn);
}
