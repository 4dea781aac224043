//! Times the computer's slowest turn at each level, in games against itself.

use super::{report, time};
use crate::ai::Computer;
use crate::board::{Board, Roads, Side, Terrain};
use crate::classic::{Army, centre_of};
use crate::format::{Faults, Options, Parsed};
use crate::game::{Level, Player, Terms};
use crate::mapgen;
use crate::message::message;
use crate::platform::Platform;
use crate::session::{Session, Setup, read_game_files};

/// Enough to reach the thick of the fighting. `/TURNS` gives a longer look.
const DEFAULT_TURNS: u16 = 3;
/// How far to either side the moat between the armies runs.
const MOAT_REACH: u16 = 20;

#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Shipped,
    /// The same, with a moat that closes every short route.
    Blocked,
    /// Four times the units, on a random map of the largest size.
    Large,
}

pub fn run(
    platform: &mut dyn Platform,
    session: &mut Session,
    computer: &mut Computer,
    options: &Options,
) -> Parsed {
    let setup = Setup { turn_limit: Some(DEFAULT_TURNS), ..Setup::new([Player::Human; 2], 1) }
        .overridden_by(options);
    for (trial, suffix) in
        [(Trial::Shipped, ""), (Trial::Blocked, "_blocked"), (Trial::Large, "_large")]
    {
        for level in Level::ALL {
            start(platform, session, &setup, trial)?;
            session.adopt([Player::Computer(level); 2]);
            computer.forget();
            let mut worst = 0;
            while session.player_to_play().is_some() {
                worst = worst.max(time(platform, &mut || play_turn(session, computer, level)));
            }
            report(platform, &format_args!("turn_level{}{suffix}", level.number()), worst);
        }
    }
    Ok(())
}

fn start(
    platform: &mut dyn Platform,
    session: &mut Session,
    setup: &Setup,
    trial: Trial,
) -> Parsed {
    let (game, field) = session.lend();
    let (mut army, mut faults) = (Army::new(), Faults::first_only());
    read_game_files(platform, [setup.map, setup.army], game, &mut army, &mut faults);
    faults.into_result()?;
    let mut terms = Terms { seed: setup.seed, turn_limit: setup.turn_limit, handicaps: [0; 2] };
    if trial == Trial::Large {
        mapgen::generate(&mut game.board.map, 128, 64, setup.seed, field);
        army.iter_mut().for_each(|recruit| recruit.hex = None);
        terms.handicaps = [300; 2];
    }
    game.start(&army, terms, field)
        .map_err(|side| message!("too little land for {}", side.name()))?;
    if trial == Trial::Blocked {
        dig_moat(&mut game.board);
    }
    Ok(())
}

fn dig_moat(board: &mut Board) {
    let [Some(blue), Some(red)] = Side::BOTH.map(|side| centre_of(board, side)) else { return };
    for hex in board.map.hexes() {
        let (from_blue, from_red) = (hex.distance(blue), hex.distance(red));
        if from_blue.abs_diff(from_red) <= 2 && from_blue <= blue.distance(red) / 2 + MOAT_REACH {
            board.map.set(hex, Terrain::Water, Roads::NONE, None);
        }
    }
}

/// One side's whole turn: thinking, orders and battles.
fn play_turn(session: &mut Session, computer: &mut Computer, level: Level) {
    let side = session.game().side;
    while session.game().side == side && session.player_to_play().is_some() {
        session.let_think(computer, level);
        while session.next_event().is_some() {}
    }
}
