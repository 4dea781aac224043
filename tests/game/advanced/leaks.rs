//! Two games that differ only in what blue cannot see must look the same to blue.

use board_warfare::internals::base::player::{Level, Speed};
use board_warfare::internals::testing::{TestMachine, fuzz, twins};
use board_warfare::internals::wargame::ai::Computer;
use board_warfare::internals::wargame::rules::game::Order;
use board_warfare::internals::wargame::session::Session;

use crate::script::give;

fn next_order(session: &mut Session, level: Level) -> Order {
    let mut computer = Box::new(Computer::new());
    loop {
        let (view, paths) = session.view_to_play();
        if let Some(order) = computer.think(view, paths, level, Speed::Slow) {
            return order;
        }
    }
}

#[test]
fn output_lines_are_the_same() {
    for (seed, mut pair) in twins::pairs(40) {
        let map = pair[0].game().board.map;
        let from = pair[0].game().board.army(pair[0].game().side).next().unwrap().1.hex();
        let questions: String = map
            .hexes()
            .map(|hex| format!("path {from} {hex} / path {hex} {from} / odds {hex} / "))
            .collect();
        let [one, other] = pair.each_mut().map(|session| {
            let mut machine = TestMachine::new();
            session.save(&mut machine, b"A.SAV").unwrap();
            give(&mut machine, "/LOAD:A.SAV", &format!("show / undo / {questions}")).lines
        });
        assert!(one.len() > 3 * map.hexes().count());
        assert_eq!(one, other, "seed {seed}");
    }
}

#[test]
fn refusals_are_the_same() {
    let mut refused = 0;
    for (seed, mut pair) in twins::pairs(40) {
        let (start, mut random) = (
            pair.each_ref().map(|session| Box::new(*session.game())),
            fuzz::random_session(seed).1,
        );
        for _ in 0..300 {
            let order = fuzz::random_order(&start[0], &mut random);
            let [one, other] = [0, 1].map(|twin| {
                twins::restart_from(&mut pair[twin], &start[twin]);
                pair[twin].play(order)
            });
            assert_eq!(one, other, "seed {seed}: {order:?}");
            refused += usize::from(one.is_err());
        }
    }
    assert!((1000..11_000).contains(&refused), "{refused}");
}

#[test]
fn the_computers_next_order_is_the_same() {
    for (seed, mut pair) in twins::pairs(40) {
        let level = Level::ALL[seed as usize % 5];
        let [one, other] = pair.each_mut().map(|session| next_order(session, level));
        assert_eq!(one, other, "seed {seed}");
    }
}
