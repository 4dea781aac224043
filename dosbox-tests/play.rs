//! The game on the screen, played with real key presses and mouse clicks.

use board_warfare::internals::testing::{script, tutor};
use board_warfare::platform::{Input, Key};

use crate::harness::{Pc, Picture, ScreenSession};
use crate::starting::assert_stack_has_room;

const MAP: &str = "size 13 10\nterrain\n";
const ARMY: &str = "blue armor 2,4 9\nred infantry 6,4 1\nred infantry 12,0\n";

/// Sends a script of the native tests as real input.
pub fn perform(session: &mut ScreenSession, words: &str) {
    for input in script::parse(words).into_iter().flatten() {
        match input {
            Input::Pressed { x, y, .. } => session.click(x, y),
            Input::PointerMoved { x, y } => session.point(x, y),
            Input::Key(Key::Char(b' ')) => session.keys("space"),
            Input::Key(Key::Char(letter)) => session.keys(&char::from(letter).to_string()),
            Input::Key(Key::Function(number)) => session.keys(&format!("F{number}")),
            Input::Key(Key::Enter) => session.keys("Return"),
            Input::Key(Key::PageUp) => session.keys("Prior"),
            Input::Key(Key::PageDown) => session.keys("Next"),
            Input::Key(key) => session.keys(&format!("{key:?}")),
            _ => {}
        }
    }
}

/// What `show` prints for a save, by the native program.
pub fn shown(pc: &Pc, save: &str) -> String {
    pc.native(&format!("/LOAD:{save} /ORDERS:- /BLUE:human /RED:human"), "show\n").output
}

/// Whose counter stands on a hex of a 13 by 10 map.
pub fn counter(picture: &Picture, col: usize, row: usize) -> Option<&'static str> {
    match picture.pixel(col * 18 + 12, row * 18 + col % 2 * 9 + 14) {
        [red, _, blue] if blue > red.saturating_add(20) => Some("blue"),
        [red, green, _] if red > green.saturating_add(60) => Some("red"),
        _ => None,
    }
}

fn move_and_attack([walk, attack, go_on]: [&str; 3]) {
    let pc = Pc::reference().after("SET BWDIAG=report");
    pc.write("MAPFILE.DAT", MAP.to_string() + &".............\n".repeat(10));
    pc.write("MAPUNITS.DAT", ARMY);
    let mut session = pc.start("BW /SEED:1");
    let before = session.settle();
    assert_eq!([counter(&before, 2, 4), counter(&before, 6, 4)], [Some("blue"), Some("red")]);
    session.change(|session| perform(session, walk));
    session.change(|session| perform(session, attack));
    perform(&mut session, go_on);
    session.written("QUICK.SAV", |session| session.keys("F2"));
    let after = session.settle();
    let counters = [2, 5, 6].map(|col| counter(&after, col, 4));
    assert_eq!(counters, [None, Some("blue"), None]);

    let state = shown(&pc, "QUICK.SAV");
    assert!(state.contains("unit at=5,4 side=blue type=armor strength=9 moves=24"), "{state}");
    assert!(state.contains("phase=advance") && !state.contains("at=6,4"), "{state}");
    session.keys("q y");
    assert_stack_has_room(&session.finish()[0]);
}

#[test]
fn the_keys_move_and_attack() {
    move_and_attack(["Tab Right Right Right Enter x", "Tab t Enter x", "Enter"]);
}

#[test]
fn the_mouse_moves_and_attacks() {
    move_and_attack(["@#2,4 @#5,4 @305,141", "@#5,4 @#6,4 @305,141", "@120,5"]);
}

fn win_the_tutorial(by_mouse: bool, opening: &str, look_at_the_map: &str) {
    let pc = Pc::reference().after("SET BWDIAG=report");
    let mut session = pc.start("BW");
    session.change(|session| perform(session, opening));
    for lesson in tutor::tutorial(by_mouse) {
        session.change(|session| perform(session, &lesson));
    }
    session.change(|session| perform(session, look_at_the_map));
    session.written("QUICK.SAV", |session| session.keys("F2"));
    let state = shown(&pc, "QUICK.SAV");
    assert!(state.contains("over turn=2 winner=blue"), "{state}");
    session.keys("q y");
    assert_stack_has_room(&session.finish()[0]);
}

#[test]
fn the_tutorial_is_won_by_keys_alone() {
    win_the_tutorial(false, "t", "a");
}

#[test]
fn the_tutorial_is_won_by_mouse_alone() {
    win_the_tutorial(true, "@250,103", "@275,189");
}

#[test]
fn the_computer_answers_on_the_screen_as_it_does_in_a_batch() {
    let pc = Pc::reference();
    let mut session = pc.start("BW /SEED:5 /RED:2 /HANDICAP:0");
    session.written("AUTO.SAV", |session| session.keys("x x space"));
    let batch = pc.native("/SEED:5 /RED:2 /ORDERS:-", "end\nend\nend\nshow\n").output;
    assert_eq!(shown(&pc, "AUTO.SAV").lines().last(), batch.lines().last());
}
