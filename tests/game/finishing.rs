//! The computer finishes a game that it has as good as won. It plays red, and blue only passes.

use board_warfare::internals::base::hex::Hex;
use board_warfare::internals::base::player::Level;
use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::testing::endgames::{Endgame, Obstacle};
use board_warfare::internals::wargame::board::Side;
use board_warfare::internals::wargame::session::Session;

use crate::script::{Run, give, machine, map, passes, paths};

fn game(map: &str, army: &str, switches: &str, orders: &str) -> Run {
    let mut machine =
        machine(map, army).with_file("ADVANCED.DAT", include_str!("../../data/ADVANCED.DAT"));
    give(&mut machine, &format!("/REFEREE {switches}"), orders)
}

fn assert_red_wins(map: &str, army: &str, rules: &str, level: u8) -> Run {
    let run = game(map, army, &format!("/RULES:{rules} /RED:{level}"), &passes(60));
    assert_eq!(run.values("over", "winner"), ["red"], "level {level}");
    run
}

const SEARCHERS: &str = "blue infantry 0,0 1 / red engineers 18,2 / red engineers 18,5 / \
                         red armor 19,3 / red armor 19,4 / red infantry 17,3 / red infantry 17,4";

#[test]
fn it_finds_an_enemy_in_the_far_corner_of_a_plain() {
    (1..=5).for_each(|level| drop(assert_red_wins(&paths(30, 20, "."), SEARCHERS, "sight", level)));
}

#[test]
fn a_search_goes_on_from_a_save_as_it_would_have_unbroken() {
    let mut machine = machine(&paths(30, 20, "w"), SEARCHERS)
        .with_file("ADVANCED.DAT", include_str!("../../data/ADVANCED.DAT"));
    let orders = passes(4) + "save HALF.SAV\n" + &passes(4) + "show";
    let unbroken = give(&mut machine, "/REFEREE /RULES:sight /RED:3", &orders);
    let resumed = give(&mut machine, "/REFEREE /LOAD:HALF.SAV", &(passes(4) + "show"));
    assert!(!resumed.only("moved").is_empty());
    assert_eq!(unbroken.only("state"), resumed.only("state"));
}

#[test]
fn it_walks_to_a_city_and_flies_to_an_island() {
    let land = map(&("........~~~~.......... ".repeat(6) + "........~~~~........c."));
    let army = "blue infantry 1,3 2 / red airassault 16,3 / red airassault 16,4 / red armor 19,3";
    for level in [1, 3, 4, 5] {
        assert_red_wins(&land, army, "classic", level);
    }
}

fn land_with_neutral(leaning: i8) -> String {
    paths(20, 6, ".") + &format!("\ncountry Between 1 {leaning}\nland 8,0 10,5\n")
}

const INVADERS: &str =
    "blue infantry 1,3 2 / red armor 16,3 / red armor 16,4 / red marines 17,3 / red armor 18,3";

#[test]
fn it_courts_a_neutral_that_bars_the_way() {
    for level in 1..=5 {
        let run = assert_red_wins(&land_with_neutral(0), INVADERS, "politics", level);
        assert_eq!(run.values("passage", "side"), ["red"], "level {level}");
    }
}

#[test]
fn it_crosses_a_neutral_that_would_take_too_long_to_court() {
    for level in 1..=5 {
        let run = assert_red_wins(&land_with_neutral(55), INVADERS, "politics", level);
        assert_eq!(run.values("joined", "side"), ["blue"], "level {level}");
    }
}

#[test]
fn automatic_buying_takes_flak_only_where_something_flies() {
    let row = "............... ";
    let land = map(&format!("{row} .c..c..c..c..c. {}", row.repeat(3)));
    let buys_flak = |rules: &str, enemy: &str| {
        let garrisons = [1, 4, 7, 10, 13].map(|col| format!("blue infantry {col},1 / ")).concat();
        let army = format!("{garrisons} red {enemy} 0,4");
        let run =
            game(&land, &army, &format!("/RULES:purchase+{rules}"), &(passes(60) + "autobuy"));
        assert!(run.only("bought").len() > 20);
        run.values("bought", "type").contains(&"antiair")
    };
    assert!(!buys_flak("types", "airborne"));
    assert!(!buys_flak("aircraft", "infantry"));
    assert!(buys_flak("aircraft", "airborne"));
    assert!(buys_flak("aircraft+sight", "infantry"), "the fog may hide aircraft");
}

#[test]
fn it_sells_the_standard_armys_flak_in_a_game_without_aircraft() {
    let army = "blue infantry 0,0 / red infantry random x30";
    for (rules, sold) in [("types", &["antiair"][..]), ("aircraft", &[])] {
        let run = game(&paths(30, 20, "."), army, &format!("/RULES:purchase+{rules} /RED:3"), "");
        assert_eq!(run.values("sold", "type"), sold);
    }
}

#[test]
fn engineers_bridge_a_wide_strait_for_an_army_that_crowds_the_bank() {
    let land = map(&"..m~~~~~mmmm.... ".repeat(5));
    let hexes =
        (8..12).flat_map(|col| (0..5).map(move |row| format!("red infantry {col},{row} / ")));
    let army = hexes.collect::<String>() + "red engineers 13,2 / blue infantry 0,2";
    for level in [1, 3, 4, 5] {
        assert_red_wins(&land, &army, "classic", level);
    }
}

#[test]
fn every_level_finishes_generated_positions() {
    for (seed, obstacle) in (1..).zip(Obstacle::ALL) {
        let endgame = Endgame::new(obstacle, seed);
        // Level 2's classic play is fixed, and it takes no city to fly from.
        for level in Level::ALL.into_iter().filter(|level| level.number() != 2) {
            assert!(endgame.turn_finished(level).is_some(), "{obstacle:?} at {level:?}");
        }
    }
}

/// Red set out from 20,5 four turns ago, through woods.
#[test]
fn the_sample_save_keeps_the_searched_ground() {
    let sample = include_bytes!("../samples/v2/SEARCH.SAV");
    let mut session = Box::new(Session::new());
    session.load(&mut TestMachine::default().with_file("GAME.SAV", sample), b"GAME.SAV").unwrap();
    let red = session.game().view(Side::Red);
    let start = Hex::new(20, 5);
    assert!(!red.sees(start) && red.searched().unwrap().contains(red.map().cell(start)));
    let blue = session.game().view(Side::Blue);
    assert!(blue.searched() == blue.seen(), "blue has not moved");
}
