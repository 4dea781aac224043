//! BW.EXE with no screen, compared with what the native program prints.

use crate::harness::Pc;

fn assert_same_game(pc: &Pc, arguments: &str) {
    let dos = pc.run(&format!("BW {arguments}"));
    assert_eq!(dos, pc.native(arguments, ""));
    assert_eq!(dos.code, 0);
    assert!(
        dos.output.contains("\neliminated ")
            && dos.output.lines().last().unwrap().starts_with("over ")
    );
}

#[test]
fn a_whole_game_in_dosbox_x_equals_the_native_one() {
    assert_same_game(&Pc::reference(), "/AUTO /SEED:1995 /BLUE:2");
}

#[test]
fn a_whole_game_in_dosbox_074_equals_the_native_one() {
    assert_same_game(&Pc::dosbox_074(), "/AUTO /SEED:386 /BLUE:1 /RED:4");
}

#[test]
fn level_5_plays_the_same_game_in_dos_and_natively() {
    assert_same_game(&Pc::reference(), "/AUTO /SEED:5 /BLUE:5 /RED:5 /TURNS:6");
}

#[test]
fn a_game_passes_between_dos_and_the_native_program() {
    let (pc, turn) = (Pc::reference(), "end\nend\nend\n");
    let last_lines = |output: String| output[output.find("\nunit ").unwrap()..].to_owned();
    let unbroken = pc.native("/SEED:7 /RED:3 /ORDERS:-", &(turn.repeat(5) + "show"));

    pc.native("/SEED:7 /RED:3 /ORDERS:-", &format!("{turn}end\nsave A.SAV"));
    pc.write("O", format!("undo\n{turn}{turn}end\nend\nsave A.SAV"));
    assert_eq!(pc.run("BW /LOAD:A.SAV /ORDERS:- <O").code, 0);
    let resumed = pc.native("/LOAD:A.SAV /ORDERS:-", &format!("end\n{turn}show"));
    assert_eq!(last_lines(resumed.output), last_lines(unbroken.output));
}

#[test]
fn bad_input_gets_the_same_message_and_exit_code_as_natively() {
    let pc = Pc::reference();
    pc.write("BAD.TXT", "\u{FEFF}size 4 4\r\nterrain\r\n....\r\n..x.\r\n....\r\nroad 9,9 n\x1A");
    pc.write("BAD.SAV", "Board Warfare save\r\n\x1A\x01\0SEAT");
    pc.write("O", "fly 1,1\nend");
    let cases = [
        ("/CHECK", 0),
        ("/?", 0),
        ("/SEED:1 /ORDERS:O", 1),
        ("/FLY", 2),
        ("/CHECK /MAP:BAD.TXT", 2),
        ("/AUTO /MAP:NONE.MAP", 2),
        ("/AUTO /LOAD:BAD.SAV", 2),
    ];
    let commands = cases.map(|(arguments, _)| format!("BW {arguments}"));
    for (dos, (arguments, code)) in
        pc.run_all(&commands.each_ref().map(String::as_str)).into_iter().zip(cases)
    {
        assert_eq!((dos.code, dos), (code, pc.native(arguments, "")));
    }
}

#[test]
fn bench_prints_path_frame_and_turn_lines() {
    let pc = Pc::reference();
    pc.write("FEW.ARM", "blue armor random x2\nred armor random x2");
    // Under fog there is no enemy to point at until the armies have met.
    let outcome = pc.run("BW /BENCH /TURNS:1 /ARMY:FEW.ARM /RULES:classic+sight");
    assert_eq!(outcome.code, 0);
    for name in [
        "reach",
        "path",
        "path_binary_heap",
        "move_largest",
        "move_maze",
        "enemy_reach",
        "scroll",
        "redraw",
        "danger",
        "turn_level2",
        "turn_level5_large",
    ] {
        let start = format!("bench name={name} us=");
        let micros = outcome.output.lines().find_map(|line| line.strip_prefix(&start));
        assert!(
            micros.is_some_and(|micros| micros.parse::<u32>().is_ok_and(|micros| micros > 0)),
            "{name} in {}",
            outcome.output
        );
    }
}
