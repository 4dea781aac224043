//! The danger map and the odds while moving, with real input.

use crate::harness::{Pc, Picture};
use crate::play::perform;
use crate::starting::assert_stack_has_room;

/// How many pixels of the map's top left corner are red.
fn reds(picture: &Picture) -> usize {
    let pixels = (20..60).flat_map(|y| (6..60).map(move |x| picture.pixel(x, y)));
    pixels.filter(|[red, green, _]| *red > green.saturating_add(60)).count()
}

#[test]
fn danger_is_hatched_and_the_odds_are_shown_under_each_ruleset() {
    for (rules, kind) in [("classic", "armor"), ("sight+supply", "armor"), ("legions", "line")] {
        let pc = Pc::reference().after("SET BWDIAG=report");
        pc.write("T.MAP", format!("size 13 10\nterrain\n{}", ".............\n".repeat(10)));
        pc.write("T.ARM", format!("blue {kind} 5,3\nred {kind} 4,3"));
        let mut session = pc.start(&format!("BW /SEED:1 /RULES:{rules} /MAP:T.MAP /ARMY:T.ARM"));
        assert_eq!(reds(&session.settle()), 0);
        assert!(reds(&session.change(|session| perform(session, "k"))) > 50, "{rules}");
        // The window with the odds covers this corner.
        let odds = session.change(|session| perform(session, ">#4,3"));
        assert!(odds.pixel(236, 180).iter().all(|&level| level < 80), "{rules}");
        assert_eq!(reds(&session.change(|session| perform(session, ">#9,9 k"))), 0);
        session.keys("q y");
        assert_stack_has_room(&session.finish()[0]);
    }
}
