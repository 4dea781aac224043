//! Seeded random games, with what must always hold checked after every order.

use board_warfare::internals::testing::{TestMachine, fuzz};
use board_warfare::internals::wargame::board::CellSet;
use board_warfare::internals::wargame::files::hash;
use board_warfare::internals::wargame::rules::game::{Event, Game, Order, Phase, Refusal};
use board_warfare::internals::wargame::session::{Session, Span};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1995),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Gives random orders, sound and unsound, and shows `inspect` the session before each.
fn random_game(
    seed: u64,
    orders: usize,
    mut inspect: impl FnMut(&mut Session, Order),
) -> Box<Session> {
    let (mut session, mut random) = fuzz::random_session(seed);
    for _ in 0..orders {
        let order = fuzz::random_order(session.game(), &mut random);
        inspect(&mut session, order);
        let _ = session.play(order);
        while session.next_event().is_some() {}
    }
    session
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn no_order_breaks_an_invariant(seed: u64) {
        let session = random_game(seed, 1000, |session, _| assert_eq!(session.game().broken_invariant(), None));
        prop_assert!(session.game().turn > 1 || session.game().verdict.is_some());
    }

    #[test]
    fn a_refusal_changes_nothing_and_undo_restores_the_state(seed: u64) {
        random_game(seed, 400, |session, order| {
            let before = Box::new(*session.game());
            let is_final = matches!(order, Order::Resign | Order::Die(_))
                || before.phase == Phase::Siege && matches!(order, Order::Legions(order) if order.check(&before).is_ok())
                || order == Order::End && (matches!(before.phase, Phase::Advance | Phase::Deploy) || before.attacks.iter().count() > 0);
            if is_final {
                return;
            }
            if session.play(order).is_ok() {
                let seen = |game: &Game| game.extra.knowledge(before.side).map_or(CellSet::EMPTY, |knowledge| knowledge.seen);
                let after = seen(session.game());
                let may_repeat = matches!(order, Order::Legions(_));
                assert!(hash(session.game()) != hash(&before) || may_repeat && *session.game() == *before || before.phase == Phase::Deploy);
                let is_final_event = |event| matches!(event, Event::Advanced(event) if event.is_final_for(before.side));
                if std::iter::from_fn(|| session.next_event()).filter(|&event| is_final_event(event)).count() > 0 {
                    return assert!(session.undo().is_err());
                }
                // Where there are secrets, an order that only looks about may stand too.
                match session.undo() {
                    Err(Refusal::Discovered) if before.rules.switches.has_secrets() => return,
                    undone => _ = undone.unwrap(),
                }
                assert!(after.0.iter().zip(&seen(&before).0).all(|(after, before)| after & !before == 0), "{order:?}");
            }
            assert!(*session.game() == *before && session.next_event().is_none(), "{order:?}");
        });
    }

    #[test]
    fn a_save_restores_the_state_and_its_undo(seed: u64, orders in 0..500_usize) {
        let mut session = random_game(seed, orders, |_, _| {});
        let (mut machine, mut loaded) = (TestMachine::default(), Box::new(Session::new()));
        session.save(&mut machine, b"A.SAV").unwrap();
        loaded.load(&mut machine, b"A.SAV").unwrap();
        loop {
            prop_assert_eq!(hash(loaded.game()), hash(session.game()));
            let undone = session.undo();
            prop_assert_eq!(loaded.undo(), undone);
            if undone.is_err() {
                break;
            }
        }
    }

    #[test]
    fn a_replay_ends_where_the_game_stands(seed: u64) {
        let mut session = random_game(seed, 600, |_, _| {});
        let end = hash(session.game());
        session.start_replay(Span::WholeGame).unwrap();
        prop_assert_eq!(session.game().turn, 1);
        while session.next_event().is_some() || session.replay_order() {}
        prop_assert_eq!(hash(session.game()), end);
        session.start_replay(Span::WholeGame).unwrap();
        session.end_replay();
        prop_assert_eq!(hash(session.game()), end);
    }

    #[test]
    fn an_order_during_a_replay_goes_to_the_game_in_play(seed: u64) {
        let [mut plain, mut replaying] = [(); 2].map(|()| random_game(seed, 100, |_, _| {}));
        replaying.start_replay(Span::WholeGame).unwrap();
        prop_assert_eq!(replaying.play(Order::End), plain.play(Order::End));
        prop_assert_eq!(hash(replaying.game()), hash(plain.game()));
    }

    #[test]
    fn a_loan_leaves_the_game_and_the_view_as_they_were(seed: u64) {
        let mut session = random_game(seed, 100, |_, _| {});
        let before = (hash(session.game()), hash(session.view().known()));
        *session.lend() = Game::new();
        prop_assert_eq!((hash(session.game()), hash(session.view().known())), before);
    }
}

/// A target that only ever met refusals would test nothing behind the parser.
#[test]
fn each_fuzz_target_is_often_accepted_and_sometimes_refused() {
    for (name, target) in fuzz::TARGETS {
        let accepted = (0..200).filter(|&seed| target(seed)).count();
        assert!((20..200).contains(&accepted), "{name}: {accepted} of 200");
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn mangled_data_files_play_or_are_refused_by_line(seed: u64) {
        fuzz::data_files(seed);
    }

    #[test]
    fn mangled_orders_are_obeyed_or_refused(seed: u64) {
        fuzz::orders(seed);
    }

    #[test]
    fn forged_saves_play_or_are_refused_by_name(seed: u64) {
        fuzz::saves(seed);
    }
}
