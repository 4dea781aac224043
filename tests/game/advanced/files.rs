use board_warfare::internals::codec::Faults;
use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::wargame::board::Side;
use board_warfare::internals::wargame::files::Scenario;
use board_warfare::platform::Exit;

use crate::script::{give, machine, map, run};

const ARMY: &str = "blue armor 0,0 / red armor 3,3";

#[test]
fn a_bad_line_is_refused_with_its_reason() {
    let land = map("c... .... .... ....");
    for (file, text, fault) in [
        ("MAPFILE.DAT", land.clone() + "objective 1,1 5", "MAPFILE.DAT:7: 1,1 is not a city"),
        ("MAPFILE.DAT", land.clone() + "land 1,1", "MAPFILE.DAT:7: land belongs to a country"),
        (
            "MAPFILE.DAT",
            land.clone() + "country A 1\nland 1,1 9,9",
            "MAPFILE.DAT:8: 9,9 is off the map",
        ),
        (
            "MAPFILE.DAT",
            land.clone() + "country A 99",
            "MAPFILE.DAT:7: found '99'; expected the size of its army",
        ),
        (
            "MAPUNITS.DAT",
            "blue bomber 0,0\nred armor 1,1".into(),
            "MAPUNITS.DAT: blue has no ground unit",
        ),
        (
            "ADVANCED.DAT",
            "purse 999".into(),
            "ADVANCED.DAT:1: found '999'; expected purse, from 0 to 250",
        ),
        ("MAPUNITS.DAT", "blue bomber 1,0".into(), "MAPUNITS.DAT:1: 1,0 is not a city"),
        ("ADVANCED.DAT", "purse 9".into(), "ADVANCED.DAT:1: there is no mountain-sight line"),
        (
            "A.SCN",
            "rules sight fog".into(),
            "A.SCN:1: found 'fog'; expected classic, advanced, legions, tight, or a rule (sight,",
        ),
    ] {
        let mut machine = machine(&land, ARMY).with_file(file, text);
        let run = run(
            &mut machine,
            if file == "A.SCN" { "/AUTO /SCENARIO:A" } else { "/AUTO /RULES:advanced" },
        );
        assert!(run.exit == Exit::BadInput && run.lines[0].starts_with(fault), "{:?}", run.lines);
    }
}

#[test]
fn a_classic_game_ignores_what_only_the_advanced_rules_read() {
    let land = map("c... .... .... ....");
    let dressed = land.clone() + "objective 0,0 5\ncountry A 4\nland 1,0 2,3";
    let orders = "move 0,0 2,2 / show";
    let mut with_more = machine(&dressed, &format!("{ARMY} / blue recon 1,1 / red bomber random"));
    assert_eq!(
        give(&mut with_more, "", orders).lines,
        give(&mut machine(&land, ARMY), "", orders).lines
    );
}

#[test]
fn a_type_of_ones_own_plays_by_its_numbers() {
    let types = include_str!("../../../data/UNITFILE.DAT").to_string()
        + "type balloon 1 0 1 x1 recon sight 7 extra";
    let mut machine = machine(&crate::script::plain(), "blue balloon 0,0 / red armor 0,7")
        .with_file("UNITFILE.DAT", types);
    assert_eq!(
        give(&mut machine, "/RULES:sight+types", "show").values("unit", "type"),
        ["balloon", "armor"]
    );
}

#[test]
fn the_first_version_of_an_advanced_save_and_its_numbers_still_open() {
    let mut machine =
        TestMachine::default().with_file("A.SAV", include_bytes!("../../samples/v1/ADVANCED.SAV"));
    let expected: Vec<_> = include_str!("../../samples/v1/ADVANCED.TXT").lines().collect();
    assert_eq!(give(&mut machine, "/LOAD:A.SAV /REFEREE", "show").lines, expected);
    let mut machine = TestMachine::shipped()
        .with_file("ADVANCED.DAT", include_bytes!("../../samples/v1/ADVANCED.DAT"));
    assert_eq!(give(&mut machine, "/RULES:advanced", "show").values("state", "points"), ["20"]);
}

#[test]
fn the_first_version_of_a_scenario_still_opens_whole() {
    let mut machine = TestMachine::new()
        .with_file("FORD.SCN", include_str!("../../samples/v1/FORD.SCN"))
        .with_file("VALLEY.MAP", include_str!("../../samples/v1/VALLEY.MAP"))
        .with_file("HOSTS.ARM", include_str!("../../samples/v1/HOSTS.ARM"))
        .with_file("UNITFILE.DAT", include_str!("../../samples/v1/ALLTYPES.DAT"));
    let scenario = Scenario::read(&mut machine, b"FORD", &mut Faults::first_only());
    assert_eq!(&scenario.title, "The Little Ford");
    assert_eq!(&scenario.briefing, "Take the town beyond the river.\nMark is neutral.");
    assert_eq!((scenario.turn_limit, scenario.side), (Some(12), Side::Red));

    let run = give(&mut machine, "/SCENARIO:FORD /BLUE:human /RED:human /REFEREE", "show");
    assert_eq!(run.values("unit", "strength"), ["6", "4", "3"]);
    assert!(run.only("city").contains(&"city at=5,2 owner=red value=30"));
    assert_eq!(
        run.only("country wing"),
        [
            "country name=Mark at=0,5 army=2 leaning=-10 passage=none ally=none",
            "wing at=0,0 side=blue type=fighter number=1 strength=4 mission=ready"
        ]
    );
}

#[test]
fn the_first_version_of_a_save_by_mail_still_has_its_replay() {
    let mut machine =
        TestMachine::default().with_file("A.SAV", include_bytes!("../../samples/v1/MAIL.SAV"));
    assert_eq!(
        give(&mut machine, "/LOAD:A.SAV", "replay").only("spotted replayed"),
        ["spotted at=4,1 side=blue type=armor strength=6", "replayed"]
    );
}
