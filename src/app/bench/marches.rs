//! Times a group's march: the order that sends twenty units, and the slowest turn after it. The
//! enemy stands still.

use super::{Position, report, time};
use crate::base::player::{Level, Player, Side};
use crate::codec::Parsed;
use crate::platform::Platform;
use crate::wargame::ai::Computer;
use crate::wargame::board::UnitSet;
use crate::wargame::rules::classic::centre_of;
use crate::wargame::rules::game::Order;
use crate::wargame::session::{Session, Setup, Task};

const UNITS: usize = 20;
const TURNS: u16 = 6;

pub fn run(
    platform: &mut dyn Platform,
    session: &mut Session,
    computer: &mut Computer,
    setup: &Setup,
) -> Parsed {
    for position in [Position::Shipped, Position::Large] {
        let setup = Setup { turn_limit: None, ..*setup };
        position.start(
            platform,
            session,
            &setup,
            [Player::Human, Player::Computer(Level::DEFAULT)],
        )?;
        let (board, mut units) = (&session.game().board, UnitSet::EMPTY);
        board.army(Side::Blue).take(UNITS).for_each(|(id, _)| units.insert(id));
        let to = centre_of(board, Side::Red).unwrap_or_default();
        let mut worst = [0; 2];
        for turn in 1..=TURNS {
            let task = if turn == 1 { Task::Send { units, to } } else { Task::MarchOn(units) };
            let micros = time(platform, &mut || {
                _ = session.begin(task);
                while session.is_working() {
                    session.work(computer);
                    while session.next_event().is_some() {}
                }
            });
            let worst = &mut worst[usize::from(turn > 1)];
            *worst = micros.max(*worst);
            while session.game().turn == turn && session.play(Order::End).is_ok() {
                while session.next_event().is_some() {}
            }
        }
        for (name, micros) in ["group_order", "group_march"].into_iter().zip(worst) {
            report(platform, &format_args!("{name}{}", position.suffix()), micros);
        }
    }
    Ok(())
}
