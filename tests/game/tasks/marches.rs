//! `goto` and `march`.

use board_warfare::internals::base::hex::Hex;
use board_warfare::internals::testing::session_with;
use board_warfare::internals::wargame::rules::config::Switches;

use super::*;

const PAIR: &str = "blue infantry 1,0 / red infantry 15,29";

#[test]
fn a_march_moves_now_and_goes_on_as_each_movement_phase_ends() {
    let run = play(&field(), PAIR, &format!("goto 1,0 1,10 / show / {}show", passes(6)));
    assert_eq!(run.only("marching"), ["marching at=1,0 side=blue goal=1,10"]);
    let moves = ["1,0 to=1,4 cost=24", "1,4 to=1,8 cost=24", "1,8 to=1,10 cost=12"];
    assert_eq!(run.marches()[..3], moves.map(|rest| format!("moved from={rest}")));
    assert_eq!(run.marches()[3..], ["arrived at=1,10 side=blue"]);
    assert_eq!(run.standing(), ["at=1,4 goal=1,10"]);

    let by_hand = format!("move 1,0 1,10 / show / {0}move 1,4 1,10 / {0}", passes(2));
    let by_hand = play(&field(), PAIR, &format!("{by_hand}move 1,8 1,10 / {}show", passes(2)));
    assert_eq!(run.only("state"), by_hand.only("state"));
}

#[test]
fn march_goes_on_at_once_and_only_once_in_a_turn() {
    let army = "blue infantry 1,0 / blue infantry 5,0 / red infantry 15,29";
    let start = format!("goto 1,0 1,20 / goto 5,0 5,20 / {}", passes(2));
    let run = play(&field(), army, &format!("{start}march 5,4 / show / march / march / end"));
    assert_eq!(run.values("moved", "to"), ["1,4", "5,4", "5,8", "1,8"]);
    assert_eq!(run.standing(), ["at=1,4 goal=1,20", "at=5,8 goal=5,20"]);
}

#[test]
fn a_unit_with_no_points_left_sets_off_in_the_next_turn() {
    let run = play(&field(), PAIR, &format!("move 1,0 1,4 / goto 1,4 1,6 / {}end", passes(2)));
    assert_eq!(run.marches()[1..], ["moved from=1,4 to=1,6 cost=12", "arrived at=1,6 side=blue"]);
}

#[test]
fn a_bad_order_is_refused_with_its_cause() {
    let orders = "goto 1,0 / goto 1,0 1,2 1,3 / goto 1,1 1,5 / goto 9,0 9,5 / goto 1,0 1,0 / \
        goto 1,0 0,5 / goto 1,0 9,5 / goto 1,0 9,0 / goto 1,0 40,0 / march 1,0 / send 1,0 / \
        send 1,0 40,0 / end / goto 1,0 1,5 / march / show";
    let run = play(&defile(), "blue infantry 1,0 / red infantry 9,0", orders);
    let no_hex = "the line ends too soon; expected a hex, as column,row (such as 3,1)";
    let reasons = [
        no_hex,
        "found '1,3'; expected the end of the line",
        "there is no unit at 1,1",
        "the unit at 9,0 is the enemy's",
        "the unit is already there",
        "0,5 is water, where only engineers can stop",
        "9,5 is walled off by water",
        "the enemy holds 9,0",
        "40,0 is off the map",
        "the unit is not marching; goto starts a march",
        no_hex,
        "40,0 is off the map",
        "that order belongs to the move phase",
        "that order belongs to the move phase",
    ];
    assert_eq!((run.reasons(), run.standing()), (reasons.into(), vec![]));
}

#[test]
fn a_column_moves_from_the_front_whatever_its_goals() {
    // The last in the column has the nearest goal, and would be the first to try.
    let army = "blue infantry 1,0 / blue infantry 1,4 / red infantry 9,0";
    let run = play(&defile(), army, &format!("goto 1,4 1,19 / goto 1,0 1,12 / {}end", passes(2)));
    assert_eq!(run.values("moved", "to"), ["1,8", "1,4", "1,12", "1,8"]);
}

#[test]
fn a_march_waits_while_friends_fill_the_way_and_then_goes_on() {
    let army = "blue infantry 1,0 / blue armor 1,1 / blue armor 1,2 / blue armor 1,3 / \
        blue armor 1,4 / red infantry 9,0";
    let orders = format!("goto 1,0 1,12 / {}move 1,4 1,10 / end / show", passes(2));
    let run = play(&defile(), army, &orders);
    assert_eq!(run.marches()[..2], ["waiting at=1,0 side=blue"; 2]);
    assert_eq!(run.values("moved", "to"), ["1,10", "1,4"]);
    assert_eq!(run.standing(), ["at=1,4 goal=1,12"]);
}

#[test]
fn a_march_steps_round_friends_where_there_is_room() {
    let army = "blue infantry 5,0 / blue armor 5,1 / blue armor 5,2 / blue armor 5,3 / \
        blue armor 5,4 / red infantry 15,29";
    let run = play(&field(), army, "goto 5,0 5,12");
    assert_eq!(run.marches(), ["moved from=5,0 to=4,4 cost=24"]);
}

#[test]
fn a_goal_that_a_friend_holds_is_given_up_only_as_the_phase_ends() {
    let army = "blue infantry 1,0 / blue armor 1,3 / red infantry 9,0";
    let stays = play(&defile(), army, "goto 1,0 1,3 / show / end");
    assert_eq!(stays.marches()[1..], ["interrupted at=1,2 side=blue cause=occupied"]);
    assert_eq!(stays.standing(), ["at=1,2 goal=1,3"]);
    let leaves = play(&defile(), army, &format!("goto 1,0 1,3 / move 1,3 1,9 / {}", passes(3)));
    assert_eq!(leaves.only("arrived interrupted"), ["arrived at=1,3 side=blue"]);

    let army = "blue infantry 1,0 / blue armor 1,1 / red infantry 9,0";
    let swap = play(&defile(), army, "goto 1,0 1,1 / goto 1,1 1,0 / end");
    assert_eq!(swap.values("interrupted", "cause"), ["occupied"; 2]);
}

#[test]
fn a_march_stops_for_good_when_the_enemy_takes_its_goal_or_its_way() {
    let army = "blue infantry 1,0 / red armor 1,19";
    for (goal, cause) in [("1,13", "occupied"), ("1,15", "no-way")] {
        let orders = format!("goto 1,0 {goal} / {}move 1,19 1,13 / {}show", passes(1), passes(4));
        let run = play(&defile(), army, &orders);
        assert_eq!(run.marches()[2..], [format!("interrupted at=1,4 side=blue cause={cause}")]);
        assert!(run.standing().is_empty());
    }
}

#[test]
fn a_march_stops_for_good_when_it_is_attacked() {
    let shelling =
        format!("{}end / target 5,4 1,4 / dice 3 / end / end / {}", passes(1), passes(2));
    let army = "blue marines 1,0 / red artillery 5,4 1";
    let run = play(&field(), army, &format!("goto 1,0 1,20 / {shelling}"));
    assert_eq!(run.marches()[1..], ["interrupted at=1,4 side=blue cause=attacked"]);
}

#[test]
fn an_enemy_that_comes_near_stops_a_march_but_a_pursuer_does_not() {
    let red_goes = |army: &str, order: &str| {
        let orders = format!("goto 1,5 1,25 / {}{order} / {}end", passes(1), passes(1));
        play(&field(), &format!("blue infantry 1,5 / {army}"), &orders).marches()[2].to_owned()
    };
    let (stop, on) = ("interrupted at=1,9 side=blue cause=enemy", "moved from=1,9 to=1,13 cost=24");
    assert_eq!(red_goes("red armor 9,9", "move 9,9 4,9"), stop);
    assert_eq!(red_goes("red armor 9,9", "move 9,9 5,9"), on);
    assert_eq!(red_goes("red armor 1,6", "move 1,6 1,7"), "moved from=2,9 to=2,13 cost=24");
}

#[test]
fn a_march_passes_a_known_enemy_unless_it_ends_beside_it() {
    let past = |enemy| {
        let orders = format!("goto 1,0 1,8 / {}", passes(3));
        let run = play(&field(), &format!("blue infantry 1,0 / red infantry {enemy}"), &orders);
        run.only("arrived interrupted").concat()
    };
    assert_eq!(past("3,4"), "arrived at=1,8 side=blue");
    assert_eq!(past("2,5"), "interrupted at=1,4 side=blue cause=enemy");
}

#[test]
fn under_fog_a_march_stops_when_it_sights_an_enemy_and_not_before() {
    let run = under("sight", &field(), "blue infantry 1,0 / red infantry 1,10", "goto 1,0 1,20");
    assert_eq!(run.marches(), ["moved from=1,0 to=1,4 cost=24"]);
    let orders = format!("goto 1,0 1,20 / {}", passes(5));
    let run = under("sight", &field(), "blue infantry 1,0 / red infantry 1,10", &orders);
    assert_eq!(run.marches().last(), Some(&"interrupted at=1,8 side=blue cause=enemy"));
}

#[test]
fn a_direct_order_calls_off_a_march_and_so_does_wake() {
    for order in ["move 1,4 1,5", "wake 1,4", "sleep 1,4"] {
        let run = play(&field(), PAIR, &format!("goto 1,0 1,20 / {0}{order} / {0}{0}", passes(2)));
        assert!(run.reasons().is_empty() && !run.values("moved", "to").contains(&"1,8"), "{order}");
    }
}

#[test]
fn a_march_never_crosses_a_border_by_itself() {
    let plain = "................ ";
    let land = map(&format!("{}...c............ {}", plain.repeat(7), plain.repeat(22)));
    let land = land + "country Mark 3 0 / land 0,6 6,9";
    let orders = format!("goto 1,0 1,7 / send 1,0 1,7 / goto 1,0 1,12 / {}", passes(12));
    let run = under("politics", &land, PAIR, &orders);
    assert!(run.reasons().len() == 2 && run.reasons()[0].contains("Mark"), "{:?}", run.lines);
    assert_eq!(run.only("arrived joined"), ["arrived at=1,12 side=blue"]);
}

#[test]
fn a_flight_lands_where_the_rest_of_the_way_can_be_walked() {
    // The straight line ends on an island, 30 hexes out.
    let rows = format!("~c~~~ {}~~~~. ~.~~. {}..... ", "~~~~. ".repeat(28), "~~~~. ".repeat(3));
    let orders = format!("goto 1,0 1,34 / {}", passes(6));
    let run = play(&map(&rows), "blue airborne 1,0 / red infantry 4,1", &orders);
    assert_eq!(run.values("moved", "to")[0], "4,29");
    assert_eq!(run.only("arrived interrupted"), ["arrived at=1,34 side=blue"]);
}

#[test]
fn a_unit_goes_round_ground_that_it_can_never_afford() {
    let ridge = map(&format!("{0}mmmmmmmmm. {0}", ".......... ".repeat(3)));
    let types = include_str!("../../../data/UNITFILE.DAT").to_owned() + "type mule 4 2 1 x1 recon";
    let machine = &mut machine(&ridge, "blue mule 0,2 / red infantry 0,0");
    machine.files.insert("UNITFILE.DAT".into(), types.into());
    let run = give(machine, "", &format!("goto 0,2 0,4 / {}", passes(22)));
    assert_eq!(run.only("arrived interrupted waiting"), ["arrived at=0,4 side=blue"]);
}

#[test]
fn the_route_shows_where_each_turn_will_end() {
    let land = map("~.~~ ~.~~ ~w~~ ~.~~ ~m~~ ~m~~ ~d~~ ~.~.");
    let mut session = session_with(Switches::empty(), &land, "blue infantry 1,0\nred armor 3,7", 1);
    let id = session.game().board.unit_at(Hex::new(1, 0)).unwrap();
    let route = session.march_route(id, Hex::new(1, 7)).unwrap();
    let ends = route.steps.iter().filter(|step| step.1);
    let ends: Vec<_> = ends.map(|step| session.game().board.map.hex(step.0).to_string()).collect();
    assert_eq!((route.steps.len(), route.turns), (7, 4));
    let run =
        play(&land, "blue infantry 1,0 / red armor 3,7", &format!("goto 1,0 1,7 / {}", passes(8)));
    assert_eq!(run.values("moved", "to"), ends);
    assert_eq!(ends, ["1,3", "1,4", "1,6", "1,7"]);
    assert_eq!(session.march_route(id, Hex::new(3, 7)), None);
}

#[test]
fn a_formation_of_legions_marches_and_may_be_turned_on_the_way() {
    let machine = &mut machine(&field(), "blue garrison 1,0 / red garrison 15,29");
    let switches = "/RULES:legions /MAP:MAPFILE.DAT /ARMY:MAPUNITS.DAT";
    let first = give(machine, switches, "goto 1,0 1,14").values("moved", "to")[0].to_owned();
    let run = give(machine, switches, &format!("goto 1,0 1,14 / face {first} n / {}", passes(14)));
    assert_eq!(run.only("arrived interrupted refused"), ["arrived at=1,14 side=blue"]);
    assert_eq!(run.values("faced", "facing")[..3], ["s", "n", "s"]);
}

#[test]
fn units_that_are_all_sent_to_one_hex_stop_behind_each_other() {
    let army: String = (0..7).map(|row| format!("blue infantry 1,{row} / ")).collect();
    let orders: String = (0..7).rev().map(|row| format!("goto 1,{row} 1,19 / ")).collect();
    let run = play(&defile(), &(army + "red infantry 9,0"), &(orders + &passes(10) + "show"));
    let mut stopped = run.values("interrupted", "at");
    stopped.sort_unstable();
    assert_eq!(stopped, ["1,13", "1,14", "1,15", "1,16", "1,17", "1,18"]);
    assert!(run.standing().is_empty());
}

#[test]
fn march_says_why_a_unit_that_it_names_cannot_go_on() {
    let army = "blue infantry 1,0 / blue infantry 5,0 / red armor 15,29";
    let run = play(&field(), army, "goto 1,0 1,20 / march 1,4 / end / march 5,0");
    assert_eq!(
        run.reasons(),
        ["the unit has moved, and marches once a turn", "that order belongs to the move phase"]
    );
}
