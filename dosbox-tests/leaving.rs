//! However the game ends, the PC is as it was before.

use crate::harness::{Pc, assert_same_machine};
use crate::starting::memory_setups;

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
    ("panic", "BWDIAG asked for a panic at src/bin/dos/diagnostic.rs:"),
    ("opcode", "processor exception 6 (invalid instruction) at address 0x"),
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
