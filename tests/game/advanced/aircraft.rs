use super::{play, tuned};
use crate::script::{map, passes};

const ARMY: &str =
    "blue bomber 0,0 / blue fighter 0,0 / blue armor 0,8 / red infantry 0,9 / red fighter 3,23";

fn terrain() -> String {
    map(&format!("cc.. {}...c", ".... ".repeat(22)))
}

#[test]
fn a_strike_joins_a_battle_once_a_turn() {
    let orders = "strike 1 0,9 / end / strike 1 0,9 / target 0,8 0,9 / strike 1 0,9 / strike 1 0,9 / strike 3 0,9 / end";
    let run = play("aircraft", &terrain(), ARMY, orders);
    assert_eq!(run.values("battle", "attack"), ["14"]);
    let reasons = [
        "that order belongs to the target phase",
        "a strike joins a battle; give a unit that target first",
        "the wing has no mission left in this turn",
        "there is no wing with that number",
    ];
    assert_eq!(run.reasons(), reasons);
}

#[test]
fn missions_keep_to_their_range_and_their_type() {
    let run = play(
        "aircraft",
        &terrain(),
        ARMY,
        "scout 2 0,17 / cover 1 0,4 / rebase 1 1,0 / scout 2 0,16",
    );
    let reasons = [
        "out of range: 17 hexes away, and the range is 16",
        "only fighters fly cover",
        "a base is a city of your own",
    ];
    assert_eq!(run.reasons(), reasons);
}

#[test]
fn a_scout_spots_for_the_guns() {
    let army = "blue fighter 0,0 / blue artillery 0,4 / red infantry 0,8";
    let run = play("aircraft+sight", &terrain(), army, "scout 1 0,10 / end / target 0,4 0,8");
    assert_eq!((run.values("spotted", "at"), run.reasons().len()), (vec!["0,8"], 0));
}

#[test]
fn flak_fires_at_what_passes_within_two_hexes() {
    let fly = |gun: &str, roll: &str| {
        tuned(
            "aircraft",
            &format!("flak-roll {roll}"),
            &terrain(),
            &format!("{ARMY} / red antiair {gun}"),
            "scout 1 0,12",
        )
    };
    assert_eq!(fly("2,4", "1").values("downed", "strength"), ["3"]);
    assert_eq!(fly("2,4", "7").only("flak downed").len(), 1);
    assert!(fly("3,4", "1").only("flak").is_empty());
}

#[test]
fn cover_intercepts_once_with_no_word_from_the_defender() {
    let orders = format!("{} cover 1 1,14 / {} scout 1 0,12 / scout 2 0,12", passes(1), passes(1));
    let run = tuned("aircraft", "cover-roll 1", &terrain(), ARMY, &orders);
    assert_eq!(run.only("intercepted").len(), 1);
    assert_eq!(run.only("downed"), ["downed at=0,12 side=blue type=bomber strength=2"]);
    let run =
        tuned("aircraft", "cover-roll 7", &terrain(), ARMY, &orders.replace("scout 1 0,12 / ", ""));
    assert_eq!(run.only("downed"), ["downed at=0,12 side=red type=fighter strength=2"]);
}

#[test]
fn air_mobile_units_fly_over_enemies_under_fire() {
    let army =
        "blue airborne 0,0 / red antiair 0,3 / red armor 1,3 / red armor 2,3 / red armor 3,3";
    let run = tuned("aircraft", "flak-roll 1", &terrain(), army, "move 0,0 0,7");
    assert_eq!(
        (run.values("moved", "to"), run.values("weakened", "strength")),
        (vec!["0,7"], vec!["3"])
    );
    assert_eq!(play("types", &terrain(), army, "move 0,0 0,7").reasons().len(), 1);
}

#[test]
fn a_wing_whose_base_falls_moves_or_is_grounded() {
    let army = "blue fighter 0,0 / blue armor 3,9 / red armor 0,2";
    let orders = format!("{} move 0,2 0,0 / {} show", passes(1), passes(1));
    assert_eq!(play("aircraft", &terrain(), army, &orders).values("wing", "mission"), ["grounded"]);
    assert_eq!(
        play("aircraft", &terrain(), &format!("{army} / blue armor 1,0"), &orders)
            .values("wing", "at"),
        ["1,0"]
    );
}
