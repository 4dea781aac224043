//! The parts of BW.EXE that are read on demand, and what happens when they cannot be.

use std::fs;
use std::process::Command;

use crate::harness::{Pc, Picture, ROOT, ScreenSession};
use crate::starting::memory_setups;
use crate::two_moves;

/// The request for the disk is white on black, along the top.
fn asks_for_the_disk(picture: &Picture) -> bool {
    (0..320).all(|x| picture.pixel(x, 16) == [0; 3])
        && (0..320).any(|x| picture.pixel(x, 3).iter().all(|&level| level > 240))
}

fn take_out_the_program(pc: &Pc) -> Vec<u8> {
    let program = pc.read("BW.EXE");
    fs::remove_file(pc.path("BW.EXE")).unwrap();
    program
}

#[test]
fn a_missing_or_changed_program_is_asked_for_and_play_goes_on() {
    for (_, pc) in memory_setups() {
        let pc = two_moves::prepared(pc);
        let mut game = pc.start(two_moves::COMMAND);
        two_moves::play(&mut game);
        let before = game.settle();
        let program = take_out_the_program(&pc);
        game.keys("F1");
        game.wait_until("the request", asks_for_the_disk).save(pc.path("REQUEST.PNG"));

        pc.write("BW.EXE", program.iter().map(|byte| byte ^ 1).collect::<Vec<_>>());
        game.keys("Return");
        assert!(asks_for_the_disk(&game.settle()), "another program was taken for this one");

        pc.write("BW.EXE", program);
        assert!(!asks_for_the_disk(&game.change(|game| game.keys("Return"))));
        assert!(game.change(|game| game.keys("Escape")) == before, "the picture is not as it was");
        game.written("QUICK.SAV", |game| game.keys("F2"));
        two_moves::assert_saved_in(&pc, "QUICK.SAV");
    }
}

#[test]
fn a_player_who_cannot_find_the_disk_keeps_the_game() {
    let pc = two_moves::prepared(Pc::reference());
    let mut game = pc.start(two_moves::COMMAND);
    two_moves::play(&mut game);
    take_out_the_program(&pc);
    game.keys("F1");
    game.wait_until("the request", asks_for_the_disk);
    game.keys("q");
    game.finish()[0].expect(3, "/LOAD:RESCUE.SAV");
    two_moves::assert_saved_in(&pc, "RESCUE.SAV");
}

#[test]
fn whole_turns_are_played_and_a_crash_is_rescued_with_the_program_gone() {
    for rules in ["/SCENARIO:MARKET", "/SCENARIO:KEEP", "/RULES:gauntlet"] {
        let pc = Pc::reference().after("SET BWDIAG=panic");
        pc.write("BW.CFG", "confirm off\npace instant\n");
        let mut game = pc.start(&format!("BW /SEED:1 {rules}"));
        take_out_the_program(&pc);
        let is_wargame = rules.contains("SCENARIO");
        let pass = |game: &mut ScreenSession| game.keys(if is_wargame { "x x" } else { "Down" });
        for _ in 0..3 {
            assert!(!asks_for_the_disk(&game.change(pass)), "{rules}");
        }
        game.keys("exclam");
        game.finish()[0].expect(3, "/LOAD:RESCUE.SAV");
        let shown = pc.native("/LOAD:RESCUE.SAV /ORDERS:-", "show\n");
        shown.expect(0, "\nstate ");
        assert!(
            !is_wargame || !shown.output.contains("state turn=1 "),
            "{rules}: no turn was played"
        );
    }
}

/// What the compiler says of a gate with this body, as BW.EXE is compiled.
fn compiler_errors(parameters: &str, body: &str) -> String {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let source = format!(
        "#![feature(auto_traits, negative_impls)] #![allow(unused)]
         #[path = \"{ROOT}/src/base/overlay/mod.rs\"] mod overlay;
         fn call<'a>({parameters}) {{ overlay::help(|| {body}); }}"
    );
    fs::write(format!("{folder}/gate.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args("gate.rs --edition=2024 --crate-type=lib --emit=metadata".split(' '));
    rustc.args(["--cfg", "feature=\"dos\""]).env("RUSTC_BOOTSTRAP", "1").current_dir(folder);
    String::from_utf8(rustc.output().unwrap().stderr).unwrap()
}

#[test]
fn the_build_refuses_a_pointer_that_could_outlive_its_overlay() {
    assert_eq!(compiler_errors("name: &str, length: &mut usize", "*length = name.len()"), "");
    for (parameters, body, way) in [
        ("", "\"a constant\"", "come out of"),
        ("", "Some(u8::count_ones as fn(u8) -> u32)", "come out of"),
        ("slot: &mut (u8, &'a str)", "slot.1 = \"a constant\"", "come out of"),
        ("back: &dyn Fn()", "back()", "go into"),
        ("back: [fn(&u8); 2]", "back[0](&1)", "go into"),
    ] {
        let said = compiler_errors(parameters, body);
        assert!(said.contains(&format!("cannot {way} an overlay")), "{body}: {said}");
    }
}
