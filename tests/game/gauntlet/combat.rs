//! The numbered rules of a turn, and the encounters that they are played in.

use super::{NORTH, fight, still};

const WALL: &str = "wall . . .";
const COLUMN: &str = ". . . .|. bow . .|. sword . .|. sword . sword";

/// The targets of the first troop to act.
fn targets(own: &str, rows: &str) -> Vec<String> {
    let lines = fight(own, &still(rows), NORTH, "march|roll");
    lines.values("target", "at").into_iter().map(String::from).collect()
}

#[test]
fn rule_1_a_quarter_turn_brings_other_troops_to_the_front() {
    let own = "sword . . .|knight . . .";
    let lines = fight(own, &still(WALL), NORTH, "march|turn right|roll");
    assert_eq!(lines.all("turned"), ["group=blue way=right facing=east"]);
    assert_eq!(lines.values("acting", "at"), ["blue:2,0"], "the knight, now uncovered");
    let lines = fight(own, &still(WALL), NORTH, "march|turn left|roll");
    assert_eq!(lines.values("acting", "at"), ["blue:0,3"]);
}

#[test]
fn rule_1_a_group_turns_once_and_only_before_it_rolls() {
    let orders = "march|turn left|turn left|undo|turn right|roll|turn left|undo";
    let lines = fight("sword", &still(WALL), NORTH, orders);
    assert_eq!(lines.values("turned", "facing"), ["west", "east"]);
    assert_eq!(
        lines.refusals(),
        ["the group has made its quarter turn", "the dice are rolled", "the dice are rolled"]
    );
}

#[test]
fn rule_2_the_whole_pool_is_rolled_at_once() {
    let orders = "dice 1 2 3 4 5|march|assign 1 north:0,0|roll|roll";
    let lines = fight("sword knight sword|bow guard", &still(WALL), NORTH, orders);
    assert_eq!(lines.all("rolled"), ["group=blue red=3,1 blue=2 green=4 grey=5"]);
    assert_eq!(lines.refusals(), ["roll the dice first", "the dice are rolled"]);
}

#[test]
fn rule_3_the_back_gets_what_the_front_leaves_of_its_colour() {
    let orders = "dice 1 5 6|march|roll|assign 5 north:0,0|assign 6 north:0,0|end|\
                  assign 5 north:0,0|assign 6 north:0,0";
    let lines = fight(". sword knight|sword", &still(WALL), NORTH, orders);
    assert_eq!(
        lines.all("acting"),
        ["at=blue:1,0 dice=6,1", "at=blue:2,0 dice=5", "at=blue:0,1 dice=1"]
    );
    assert_eq!(
        lines.refusals(),
        [
            "no unused red die shows 5",
            "the troop at blue:2,0 must assign a die",
            "no unused red die shows 6"
        ]
    );
}

#[test]
fn rule_3_a_troop_that_cannot_act_still_adds_its_die() {
    let orders = "dice 1 6|march|roll|assign 6 north:0,0|assign 1 north:0,0";
    let lines = fight("sword|sword", &still(WALL), NORTH, orders);
    assert_eq!(lines.all("acting"), ["at=blue:0,0 dice=6,1"]);
    assert_eq!(lines.refusals(), ["every troop has acted; end the turn"]);
}

#[test]
fn rule_3_melee_reaches_any_enemy_with_no_troop_in_front_of_it() {
    assert_eq!(targets(".|.|sword", COLUMN), ["north:1,3", "north:3,3"]);
    let lines = fight("sword", &still(COLUMN), NORTH, "dice 6|march|roll|assign 6 north 1,2");
    assert_eq!(lines.refusals(), ["the troop at blue:0,0 has no target at north:1,2"]);
}

#[test]
fn rule_3_ranged_reaches_its_own_column_or_row() {
    assert_eq!(targets(". bow", COLUMN), ["north:1,1", "north:1,2", "north:1,3"]);
    assert!(targets("bow", COLUMN).is_empty());
    let both = "foe north a facing north|foe east a facing north";
    let lines = fight(".|.|.|. . . bow", &still(COLUMN), both, "march|roll");
    assert_eq!(lines.values("target", "at"), ["north:3,3", "east:1,3", "east:3,3"]);
}

#[test]
fn rule_3_a_defender_reaches_friends_on_adjacent_squares() {
    assert_eq!(targets(". guard bow|bow bow", "wall . . ."), ["blue:2,0", "blue:1,1"]);
}

#[test]
fn a_pike_reaches_over_one_friend_but_not_two() {
    assert_eq!(targets("bow|pike", COLUMN), ["north:1,3", "north:3,3"]);
    assert!(targets("bow|bow|pike", COLUMN).is_empty());
}

#[test]
fn a_raider_reaches_the_hindmost_and_magic_reaches_all() {
    assert_eq!(targets("bow|thief", COLUMN), ["north:1,1", "north:3,3"]);
    assert_eq!(targets("bow|mage", COLUMN).len(), 4);
}

#[test]
fn a_sweep_also_hits_on_either_side_of_its_target() {
    let rows = still(". . . .|. . . .|. sword . .|sword sword sword sword");
    let lines = fight("axe", &rows, NORTH, "dice 4|march|roll|assign 4 north:1,3|end");
    assert_eq!(lines.values("defeated", "at")[..3], ["north:0,3", "north:1,3", "north:2,3"]);
    assert_eq!(lines.values("defeated", "side").iter().filter(|&&side| side == "red").count(), 3);
}

#[test]
fn rule_4_dice_must_add_up_to_more_than_the_defense() {
    let attack = |faces: [u8; 2]| {
        let [a, b] = faces;
        let orders =
            format!("dice {a} {b}|march|roll|assign {a} north:0,0|assign {b} north:0,0|end");
        fight("rock rock", &still("knight . . ."), NORTH, &orders)
    };
    assert!(attack([4, 4]).all("defeated").is_empty());
    assert_eq!(attack([4, 5]).all("defeated"), ["at=north:0,0 side=red type=knight"]);
    assert_eq!(attack([4, 5]).values("assigned", "total"), ["4", "9"]);
}

#[test]
fn rule_4_no_damage_carries_over() {
    let turn = "dice 6|roll|assign 6 north:0,0|end|";
    let lines = fight("rock", &still("knight . . ."), NORTH, &format!("march|{turn}{turn}"));
    assert!(lines.all("defeated").is_empty() && lines.refusals().is_empty());
}

#[test]
fn rule_4_the_defeated_lose_their_dice_and_expose_those_behind() {
    let orders = "dice 4 1 2 3|march|roll|assign 4 north:1,3|end|roll";
    let lines = fight("rock", &still(COLUMN), NORTH, orders);
    assert_eq!(lines.all("rolled")[1], "group=north red=2,1 green=3");
    assert_eq!(lines.values("target", "at")[2..], ["north:1,2", "north:3,3"]);
}

#[test]
fn rule_5_grey_dice_last_through_the_next_attack_only() {
    let card = still("sword . . .");
    let orders = "dice 1 2 5|march|roll|assign 1 north:0,0|assign 2 blue:0,0|end|show|\
                  dice 1 1 5|roll|assign 1 north:0,0|assign 1 blue:0,0|end";
    let lines = fight("sword|guard", &card, NORTH, orders);
    assert_eq!(lines.all("assigned")[2], "from=north:0,0 die=5 to=blue:0,0 total=5 defense=5");
    assert!(lines.values("troop", "shield").iter().all(|&shield| shield == "0"));
    assert_eq!(lines.all("assigned")[5], "from=north:0,0 die=5 to=blue:0,0 total=5 defense=4");
    assert_eq!(lines.all("defeated"), ["at=blue:0,0 side=blue type=sword"]);
}

#[test]
fn rule_5_grey_dice_hold_against_every_enemy_group_and_work_for_the_enemy() {
    let both = "foe north a facing north|foe west a facing north";
    let orders = "dice 1 3 6 6|march|roll|assign 1 north:0,0|assign 3 blue:0,0|end";
    let lines = fight("sword guard", &still("sword . . ."), both, orders);
    assert_eq!(lines.values("assigned", "defense")[2..], ["6", "6"]);

    let orders = "dice 1 4 6|march|roll|assign 6 north:0,1";
    let lines =
        fight("rock", &still("guard . . .|sword . . ."), &format!("ambush {NORTH}"), orders);
    assert_eq!(lines.all("assigned")[2], "from=blue:0,0 die=6 to=north:0,1 total=6 defense=7");
}

#[test]
fn undo_goes_back_to_the_roll_and_restores_the_hash() {
    let orders =
        "dice 1 2|march|roll|show|assign 1 north:0,0|assign 2 blue:0,0|show|undo|undo|undo|show";
    let lines = fight("sword|guard", &still(WALL), NORTH, orders);
    let hashes = lines.values("state", "hash");
    assert!(hashes[0] == hashes[2] && hashes[0] != hashes[1]);
    assert_eq!(lines.refusals(), ["the dice are rolled"]);
}

#[test]
fn a_fight_that_nobody_can_win_goes_to_the_side_that_is_worth_more() {
    let turns = format!("march|{}", "roll|end|".repeat(6));
    let lines = fight(". . . bow", &still(WALL), NORTH, &turns);
    assert_eq!(lines.all("stalemate"), ["blue=3 red=50"]);
    assert_eq!(lines.all("over"), ["turn=6 winner=red cleared=0 score=0"]);
    let lines = fight(". . . bow", &still("guard . . ."), NORTH, &turns);
    assert_eq!(lines.all("cleared"), ["stage=1 bounty=0"]);
}

#[test]
fn in_an_ambush_the_enemy_strikes_first_at_a_group_that_faces_wrong() {
    let lines =
        fight("knight|bow", "rank sword . . .", "facing south ambush|foe north a", "dice 3|march");
    assert_eq!(lines.all("defeated"), ["at=blue:3,2 side=blue type=bow"]);
}

#[test]
fn a_sneak_attack_finds_the_enemy_s_rear_exposed() {
    let card = "rank knight . . .|rank bow . . .";
    assert_eq!(fight("sword", card, NORTH, "march|roll").values("target", "at"), ["north:0,1"]);
    let head_on = fight("sword", card, "foe north a", "march|roll");
    assert_eq!(head_on.values("target", "at"), ["north:3,3"]);
}

#[test]
fn enemy_groups_on_three_sides_take_turns_and_are_fought_across_their_own_edges() {
    let enemies = "foe west a|foe north a|foe east a";
    let lines = fight(
        "rock rock",
        "rank . . . wall",
        enemies,
        "dice 1 1|march|roll|assign 1 west:3,3|assign 1 east:0,0|end",
    );
    assert_eq!(
        lines.values("target", "at"),
        ["north:0,3", "west:3,3", "north:0,3", "east:0,0"],
        "each covers the other toward one side"
    );
    assert_eq!(lines.values("rolled", "group"), ["blue", "north", "east", "west"]);
}
