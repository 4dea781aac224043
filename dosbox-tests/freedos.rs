//! The release floppy on real FreeDOS, under ten memory set-ups: `make test-freedos DOS_KIT=...`.

use crate::harness::{Controls, FreeDos, assert_same_machine, tally};
use crate::leaving::FAULTS;
use crate::starting::{
    GAME, WHOLE_GAME, assert_same_game, assert_stack_has_room, assert_whole_game, needed_and_found,
};
use crate::two_moves;

const HIMEMX: &str = "DEVICE=A:\\HIMEMX.EXE\r\nDOS=HIGH";
const JEMM: &str = "DEVICE=A:\\JEMM386.EXE I=D000-DFFF FRAME=D000 NOVME NOINVLPG";
const JEMM_NOEMS: &str = "DEVICE=A:\\JEMM386.EXE X=A000-FFFF NOEMS NOVME NOINVLPG";
const JEMMEX: &str = "DEVICE=A:\\JEMMEX.EXE NOEMS I=D000-DFFF NOVME NOINVLPG\r\nDOS=HIGH,UMB";
const CWSDPMI: &str = "CWSDPMI -p -s-";
const HDPMI: &str = "HDPMI32 -r";
const TOO_LITTLE_KB: u32 = 1536;

macro_rules! plays {
    ($($name:ident: $config:expr, $resident:expr, $route:literal;)*) => {$(
        #[test]
        #[ignore = "needs DOS_KIT"]
        fn $name() {
            let dos = FreeDos::new(&$config, $resident).imitating("HALTS");
            plays_with_no_screen(&dos, $route);
            plays_on_the_screen(&dos, $route);
            survives_crashes(&dos);
        }
    )*};
}

plays! {
    clean: [], "", "bios";
    himemx: [HIMEMX], "", "xms";
    jemm: [HIMEMX, JEMM], "", "vcpi";
    jemm_noems: [HIMEMX, JEMM_NOEMS], "", "vcpi";
    jemmex: [JEMMEX], "", "vcpi";
    cwsdpmi: [HIMEMX], CWSDPMI, "dpmi";
    hdpmi: [HIMEMX], HDPMI, "dpmi";
    jemm_cwsdpmi: [HIMEMX, JEMM], CWSDPMI, "dpmi";
    jemm_hdpmi: [HIMEMX, JEMM], HDPMI, "dpmi";
}

#[test]
#[ignore = "needs DOS_KIT"]
fn jemm_novcpi_is_refused() {
    let dos = FreeDos::new(&[HIMEMX, &format!("{JEMM} NOVCPI")], "");
    let runs = dos.start(&["PROBE", "BW", "PROBE"]).finish();
    runs[1].expect(3, "remove NOVCPI; if it is not there, change NOEMS to RAM");
    assert_same_machine(&runs[0], &runs[2]);
}

/// Boots with too little memory, and returns the kilobytes that were needed and found.
fn refused_for_memory(config: &[&str], resident: &str, advice: &str) -> (u32, u32) {
    let dos = FreeDos::new(config, resident).with_memory(TOO_LITTLE_KB);
    let runs = dos.start(&["PROBE", "BW /AUTO /TURNS:1", "PROBE"]).finish();
    runs[1].expect(3, advice);
    assert_same_machine(&runs[0], &runs[2]);
    needed_and_found(&runs[1], "extended")
}

#[test]
#[ignore = "needs DOS_KIT"]
fn short_memory_is_blamed_on_what_holds_it() {
    // A host may keep a page or two of the new memory for its tables. HDPMI32 needs more here,
    // since it crashes by itself with about 550 to 570 KB free.
    for (config, resident, advice, spare_kb) in [
        (&[HIMEMX, JEMM][..], "", "remove the memory manager", 8),
        (&[HIMEMX], HDPMI, "unload the DPMI host", 40),
        (&[HIMEMX], CWSDPMI, "unload the DPMI host", 8),
    ] {
        let (needed, found) = refused_for_memory(config, resident, advice);
        let dos =
            FreeDos::new(config, resident).with_memory(TOO_LITTLE_KB + needed - found + spare_kb);
        dos.start(&["BW /AUTO /TURNS:1"]).finish()[0].expect(0, "\nover ");
    }
}

#[test]
#[ignore = "needs DOS_KIT"]
fn split_memory_is_taken_from_both_xms_and_vcpi() {
    let (needed, found) = refused_for_memory(&[HIMEMX, JEMM], "", "Add RAM");
    // Little more than enough, of which half is kept as VCPI pages.
    let manager = format!("{JEMM} NODYN MIN={}", needed / 2);
    let dos =
        FreeDos::new(&[HIMEMX, &manager], "").with_memory(TOO_LITTLE_KB + needed - found + 64);
    let runs = dos.start(&["SET BWDIAG=report", "PROBE", &format!("BW {GAME}"), "PROBE"]).finish();
    assert_same_game(&runs[1], &dos.pc.native(GAME, ""), "vcpi");
    assert_same_machine(&runs[0], &runs[2]);
}

fn plays_with_no_screen(dos: &FreeDos, route: &str) {
    let games = [GAME, WHOLE_GAME].map(|switches| format!("BW {switches}"));
    let mut commands = ["BW /AUTO /TURNS:1 /BLUE:1 /RED:1"; 23];
    commands[..4].copy_from_slice(&["SET BWDIAG=report", "PROBE", &games[0], &games[1]]);
    commands[22] = "PROBE";
    let runs = dos.start(&commands).finish();
    assert_same_game(&runs[1], &dos.pc.native(GAME, ""), route);
    assert_whole_game(&runs[2], &dos.pc, route);
    runs[3..21].iter().for_each(|run| run.expect(0, "\nover "));
    assert_same_machine(&runs[0], &runs[21]);
}

fn plays_on_the_screen(dos: &FreeDos, route: &str) {
    two_moves::files().iter().for_each(|(name, text)| dos.write(name, text));
    for (keys, save) in [("Return F2 q y", "QUICK.SAV"), ("ctrl+c", "AUTO.SAV")] {
        dos.game_disk.write("AUTO.SAV", "not yet saved");
        let mut game = dos.start(&["SET BWDIAG=report", "PROBE", two_moves::COMMAND, "PROBE"]);
        game.wait_for_picture(|picture| picture.colours() > 16);
        two_moves::play(&mut game);
        game.with_drive_empty(|game| {
            game.keys("F2");
            game.wait_for_picture(two_moves::shows_a_message);
        });
        game.keys(keys);
        let runs = game.finish();
        runs[1].expect(0, &format!("diagnostic route={route} "));
        assert_stack_has_room(&runs[1]);
        assert!(tally(&runs[0], &runs[2]) > 0, "the processor never halted");
        assert_same_machine(&runs[0], &runs[2]);
        dos.pc.write(save, dos.game_disk.read(save).expect(save));
        two_moves::assert_saved_in(&dos.pc, save);
    }
}

fn survives_crashes(dos: &FreeDos) {
    dos.write("END.TXT", "end\n");
    let settings = FAULTS.map(|(fault, _)| format!("SET BWDIAG={fault}"));
    let crash = "BW /SEED:7 /ORDERS:END.TXT";
    let commands = settings.each_ref().map(|setting| [setting, "PROBE", crash, "PROBE"]);
    let runs = dos.start(commands.as_flattened()).finish();
    for ([before, run, after], (_, report)) in runs.as_chunks().0.iter().zip(FAULTS) {
        run.expect(3, report);
        run.expect(3, "The game was saved");
        assert_same_machine(before, after);
    }
}
