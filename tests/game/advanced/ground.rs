//! Rough going, the new types, engineering, and split and merge.

use super::play;
use crate::script::{map, passes, paths, plain};

#[test]
fn tracks_pay_double_in_woods_and_mountains_off_the_road() {
    let terrain = map(".w.. m... .w.. ....") + "road 1,2 n\n";
    let costs = |rules, kind| {
        let run = play(
            rules,
            &terrain,
            &format!("blue {kind} 0,0 / blue {kind} 0,2 / red armor 3,3"),
            "path 0,0 1,0 / path 0,0 0,1 / path 0,2 1,2",
        );
        run.values("path", "cost").join(" ")
    };
    assert_eq!([costs("rough", "armor"), costs("rough", "mechanized")], ["24 36 2"; 2]);
    assert_eq!([costs("rough", "infantry"), costs("split", "armor")], ["12 18 2"; 2]);
}

fn attack(rules: &str, letter: &str, attacker: &str, defender: &str) -> String {
    let army = format!("blue {attacker} 0,0 / red {defender} 0,1");
    play(rules, &paths(4, 4, letter), &army, "end / target 0,0 0,1 / odds 0,1")
        .values("odds", "attack")
        .concat()
}

#[test]
fn tracks_attack_into_woods_and_mountains_at_half() {
    assert_eq!(
        ["w", "m", "c", "."].map(|letter| attack("rough", letter, "armor", "infantry")),
        ["3", "3", "6", "6"]
    );
    assert_eq!(attack("rough", "w", "marines", "infantry"), "6");
}

#[test]
fn anti_tank_guns_are_the_match_of_tracks_alone() {
    assert_eq!(
        ["armor", "infantry"].map(|enemy| attack("types", ".", "antitank", enemy)),
        ["8", "4"]
    );
    assert_eq!(["armor", "marines"].map(|own| attack("types", ".", own, "antitank")), ["3", "6"]);
}

#[test]
fn no_halving_takes_an_attack_below_one() {
    // Red owns the only city, so blue is out of supply where that rule is on.
    let terrain = map(".... w... .... ...c");
    for rules in ["supply+types", "rough+types", "types", "supply+rough+types"] {
        for (defender, strength) in [("infantry", 1), ("antitank", 1), ("antitank", 2)] {
            let army = format!("blue armor 0,0 {strength} / red {defender} 0,1 / red armor 3,3");
            let run = play(rules, &terrain, &army, "end / target 0,0 0,1 / odds 0,1 / end");
            let attacks = [run.values("odds", "attack"), run.values("battle", "attack")];
            assert_eq!(attacks, [["1"]; 2], "{rules}, {strength} against {defender}");
        }
    }
}

#[test]
fn a_refusal_names_a_known_minefield_and_tells_nothing_of_a_hidden_one() {
    let pass = map(".~~~ .~~~ .~~~ .~~~ .~~~ ....");
    let start = format!("mine 0,2 / {0}{0} move 0,2 0,0 / {0}", passes(1));
    let orders = format!("{start} path 0,5 0,1 / move 0,5 0,3 / split 0,3 0,2");
    let run = play("engineering+split", &pass, "blue engineers 0,2 / red engineers 0,5", &orders);
    assert_eq!(run.values("path", "cost"), ["24"]);
    assert_eq!(run.reasons(), ["there are enemy mines at 0,2"]);
    let army = "blue engineers 0,2 / red armor 0,5 / red engineers 1,2";
    let orders = format!("{start} move 0,5 0,1 / split 0,5 1,4");
    assert_eq!(
        play("engineering+split", &pass, army, &orders).reasons(),
        ["0,1 is walled off by enemy mines", "1,4 is water, where only engineers can stop"]
    );
}

const SAPPERS: &str = "blue engineers 0,4 / red armor 0,9 / red engineers 11,11";

#[test]
fn a_minefield_is_hidden_until_it_costs_one_strength_and_ends_a_move() {
    let orders = format!(
        "mine 0,4 / move 0,4 1,4 / {0}{0} move 0,4 4,4 / {0} show / move 0,9 0,3 / move 0,4 0,3 / undo / show",
        passes(1)
    );
    let run = play("engineering", &plain(), SAPPERS, &orders);
    assert_eq!(
        run.only("minehit weakened"),
        [
            "minehit at=0,4 side=red type=armor",
            "weakened at=0,4 side=red type=armor loss=1 strength=5"
        ]
    );
    assert_eq!(run.only("minefield"), ["minefield at=0,4 side=blue"]);
    assert_eq!(run.reasons()[..2], ["the unit has no moves left"; 2]);
}

#[test]
fn engineers_find_mines_next_to_them_and_clear_them_and_paths_keep_out_meanwhile() {
    let army = "blue engineers 0,4 / red engineers 0,7";
    let orders = format!(
        "mine 0,4 / {0}{0} move 0,4 4,4 / {0} clear 0,7 0,6 / move 0,7 0,5 / path 0,5 0,3 / clear 0,5 0,4 / path 0,5 0,3",
        passes(1)
    );
    let run = play("engineering", &plain(), army, &orders);
    assert_eq!(
        (run.reasons(), run.only("minefound cleared").len()),
        (vec!["no minefield is known there"], 2)
    );
    assert_eq!(run.values("path", "cost"), ["18", "12"]);
}

#[test]
fn a_bridge_blown_unseen_stops_whoever_comes_to_cross_it() {
    let terrain = map(&format!("{0}~~~~ {0}", ".... ".repeat(6))) + "road 0,6 n s\n";
    let orders = format!(
        "blow 0,5 1,5 / blow 0,5 0,6 / {} path 0,12 0,4 / move 0,12 0,4 / path 0,7 0,4",
        passes(1)
    );
    let run = play("engineering+sight", &terrain, "blue engineers 0,5 / red armor 0,12", &orders);
    assert_eq!(
        (run.reasons(), run.values("path", "cost")),
        (vec!["there is no bridge there"], vec!["44", "none"])
    );
    assert_eq!(
        run.only("moved halted"),
        ["moved from=0,12 to=0,7 cost=30", "halted at=0,6 side=red"]
    );
}

#[test]
fn a_split_shares_the_strength_and_the_new_half_pays_for_its_hex() {
    let orders = "split 0,0 0,2 / split 0,0 0,1 / show / split 0,1 0,2 / split 0,1 1,1";
    let run = play("split", &plain(), "blue armor 0,0 5 / red armor 9,9", orders);
    assert_eq!(
        (run.values("unit", "strength"), run.values("unit", "moves")),
        (vec!["3", "6", "2"], vec!["36", "0", "30"])
    );
    assert_eq!(
        run.reasons(),
        ["the two hexes must be next to each other", "a unit needs strength 2 to split"]
    );
}

#[test]
fn a_merge_stops_at_full_strength_and_keeps_the_fewer_points() {
    let army = "blue armor 0,0 4 / blue armor 0,2 4 / blue infantry 1,0 1 / red armor 9,9";
    let run = play(
        "split",
        &plain(),
        army,
        "move 0,2 0,1 / merge 1,0 0,0 / merge 0,1 0,0 / merge 0,1 0,0 / show",
    );
    assert_eq!(
        (&run.values("unit", "strength")[..2], run.values("unit", "moves")[0]),
        (&["6", "2"][..], "24")
    );
    assert_eq!(
        run.reasons(),
        ["only units of one type can merge", "that unit is at full strength"]
    );
}

#[test]
fn neither_turns_a_flight_into_more_hexes_by_road() {
    let terrain = map(&format!("c... {}", ".... ".repeat(29))) + "road 0,1 n s / road 0,28 n s";
    let moves = |orders| {
        let army = "blue airborne 0,0 2 / blue airborne 0,28 2 / red armor 3,0";
        play("split", &terrain, army, orders).values("unit", "moves").join(" ")
    };
    assert_eq!(moves("split 0,0 0,1 / show"), "180 24 0 174");
    // Two hexes of flight are left, and so two of road.
    assert_eq!(moves("move 0,0 0,27 / merge 0,27 0,28 / show"), "4 0");
}

#[test]
fn neither_gives_a_second_attack() {
    let run = play(
        "split",
        &plain(),
        "blue armor 0,0 / red armor 0,1",
        "end / target 0,0 0,1 / split 0,0 1,0",
    );
    assert_eq!(run.reasons(), ["that order belongs to the move phase"]);
}

#[test]
fn an_order_of_a_rule_that_is_off_says_so() {
    let run = play("classic", &plain(), SAPPERS, "mine 0,4 / buy tank / ready");
    assert_eq!(
        run.reasons(),
        [
            "this game is played without the engineering rule",
            "this game is played without the purchase rule",
            "this game is played without the purchase rule"
        ]
    );
}
