//! Long runs of random input, after each of which there must be a way out.

use super::TestApp;
use crate::base::dice::{Random, Stream};
use crate::testing::script::{parse, random_script};

const LETTERS: &[u8] = b"xxxxxxxnnnttttuabiczlg+-pmhoyyrs 125wwdveaf.j";
/// Closes any dialogs, and then quits from a game, the editor, an ending or the title.
const WAY_OUT: &str =
    "Esc Esc Esc Esc Esc q y d Esc q y d x d q Esc x d q m q Esc m q y Esc q y l q";

pub fn assert_survives_random_input(arguments: &[&str], seeds: u32) {
    let army =
        "blue armor random x3\nblue engineers random\nred artillery random\nred infantry random x3";
    let shown = shown_by_random_input(&|| TestApp::with_army(army), arguments, seeds);
    assert!(shown.iter().any(|text| text.contains("against")), "no run came to a battle");
}

pub fn shown_by_random_input(
    app: &dyn Fn() -> TestApp,
    arguments: &[&str],
    seeds: u32,
) -> Vec<String> {
    let mut shown = Vec::new();
    for (seed, arguments) in (0..seeds).zip(arguments.iter().cycle()) {
        let mut app = app();
        let mut script = random_script(&mut Random::new(seed, Stream::Combat), LETTERS, 1500);
        // Gaps let whatever the computer is doing finish.
        script.extend(parse(&WAY_OUT.replace(' ', " _ _ _ ").repeat(3)));
        script.push(None);
        let left = app.feed(arguments, script, 0);
        assert!(left.is_ok_and(|left| left > 0), "seed {seed} found no way out");
        assert!(!app.session.has_game() || app.game().broken_invariant().is_none());
        shown.append(&mut app.screens.canvas.written);
    }
    shown
}

#[test]
fn random_input_never_panics_or_traps_the_player() {
    assert_survives_random_input(
        &["", "/SEED:1", "/SEED:2 /RED:human", "/SEED:3 /BLUE:1 /TURNS:3", "/SEED:4 /RED:2"],
        30,
    );
}
