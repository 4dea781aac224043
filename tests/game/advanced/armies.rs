//! Choosing an army, and objectives.

use super::{play, tuned};
use crate::script::{map, passes, paths};

const RANDOM: &str = "blue infantry random x4 / red infantry 29,0";

#[test]
fn a_side_sells_buys_and_places_in_its_zone_before_the_first_turn() {
    let terrain = paths(30, 12, ".");
    let centre = play("purchase", &terrain, RANDOM, "show").values("zone", "at")[0].to_string();
    let orders = format!(
        "sellall / ready / buy armor 29,1 / buy armor {centre} / show / autobuy / autoplace / show / ready / sellall"
    );
    let run = play("purchase", &terrain, RANDOM, &orders);
    assert_eq!(
        run.reasons(),
        [
            "buy at least one unit first",
            "that hex is outside your zone",
            "that order belongs to the deploy phase"
        ]
    );
    assert_eq!(run.values("state", "points")[0], (20 + 4 * 8 - 14).to_string());
    assert!(run.values("state", "points")[1].parse::<u8>().unwrap() < 8);
    assert_eq!(run.only("deploy phase"), ["deploy side=blue", "phase turn=1 side=blue name=move"]);
}

#[test]
fn a_classic_order_accepts_both_armies_so_a_turn_is_still_three_ends() {
    let run = play(
        "advanced",
        &paths(30, 12, "."),
        "blue armor random x3 / red armor random x3",
        &passes(2),
    );
    assert_eq!(run.only("phase").last(), Some(&"phase turn=2 side=blue name=move"));
}

#[test]
fn cities_pay_and_the_player_picks_the_reinforcements() {
    let (terrain, army) = (map("c... .... .... ...c"), "blue infantry 0,0 / red infantry 3,3");
    let orders = format!(
        "buy armor 2,2 / buy armor 0,1 / move 0,1 1,1 / buy infantry 1,0 / {} buy infantry 1,0 / {}",
        passes(2),
        passes(6)
    );
    let run = play("purchase", &terrain, army, &orders);
    let reasons = [
        "new units arrive in or next to a city of your own",
        "the unit has no moves left",
        "too few points to buy that",
    ];
    assert_eq!((run.reasons(), run.values("paid", "points")[0]), (reasons.to_vec(), "4"));
    assert_eq!(
        (run.values("bought", "type"), run.only("reinforced").len()),
        (vec!["armor", "infantry"], 0)
    );
}

#[test]
fn a_switch_brings_the_types_that_it_needs() {
    let army = "blue infantry random x30 / red infantry 0,0";
    let new_types = |rules| {
        let run = play(rules, &paths(30, 12, "."), army, "show");
        let mut kinds = [run.values("unit", "type"), run.values("wing", "type")].concat();
        kinds.retain(|kind| *kind != "infantry");
        kinds.sort_unstable();
        kinds.join(" ")
    };
    assert_eq!(new_types("types"), "antiair antitank recon recon");
    assert_eq!(new_types("aircraft"), "antiair bomber fighter");
    assert_eq!(new_types("supply"), "");
}

#[test]
fn new_types_never_crowd_an_army_off_the_map() {
    let run =
        play("types", &paths(4, 4, "."), "blue infantry random x15 / red infantry 0,0", "show");
    assert_eq!(run.only("unit").len(), 16);
}

#[test]
fn objectives_replace_the_score_and_grade_the_victory() {
    let over = |blue: u8| {
        let terrain =
            map("c..c .... .... ...c") + &format!("objective 0,0 {blue}\nobjective 3,3 20\n");
        let run = tuned(
            "objectives",
            "turns 2",
            &terrain,
            "blue infantry 0,0 1 / red armor 3,3 / red armor 3,0",
            &format!("show / {}", passes(4)),
        );
        assert_eq!(
            (run.values("state", "red"), run.values("state", "blue").concat()),
            (vec!["20"], blue.to_string())
        );
        run.only("over").concat()
    };
    assert_eq!(over(21), "over turn=2 winner=blue grade=marginal");
    assert_eq!(over(30), "over turn=2 winner=blue grade=clear");
    assert_eq!(over(60), "over turn=2 winner=blue grade=decisive");
    assert_eq!(over(20), "over turn=2 winner=draw");
    assert_eq!(over(6), "over turn=2 winner=red grade=decisive");
}

#[test]
fn every_city_of_a_classic_map_is_an_objective() {
    let run =
        play("objectives", &map("c..c .... .... ...c"), "blue armor 0,0 / red armor 2,2", "show");
    assert_eq!(run.values("city", "value"), ["10"; 3]);
}

#[test]
fn a_refused_purchase_names_its_cause() {
    let reasons = |rows, orders| {
        let run = play("purchase", &map(rows), "blue infantry 0,0 / red infantry 3,3", orders);
        run.reasons().join(" / ")
    };
    assert_eq!(
        reasons("c~.. ~~.. .... ....", "buy armor 1,0 / buy armor 2,0 / autobuy"),
        "units are set down on land, not on water or a bridge / \
         new units arrive in or next to a city of your own / \
         there is no room in or next to a city of your own"
    );
    assert_eq!(
        reasons(".... .... .... ....", "autobuy"),
        "you own no city for new units to come to"
    );
    assert_eq!(
        reasons("c... .... .... ....", "buy armor 1,0 / autobuy"),
        "too few points to buy more"
    );
}
