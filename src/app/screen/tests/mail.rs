//! Two humans: the hand-over at one PC, and a game by mail with its passwords.

use super::{PATIENCE, TestApp};
use crate::testing::script::parse;
use crate::wargame::board::Side;

/// Neither can see the other. Only red has infantry, which its card would name.
const ARMY: &str = "blue armor 0,0\nred infantry 12,9";
const NEW: &str = "/SEED:1 /MAIL /RULES:sight";
const BLUE_CHOOSES: &str = "o Enter sesame Enter sesame Enter";
const RED_CHOOSES: &str = "o Enter fish Enter fish Enter";
const PASS: &str = "F9 F9";

/// After a turn each. `VXH2B.SAV` opens blue's second.
fn after_one_round() -> TestApp {
    let mut app = TestApp::with_army(ARMY);
    app.play(NEW, &format!("{BLUE_CHOOSES} {PASS} l")).assert_shown("Send VXH1R.SAV to Red");
    app.play("/LOAD:VXH1R.SAV", &format!("{RED_CHOOSES} b {PASS} l"));
    app.assert_shown("Infantry").assert_shown("Send VXH2B.SAV to Blue");
    app
}

#[test]
fn a_stray_enter_at_the_hand_over_shows_and_does_nothing() {
    let enters = "Enter ".repeat(9);
    for (arguments, opening) in [("/SEED:1 /RED:human /RULES:sight", "b"), (NEW, BLUE_CHOOSES)] {
        let mut app = TestApp::with_army(ARMY);
        app.play(arguments, &format!("{opening} {PASS} {enters}")).assert_shown("Red's turn");
        for secret in ["Infantry", "Red's password", "Replay.", "New game"] {
            assert!(!app.has_shown(secret), "{arguments}: {secret}");
        }
    }
}

#[test]
fn a_password_is_hidden_typed_twice_and_comes_with_its_limits() {
    let mut app = TestApp::with_army(ARMY);
    app.play(NEW, "o Enter sesame Enter sesamo Enter Enter Esc").assert_shown("The two differ");
    app.assert_shown("******").assert_shown("is not encrypted");
    assert!(!app.has_shown("sesa") && !app.has_shown("Armor"));
    assert!(!app.session.has_password(Side::Blue));
}

#[test]
fn the_mouse_alone_sets_a_password_that_the_keyboard_then_gives() {
    let (a, b, ok) = ("@89,97", "@103,97", "@135,151");
    let mut app = TestApp::with_army(ARMY);
    let script = format!("@100,116 @160,137 {a} {b} {ok} {a} {b} {ok}");
    app.play(NEW, &script).assert_shown("Armor");
    app.play("", "c o aB Enter").assert_shown("Armor");
}

#[test]
fn no_save_opens_a_side_without_its_password() {
    let mut app = after_one_round();
    app.play("/LOAD:VXH2B.SAV", &format!("o sesame Enter b {PASS} o fish Enter b F2 m t"));
    let saves: Vec<_> =
        app.machine.files.keys().filter(|name| name.ends_with(".SAV")).cloned().collect();
    assert!(["AUTO.SAV", "QUICK.SAV"].iter().all(|name| saves.contains(&name.to_string())));
    for name in saves.iter().filter(|name| *name != "VXH1R.SAV") {
        app.play(&format!("/LOAD:{name}"), "");
        assert!(!app.has_shown("Infantry") && !app.has_shown("Armor"), "{name}");
    }
    app.play("", "c o sesame Enter Enter Esc").assert_shown("That is not Red's password.");
    assert!(!app.has_shown("Infantry"));
    // Coming back from the title, and a quick load, ask again.
    for away in ["m t c", "F3 y"] {
        app.play("", &format!("c o fish Enter b {away}"));
        assert!(app.session.is_closed(), "{away}");
    }
}

#[test]
fn neither_the_menu_nor_a_switch_gives_a_side_to_the_computer() {
    let mut app = after_one_round();
    app.play("/LOAD:VXH2B.SAV", "o sesame Enter b m w").assert_shown("plays which side");
    assert!(!app.has_shown("Players"));
    for switch in ["/BLUE:1", "/RED:1", "/TURNS:2", "/REFEREE"] {
        let outcome = app.feed(&format!("/LOAD:VXH2B.SAV {switch}"), parse(""), PATIENCE);
        assert!(outcome.unwrap_err().contains("for both sides"), "{switch}");
    }
}

#[test]
fn resigning_sends_the_end_and_lifts_the_fog_only_for_both_passwords() {
    let mut app = after_one_round();
    app.play("/LOAD:VXH2B.SAV", "o sesame Enter b m r y Enter a >#12,9");
    app.assert_shown("Send VXHEND.SAV to Red").assert_shown("Blue has resigned");
    assert!(app.session.is_fogged() && !app.has_shown("Infantry"));
    app.play("/LOAD:VXHEND.SAV", "b sesame Enter r m").assert_shown("Replay.");
    assert!(app.session.is_fogged() && !app.has_shown("Infantry"));
    app.play("/LOAD:VXHEND.SAV", "r sesame Enter Enter Esc").assert_shown("not Red's password");
    app.play("/LOAD:VXHEND.SAV", "b sesame Enter r b fish Enter");
    assert!(!app.session.is_fogged());
}

#[test]
fn the_file_to_send_replaces_no_other_and_a_full_disk_is_told_of() {
    let mut app = TestApp::with_army(ARMY);
    app.machine.files.insert("VXH1R.SAV".into(), "another game".into());
    app.play(NEW, &format!("{BLUE_CHOOSES} {PASS}")).assert_shown("Send VXH1R2.SAV to Red");
    assert_eq!(app.machine.files["VXH1R.SAV"], b"another game");

    let mut app = TestApp::with_army(ARMY);
    app.machine.capacity = Some(1000);
    let script = parse(&format!("{BLUE_CHOOSES} {PASS} Enter"));
    app.feed(NEW, script, PATIENCE).unwrap();
    app.assert_shown("the disk is full").assert_shown("The file for Red is not saved");
}

#[test]
fn each_player_keeps_one_autosave_of_a_game_by_mail() {
    let mut players = [(); 2].map(|()| TestApp::with_army(ARMY));
    players[0].play(NEW, &format!("{BLUE_CHOOSES} {PASS} l"));
    let turns = [("1R", RED_CHOOSES), ("2B", "o sesame Enter"), ("2R", "o fish Enter")];
    for (turn, opening) in turns {
        players.swap(0, 1);
        let name = format!("VXH{turn}.SAV");
        let file = players[1].machine.files[&name].clone();
        players[0].machine.files.insert(name.clone(), file);
        players[0].play(&format!("/LOAD:{name}"), &format!("{opening} b {PASS} l"));
    }
    for player in players {
        assert!(player.machine.files.contains_key("AUTO.SAV"));
        assert!(!player.machine.files.contains_key("AUTO-001.SAV"));
    }
}

#[test]
fn the_new_game_form_starts_a_game_by_mail_under_any_rules() {
    for form in ["n", "i n"] {
        let mut app = TestApp::shipped();
        app.play("", &format!("{form} Down Down Down Down Down Right s F1 Esc {BLUE_CHOOSES}"));
        app.assert_shown("It does not stop a cheat");
        assert!(app.session.has_password(Side::Blue) && !app.session.has_password(Side::Red));
        assert_eq!(app.session.view().is_legions(), form != "n");
    }
}
