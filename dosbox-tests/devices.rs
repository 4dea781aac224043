//! The keyboard, the mouse driver, and halting the processor when idle.

use crate::harness::{Pc, assert_same_machine, tally};
use crate::starting::{memory_setups, without_xms};
use crate::two_moves;

/// X key codes for the number pad's keys, from 0 to 9. Given their names, xdotool would press
/// modifier keys too.
const KEYPAD: [&str; 10] = ["90", "87", "88", "89", "83", "84", "85", "79", "80", "81"];

fn keypad(digits: &[usize]) -> String {
    digits.iter().map(|&digit| KEYPAD[digit]).collect::<Vec<_>>().join(" ")
}

#[test]
fn with_numlock_the_keypad_moves_the_cursor_and_types_only_in_a_field() {
    let pc = Pc::reference();
    pc.write("MAPFILE.DAT", &two_moves::files()[0].1);
    pc.write("MAPUNITS.DAT", "blue armor 0,3\nred infantry 1,9\n");
    let mut editor = pc.start("BW");
    editor.change(|editor| editor.keys("Num_Lock e"));
    // From 6,5 down twice, left, and north-west. The 5 is no cursor key, and must not paint.
    editor.keys(&format!("{} 3", keypad(&[2, 2, 5, 4, 7])));
    editor.keys(&format!("m z {} o", keypad(&[9])));
    let save_as = format!("m v a {} Return", keypad(&[4, 0, 5]));
    let map =
        String::from_utf8(editor.written("A405.MAP", |editor| editor.keys(&save_as))).unwrap();
    let mut rows = ["........."; 10];
    rows[7] = "....~....";
    assert!(map.contains(&format!("size 9 10\r\nterrain\r\n{}", rows.join("\r\n"))), "{map}");
}

#[test]
fn the_idle_menu_halts_the_processor_unless_dos_takes_the_time() {
    let alone = memory_setups().map(|(_, pc)| (pc.with("dos", "dos idle api=false"), true));
    for (pc, halts) in alone.into_iter().chain([(Pc::dosbox_074(), true), (Pc::reference(), false)])
    {
        let pc = pc.imitating("HALTS").with_probe();
        let mut game = pc.start_all(&["PROBE", "BW", "PROBE"]);
        game.keys("q");
        let runs = game.finish();
        runs[1].expect(0, "");
        assert_eq!(tally(&runs[0], &runs[2]) > 0, halts);
        assert_same_machine(&runs[0], &runs[2]);
    }
}

#[test]
fn a_mouse_driver_may_lie_above_the_first_megabyte() {
    let pc = without_xms().with("dos", "int33=false").imitating("HIGHMOUS");
    let mut game = pc.start("BW");
    game.keys("q");
    game.finish()[0].expect(0, "");
}
