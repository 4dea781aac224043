//! How many keys, clicks and drags the common jobs take. Each is done in the emulator, by mouse
//! and by keys, and then looked up in a save.

use crate::harness::{Pc, ScreenSession};
use crate::play::perform;
use crate::starting::assert_stack_has_room;

const NEW_GAME: &str = "/SEED:1 /RED:human";
/// A click on the End button.
const END: &str = "@305,141";

/// Does a job, and returns what `show` and `end` print next. Each word of `inputs` is one key, one
/// click, or a drag such as `[1,2]3,4`. `then` is not counted.
fn state_after(pc: Pc, switches: &str, inputs: &str, most: usize, then: &[&str]) -> String {
    let words: Vec<_> = inputs.split_whitespace().collect();
    assert!(words.len() <= most, "{inputs} takes {} inputs", words.len());
    let mut session = pc.start(&format!("BW {switches}"));
    for word in words.iter().chain(then) {
        session.change(|session| give(session, word));
    }
    session.written("QUICK.SAV", |session| session.keys("F2"));
    let state = pc.native("/LOAD:QUICK.SAV /ORDERS:-", "show\nend\n").output;
    session.keys("q y");
    assert_stack_has_room(&session.finish()[0]);
    state
}

fn give(session: &mut ScreenSession, word: &str) {
    let pixel = |place: &str| place.split_once(',').map(|(x, y)| (x.parse(), y.parse())).unwrap();
    match word.strip_prefix('[').and_then(|drag| drag.split_once(']')) {
        Some((from, to)) => {
            session.drag(&[from, to].map(pixel).map(|(x, y)| (x.unwrap(), y.unwrap())))
        }
        None => perform(session, word),
    }
}

/// Open ground, 10 hexes high, with a city in the sixth row of one column.
fn plain(width: usize, city: usize, army: &str) -> Pc {
    let (pc, row) = (Pc::reference().after("SET BWDIAG=report"), ".".repeat(width) + "\n");
    let mut rows = row.repeat(10);
    rows.replace_range(5 * row.len() + city..=5 * row.len() + city, "c");
    pc.write("MAPFILE.DAT", format!("size {width} 10\nterrain\n{rows}"));
    pc.write("MAPUNITS.DAT", army);
    pc
}

fn seven_attack_one(inputs: &str) {
    let around =
        ["5,3", "6,4", "6,5", "5,5", "4,5", "4,4"].map(|at| format!("blue infantry {at}\n"));
    let pc = plain(13, 0, &(around.concat() + "blue artillery 2,4\nred armor 5,4\n"));
    pc.native("/SEED:1 /RED:human /ORDERS:-", "end\nsave A.SAV\n");
    let state = state_after(pc, "/LOAD:A.SAV", inputs, 2, &[]);
    // Six times 4, and the guns at double strength.
    assert!(state.contains("battle at=5,4 attack=32 "), "{state}");
}

#[test]
fn seven_units_attack_one_enemy_in_two_clicks() {
    seven_attack_one("@#5,4 @#5,4");
}

#[test]
fn seven_units_attack_one_enemy_in_two_keys() {
    seven_attack_one("t Enter");
}

fn twenty_march_five_turns(inputs: &str, end: &str) {
    let army = (0..20).map(|unit| format!("blue infantry {},{}\n", 1 + unit / 5, 3 + unit % 5));
    let pc = plain(40, 22, &(army.collect::<String>() + "red infantry 39,0\n"));
    pc.write("BW.CFG", "confirm off\n");
    let state = state_after(pc, NEW_GAME, inputs, 8, &[end; 10]);
    let units = state.lines().filter(|line| line.contains(" side=blue type=infantry "));
    let column = |line: &str| line["unit at=".len()..line.find(',').unwrap()].parse().unwrap();
    // No infantry gets past column 20 in four turns, nor from column 1 to 18.
    let columns: Vec<i16> = units.map(column).collect();
    assert!(columns.len() == 20 && columns.iter().all(|col| (18..=24).contains(col)), "{state}");
    assert!(state.contains("state turn=6 side=blue"), "{state}");
}

#[test]
fn twenty_units_march_for_five_turns_after_a_drag_and_two_clicks() {
    twenty_march_five_turns("[12,56]102,173 @285,174 @#6,5", END);
}

#[test]
fn twenty_units_march_for_five_turns_after_four_keys() {
    twenty_march_five_turns("F7 F7 t Enter", "x");
}

#[test]
fn a_quiet_turn_passes_in_two_clicks_or_two_keys() {
    for inputs in [format!("{END} {END}"), "x x".into()] {
        let pc = plain(13, 0, "blue armor 2,4\nred armor 12,0\n");
        let state = state_after(pc, NEW_GAME, &inputs, 2, &[]);
        assert!(state.contains("state turn=1 side=red phase=move"), "{state}");
    }
}

fn air_strike(inputs: &str) {
    let pc = plain(13, 0, "blue bomber 0,5\nblue armor 4,4\nred armor 5,4\n");
    let orders = "end\ntarget 4,4 5,4\nsave A.SAV\n";
    pc.native("/SEED:1 /RED:human /RULES:aircraft /ORDERS:-", orders);
    let state = state_after(pc, "/LOAD:A.SAV", inputs, 3, &[]);
    assert!(state.contains("type=bomber number=1 strength=4 mission=done"), "{state}");
}

#[test]
fn an_air_strike_takes_two_clicks() {
    air_strike("@#5,4 @#5,4");
}

#[test]
fn an_air_strike_takes_three_keys() {
    air_strike("a s Enter");
}
