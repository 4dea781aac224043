//! A game by mail, in the batch mode: each player reads only what is theirs, and all of it.

use crate::script::{give, machine, passes, plain};

const RULES: &str = "/RULES:sight+supply";
const CUT_OFF: &str = "cutoff at=9,3 side=red type=armor turns=1";

#[test]
fn what_only_the_next_player_may_know_waits_for_their_first_order_or_their_load() {
    let land =
        format!("size 20 4\nterrain\nc{}c\n{}", ".".repeat(18), "....................\n".repeat(3));
    let machine = &mut machine(&land, "blue infantry 0,0 / red infantry 19,0 / red armor 9,3");
    let blue = give(machine, RULES, &(passes(1) + "svae / save TORED.SAV"));
    assert!(!blue.lines.concat().contains("9,3"), "{:?}", blue.lines);
    assert_eq!(blue.only("phase").last(), Some(&"phase turn=1 side=red name=move"));

    let red = give(machine, "/LOAD:TORED.SAV", "");
    assert_eq!(red.lines, ["phase turn=1 side=red name=move", CUT_OFF]);
    let both = give(machine, RULES, &(passes(1) + "save A.SAV / end"));
    assert_eq!(both.lines[4..], ["saved", CUT_OFF, "phase turn=1 side=red name=target"]);
    assert_eq!(give(machine, &format!("{RULES} /REFEREE"), &passes(1)).only("cutoff"), [CUT_OFF]);
}

#[test]
fn chosen_dice_are_shown_on_loading_in_the_replay_and_in_the_battle() {
    for rules in ["/RULES:classic", "/RULES:sight"] {
        let machine = &mut machine(&plain(), "blue armor 0,0 9 / red infantry 0,1 / red armor 1,0");
        give(machine, rules, "end / end / dice 6 / end / save X.SAV");
        let run = give(machine, "/LOAD:X.SAV", "replay / end / target 0,1 0,0 / end");
        let told = ["chosen die=6", "replay", "chosen die=6", "replayed", "chosen die=6 at=0,0"];
        assert_eq!(run.only("chosen replay replayed"), told);
        assert_eq!(run.values("battle", "die"), ["6"]);
    }
    let machine = &mut machine(&plain(), "blue armor 0,0 / red infantry 0,1");
    let rolled = give(machine, "", "end / target 0,0 0,1 / end");
    assert!(rolled.only("battle").len() == 1 && !rolled.lines.concat().contains("chosen"));
}
