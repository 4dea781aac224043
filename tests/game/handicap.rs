//! The computer's extra units, in armies that stand on given hexes.

use board_warfare::internals::base::hex::Hex;
use board_warfare::internals::testing::TestMachine;

use crate::script::*;

const SCENARIOS: [&str; 11] = [
    "ALAMEIN", "CROWNS", "FRONT", "HERON", "ISLANDS", "KEEP", "MARCHES", "MARKET", "PASS", "RIVER",
    "WINTER",
];

/// Where each side's units stand as the game opens, against a computer that plays red.
fn armies(machine: &mut TestMachine, switches: &str) -> [Vec<Hex>; 2] {
    let run = give(machine, &format!("/RED:1 /REFEREE {switches}"), "show");
    let units = run.values("unit", "side").into_iter().zip(run.values("unit", "at"));
    ["blue", "red"].map(|wanted| {
        let places = units.clone().filter(|unit| unit.0 == wanted);
        let places = places.map(|unit| unit.1.split_once(',').unwrap());
        places.map(|(col, row)| Hex::new(col.parse().unwrap(), row.parse().unwrap())).collect()
    })
}

#[test]
fn every_scenario_scales_the_computers_army_and_nothing_else() {
    for name in SCENARIOS {
        let with = |more| armies(&mut TestMachine::shipped(), &format!("/SCENARIO:{name} {more}"));
        let [blue, red] = with("");
        assert_eq!(with("/HANDICAP:0"), [blue.clone(), red.clone()], "{name}");
        let half = red.len().div_ceil(2);

        let [same, more] = with("/HANDICAP:50");
        assert_eq!((&same, more.len()), (&blue, red.len() + half), "{name}");
        assert!(red.iter().all(|hex| more.contains(hex)), "{name}");
        let gap = |hex: &Hex, army: &[Hex]| army.iter().map(|other| other.distance(*hex)).min();
        for extra in more.iter().filter(|hex| !red.contains(hex)) {
            assert!(gap(extra, &red) <= Some(4) && gap(extra, &blue) > Some(1), "{name} {extra}");
        }

        let [same, fewer] = with("/HANDICAP:-50");
        assert_eq!((same.len(), fewer.len()), (blue.len(), red.len() - half), "{name}");
    }
}

#[test]
fn an_extra_unit_stays_on_the_island_of_the_one_that_it_copies() {
    let map = map("....~~.. ....~~.. ~~~~~~~~ ~~~~~~~~ ..~~~~..");
    let machine = &mut machine(&map, "blue armor 0,0 / red armor 0,4");
    let [_, red] = armies(machine, "/HANDICAP:300");
    assert_eq!(red, [Hex::new(0, 4), Hex::new(1, 4)]);
}

#[test]
fn the_units_that_hold_cities_are_the_last_to_go() {
    let map = map("...... ...... ...... .....c");
    let army = "blue armor 0,0 / red armor 5,3 / red armor 4,3 / red armor random x2";
    let machine = &mut machine(&map, army);
    assert_eq!(armies(machine, "/HANDICAP:-50")[1].len(), 2);
    assert!(armies(machine, "/HANDICAP:-50")[1].contains(&Hex::new(4, 3)));
    assert_eq!(armies(machine, "/HANDICAP:-90")[1], [Hex::new(5, 3)]);
}
