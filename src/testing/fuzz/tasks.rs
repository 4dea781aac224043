//! Random tasks, for property tests and fuzzing.

use crate::base::dice::Random;
use crate::base::hex::Hex;
use crate::testing::std::vec::Vec;
use crate::wargame::ai::Computer;
use crate::wargame::board::{Side, UnitId, UnitSet};
use crate::wargame::rules::game::{Phase, Refusal};
use crate::wargame::rules::standing::StandingOrder;
use crate::wargame::session::{Session, Task};

/// Every order that gives a task, for the small classic game of the fuzzer.
pub const ORDERS: &str = "goto 1,2 2,5\nsleep 2,3\nsend 0,1 2,3 6,1\nundo\nwake 2,3\nmarch\n\
    goto 0,1 4,1\ndelegate without 2,3\nshow\nend\nengage 5,2 without 4,1\nundo\ndelegate\n\
    save A.SAV\nend\nend\nend\nend\nend\nmarch 2,5\nend\n";

/// A task that often makes sense in the game as it stands, and often does not.
pub fn random_task(session: &mut Session, random: &mut Random) -> Task {
    let game = session.game();
    let mut unit_of = |side: Side| {
        let place = random.below(game.board.army(side).count() as u32);
        game.board.army(side).nth(place as usize).map_or(Hex::default(), |(_, unit)| unit.hex())
    };
    let (from, at) = (unit_of(game.side), unit_of(game.side.enemy()));
    let mut around = |size: i16| random.below(size as u32 + 2) as i16 - 1;
    let to = Hex::new(around(game.board.map.width()), around(game.board.map.height()));
    let bits = random.bits();
    let units = UnitSet::ALL.filter(&|id| bits >> (id.index() % 32) & 1 != 0);
    let one = game.board.unit_at(from).map_or(UnitSet::EMPTY, UnitSet::of);
    match random.below(16) {
        0..6 if game.phase == Phase::Target => {
            Task::Engage { at, attackers: session.propose_attackers(at, one).unwrap_or(units) }
        }
        0..4 => Task::Goto { from, to },
        4..7 => Task::Send { units, to },
        7 | 8 => Task::Sleep(one),
        9 => Task::Wake(units),
        10 => Task::Delegate { left_out: units },
        11 => Task::MarchOn(units),
        _ => Task::EndPhase,
    }
}

/// Carries a task out, and takes its events and notices.
pub fn carry_out(
    session: &mut Session,
    computer: &mut Computer,
    task: Task,
) -> Result<(), Refusal> {
    session.begin(task)?;
    while session.is_working() {
        session.work(computer);
        while session.next_event().is_some() || session.next_notice(session.viewer()).is_some() {}
    }
    Ok(())
}

/// Those of both sides, as a referee is shown them.
pub fn standing_orders(session: &mut Session) -> Vec<(UnitId, StandingOrder)> {
    session.set_referee(true);
    let orders = UnitSet::ALL.iter().map(|id| (id, session.standing_order(id)));
    let orders = orders.filter(|(_, order)| *order != StandingOrder::None).collect();
    session.set_referee(false);
    orders
}
