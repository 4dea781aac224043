use super::{play, tuned};
use crate::script::{map, passes};

const ARMY: &str = "blue armor 0,0 / red armor 11,7";

/// The Mark lies across the straight way down from blue.
fn terrain(leaning: i8) -> String {
    let rows = format!("{0}{0}{0}..c......... {0}{0}{0}{0}", "............ ");
    map(&rows) + &format!("country Mark 3 {leaning}\nland 0,2 3,3\n")
}

#[test]
fn paths_go_round_a_border_unless_they_are_to_end_inside() {
    let orders = "path 0,0 0,4 / path 0,0 0,3";
    assert_eq!(play("politics", &terrain(0), ARMY, orders).values("path", "cost"), ["60", "18"]);
    assert_eq!(play("supply", &terrain(0), ARMY, orders).values("path", "cost"), ["24", "18"]);
}

#[test]
fn a_country_joins_the_enemy_of_whoever_crosses_its_border() {
    let run = play("politics", &terrain(20), ARMY, "move 0,0 0,2 / undo / court mark / show");
    assert_eq!(
        run.only("joined city"),
        ["joined at=2,3 side=red country=Mark units=3", "city at=2,3 owner=red"]
    );
    assert_eq!(run.values("unit", "side"), ["blue", "red", "red", "red", "red"]);
    assert_eq!(run.reasons()[1], "that is not a neutral country");
}

#[test]
fn envoys_win_passage_and_then_an_ally() {
    let turn = format!("court mark / {}", passes(2));
    let orders = format!("court mark / {turn}{turn} move 0,0 2,3 / show / {turn}{turn} show");
    let run = tuned("politics", "purse 99", &terrain(12), ARMY, &orders);
    assert_eq!(run.reasons(), ["a country hears one envoy a turn"]);
    assert_eq!(run.values("courted", "leaning"), ["24", "36", "48", "60"]);
    assert_eq!(
        run.only("passage joined"),
        ["passage at=2,3 side=blue country=Mark", "joined at=2,3 side=blue country=Mark units=3"]
    );
    assert_eq!(run.values("city", "owner"), ["none", "blue"]);
}

#[test]
fn envoys_cost_points() {
    assert_eq!(
        tuned("politics", "purse 7", &terrain(0), ARMY, "court mark").reasons(),
        ["too few points to send an envoy"]
    );
}

#[test]
fn the_course_of_the_war_tilts_it() {
    let army = "blue armor 9,0 9 / red infantry 9,1 1 / red armor 11,7";
    let run =
        tuned("politics", "kill-tilt 5", &terrain(0), army, "end / target 9,0 9,1 / end / show");
    assert_eq!(run.values("country", "leaning"), ["5"]);
}

#[test]
fn a_refusal_names_the_border_that_bars_the_way() {
    // The way round Elm is open, and no enemy would be in the way but for Mark.
    let countries = "country Elm 1\nland 2,0 2,2\ncountry Mark 4\nland 4,0 5,3\n";
    let terrain = crate::script::paths(12, 4, ".") + countries;
    let army = "blue armor 0,1 / blue armor 3,0 / red infantry 3,2";
    let run = play("politics+split", &terrain, army, "move 0,1 7,2 / split 3,0 4,0");
    assert_eq!(
        run.reasons(),
        ["7,2 is walled off by Mark's border", "4,0 is walled off by Mark's border"]
    );
}

#[test]
fn an_allys_army_musters_within_six_hexes_of_its_capital() {
    let sea = "~~~~~~~~~~ ";
    let terrain =
        map(&format!("c~~~~~.... {sea}{sea}~~~~~~~~~.")) + "country Mark 5 100\nland 0,0 0,0\n";
    let run = play("politics", &terrain, "blue armor 9,0 / red armor 9,3", &(passes(2) + "show"));
    assert_eq!(run.values("unit", "at"), ["9,0", "9,3", "0,0", "6,0"]);
    assert_eq!(
        run.only("absent"),
        [
            "absent at=0,0 side=blue units=3 reason=there is no empty land within 6 hexes of the city"
        ]
    );
}
