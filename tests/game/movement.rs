//! Terrain costs, paths, flight, bridges and cities.

use crate::script::*;

const FORD: &str = "size 6 4 / terrain / ..w~.. / c..~.m / .d.~.c / ...~.. / road 2,1 se / road 3,1 nw ne / road 4,1 sw";

/// A corridor down column 1, between water.
fn corridor(letters: &str) -> String {
    map(&letters.chars().map(|letter| format!("~{letter}~. ")).collect::<String>())
}

#[test]
fn each_terrain_has_its_cost() {
    let orders = "path 1,0 1,1 / path 1,0 1,2 / path 1,0 1,3 / path 1,0 1,4 / path 1,0 1,5";
    let run = play(&corridor("m.dwmc"), "blue armor 1,0 / red armor 3,0", orders);
    assert_eq!(run.values("path", "cost"), ["6", "9", "21", "39", "41"]);
}

#[test]
fn a_road_is_entered_cheaply_from_any_side() {
    let map = corridor(".mw~") + "road 1,1 ne / road 1,2 sw / road 1,3 nw";
    let run = play(&map, "blue armor 1,0 / red armor 3,0", "move 1,0 1,3");
    assert_eq!(run.deeds(), ["moved from=1,0 to=1,3 cost=6"]);
}

#[test]
fn each_type_starts_with_its_strength_and_points() {
    let types = "infantry marines artillery armor engineers airborne airassault mechanized";
    let army: String =
        types.split(' ').enumerate().map(|(col, kind)| format!("blue {kind} {col},0 / ")).collect();
    let run = play(&plain(), &(army + "red armor 0,9 2"), "show");
    assert_eq!(run.values("unit", "strength"), ["4", "6", "4", "6", "4", "4", "6", "4", "2"]);
    assert_eq!(run.values("unit", "moves"), ["24", "24", "24", "36", "24", "24", "36", "36", "0"]);
}

#[test]
fn a_unit_goes_as_far_as_its_points_allow_and_may_move_again() {
    let orders = "move 0,1 3,1 / move 3,1 5,1 / move 5,1 5,0 / move 5,0 4,0";
    let run = play(FORD, "blue armor 0,1 / red infantry 0,3", orders);
    let moves = [
        "moved from=0,1 to=3,1 cost=10",
        "moved from=3,1 to=5,1 cost=20",
        "moved from=5,1 to=5,0 cost=6",
    ];
    assert_eq!(run.only("moved"), moves);
    assert_eq!(run.reasons(), ["the unit has no moves left"]);
    let run = play(&plain(), "blue infantry 0,0 / red armor 9,9", "move 0,0 0,11");
    assert_eq!(run.deeds(), ["moved from=0,0 to=0,4 cost=24"]);
}

#[test]
fn points_are_lost_when_the_phase_ends() {
    let run =
        play(&plain(), "blue armor 0,0 / red armor 9,9", "end / show / end / advance 0,0 0,1");
    assert_eq!(run.values("unit", "moves"), ["0", "0"]);
    assert_eq!(run.reasons(), ["the unit has no advance left to make"]);
}

#[test]
fn friends_are_passed_through_but_not_stopped_on() {
    let army = "blue infantry 1,0 / blue armor 1,1 / blue armor 1,4 / red armor 3,0";
    for destination in ["1,6", "1,4"] {
        let run = play(&corridor("......."), army, &format!("move 1,0 {destination}"));
        assert_eq!(run.deeds(), ["moved from=1,0 to=1,3 cost=18"]);
    }
}

#[test]
fn a_move_that_gets_nowhere_is_refused() {
    let army = "blue infantry 1,0 / blue armor 1,1 / red armor 3,0";
    let run = play(&corridor(".mm."), army, "move 1,0 1,3 / move 1,0 1,0");
    let reasons =
        ["too few points to reach an empty hex on that path", "the unit is already there"];
    assert_eq!(run.reasons(), reasons);
}

#[test]
fn enemies_block_but_have_no_zone_of_control() {
    let run = play(&plain(), "blue armor 2,0 / red armor 2,1", "move 2,0 2,2");
    assert_eq!(run.deeds(), ["moved from=2,0 to=2,2 cost=18"]);
}

#[test]
fn an_unreachable_destination_is_refused_with_its_reason() {
    let orders =
        "move 1,0 1,2 / move 1,0 0,0 / move 1,0 1,3 / move 1,0 4,0 / move 1,1 1,0 / move 1,2 1,3";
    let run = play(&corridor("...."), "blue armor 1,0 / red armor 1,2", orders);
    let reasons = [
        "the enemy holds 1,2",
        "0,0 is water, where only engineers can stop",
        "1,3 is walled off by enemies",
        "4,0 is off the map",
        "there is no unit at 1,1",
        "the unit at 1,2 is the enemy's",
    ];
    assert_eq!(run.reasons(), reasons);
    let run =
        play(&corridor("...."), "blue armor 1,0 / red armor 1,2", &orders.replace("move", "path"));
    assert_eq!(run.values("path", "cost"), ["none", "none", "none", "6"]);
}

#[test]
fn air_mobile_units_fly_from_a_city_for_that_phase() {
    let army = "blue airborne 1,0 / red armor 3,0";
    let map = corridor(&format!("cm~~{}", ".".repeat(36)));
    let orders = format!("move 1,0 1,2 / move 1,0 1,4 / move 1,4 1,39 / {}show", passes(2));
    let run = play(&map, army, &orders);
    assert_eq!(run.reasons(), ["1,2 is water, where only engineers can stop"]);
    assert_eq!(
        run.only("moved"),
        ["moved from=1,0 to=1,4 cost=24", "moved from=1,4 to=1,30 cost=156"]
    );
    assert_eq!(run.values("unit", "moves"), ["24", "0"]);
}

#[test]
fn a_flight_ends_on_the_last_land_that_it_can_pay_for() {
    let rows = format!("c~~~ ~~~~ .~~~ {}.~~.", "~~~~ ".repeat(30));
    let run = play(&map(&rows), "blue airassault 0,0 / red armor 3,33", "move 0,0 0,33");
    assert_eq!(run.deeds(), ["moved from=0,0 to=0,2 cost=12"]);
}

#[test]
fn only_air_mobile_units_that_start_in_a_city_fly_and_enemies_block_them() {
    let army = "blue armor 1,0 / blue airborne 1,1 / red armor 3,0";
    let run = play(&corridor("c.c."), army, "move 1,1 1,2 / show");
    assert_eq!(run.values("unit", "moves"), ["36", "22", "0"]);
    let army = "blue airborne 0,0 / red armor 0,1 / red armor 1,0";
    assert_eq!(play(&paths(4, 4, "c"), army, "path 0,0 3,3").values("path", "cost"), ["none"]);
}

#[test]
fn engineers_wade_and_bridge_with_whatever_points_are_left() {
    let army = "blue engineers 1,0 / blue armor 1,1 / red armor 3,0";
    let orders = "bridge 1,0 / bridge 1,1 / move 1,0 1,2 / bridge 1,2 / bridge 1,2 / move 1,1 1,3";
    let run = play(&corridor("..~."), army, orders);
    let deeds = ["moved from=1,0 to=1,2 cost=24", "bridged at=1,2", "moved from=1,1 to=1,3 cost=8"];
    assert_eq!(run.only("moved bridged"), deeds);
    let reasons = [
        "engineers must stand in water to bridge it",
        "only engineers build bridges",
        "there is a bridge here already",
    ];
    assert_eq!(run.reasons(), reasons);
    let run =
        play(&corridor(".~.."), "blue engineers 1,1 / red armor 3,0", "bridge 1,1 / move 1,1 1,2");
    assert_eq!(run.reasons(), ["the unit has no moves left"]);
}

#[test]
fn a_unit_that_starts_on_water_may_leave_it() {
    let run =
        play(&corridor("~..."), "blue armor 1,0 / red armor 3,0", "move 1,0 1,1 / move 1,1 1,0");
    assert_eq!(run.only("moved"), ["moved from=1,0 to=1,1 cost=6"]);
    assert_eq!(run.reasons().len(), 1);
}

#[test]
fn a_city_belongs_to_the_last_side_to_stop_on_it() {
    let orders = format!("move 1,0 1,2 / move 1,2 1,0 / show / {}move 1,4 1,2 / show", passes(1));
    let run = play(&corridor("ccccc"), "blue armor 1,0 / red armor 1,4", &orders);
    let owners = ["blue", "none", "blue", "none", "red", "blue", "none", "red", "none", "red"];
    assert_eq!(run.values("city", "owner"), owners);
    assert_eq!(
        [run.values("state", "blue"), run.values("state", "red")],
        [["26", "16"], ["16", "26"]]
    );
}

#[test]
fn a_move_and_a_path_are_exact_on_the_largest_map_at_both_speeds() {
    let river = format!("{}~{} ", ".".repeat(120), ".".repeat(7)).repeat(63) + &".".repeat(128);
    let machine = &mut machine(&map(&river), "blue armor 119,2 / red armor 0,63");
    for speed in ["slow", "fast"] {
        assert_eq!(
            give(machine, speed, "path 119,2 121,2 / move 119,2 121,2").only("path moved"),
            ["path from=119,2 to=121,2 cost=732", "moved from=119,2 to=119,8 cost=36"]
        );
    }
}

#[test]
fn a_path_limit_times_a_search_out_with_its_best_partial_path() {
    let machine = &mut machine(&paths(128, 64, "."), "blue armor 0,0 / red armor 127,0");
    let orders = "path 0,0 127,63 / move 0,0 127,63";
    let slow = give(machine, "/PATHLIMIT:4096", orders);
    assert_eq!([slow.values("path", "partial"), slow.values("moved", "partial")], [["yes"]; 2]);
    assert_eq!(slow.values("moved", "cost"), ["36"]);
    assert!((300..762).contains(&slow.values("path", "cost")[0].parse::<u32>().unwrap()));
    assert_eq!(give(machine, "fast /PATHLIMIT:1024", orders).lines, slow.lines);
    let fast = give(machine, "fast /PATHLIMIT:4096", orders);
    assert_eq!(fast.only("path"), ["path from=0,0 to=127,63 cost=762"]);
}

#[test]
fn a_search_that_times_out_before_it_gains_a_hex_says_so() {
    let machine = &mut machine(&map(".... .~.. ~~.. ...."), "blue armor 0,1 / red armor 3,3");
    let run = give(machine, "/PATHLIMIT:1", "move 0,1 0,3");
    assert_eq!(run.reasons(), ["the path search timed out; pick a nearer hex"]);
}

#[test]
fn a_path_limit_is_for_order_files_and_leaves_the_computer_alone() {
    let machine = &mut machine(&paths(30, 12, "."), "blue armor 0,0 / red armor 29,11");
    let free = give(machine, "/RED:3", &passes(2));
    assert!(!free.only("moved").is_empty());
    assert_eq!(give(machine, "/RED:3 /PATHLIMIT:1", &passes(2)).lines, free.lines);
    assert_eq!(run(machine, "/AUTO /PATHLIMIT:1").lines, ["/PATHLIMIT: this switch needs /ORDERS"]);
}

#[test]
fn a_refusal_tells_water_from_enemies_and_friends() {
    let reason = |letters, army: &str, order| {
        play(&corridor(letters), &format!("blue armor 1,0 / red armor 3,0 / {army}"), order)
            .reasons()
            .concat()
    };
    assert_eq!(reason("..~.", "", "move 1,0 1,3"), "1,3 is walled off by water");
    assert_eq!(reason("..~.", "red armor 1,1", "move 1,0 1,3"), "1,3 is walled off by water");
    let two = "red armor 1,1 / red armor 1,2";
    assert_eq!(reason(".....", two, "move 1,0 1,4"), "1,4 is walled off by enemies");
    assert_eq!(
        reason("....", "blue armor 1,1", "move 1,0 1,1"),
        "a friend holds 1,1, with nowhere to stop before it"
    );
}
