//! The reports, the last screen and the form for a new game, with real keys and clicks.

use crate::harness::{Pc, ScreenSession};
use crate::play::{perform, shown};
use crate::starting::assert_stack_has_room;

/// Each of the steps, which are parted by bars, must change the picture.
fn take_steps(session: &mut ScreenSession, steps: &str) {
    for step in steps.split('|') {
        session.change(|session| perform(session, step));
    }
}

#[test]
fn a_scenario_is_looked_over_lost_listed_with_its_result_and_played_again() {
    let pc = Pc::reference().after("SET BWDIAG=report");
    pc.write("A.SAV", include_bytes!("../tests/samples/v2/MARKET.SAV"));
    let mut session = pc.start("BW /LOAD:A.SAV");
    take_steps(&mut session, "Down|F5|@100,188|F6|Down|Enter|F4|m|r");
    let results = session.written("SCENARIO.HI", |session| session.keys("y"));
    assert!(results.ends_with(b"best MARKET lost 2 4 49\r\n"));
    take_steps(&mut session, "@103,189|Enter");
    session.written("QUICK.SAV", |session| session.keys("F2"));
    let state = shown(&pc, "QUICK.SAV");
    assert!(state.contains("turn=1 ") && state.matches("side=red type=").count() == 7, "{state}");
    take_steps(&mut session, "m t|s|b");
    session.keys("q");
    assert_stack_has_room(&session.finish()[0]);
}

#[test]
fn a_new_game_starts_on_a_random_map_with_half_the_armies() {
    let pc = Pc::reference().after("SET BWDIAG=report");
    let mut session = pc.start("BW");
    take_steps(&mut session, "n|Up 50 Up Right|Enter");
    session.written("QUICK.SAV", |session| session.keys("F2"));
    assert_eq!(shown(&pc, "QUICK.SAV").matches("side=blue type=").count(), 15);
    session.keys("q y");
    assert_stack_has_room(&session.finish()[0]);
}
