//! Ending phases and turns, and the phases that are skipped.

use super::TestApp;
use crate::base::player::Side;
use crate::testing::tutor::click;
use crate::wargame::rules::game::Phase;
use crate::wargame::screens::play::Command;

const HUMANS: &str = "/SEED:1 /RED:human";
const APART: &str = "blue armor 0,0\nred infantry 9,9";
const CLOSE: &str = "blue armor 4,4 9\nred infantry 5,4 1\nred infantry 9,9";

fn stage(app: &TestApp) -> (u16, Side, Phase) {
    (app.game().turn, app.game().side, app.game().phase)
}

#[test]
fn a_quiet_turn_passes_in_two_inputs_and_the_first_says_that_the_turn_will_end() {
    let mut app = TestApp::with_army(APART);
    for press in ["x".into(), "F9".into(), click(Command::EndPhase)] {
        app.play(HUMANS, &press).assert_shown("1 unit can still move. Once more ends the turn.");
        assert_eq!(stage(&app), (1, Side::Blue, Phase::Move));
        assert_eq!(
            stage(app.play(HUMANS, &format!("{press} {press}"))),
            (1, Side::Red, Phase::Move)
        );
    }
}

#[test]
fn a_turn_with_every_order_given_ends_in_one_press_and_a_second_costs_nobody_a_turn() {
    let mut app = TestApp::with_army(APART);
    app.play(HUMANS, "@#0,0 @#0,6").assert_shown("All have their orders. X ends the turn.");
    assert_eq!(stage(app.play(HUMANS, "@#0,0 @#0,6 x")), (1, Side::Red, Phase::Move));
    assert_eq!(stage(app.play(HUMANS, "@#0,0 @#0,6 x x")), (1, Side::Red, Phase::Move));
}

#[test]
fn a_target_phase_with_an_enemy_in_range_is_not_skipped_and_can_be_undone() {
    let mut app = TestApp::with_army(CLOSE);
    app.play(HUMANS, "x x").assert_shown("1 unit can still move. Once more ends the phase.");
    assert_eq!(stage(&app), (1, Side::Blue, Phase::Target));
    assert_eq!(stage(app.play(HUMANS, "x x u")), (1, Side::Blue, Phase::Move));
}

#[test]
fn a_game_that_was_saved_in_an_empty_target_phase_opens_there() {
    let mut app = TestApp::with_army(APART);
    app.play(HUMANS, "").session.play(crate::wargame::rules::game::Order::End).unwrap();
    app.session.save(&mut app.machine, b"A.SAV").unwrap();
    assert_eq!(stage(app.play("/LOAD:A.SAV", "")), (1, Side::Blue, Phase::Target));
}

#[test]
fn the_whole_turn_is_ended_after_a_warning_of_attacks_and_its_battles_are_fought() {
    let mut app = TestApp::with_army(CLOSE);
    app.play(HUMANS, "F9").assert_shown("1 unit can still attack. Once more ends the turn.");
    // A warning of one kind is not answered by a request of the other.
    assert_eq!(stage(app.play(HUMANS, "F9 x")), (1, Side::Blue, Phase::Move));
    for script in ["F9 F9", "a t a t"] {
        assert_eq!(stage(app.play(HUMANS, script)), (1, Side::Red, Phase::Move));
    }
    app.play(HUMANS, "x x @#4,4 @#5,4 F9 Enter");
    assert_eq!((stage(&app), app.unit(5, 4)), ((1, Side::Red, Phase::Move), None));
}

#[test]
fn the_last_chance_to_fly_is_warned_of() {
    let arguments = &format!("{HUMANS} /RULES:aircraft");
    let mut app = TestApp::with_army(&format!("blue bomber 12,0\n{APART}"));
    app.play(arguments, "x").assert_shown("1 unit can move, 1 wing can fly. Once more ends");
    app.play(arguments, "Tab Space x").assert_shown("1 wing can still fly.");
    let mut app = TestApp::with_army(&format!("blue bomber 12,0\n{CLOSE}"));
    assert!(!app.play(arguments, "x x").has_shown("wing"));
    app.play(arguments, "x x @#4,4 @#5,4 x").assert_shown("1 wing can still fly.");
    assert_eq!(stage(&app), (1, Side::Blue, Phase::Target));
}
