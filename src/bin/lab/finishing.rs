//! How often each level finishes a game that it has as good as won.

use board_warfare::internals::base::player::Level;
use board_warfare::internals::testing::endgames::{Endgame, Obstacle, TURNS};

use crate::Arguments;

pub fn run(mut arguments: Arguments) -> Result<(), String> {
    let (games, first) = (arguments.option("--games", 100_u32)?, arguments.option("--seed", 1)?);
    let folder = arguments.option("--failures", String::new())?;
    arguments.finish()?;
    println!("| finished in {TURNS} turns (median turn) | level 1 | 2 | 3 | 4 | 5 |");
    println!("|---|---|---|---|---|---|");
    for obstacle in Obstacle::ALL {
        let seeds = (first..).take(games.max(1) as usize);
        let endgames: Vec<_> = seeds.map(|seed| (seed, Endgame::new(obstacle, seed))).collect();
        print!("| {obstacle:?} |");
        for level in Level::ALL {
            let mut turns = Vec::new();
            for (seed, endgame) in &endgames {
                match endgame.turn_finished(level) {
                    Some(turn) => turns.push(turn),
                    None if folder.is_empty() => {}
                    None => {
                        write(endgame, &format!("{folder}/{obstacle:?}-{}-{seed}", level.number()))?
                    }
                }
            }
            turns.sort_unstable();
            let median = turns.get(turns.len() / 2).map_or("-".into(), u16::to_string);
            print!(" {}% ({median}) |", 100 * turns.len() / endgames.len());
        }
        println!();
    }
    Ok(())
}

fn write(endgame: &Endgame, name: &str) -> Result<(), String> {
    std::fs::write(format!("{name}.MAP"), &endgame.map)
        .and_then(|()| std::fs::write(format!("{name}.ARM"), &endgame.army))
        .map_err(|error| format!("{name}: {error}"))
}
