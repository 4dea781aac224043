//! Times the computer's slowest turn at each level, in games against itself.

use super::{Trial, report, time};
use crate::ai::Computer;
use crate::format::Parsed;
use crate::game::{Level, Player};
use crate::platform::Platform;
use crate::session::{Session, Setup};

pub fn run(
    platform: &mut dyn Platform,
    session: &mut Session,
    computer: &mut Computer,
    setup: &Setup,
) -> Parsed {
    for trial in [Trial::Shipped, Trial::Blocked, Trial::Large] {
        for level in Level::ALL {
            trial.start(platform, session, setup, [Player::Computer(level); 2])?;
            computer.forget();
            let mut worst = 0;
            while session.player_to_play().is_some() {
                worst = worst.max(time(platform, &mut || play_turn(session, computer, level)));
            }
            let (number, suffix) = (level.number(), trial.suffix());
            report(platform, &format_args!("turn_level{number}{suffix}"), worst);
        }
    }
    Ok(())
}

/// One side's whole turn: thinking, orders and battles.
fn play_turn(session: &mut Session, computer: &mut Computer, level: Level) {
    let side = session.game().side;
    while session.game().side == side && session.player_to_play().is_some() {
        session.let_think(computer, level);
        while session.next_event().is_some() {}
    }
}
