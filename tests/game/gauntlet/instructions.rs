//! Each instruction that an enemy card can hold.

use super::{Lines, NORTH, fight, still};

/// The enemy's first turn, with its front in row 3.
fn ambush(own: &str, rows: &str, instructions: &str, dice: &str) -> Lines {
    let card = format!("{}|{instructions}", still(rows));
    fight(own, &card, &format!("ambush {NORTH}"), &format!("dice {dice}|march"))
}

fn victim(own: &str, rows: &str, instructions: &str) -> String {
    ambush(own, rows, instructions, "1").values("assigned", "to")[0].into()
}

fn facings(card: &str, facing: &str) -> Vec<String> {
    let orders = format!("march|{}", "roll|end|".repeat(3));
    let card = format!("{card}|rank wall . . .");
    let lines = fight(". bow", &card, &format!("foe north a facing {facing}"), &orders);
    lines.values("turned", "facing").into_iter().map(String::from).collect()
}

#[test]
fn turn_face_comes_round_the_short_way_and_stops() {
    assert_eq!(facings("", "north"), ["east", "south"]);
    assert_eq!(facings("turn face", "west"), ["south"]);
}

#[test]
fn turn_never_holds_still_and_wheel_never_does() {
    assert!(facings("turn never", "north").is_empty());
    assert_eq!(facings("turn wheel", "south"), ["west", "north", "east"]);
}

#[test]
fn melee_takes_its_own_lane_and_else_looks_outward() {
    let sword = ". sword . .";
    assert_eq!(victim("sword . sword|.|. guard", sword, ""), "blue:1,2");
    assert_eq!(victim(". . . sword|bow", sword, "melee nearest"), "blue:0,1");
    assert_eq!(victim(". . . sword", sword, ""), "blue:3,0");
    assert_eq!(victim("sword sword . bow", sword, "melee farthest"), "blue:3,0");
}

#[test]
fn ties_go_by_kind_and_then_by_the_order_of_acting() {
    let sword = ". sword . .";
    assert_eq!(victim("bow|. . sword", sword, ""), "blue:2,1");
    assert_eq!(victim("guard|. . bow", sword, ""), "blue:2,1");
    assert_eq!(victim(". . sword|sword", sword, ""), "blue:2,0");
    assert_eq!(victim("sword . sword", sword, ""), "blue:0,0");
}

#[test]
fn weakest_and_costliest_pass_over_the_beaten() {
    let (own, rows) = ("sword knight bow", "rock rock rock .");
    let aims = |aim: &str, dice| ambush(own, rows, aim, dice).values("assigned", "to").join(" ");
    assert_eq!(aims("melee weakest", "2 2 2"), "blue:2,0 blue:2,0 blue:0,0");
    assert_eq!(aims("melee costliest", "5 5 5"), "blue:1,0 blue:1,0 blue:0,0");
}

#[test]
fn ranged_aims_along_its_column() {
    let own = "sword|knight|bow|guard";
    let aims = ["nearest", "costliest", "weakest", "farthest"];
    for (row, aim) in aims.into_iter().enumerate() {
        assert_eq!(victim(own, "bow . . .", &format!("ranged {aim}")), format!("blue:0,{row}"));
    }
}

#[test]
fn a_defender_chooses_among_its_neighbours() {
    let rows = ". . . .|. sword . .|bow guard knight .|. pike . .";
    let shielded = |aim: &str| {
        let lines = ambush(". . . rock", rows, &format!("defensive {aim}"), "1");
        let line = lines.all("assigned").into_iter().find(|line| line.contains("from=north:1,2"));
        line.unwrap().split(' ').nth(2).unwrap().to_owned()
    };
    assert_eq!(
        ["nearest", "farthest", "weakest", "costliest"].map(shielded),
        ["to=north:1,3", "to=north:1,1", "to=north:0,2", "to=north:2,2"]
    );
}

#[test]
fn a_troop_takes_the_highest_the_lowest_or_just_enough() {
    let faces = |rule: &str| {
        let lines = ambush("sword knight", "rock rock rock rock", rule, "3 6 1 4");
        lines.values("assigned", "die").join(" ")
    };
    assert_eq!(faces(""), "6 4 3 1");
    assert_eq!(faces("dice lowest"), "1 3 4 6");
    assert_eq!(faces("dice enough"), "4 6 3 1");
}
