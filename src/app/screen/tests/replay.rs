//! The replay on the screen: its step, back and jump, and what it says of a long game.

use super::{PATIENCE, TestApp};
use crate::testing::script::parse;
use crate::testing::{TestMachine, long_game};
use crate::wargame::files::hash;
use crate::wargame::screens::play::controls::BUTTONS;

const LONG: &[u8] = include_bytes!("../../../../tests/samples/v2/LONG.SAV");

/// A finished game in `A.SAV`. Blue's armor goes a hex south each turn, and attacks in the third.
fn finished() -> TestApp {
    let mut app = TestApp::with_army("blue armor 4,0 9\nred infantry 4,4 1");
    let turn = |row| format!("move 4,{row} 4,{}\n{}", row + 1, "end\n".repeat(6));
    let last = "move 4,2 4,3\nend\ntarget 4,3 4,4\ndice 2\nend\nsave A.SAV";
    give(&mut app, "", &(turn(0) + &turn(1) + last));
    app
}

fn give(app: &mut TestApp, switches: &str, orders: &str) {
    app.machine.files.insert("O".into(), orders.into());
    let command = format!("/SEED:1 /ORDERS:O {switches}");
    let arguments: Vec<_> = command.split_whitespace().map(str::as_bytes).collect();
    assert_eq!(crate::App::new().run(&mut app.machine, &arguments), crate::platform::Exit::Done);
}

/// Gives `start` and then at once `pause`, so that the replay has no time to run, and then `rest`.
fn paused(app: &mut TestApp, start: &str, rest: &str) {
    let spaced: String = rest.split(' ').map(|key| format!("{} {key} ", "_ ".repeat(40))).collect();
    let script = format!("{} {start} p {spaced} {}", "_ ".repeat(5), "_ ".repeat(40));
    app.screens.canvas.written.clear();
    assert_eq!(app.feed("/LOAD:A.SAV", parse(&script), 0), Ok(0));
}

/// What the panel last said before the program was left.
fn last_shown(app: &TestApp, start: &str) -> String {
    let mut written = app.screens.canvas.written.iter().rev();
    written.find(|text| text.starts_with(start) && text.len() > start.len()).unwrap().clone()
}

#[test]
fn keys_and_buttons_step_go_back_and_jump() {
    let app = &mut finished();
    let click =
        |place: usize| format!("@{},{}", BUTTONS[place].area.x + 3, BUTTONS[place].area.y + 3);
    let [back, next, turn] = [0, 2, 3].map(click);
    let nexts = |count, next: &str| vec![next; count].join(" ");
    for (keys, expected) in [
        (nexts(6, "n"), "Turn 1"),
        (nexts(7, "n"), "Turn 2"),
        (nexts(7, &next), "Turn 2"),
        (nexts(7, "n") + " b", "Turn 1"),
        (format!("t 2 Enter {back}"), "Turn 1"),
        (format!("t 2 Enter {back} {next}"), "Turn 2"),
        ("t 3 Enter".into(), "Turn 3"),
        (format!("{turn} @265,94 @265,94 @135,126"), "Turn 3"),
        (". . . .".into(), "Turn 3"),
        (". . . . n ,".into(), "Turn 3"),
        (". . . . ,".into(), "Turn 2"),
    ] {
        paused(app, "r", &keys);
        assert_eq!(last_shown(app, "Turn "), expected, "{keys}");
    }
}

#[test]
fn each_battle_shows_its_odds_and_its_die() {
    let app = &mut finished();
    app.play("/LOAD:A.SAV", "r").assert_shown("7:1, die 2: Infantry destroyed");
    paused(app, "r", "t 3 Enter n n n n n Space n");
    app.assert_shown("odds 7:1").assert_shown("The replay ends here.");
}

#[test]
fn the_last_turn_can_be_watched_again_after_orders_that_cannot_be_undone() {
    for (switches, opening) in [("/RULES:sight", "b"), ("/RULES:sight /RED:1", "")] {
        let mut app = TestApp::with_army("blue armor 0,0\nred infantry 12,9");
        let red = if opening.is_empty() { "" } else { "move 12,9 12,8\nend\nend\nend\n" };
        give(&mut app, switches, &format!("end\nend\nend\n{red}move 0,0 0,3\nsave A.SAV"));
        let before = hash(app.play("/LOAD:A.SAV", opening).game());
        app.play("/LOAD:A.SAV", &format!("{opening} m f")).assert_shown("Red moves Replay.");
        assert!(!app.has_shown("Infantry") && !app.has_shown("Turn 1 Blue moves"));
        assert_eq!(hash(app.game()), before);
    }
}

#[test]
fn a_replay_that_starts_late_says_so() {
    let mut app = TestApp::at(TestMachine::shipped().with_file("A.SAV", LONG));
    give(&mut app, "/LOAD:A.SAV", "resign\nsave A.SAV");
    paused(&mut app, "r", "n");
    assert!(last_shown(&app, "Turn ") == "Turn 1" && !app.has_shown("starts in turn"));
    app.session.load(&mut app.machine, b"A.SAV").unwrap();
    app.machine.files.clear();
    assert_eq!(app.session.save(&mut app.machine, b"B.SAV"), Ok(false));
    app.play("/LOAD:B.SAV", "r").assert_shown("This replay starts in turn 56.");
}

#[test]
fn a_full_disk_keeps_a_long_game_without_its_replay_and_says_so() {
    for room in [LONG.len() + 20_000, 2 * LONG.len() + 20_000] {
        let mut app = TestApp::at(TestMachine::shipped().with_file("A.SAV", LONG));
        app.machine.capacity = Some(room);
        let script = parse("b F9 F9 Enter");
        assert_eq!(app.feed("/LOAD:A.SAV", script, PATIENCE), Ok(0));
        let end = hash(app.assert_shown("AUTO.SAV leaves it out").game());
        assert_eq!(hash(app.play("", "c").game()), end);
        assert!(app.machine.files["A.SAV"] == LONG);
    }
}

#[test]
fn a_jump_and_a_step_bring_the_action_into_view() {
    let map = format!("size 60 10\nterrain\n{}", (".".repeat(60) + "\n").repeat(10));
    let mut app =
        TestApp::with_army("blue armor 0,0\nblue armor 1,0\nblue armor 58,4\nred infantry 58,5");
    app.machine.files.insert("MAPFILE.DAT".into(), map.into());
    give(&mut app, "", "end\ntarget 58,4 58,5\ndice 3\nresign\nsave A.SAV");
    for (keys, is_in_view) in [("n", false), ("n n", true), (". b", true)] {
        paused(&mut app, "r", keys);
        assert_eq!(app.has_shown("58,5"), is_in_view, "{keys}");
    }
}

#[test]
fn a_read_only_disk_is_told_of_when_the_record_outgrows_its_memory() {
    let mut app = TestApp::shipped();
    let (mut session, mut read_only) = (long_game::start(), TestMachine::default());
    read_only.changes_left = Some(0);
    // The last save is from just before memory runs out.
    while session.replay_loss().is_none() {
        session.save(&mut app.machine, b"A.SAV").unwrap();
        long_game::play(&mut session, &mut read_only, 1);
    }
    app.machine.changes_left = Some(0);
    app.feed("/LOAD:A.SAV", parse(&format!("b {}", "F9 F9 ".repeat(250))), PATIENCE).unwrap();
    let turn = app.session.replay_loss().unwrap().turn;
    app.assert_shown(&format!("It now starts in turn {turn}. The game itself is unharmed."));
}

#[test]
fn a_long_game_keeps_its_replay_when_it_is_saved_over_the_file_that_it_came_from() {
    let mut app = TestApp::at(TestMachine::shipped().with_file("A.SAV", LONG));
    // The section for passwords moves the record within the file.
    app.play("/LOAD:A.SAV /MAIL", "s a Enter y o Enter a Enter a Enter b F9 F9");
    assert_eq!(app.session.replay_loss(), None);
    assert!(app.machine.files["AUTO.SAV"].len() > 44 * 1024);
}
