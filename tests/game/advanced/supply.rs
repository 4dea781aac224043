use board_warfare::internals::base::dice::Random;

use super::play;
use crate::script::{give, machine, map, passes};

/// Blue's city is at the top left and red's at the bottom right, with a unit in each.
fn strip(roads: &str, army: &str, orders: &str) -> crate::script::Run {
    let rows = format!("c... {}...c", ".... ".repeat(28));
    play(
        "supply",
        &(map(&rows) + roads),
        &format!("blue infantry 0,0 / red infantry 3,29 / {army}"),
        orders,
    )
}

fn is_cut_off(roads: &str, army: &str) -> bool {
    strip(roads, army, "show").values("unit", "cutoff")[2] == "1"
}

#[test]
fn supply_runs_eight_points_to_a_city() {
    // Seven clear hexes and the city cost 44 sixths, and eight would cost 50.
    assert!(!is_cut_off("", "blue armor 0,8") && is_cut_off("", "blue armor 0,9"));
}

#[test]
fn a_road_counts_only_while_it_leads_to_a_city() {
    let road = |rows: std::ops::Range<u8>| {
        rows.map(|row| format!("road 0,{row} n s\n")).collect::<String>()
    };
    assert!(!is_cut_off(&road(1..12), "blue armor 0,19"));
    assert!(is_cut_off(&(road(1..5) + &road(6..12)), "blue armor 0,19"));
    assert!(is_cut_off(&road(1..12), "blue armor 0,19 / red armor 1,6"));
    assert!(!is_cut_off(
        &road(1..12),
        "blue armor 0,19 / red armor 1,6 / blue armor 0,6 / blue armor 0,7"
    ));
}

#[test]
fn the_empty_hexes_next_to_an_enemy_are_closed() {
    assert!(is_cut_off("", "blue armor 0,6 / red armor 1,3 / red armor 3,3"));
}

#[test]
fn out_of_supply_a_unit_has_half_its_attack_and_move_and_starves_from_the_third_turn() {
    let army = "blue armor 0,25 / red infantry 0,26";
    let run = strip(
        "",
        army,
        &format!("show / end / target 0,25 0,26 / odds 0,26 / undo / undo / {} show", passes(6)),
    );
    assert_eq!((run.values("unit", "moves")[2], run.values("odds", "attack")), ("18", vec!["3"]));
    assert_eq!(run.values("cutoff", "turns"), ["2", "3", "4"]);
    assert_eq!(run.values("weakened", "strength"), ["5", "4"]);
}

#[test]
fn a_unit_that_rests_in_a_city_regains_one_up_to_its_full_strength() {
    let (terrain, army) = (map("cc.. .... .... ...c"), "blue infantry 0,0 2 / red infantry 3,3");
    assert_eq!(
        play("supply", &terrain, army, &passes(8)).values("recovered", "strength"),
        ["3", "4"]
    );
    assert!(
        play("supply", &terrain, army, &format!("move 0,0 1,0 / {}", passes(2)))
            .only("recovered")
            .is_empty()
    );
}

#[test]
fn hunger_can_end_the_game_but_not_on_a_map_with_no_city() {
    let army = "blue infantry 0,0 1 / red infantry 3,3";
    assert_eq!(
        play("supply", &map(".~.. ~~.. .... ...c"), army, &passes(4)).only("over"),
        ["over turn=3 winner=red"]
    );
    assert!(
        play("supply", &map(".~.. ~~.. .... ...."), army, &passes(8))
            .only("cutoff over")
            .is_empty()
    );
}

/// The strengths of blue's armor after some orders, a save and a load, and a long rest in cities.
/// The purchase rule keeps reinforcements away.
fn rested(army: &str, orders: &str) -> Vec<String> {
    let army = format!("{army} / red infantry 9,3");
    let machine = &mut machine(&map("cc........ cc........ cc........ .........c"), &army);
    let before = give(
        machine,
        "/RULES:split+supply+purchase",
        &format!("{orders} / {} save A.SAV", passes(1)),
    );
    assert_eq!(before.reasons(), [""; 0]);
    let run = give(machine, "/LOAD:A.SAV", &(passes(17) + "show"));
    let armor = run.values("unit", "type").into_iter().zip(run.values("unit", "strength"));
    armor.filter(|unit| unit.0 == "armor").map(|unit| unit.1.to_owned()).collect()
}

#[test]
fn after_splits_and_merges_rest_gives_back_only_what_was_lost() {
    assert_eq!(rested("blue armor 0,0", "split 0,0 0,1"), ["3", "3"]);
    assert_eq!(rested("blue armor 0,0", "split 0,0 0,1 / split 0,1 0,2"), ["3", "2", "1"]);
    assert_eq!(rested("blue armor 0,0 3", "split 0,0 0,1"), ["4", "2"]);
    assert_eq!(rested("blue armor 0,0 3", "split 0,0 0,1 / merge 0,1 0,0"), ["6"]);
    assert_eq!(rested("blue armor 0,0 9", "split 0,0 0,1"), ["5", "4"]);
    // What is left over from a merge takes the losses of both.
    let pair = "blue armor 0,0 / blue armor 1,0 5";
    assert_eq!(rested(pair, "merge 0,0 1,0"), ["6", "6"]);
    assert_eq!(rested(pair, "split 0,0 0,1 / merge 0,0 1,0"), ["3", "6", "3"]);
}

#[test]
fn no_run_of_splits_merges_and_rests_makes_strength() {
    let hexes = ["0,0", "0,1", "0,2", "1,0", "1,1", "1,2"];
    for seed in 0..20 {
        let mut random = Random(seed);
        let mut orders = String::new();
        for _ in 0..120 {
            let [from, to] = [(); 2].map(|()| hexes[random.below(6) as usize]);
            orders += &match random.below(12) {
                0 => passes(4),
                verb => format!("{} {from} {to} / ", ["split", "merge"][verb as usize % 2]),
            };
        }
        let terrain = map("cc........ cc........ cc........ .........c");
        let army = "blue armor 0,0 / blue armor 1,1 3 / red infantry 9,3";
        let run = play("split+supply+purchase", &terrain, army, &(orders + &passes(14) + "show"));
        assert!(!run.only("split").is_empty() && !run.only("merged").is_empty(), "seed {seed}");
        let total: u8 = run.values("unit", "strength").iter().flat_map(|n| n.parse::<u8>()).sum();
        assert!((9 + 4..=12 + 4).contains(&total), "seed {seed}: {total}");
    }
}
