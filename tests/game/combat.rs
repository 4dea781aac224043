//! Targeting, odds, losses, retreats and advances.

use std::collections::BTreeSet;

use board_warfare::internals::wargame::rules::config::Odds;

use crate::script::*;

/// The table of 1995, to hold the shipped `ATTFILE.DAT` and the battle code to.
const TABLE: [&str; 12] = [
    "1:6 | 2 0 -3 1 | 1 0 -3 1 | 2 0 -4 1 | 2 0 -2 0 | 2 0 -2 0 | 3 0 -2 0",
    "1:5 | 2 0 -3 1 | 1 0 -3 1 | 2 0 -2 0 | 1 0 -2 0 | 2 0 -2 0 | 3 0 -2 0",
    "1:4 | 1 0 -3 1 | 1 0 -2 0 | 1 0 -2 0 | 2 0 -2 0 | 2 0 -2 0 | 2 0 -2 0",
    "1:3 | 1 0 -2 0 | 1 0 -2 0 | 1 0 -2 0 | 1 0 -2 0 | 2 0 -2 0 | 2 0 -2 0",
    "1:2 | 0 1 1 -2 | 1 1 0 0 | 1 0 -2 0 | 1 0 -2 0 | 2 0 -2 0 | 2 0 -2 0",
    "1:1 | 0 2 1 -2 | 1 1 0 0 | 0 1 0 -1 | 1 0 -1 0 | 1 0 -1 0 | 2 0 -2 0",
    "2:1 | 0 2 2 -3 | 1 1 0 -1 | 0 1 1 -2 | 1 0 -1 0 | 1 1 0 0 | 2 0 -1 0",
    "3:1 | 0 2 2 -3 | 1 1 0 0 | 0 1 1 -2 | 1 2 2 -3 | 1 1 0 0 | 0 2 3 -4",
    "4:1 | 0 3 3 -4 | 1 1 0 0 | 1 2 1 -2 | 0 2 2 -3 | 1 3 2 -3 | 0 3 3 -4",
    "5:1 | 0 4 3 -4 | 1 2 0 -1 | 0 3 2 -3 | 1 2 0 -1 | 0 2 1 -2 | 0 4 3 -4",
    "6:1 | 0 4 4 -5 | 1 2 1 -2 | 0 3 3 -4 | 0 2 2 -3 | 0 2 3 -4 | 0 4 4 -5",
    "7:1 | 0 99 4 -5 | 0 99 4 -5 | 0 99 4 -5 | 0 99 4 -5 | 0 99 4 -5 | 0 99 4 -5",
];

/// Blue's units each name their target, and the battles are fought with the given rolls.
fn attack(targets: &str, dice: &str) -> String {
    let targets: String = targets.split(" / ").map(|pair| format!("target {pair} / ")).collect();
    format!("dice {dice} / end / {targets}end / ")
}

#[test]
fn all_72_cells_are_played_as_printed() {
    for (row, text) in TABLE.iter().enumerate() {
        let mut columns = text.split(" | ");
        let odds = columns.next().unwrap();
        // Only the armor can be hurt. Each gun behind it adds 10 to the attack.
        let (armor, guns, defender, ground) = [
            (3, 0, 9, "w"),
            (4, 0, 9, "w"),
            (4, 0, 8, "w"),
            (4, 0, 6, "w"),
            (4, 0, 4, "w"),
            (5, 0, 5, "."),
            (4, 1, 5, "."),
            (5, 1, 5, "."),
            (4, 2, 5, "."),
            (5, 2, 5, "."),
            (4, 3, 5, "."),
            (5, 3, 5, "."),
        ][row];
        let guns = ["5,2", "4,2", "6,2"].iter().take(guns);
        let army: String = guns.clone().map(|hex| format!(" / blue artillery {hex} 5")).collect();
        let army = format!(
            "blue armor 5,4 {armor} / red armor 5,5 {defender} / red armor 0,0 / blue armor 11,11{army}"
        );
        let targets: String = guns.map(|hex| format!(" / {hex} 5,5")).collect();
        for (cell, die) in columns.zip(1..) {
            let [own_loss, loss, own_move, enemy_move] =
                cell.split(' ').map(|n| n.parse::<i32>().unwrap()).collect::<Vec<_>>()[..]
            else {
                panic!("a cell has four numbers")
            };
            let run = play(
                &paths(12, 12, ground),
                &army,
                &(attack(&format!("5,4 5,5{targets}"), &die.to_string()) + "show"),
            );
            let unit = |side, hex, strength, moves| {
                (strength > 0).then(|| {
                    format!(
                        "unit at={hex} side={side} type=armor strength={strength} moves={moves}"
                    )
                })
            };
            let expected = [
                unit(
                    "blue",
                    if own_move < 0 { "5,3" } else { "5,4" },
                    armor - own_loss,
                    own_move.max(0) * 6,
                ),
                unit("red", if enemy_move < 0 { "6,6" } else { "5,5" }, defender - loss, 0),
            ];
            let fighters = run.only("unit").into_iter().filter(|line| line.contains("armor"));
            let fighters: Vec<_> = fighters
                .filter(|line| !line.contains("=0,0") && !line.contains("=11,11"))
                .collect();
            assert_eq!(run.values("battle", "odds"), [odds]);
            assert_eq!(
                fighters,
                expected.iter().flatten().collect::<Vec<_>>(),
                "{odds}, die {die}"
            );
        }
    }
}

#[test]
fn odds_round_in_the_defenders_favour_and_are_capped() {
    let cases = [
        (4, 4, "1:1"),
        (7, 4, "1:1"),
        (8, 4, "2:1"),
        (3, 4, "1:2"),
        (4, 9, "1:3"),
        (99, 1, "7:1"),
        (1, 18, "1:6"),
    ];
    for (attack, defense, odds) in cases {
        assert_eq!(Odds::of(attack, defense).to_string(), odds);
    }
}

#[test]
fn cover_doubles_defense_with_or_without_a_road() {
    for (letter, defense) in
        [(".", "4"), ("d", "4"), ("~", "4"), ("w", "8"), ("m", "8"), ("c", "8")]
    {
        let army = "blue artillery 0,0 3 / blue armor 0,3 / red infantry 0,2";
        let run = play(
            &(paths(4, 4, letter) + "road 0,2 n"),
            army,
            "end / target 0,0 0,2 / odds 0,2 / target 0,3 0,2 / odds 0,2",
        );
        assert_eq!(
            [run.values("odds", "attack"), run.values("odds", "defense")],
            [["6", "12"], [defense; 2]]
        );
    }
}

#[test]
fn a_unit_names_one_enemy_within_its_range() {
    let army = "blue artillery 0,0 / blue armor 0,2 / red armor 0,4 / red armor 0,5";
    let orders = "target 0,0 0,4 / end / odds 0,4 / target 0,0 0,5 / target 0,2 0,4 / target 0,0 0,2 / target 0,0 0,4 / target 0,0 0,4 / undo / target 0,0 0,4";
    let reasons = [
        "that order belongs to the target phase",
        "no unit has 0,4 as its target",
        "out of range: 5 hexes away, and the range is 4",
        "out of range: 2 hexes away, and the range is 1",
        "there is no enemy at 0,2",
        "the unit has a target already; undo that first",
    ];
    assert_eq!(play(&plain(), army, orders).reasons(), reasons);
}

#[test]
fn battles_follow_the_order_in_which_defenders_were_first_named() {
    let army = "blue armor 1,1 / red armor 1,2 / blue armor 8,1 / red armor 8,2 / blue armor 8,3";
    let run = play(&plain(), army, &attack("8,1 8,2 / 1,1 1,2 / 8,3 8,2", "5 2"));
    let battles = [
        "battle at=8,2 attack=12 defense=6 odds=2:1 die=5",
        "battle at=1,2 attack=6 defense=6 odds=1:1 die=2",
    ];
    assert_eq!(run.only("battle"), battles);
}

#[test]
fn distant_artillery_neither_suffers_nor_retreats() {
    let run = play(&plain(), "blue artillery 5,2 2 / red armor 5,5 4", &attack("5,2 5,5", "6"));
    assert_eq!(run.deeds(), ["battle at=5,5 attack=4 defense=4 odds=1:1 die=6"]);
}

#[test]
fn artillery_suffers_from_counter_battery_fire_but_stays() {
    let run = play(&plain(), "blue artillery 5,2 3 / red artillery 5,5", &attack("5,2 5,5", "6"));
    assert_eq!(run.deeds()[1..], ["weakened at=5,2 side=blue type=artillery loss=2 strength=1"]);
}

#[test]
fn artillery_next_to_its_target_suffers_and_retreats() {
    let run = play(&plain(), "blue artillery 5,4 3 / red armor 5,5", &attack("5,4 5,5", "4"));
    assert_eq!(
        run.deeds()[1..],
        ["weakened at=5,4 side=blue type=artillery loss=1 strength=2", "retreated from=5,4 to=5,3"]
    );
}

#[test]
fn each_lost_point_falls_on_any_attacker_and_none_on_the_dead() {
    let army = "blue infantry 5,4 1 / blue armor 5,6 5 / red armor 5,5";
    let outcomes: BTreeSet<String> = (0..30)
        .map(|seed| {
            let run = give(
                &mut machine(&plain(), army),
                &format!("/SEED:{seed}"),
                &(attack("5,4 5,5 / 5,6 5,5", "6") + "show"),
            );
            run.values("unit", "strength").join(" ")
        })
        .collect();
    assert_eq!(Vec::from_iter(outcomes), ["1 3 6", "4 6"]);
}

#[test]
fn points_that_no_attacker_can_take_are_waived() {
    let army = "blue infantry 5,4 1 / blue artillery 5,2 2 / red armor 5,5 5";
    let run = play(&plain(), army, &attack("5,4 5,5 / 5,2 5,5", "6"));
    assert_eq!(run.deeds()[1..], ["eliminated at=5,4 side=blue type=infantry"]);
}

/// Where a defender at 2,2 goes when driven back by an attacker at 2,1.
fn retreat(map: &str, defender: &str, others: &str) -> String {
    let army = format!("blue infantry 2,1 / red {defender} 2,2 4 / {others}");
    play(map, &army, &attack("2,1 2,2", "3")).deeds().last().unwrap().to_string()
}

#[test]
fn a_retreat_prefers_distance_then_cover_then_the_first_side() {
    assert_eq!(retreat(&map("..... ...w. ..... ....."), "armor", ""), "retreated from=2,2 to=3,2");
    assert_eq!(retreat(&map("..... ..... .w... ....."), "armor", ""), "retreated from=2,2 to=1,2");
    assert_eq!(retreat(&map("..... ..... .w... ..m.."), "armor", ""), "retreated from=2,2 to=2,3");
    assert_eq!(retreat(&map("..... .w... .~.~. ..~.."), "armor", ""), "retreated from=2,2 to=1,1");
}

#[test]
fn a_retreat_keeps_away_from_the_nearest_of_all_opponents() {
    let army = "blue infantry 5,4 2 / blue artillery 7,6 1 / red armor 5,5 4";
    let run = play(&plain(), army, &attack("5,4 5,5 / 7,6 5,5", "3"));
    assert_eq!(run.only("retreated"), ["retreated from=5,5 to=5,6"]);
}

#[test]
fn a_unit_with_nowhere_to_go_on_foot_is_eliminated() {
    let (pocket, friends) = (map("..... ..... .~.~. ..~.."), "red armor 1,1 / red armor 3,1");
    assert_eq!(retreat(&pocket, "airborne", friends), "eliminated at=2,2 side=red type=airborne");
    assert_eq!(retreat(&pocket, "engineers", friends), "retreated from=2,2 to=3,2");
    assert_eq!(retreat(&(pocket + "road 2,3 s"), "armor", friends), "retreated from=2,2 to=2,3");
    let run =
        play(&plain(), "blue armor 0,0 / blue armor 1,0 / red armor 0,1", &attack("0,0 0,1", "4"));
    assert_eq!(run.only("eliminated"), ["eliminated at=0,0 side=blue type=armor"]);
}

#[test]
fn a_retreat_takes_a_city() {
    let run = play(
        &map("..... ..... ..... ..c.."),
        "blue infantry 2,1 / red infantry 2,2",
        &(attack("2,1 2,2", "3") + "show"),
    );
    assert_eq!(run.only("city"), ["city at=2,3 owner=red"]);
}

#[test]
fn an_advance_costs_a_point_a_hex_in_one_order_or_several() {
    let map = map("~.~. ~.~. ~m~. ~c~. ~m~. ~m~. ~m~.");
    let army = "blue armor 1,0 9 / red infantry 1,1 1 / red armor 3,0 / blue armor 3,6";
    let orders = "advance 1,0 0,0 / advance 1,0 1,3 / advance 1,3 1,6 / advance 1,4 1,5 / advance 3,6 3,5 / show";
    let run = play(&map, army, &(attack("1,0 1,1", "1") + orders));
    assert_eq!(
        run.only("moved"),
        ["moved from=1,0 to=1,3 cost=18", "moved from=1,3 to=1,4 cost=6"]
    );
    assert_eq!(run.reasons()[1..], ["the unit has no advance left to make"; 2]);
    assert_eq!(run.values("city", "owner"), ["blue"]);
}

#[test]
fn an_air_mobile_unit_advances_on_foot() {
    let army = "blue airassault 1,0 9 / red infantry 1,1 1 / red armor 3,0";
    let run =
        play(&map("~c~. ~.~. ~~~. ~.~."), army, &(attack("1,0 1,1", "1") + "advance 1,0 1,3"));
    assert_eq!(run.reasons(), ["1,3 is walled off by water"]);
}
