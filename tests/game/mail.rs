//! A game by mail with passwords, in the batch mode, and each way that one might try round them.

use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::wargame::rules::game::Order;
use board_warfare::internals::wargame::session::Session;
use board_warfare::platform::Exit;

use crate::script::*;

const BLUE: &str = "/PASSWORD:Sesame";
const RED: &str = "/PASSWORD:swordfish";
const NOT_GIVEN: &str = "it is the turn of a side whose password was not given";

/// Red's one unit is at 19,3, which blue cannot see. `TOBLUE.SAV` opens blue's second turn, and
/// `TORED.SAV` red's.
fn game() -> TestMachine {
    let mut machine = machine(&paths(20, 4, "."), "blue infantry 0,0 / red armor 19,2");
    let first = give(&mut machine, &format!("/MAIL /RULES:sight {BLUE}"), &turn("A.SAV"));
    assert_eq!(first.only("password saved"), ["password side=blue", "saved"]);
    let orders = format!("move 19,2 19,3 / {}", turn("TOBLUE.SAV"));
    let second = give(&mut machine, &format!("/LOAD:A.SAV {RED}"), &orders);
    assert_eq!(second.only("password saved"), ["password side=red", "saved"]);
    let third = give(&mut machine, &format!("/LOAD:TOBLUE.SAV {BLUE}"), &turn("TORED.SAV"));
    assert_eq!(third.only("password saved"), ["saved"]);
    machine
}

fn turn(file: &str) -> String {
    format!("{}save {file}", passes(1))
}

#[track_caller]
fn assert_refused(run: Run, reason: &str) {
    assert_eq!((run.exit, run.lines.len()), (Exit::BadInput, 1), "{:?}", run.lines);
    assert!(run.lines[0].contains(reason), "{:?}", run.lines);
}

#[test]
fn a_password_opens_its_side_in_any_letter_case_and_is_not_in_the_file() {
    let machine = &mut game();
    let run =
        give(machine, "/LOAD:TORED.SAV /PASSWORD:SWORDFISH", "replay / show / move 19,3 18,3");
    assert_eq!((run.exit, run.values("unit", "at")), (Exit::Done, vec!["19,3"]));
    let file = String::from_utf8_lossy(&machine.files["TORED.SAV"]).to_ascii_uppercase();
    assert!(!file.contains("SESAME") && !file.contains("SWORD"));
}

#[test]
fn with_no_password_or_a_wrong_one_nothing_is_printed() {
    let machine = &mut game();
    for switches in ["", "/REFEREE", "/RED:3", "/MAIL", "/TURNS:1"] {
        let run = give(machine, &format!("/LOAD:TORED.SAV {switches}"), "show");
        assert_refused(run, "give Red's password with /PASSWORD:word");
    }
    assert_refused(run(machine, "/LOAD:TORED.SAV /AUTO"), "give Red's password");
    assert_refused(give(machine, "/LOAD:TORED.SAV /PASSWORD:sword", "show"), "neither side's");
    assert_refused(give(machine, "/LOAD:A.SAV", "show"), "choose Red's password");
    assert_eq!(run(machine, "/CHECK /LOAD:TORED.SAV").lines, ["checked faults=0"]);
}

#[test]
fn one_password_allows_no_switch_that_shows_plays_or_ends_the_other_side() {
    let machine = &mut game();
    for file in ["TOBLUE", "TORED"] {
        let load = format!("/LOAD:{file}.SAV {BLUE}");
        for switch in ["/REFEREE", "/BLUE:1", "/RED:1", "/TURNS:2"] {
            let name = switch.split(':').next().unwrap();
            let run = give(machine, &format!("{load} {switch}"), "show");
            assert_refused(
                run,
                &format!("{name}: in a game by mail this needs /PASSWORD for both"),
            );
        }
        assert_refused(run(machine, &format!("{load} /AUTO")), "/AUTO: in a game by mail");
    }
    let both = format!("/LOAD:TORED.SAV {BLUE} {RED}");
    let all = give(machine, &format!("{both} /REFEREE"), "show");
    assert_eq!(all.values("unit", "at"), ["0,0", "19,3"]);
    assert_eq!(run(machine, &format!("{both} /AUTO /TURNS:2")).only("over").len(), 1);
}

#[test]
fn blue_s_password_gives_no_order_for_red_and_shows_only_blue_s_view() {
    let machine = &mut game();
    let tries =
        "move 19,3 18,3 / end / resign / undo / replay / path 19,3 0,1 / odds 19,3 / dice 6 / show";
    for (file, before) in [("TORED", String::new()), ("TOBLUE", passes(1))] {
        let run = give(machine, &format!("/LOAD:{file}.SAV {BLUE}"), &(before + tries));
        assert_eq!(run.reasons(), [NOT_GIVEN; 8]);
        assert_eq!(run.values("unit", "at"), ["0,0"]);
    }
    // Blue's own word does not become red's, though red has yet to choose.
    let run = give(machine, &format!("/LOAD:A.SAV {BLUE}"), "end");
    assert_eq!((run.only("password").len(), run.reasons()), (0, vec![NOT_GIVEN]));

    let mut session = Box::new(Session::new());
    session.load(machine, b"TORED.SAV").unwrap();
    assert_eq!(session.play(Order::End), Err(Session::NEEDS_PASSWORD));
}

#[test]
fn setting_up_stops_at_the_other_side() {
    let machine = &mut TestMachine::shipped();
    let run = give(machine, &format!("/MAIL /RULES:advanced {BLUE}"), "end / ready / show");
    assert_eq!(run.reasons(), [NOT_GIVEN; 2]);
    assert_eq!(run.values("state", "phase"), ["deploy"]);
    assert!(run.values("unit", "side").iter().all(|&side| side == "blue"));
}

#[test]
fn resigning_a_copy_lifts_no_fog() {
    let machine = &mut game();
    let run = give(machine, &format!("/LOAD:TOBLUE.SAV {BLUE}"), "resign / show / save END.SAV");
    assert_eq!((run.only("over").len(), run.values("unit", "at")), (1, vec!["0,0"]));
    assert_refused(give(machine, "/LOAD:END.SAV", "show"), "password");
    assert_refused(give(machine, &format!("/LOAD:END.SAV {BLUE} /REFEREE"), "show"), "both");
    for (password, seen) in [(BLUE, "0,0"), (RED, "19,3")] {
        let run = give(machine, &format!("/LOAD:END.SAV {password}"), "show");
        assert_eq!(run.values("unit", "at"), [seen]);
    }
}

#[test]
fn no_die_can_be_chosen() {
    let run = give(&mut game(), &format!("/LOAD:TOBLUE.SAV {BLUE}"), "dice 6");
    assert_eq!(run.reasons(), ["no die can be chosen in a game with passwords"]);
}

#[test]
fn a_game_with_no_passwords_asks_for_none_until_it_is_given_them() {
    let old = include_bytes!("../samples/v1/MAIL.SAV");
    let machine = &mut TestMachine::new().with_file("OLD.SAV", old);
    assert_eq!(give(machine, "/LOAD:OLD.SAV /REFEREE", "replay / show / end").exit, Exit::Done);
    assert_refused(give(machine, &format!("/LOAD:OLD.SAV {RED}"), ""), "has no passwords");
    give(machine, &format!("/LOAD:OLD.SAV /MAIL {RED}"), "save NEW.SAV");
    assert_refused(give(machine, "/LOAD:NEW.SAV", ""), "password with /PASSWORD");
}

#[test]
fn switches_that_make_no_sense_by_mail_are_refused() {
    let machine = &mut game();
    for (command, reason) in [
        ("/MAIL /RED:2", "between two humans"),
        ("/MAIL /AUTO", "between two humans"),
        ("/MAIL /RULES:gauntlet", "between two humans"),
        ("/LOAD:A.SAV /PASSWORD:a", "the screen asks for it"),
        ("/AUTO /PASSWORD:a /PASSWORD:b /PASSWORD:c", "at most two"),
        ("/AUTO /PASSWORD:caf\u{e9}", "only A to Z"),
    ] {
        assert_refused(run(machine, command), reason);
    }
}

#[test]
fn the_sample_opens_with_its_passwords() {
    let sample = include_bytes!("../samples/v2/PASSWORD.SAV");
    let machine = &mut TestMachine::default().with_file("A.SAV", sample);
    assert_refused(give(machine, "/LOAD:A.SAV /PASSWORD:wrong", ""), "neither side's");
    for (password, seen) in [(BLUE, "0,0"), (RED, "19,3")] {
        let run = give(machine, &format!("/LOAD:A.SAV {password}"), "show");
        assert_eq!(run.values("unit", "at"), [seen]);
    }
}

#[test]
fn what_became_of_red_s_standing_orders_waits_for_red() {
    let machine = &mut machine(&paths(20, 4, "."), "blue armor 10,0 / red infantry 19,0");
    give(machine, &format!("/MAIL {BLUE}"), &turn("A.SAV"));
    give(machine, &format!("/LOAD:A.SAV {RED}"), &format!("sleep 19,0 / {}", turn("A.SAV")));
    let orders = format!("move 10,0 16,0 / {} / show", turn("A.SAV"));
    let blue = give(machine, &format!("/LOAD:A.SAV {BLUE}"), &orders);
    assert!(blue.exit == Exit::Done && blue.only("woke").is_empty(), "{:?}", blue.lines);
    assert_eq!(give(machine, &format!("/LOAD:A.SAV {RED}"), "").values("woke", "at"), ["19,0"]);
}

#[test]
fn a_side_cannot_be_given_its_password_before_its_turn() {
    let run = give(&mut game(), &format!("/MAIL {BLUE} {RED}"), "show");
    assert_refused(run, "not Blue's password, and Red chooses one in its own turn");
}
