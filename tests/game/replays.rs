//! Replays that are longer than their memory, the disks that fail them, and going back and forth.

use board_warfare::internals::testing::{TestMachine, fuzz, long_game};
use board_warfare::internals::wargame::ai::Computer;
use board_warfare::internals::wargame::files::hash;
use board_warfare::internals::wargame::session::{
    Goal, ReplayError, Seeker, Session, Span, half_turn,
};
use board_warfare::platform::{Exit, FileError};

use crate::script::*;

/// How many turns of the long game fill the record's memory.
const FULL: u16 = 60;

/// The turn in which the replay starts, once it has been seen to end where the game stands.
fn first_turn(session: &mut Session, machine: &mut TestMachine) -> u16 {
    let end = hash(session.game());
    session.start_replay_from(machine, Span::WholeGame).unwrap();
    let first = session.game().turn;
    while session.next_event().is_some() || session.replay_step(machine).unwrap() {}
    assert!(!session.is_replay_cut_short() && hash(session.game()) == end);
    session.end_replay();
    first
}

fn loaded(machine: &mut TestMachine, name: &str) -> Box<Session> {
    let mut session = Box::new(Session::new());
    session.load(machine, name.as_bytes()).unwrap();
    session
}

#[test]
fn a_game_far_longer_than_memory_replays_from_turn_1_out_of_one_file() {
    let machine = &mut TestMachine::default();
    let mut session = long_game::start();
    long_game::play(&mut session, machine, 2 * FULL);
    assert_eq!(session.save(machine, b"A.SAV"), Ok(true));

    let other = &mut TestMachine::default().with_file("A.SAV", &machine.files["A.SAV"]);
    let mut session = loaded(other, "A.SAV");
    long_game::play(&mut session, other, FULL);
    assert_eq!(session.save(other, b"A.SAV"), Ok(true));
    assert!(other.files["A.SAV"].len() > 3 * 44 * 1024);
    assert_eq!((first_turn(&mut session, other), session.replay_loss()), (1, None));
    assert!(session.has_last_turn());

    session.remove_temporary_file(other);
    other.changes_left = Some(0);
    let mut read_only = loaded(other, "A.SAV");
    read_only.keep_record(other);
    assert_eq!(first_turn(&mut read_only, other), 1);
    assert_eq!((other.files.len(), other.open_files()), (1, 0));
}

#[test]
fn an_ordinary_game_never_touches_the_disk() {
    let machine = &mut TestMachine::default();
    long_game::play(&mut long_game::start(), machine, FULL / 2);
    assert_eq!((machine.files.len(), machine.reads), (0, 0));
}

#[test]
fn a_full_or_read_only_disk_costs_only_the_start_of_the_replay_and_says_so_once() {
    let mut expected = long_game::start();
    long_game::play(&mut expected, &mut TestMachine::default(), FULL + 5);
    for cause in [FileError::DiskFull, FileError::Failed] {
        let (machine, mut session) = (&mut TestMachine::default(), long_game::start());
        match cause {
            FileError::DiskFull => machine.capacity = Some(20_000),
            _ => machine.changes_left = Some(0),
        }
        long_game::play(&mut session, machine, FULL + 5);
        let loss = session.take_replay_loss().unwrap();
        assert_eq!((loss.cause, session.take_replay_loss()), (cause, None));
        assert!(loss.turn > FULL / 2 && first_turn(&mut session, machine) == loss.turn);
        assert_eq!((hash(session.game()), machine.files.len()), (hash(expected.game()), 0));
    }
}

#[test]
fn a_temporary_file_that_is_changed_or_gone_spoils_no_save() {
    let (machine, mut session) = (&mut TestMachine::default(), long_game::start());
    long_game::play(&mut session, machine, FULL);
    let end = hash(session.game());
    machine.files.get_mut("BWREPLAY.TMP").unwrap()[20_000] ^= 1;
    let outcome = session.start_replay_from(machine, Span::WholeGame);
    assert_eq!((outcome, hash(session.game())), (Err(ReplayError::Disk(FileError::NotFound)), end));
    assert_eq!(session.save(machine, b"A.SAV"), Ok(false));
    assert_eq!(hash(loaded(machine, "A.SAV").game()), end);

    machine.files.remove("BWREPLAY.TMP");
    long_game::play(&mut session, machine, 2);
    assert_eq!(session.take_replay_loss().map(|loss| loss.turn), Some(FULL + 1));
    assert_eq!(first_turn(&mut session, machine), FULL + 1);
}

#[test]
fn a_power_cut_at_any_moment_leaves_a_save_with_its_whole_replay() {
    let (machine, mut session) = (&mut TestMachine::default(), long_game::start());
    long_game::play(&mut session, machine, FULL);
    session.save(machine, b"A.SAV").unwrap();
    let save = &machine.files["A.SAV"];
    let is_cut_off = |&changes: &usize| {
        let machine = &mut TestMachine::default().with_file("A.SAV", save);
        machine.changes_left = Some(changes);
        let mut session = loaded(machine, "A.SAV");
        session.keep_record(machine);
        let outcome = session.save(machine, b"A.SAV");
        machine.changes_left = None;
        loaded(machine, "A.SAV");
        assert!(machine.files["A.SAV"] == *save, "after {changes} changes");
        outcome.is_err()
    };
    assert!((0..).take_while(is_cut_off).count() > 20);
}

#[test]
fn the_batch_mode_keeps_the_whole_replay_or_says_that_it_could_not() {
    let orders = long_game::orders(FULL) + "save A.SAV";
    let start = || machine(&long_game::map(), &long_game::army());
    let roomy = &mut start();
    assert_eq!(give(roomy, "", &orders).only("shortened saved"), ["saved"]);
    assert!(!roomy.files.contains_key("BWREPLAY.TMP"));
    assert_eq!(first_turn(&mut loaded(roomy, "A.SAV"), roomy), 1);

    let tight = &mut start();
    let used: usize = roomy.files.values().map(Vec::len).sum();
    tight.capacity = Some(used + 10_000);
    let run = give(tight, "", &orders);
    let shortened = format!("shortened turn={} cause=disk", FULL + 1);
    assert_eq!((run.exit, run.only("shortened saved")), (Exit::Done, vec![&*shortened, "saved"]));
    assert_eq!(hash(loaded(tight, "A.SAV").game()), hash(loaded(roomy, "A.SAV").game()));
}

#[test]
fn the_long_sample_replays_from_turn_1() {
    let sample = include_bytes!("../samples/v2/LONG.SAV");
    let machine = &mut TestMachine::default().with_file("A.SAV", sample);
    let mut session = loaded(machine, "A.SAV");
    assert!(session.has_long_replay());
    assert_eq!(first_turn(&mut session, machine), 1);
}

/// A replay, with the count of the steps that have been taken to move through it.
struct Viewer {
    session: Box<Session>,
    computer: Box<Computer>,
    machine: TestMachine,
    seeker: Seeker,
}

impl Viewer {
    fn new(mut session: Box<Session>, mut machine: TestMachine) -> Self {
        session.start_replay_from(&mut machine, Span::WholeGame).unwrap();
        Self { session, computer: Box::new(Computer::new()), machine, seeker: Seeker::default() }
    }

    /// Returns how many steps it took.
    fn seek(&mut self, goal: Goal) -> usize {
        let Self { session, computer, machine, seeker } = self;
        seeker.aim(session, computer, machine, goal).unwrap();
        (0..).take_while(|_| seeker.approach(session, computer, machine, goal).unwrap()).count()
    }
}

#[test]
fn any_jump_reaches_the_position_that_playing_forwards_does() {
    for seed in 0..12 {
        let (mut session, mut random) = fuzz::random_session(seed);
        fuzz::play_at_random(&mut session, 900, &mut random);
        let (end, machine) = (hash(session.game()), &mut TestMachine::default());
        let mut points = Vec::new();
        session.start_replay(Span::WholeGame).unwrap();
        while points.is_empty() || session.replay_step(machine).unwrap() {
            while session.next_event().is_some() {}
            points.push((half_turn(session.game()), hash(session.game())));
        }
        let viewer = &mut Viewer::new(session, TestMachine::default());
        for _ in 0..12 {
            let step = random.below(points.len() as u32);
            viewer.seek(Goal::Step(step));
            assert_eq!(hash(viewer.session.game()), points[step as usize].1, "seed {seed}");
            let half = points[random.below(points.len() as u32) as usize].0;
            viewer.seek(Goal::HalfTurn(half));
            let opening = points.iter().find(|point| point.0 == half).unwrap();
            assert_eq!(hash(viewer.session.game()), opening.1, "seed {seed}");
            if random.below(4) == 0 {
                viewer.computer.lend();
            }
        }
        viewer.session.end_replay();
        assert_eq!(hash(viewer.session.game()), end);
    }
}

#[test]
fn going_back_in_a_long_game_plays_little_of_it_again() {
    let (mut machine, mut session) = (TestMachine::default(), long_game::start());
    long_game::play(&mut session, &mut machine, FULL);
    let viewer = &mut Viewer::new(session, machine);
    let a_turn = viewer.seek(Goal::HalfTurn(2 * FULL)) / usize::from(FULL - 1);
    assert!(viewer.seek(Goal::Step(viewer.session.replay_steps() - 1)) <= a_turn / 2);
    for turn in (FULL - 12..FULL).rev() {
        assert!(viewer.seek(Goal::HalfTurn(2 * turn)) < 6 * a_turn, "turn {turn}");
        assert_eq!(viewer.session.game().turn, turn);
    }
    assert_eq!((viewer.seek(Goal::HalfTurn(2)), viewer.session.game().turn), (0, 1));
}

#[test]
fn a_replay_of_an_unfinished_game_shows_and_counts_only_what_the_player_saw() {
    let shown = |red_s_turn: &str| {
        let machine = &mut machine(&paths(20, 4, "."), "blue infantry 0,0 / red armor 19,2");
        let orders = format!("{}{red_s_turn}{}save A.SAV", passes(1), passes(1));
        assert_eq!(give(machine, "/RULES:sight", &orders).exit, Exit::Done);
        let (mut session, mut shown) = (loaded(machine, "A.SAV"), Vec::new());
        session.start_replay(Span::WholeGame).unwrap();
        while session.replay_step(machine).unwrap() {
            let events: Vec<_> = std::iter::from_fn(|| session.next_event()).collect();
            shown.push((
                events,
                session.view().board().units().map(|(_, unit)| unit.hex()).collect::<Vec<_>>(),
            ));
        }
        shown
    };
    let quiet = shown("");
    assert_eq!(quiet.len(), 6);
    assert_eq!(quiet, shown("move 19,2 19,3 / move 19,3 18,3 / "));
}
