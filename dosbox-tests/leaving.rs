//! However the game ends, the PC is as it was before.

use crate::harness::{Outcome, Pc, assert_same_machine};
use crate::starting::memory_setups;
use crate::two_moves;

#[test]
fn twenty_starts_in_a_row_leave_no_trace() {
    for (_, pc) in memory_setups() {
        let mut commands = ["BW /SEED:7 /ORDERS:SHOW.TXT"; 22];
        (commands[0], commands[21]) = ("PROBE", "PROBE");
        pc.write("SHOW.TXT", "show\n");
        let runs = pc.with_probe().run_all(&commands);
        runs[1].expect(0, "\nstate ");
        assert!(runs[1..21].iter().all(|run| *run == runs[1]));
        assert_same_machine(&runs[0], &runs[21]);
    }
}

#[test]
fn a20_is_turned_on_and_off_again() {
    for (_, pc) in memory_setups().into_iter().take(2) {
        let pc = pc.with("dos", "hma=false").after("A20GATE OFF").with_probe();
        let runs = pc.run_all(&["PROBE", "BW /AUTO /TURNS:1", "PROBE"]);
        runs[0].expect(0, "a20 00000000");
        runs[1].expect(0, "\nover ");
        assert_same_machine(&runs[0], &runs[2]);
    }
}

/// What each of these words in `BWDIAG` must be reported as.
pub const FAULTS: [(&str, &str); 4] = [
    ("panic", "processor exception 6 (a panic) at address 0x"),
    ("division", "processor exception 0 (division error) at address 0x"),
    ("protection", "processor exception 13 (protection fault) at address 0x"),
    ("overflow", "(stack overflow) at address 0x"),
];

fn assert_crash_is_survived(pc: Pc, (fault, report): (&str, &str)) {
    let pc = pc.with_probe().after(&format!("SET BWDIAG={fault}"));
    pc.write("PLAY.TXT", "end\nshow\n");
    pc.write("SHOW.TXT", "show\n");
    let runs = pc.run_all(&["PROBE", "BW /SEED:7 /ORDERS:PLAY.TXT", "PROBE"]);
    runs[1].expect(3, report);
    runs[1].expect(3, "/LOAD:RESCUE.SAV");
    assert_same_machine(&runs[0], &runs[2]);
    let state = runs[1].output.lines().find(|line| line.starts_with("state ")).unwrap();
    pc.native("/LOAD:RESCUE.SAV /ORDERS:SHOW.TXT", "").expect(0, state);
}

#[test]
fn a_crash_is_reported_and_the_game_rescued() {
    for fault in FAULTS {
        memory_setups().into_iter().for_each(|(_, pc)| assert_crash_is_survived(pc, fault));
    }
}

/// Plays two moves on the screen, ends the program with these keys, and returns what it printed.
fn leave_the_screen(pc: &Pc, keys: &str) -> Outcome {
    let mut game = pc.start_all(&["PROBE", two_moves::COMMAND, "PROBE"]);
    two_moves::play(&mut game);
    game.keys(keys);
    let mut runs = game.finish();
    assert_same_machine(&runs[0], &runs[2]);
    runs.remove(1)
}

#[test]
fn ctrl_c_and_ctrl_break_close_the_screen_and_keep_the_game() {
    // The second is pressed inside a menu, and the third inside the help.
    let keys = ["ctrl+c", "m ctrl+Pause", "F1 ctrl+c"];
    for ((_, pc), keys) in memory_setups().into_iter().zip(keys) {
        let pc = two_moves::prepared(pc).with_probe();
        assert_eq!(leave_the_screen(&pc, keys), Outcome { output: String::new(), code: 0 });
        two_moves::assert_saved_in(&pc, "AUTO.SAV");
    }
}

#[test]
fn a_crash_closes_the_screen_and_rescues_the_game() {
    let [panic, _, protection, overflow] = FAULTS;
    for ((_, pc), (fault, report)) in memory_setups().into_iter().zip([panic, overflow, protection])
    {
        let pc = two_moves::prepared(pc).with_probe().after(&format!("SET BWDIAG={fault}"));
        leave_the_screen(&pc, "exclam").expect(3, report);
        two_moves::assert_saved_in(&pc, "RESCUE.SAV");
    }
}

#[test]
fn ctrl_c_stops_a_game_that_has_no_screen() {
    let pc = Pc::reference().with_probe();
    // The title is there only to give the harness a picture to wait for.
    let mut game = pc.start_all(&["PROBE", "BW", "BW /AUTO /BLUE:5 /RED:5", "PROBE"]);
    game.keys("q");
    game.wait_for_output(2);
    game.keys("ctrl+c");
    let runs = game.finish();
    runs[2].expect(3, "\nInterrupted.\n");
    assert_same_machine(&runs[0], &runs[3]);
}

#[test]
fn fifty_lines_of_text_come_back_and_no_mouse_is_needed() {
    let pc = Pc::reference().with("dos", "int33=false").after("MODE CON LINES=50").with_probe();
    let mut game = pc.start_all(&["PROBE", "BW", "PROBE"]);
    let title = game.settle();
    game.point(20, 20);
    assert!(game.settle() == title, "there is a pointer");
    game.keys("q");
    let runs = game.finish();
    runs[0].expect(0, "last-text-row 00000031");
    assert_eq!(runs[1].code, 0);
    assert_same_machine(&runs[0], &runs[2]);
}
