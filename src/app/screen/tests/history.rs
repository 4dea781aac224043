//! The log, the replay and play by mail, across saves.

use super::TestApp;
use crate::testing::TestMachine;
use crate::wargame::session::Session;

const ARMY: &str = "blue infantry 2,2 1\nblue infantry 12,9\nred armor 6,2 9";
const NOTHING: &str = "Nothing was seen";

fn with_save(bytes: &[u8]) -> TestApp {
    TestApp::at(TestMachine::shipped().with_file("A.SAV", bytes))
}

#[test]
fn the_log_comes_back_with_a_save_from_any_point_of_the_turn() {
    for later in ["", "move 12,9 12,8 / end / "] {
        let mut app = TestApp::with_army(ARMY);
        app.give("/RED:2", &format!("end / end / end / {later}save A.SAV"));
        app.play("/LOAD:A.SAV", "l Esc").assert_shown("Attack on 2,2 at 7:1");
        assert!(!app.has_shown(NOTHING) && !app.has_shown("Working out"));
    }
}

#[test]
fn the_log_keeps_the_orders_before_a_save_and_forgets_those_that_were_undone() {
    let mut app = TestApp::with_army(ARMY);
    app.give("", "move 2,2 2,3 / move 2,3 2,4 / save A.SAV");
    app.give("/LOAD:A.SAV", "undo / move 12,9 12,8 / end / end / end / save A.SAV");
    let mut session = Box::new(Session::new());
    session.load(&mut app.machine, b"A.SAV").unwrap();
    let hexes: Vec<_> = session.log().unwrap().iter().map(|entry| entry.hex.to_string()).collect();
    assert_eq!(hexes, ["2,3", "12,8"]);
}

#[test]
fn the_log_of_a_version_1_save_is_worked_out_from_its_record() {
    let mut app = with_save(include_bytes!("../../../../tests/samples/v1/MAIL.SAV"));
    app.play("/LOAD:A.SAV", "b l Esc").assert_shown("Enemy armor sighted at 4,1");
    assert!(!app.has_shown(NOTHING));
}

#[test]
fn under_fog_the_log_has_only_what_its_reader_saw() {
    let mut app = TestApp::with_army("blue armor 0,0\nblue recon 12,0\nred infantry 0,8");
    let turn = "move 12,0 12,1 / move 0,0 0,6 / end / end / end / save A.SAV";
    app.give("/RULES:sight+types /REFEREE", turn);
    app.play("/LOAD:A.SAV", "b l Esc").assert_shown("Enemy armor sighted at 0,6");
    assert!(!app.has_shown("Recon") && !app.has_shown("Enemy infantry"));
}

#[test]
fn chosen_dice_are_shown_on_loading_in_the_replay_in_the_battle_and_in_the_log() {
    let mut app = TestApp::with_army("blue armor 4,4 9\nred infantry 4,5 9\nred armor 9,9");
    let turn = "end / target 4,4 4,5 / dice 3 / end / dice 6 5 / end / save A.SAV";
    app.give("", turn);
    app.play("/LOAD:A.SAV", "b").assert_shown("A player has chosen the next dice: 6 5.");
    app.play("/LOAD:A.SAV", "w").assert_shown("chosen the next dice: 3.");
    app.assert_shown("by a chosen die");
    app.play("/LOAD:A.SAV", "b l Esc").assert_shown("chosen roll of 3");
    app.give("", "dice 6 / end / target 4,4 4,5 / save A.SAV");
    app.play("/LOAD:A.SAV", "x x").assert_shown("The die was chosen");
}

#[test]
fn a_replay_at_the_instant_pace_still_shows_the_turn() {
    let mut app = TestApp::with_army(ARMY);
    app.give("", "end / end / end / move 6,2 3,2 / end / target 3,2 2,2 / end / end / save A.SAV");
    app.machine.files.insert("BW.CFG".into(), "pace instant".into());
    app.play("/LOAD:A.SAV", "w").assert_shown("7:1, die ").assert_shown(": Infantry destroyed");
}

#[test]
fn the_player_who_leaves_at_the_hand_over_is_told_nothing_of_the_other_s_turn() {
    let map = format!("size 13 10\nterrain\n.~~~~~~~~~~~c\n{}", "~~~~~~~~~~~~~\n".repeat(9));
    let mut app = TestApp::with_army("blue armor 0,0\nred armor 12,0");
    app.machine.files.insert("MAPFILE.DAT".into(), map.into());
    app.give("/RULES:sight", &format!("{}save A.SAV", "end / ".repeat(20)));
    app.play("/LOAD:A.SAV", "b b").assert_shown("did not come");
    app.play("/LOAD:A.SAV", "b l");
    assert!(!app.has_shown("did not come"));
}

#[test]
fn a_save_from_before_a_rule_was_corrected_says_where_its_replay_stops() {
    let mut app = with_save(include_bytes!("../../../../tests/samples/v1/OVERSEAS.SAV"));
    app.play("/LOAD:A.SAV", "w Enter").assert_shown("The replay stops in turn");
}
