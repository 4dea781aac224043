//! The shortest play that needs the screen, the mouse, the keyboard and the timer.

use crate::harness::{Controls, Pc, Picture};

const MAP: &str = "size 13 10\nterrain\n";
const ARMY: &str = "blue armor 5,4\nblue infantry 8,4\nred infantry 12,9\n";
const GAME: &str = "/MAP:T.MAP /ARMY:T.ARM /SEED:7 /RED:human";
pub const COMMAND: &str = "BW /MAP:T.MAP /ARMY:T.ARM /SEED:7 /RED:human";

pub fn files() -> [(&'static str, String); 2] {
    [("T.MAP", MAP.to_owned() + &".............\n".repeat(10)), ("T.ARM", ARMY.into())]
}

pub fn prepared(pc: Pc) -> Pc {
    files().iter().for_each(|(name, text)| pc.write(name, text));
    pc
}

/// The middle of a hex, on a map that fills the view exactly.
pub const fn pixel_of(col: i16, row: i16) -> (i16, i16) {
    (12 + col * 18, 20 + row * 18 + col % 2 * 9)
}

/// Moves one unit by mouse, and the other by keys. Their animations need the timer.
pub fn play(player: &mut impl Controls) {
    for (x, y) in [pixel_of(5, 4), pixel_of(5, 7)] {
        player.click(x, y);
    }
    player.keys("Tab Up Up Return");
}

/// Whether a window covers the grass to the right of the map's middle.
pub fn shows_a_message(picture: &Picture) -> bool {
    let is_green = |[red, green, blue]: [u8; 3]| green > red && green > blue;
    !(90..110).any(|y| is_green(picture.pixel(200, y)))
}

/// Asserts that a save holds the same game as the native program reaches by the same two orders.
pub fn assert_saved_in(pc: &Pc, name: &str) {
    let ordered = pc.native(&format!("{GAME} /ORDERS:-"), "move 5,4 5,7\nmove 8,4 8,2\nshow\n");
    ordered.expect(0, "\nunit at=8,2 ");
    let units_and_state = &ordered.output[ordered.output.find("\nunit ").unwrap()..];
    pc.native(&format!("/LOAD:{name} /ORDERS:-"), "show\n").expect(0, units_and_state);
}
