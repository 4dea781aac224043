//! The balance of the shipped scenarios: who wins when a level plays both sides.

use board_warfare::internals::wargame::board::Side;
use board_warfare::internals::wargame::rules::classic::Standing;
use board_warfare::internals::wargame::rules::game::{Game, Phase};

use crate::Arguments;
use crate::runner::GameRunner;

/// All but the tutorial, which is no contest.
pub fn names() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/data/scenarios");
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".SCN")?.into()))
        .filter(|name| name != "TUTORIAL")
        .collect();
    names.sort();
    names
}

pub fn run(mut arguments: Arguments) -> Result<(), String> {
    let games = arguments.option("--games", 100_u32)?.max(1);
    let first_seed = arguments.option("--seed", 1_u32)?;
    let levels = arguments.option("--levels", String::from("3,5"))?;
    println!(
        "| scenario | level | blue wins | final scores | units left | scores after blue's first turn |"
    );
    println!("|---|---|---|---|---|---|");
    for name in if arguments.0.is_empty() { names() } else { arguments.0 } {
        let mut runner = GameRunner::with_scenario(&name, None)?;
        for level in levels.split(',') {
            let mut players = [level.parse()?, level.parse()?];
            let (mut points, mut sums) = (0.0, [[0; 2]; 3]);
            for seed in (first_seed..).take(games as usize) {
                let report = runner.watch_as_blue(seed, &mut players, &mut |game, _| {
                    if (game.turn, game.side, game.phase) == (1, Side::Blue, Phase::Advance) {
                        add(&mut sums[2], scores(game));
                    }
                });
                points += report.points;
                add(&mut sums[0], report.standings.map(Standing::score));
                add(&mut sums[1], report.standings.map(|standing| standing.units.into()));
            }
            let means = sums.map(|[blue, red]| format!("{} to {}", blue / games, red / games));
            let share = 100.0 * points / f64::from(games);
            println!("| `{name}` | {level} | {share:.0}% | {} |", means.join(" | "));
        }
    }
    Ok(())
}

fn scores(game: &Game) -> [u32; 2] {
    Side::BOTH.map(|side| Standing::of(&game.board, side).score())
}

fn add(sums: &mut [u32; 2], figures: [u32; 2]) {
    sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
}
