//! Set-up, the order of phases, reinforcements and the end.

use board_warfare::internals::base::hex::Hex;
use board_warfare::internals::testing::session;
use board_warfare::internals::wargame::board::Side;
use board_warfare::internals::wargame::rules::classic::total_strength;
use board_warfare::internals::wargame::rules::game::Order;

use crate::script::*;

const DUEL: &str = "blue armor 0,0 / red armor 3,3";

fn hexes(run: &Run, side: &str) -> Vec<Hex> {
    let units = run.values("unit", "at").into_iter().zip(run.values("unit", "side"));
    let parse = |(col, row): (&str, &str)| Hex::new(col.parse().unwrap(), row.parse().unwrap());
    units
        .filter(|&(_, owner)| owner == side)
        .map(|(at, _)| parse(at.split_once(',').unwrap()))
        .collect()
}

#[test]
fn each_side_has_three_phases_a_turn() {
    let run = play(&plain(), DUEL, &passes(2));
    assert_eq!(
        run.values("phase", "name"),
        ["move", "target", "advance", "move", "target", "advance", "move"]
    );
    assert_eq!(run.values("phase", "side"), ["blue", "blue", "blue", "red", "red", "red", "blue"]);
    assert_eq!(run.values("phase", "turn").concat(), "1111112");
}

#[test]
fn random_armies_stand_together_apart_near_the_middle_and_on_land() {
    let rows = format!("{0}~~{0} ", ".".repeat(31)).repeat(48);
    let machine = &mut machine(
        &(map(&rows) + "road 31,20 ne / road 32,20 sw"),
        "blue armor random x30 / red armor random x30",
    );
    let mut set_ups = Vec::new();
    for seed in 0..40 {
        let run = give(machine, &format!("/SEED:{seed}"), "show");
        let [blue, red] = ["blue", "red"].map(|side| hexes(&run, side));
        let distances = |one: &[Hex], other: &[Hex]| -> Vec<u16> {
            one.iter().flat_map(|a| other.iter().map(|&b| a.distance(b))).collect()
        };
        for army in [&blue, &red] {
            assert_eq!(army.len(), 30);
            assert!(
                army.iter().all(
                    |hex| !(31..=32).contains(&hex.col) && hex.distance(Hex::new(32, 24)) <= 20
                )
            );
            assert!(distances(army, army).iter().all(|&distance| distance <= 14), "seed {seed}");
        }
        assert!(distances(&blue, &red).iter().all(|&distance| distance > 5), "seed {seed}");
        assert!(!set_ups.contains(&blue));
        set_ups.push(blue);
    }
}

#[test]
fn random_units_fill_a_map_to_its_last_land_hex() {
    let run = play(
        &map("..~. ~~~~ .~.. ~~~."),
        "blue armor random x3 / red armor 0,0 / red armor random x3",
        "show",
    );
    assert_eq!(run.only("unit").len(), 7);
}

#[test]
fn a_handicap_scales_only_the_computers_random_units() {
    let army =
        "blue armor random x8 / red armor random x4 / red artillery random x4 / red marines 0,0";
    for (switches, red) in [
        ("/RED:2", 9),
        ("/RED:2 /HANDICAP:25", 11),
        ("/RED:2 /HANDICAP:-25", 7),
        ("/HANDICAP:50", 9),
    ] {
        let run = give(&mut machine(&plain(), army), switches, "show");
        assert_eq!([hexes(&run, "blue").len(), hexes(&run, "red").len()], [8, red], "{switches}");
        assert_eq!(
            run.values("unit", "type").iter().filter(|&&kind| kind == "artillery").count(),
            (red - 1) / 2
        );
    }
    let crowd = &mut machine(&paths(30, 30, "."), "blue armor random / red armor random x110");
    assert_eq!(hexes(&give(crowd, "/RED:2 /HANDICAP:100", "show"), "red").len(), 120);
}

#[test]
fn every_fourth_turn_brings_three_units_that_may_move_at_once() {
    let map = map("...... ...... ..c... ...... ......");
    let orders = format!("{}move 2,1 0,0 / {}", passes(6), passes(8));
    let run = play(&map, "blue marines 2,2 / red armor 5,4", &orders);
    assert_eq!(
        run.values("reinforced", "type"),
        ["engineers", "airassault", "airborne", "infantry", "armor", "artillery"]
    );
    assert_eq!(run.values("reinforced", "at"), ["2,1", "3,1", "3,2", "2,1", "2,3", "1,2"]);
    let first = run.lines.iter().position(|line| line.starts_with("reinforced")).unwrap();
    assert_eq!(run.lines[first - 1], "phase turn=4 side=blue name=move");
    assert_eq!(run.only("moved").len(), 1);
}

#[test]
fn reinforcements_need_an_occupied_city_and_take_the_nearest_land() {
    let map = map("c~.. ~~.. .... ....") + "road 0,1 n s";
    let run = play(&map, "blue marines 0,0 / red armor 3,3", &passes(8));
    assert_eq!(run.values("reinforced", "at"), ["2,0", "2,1", "0,2"]);
    assert!(
        play(&map, "blue marines 0,0 / red armor 3,3", &format!("move 0,0 0,2 / {}", passes(8)))
            .only("reinforced")
            .is_empty()
    );
}

#[test]
fn reinforcements_come_to_the_occupied_city_nearest_the_centre_of_mass() {
    let army =
        "blue armor 0,1 / blue armor 10,1 / blue armor 9,3 / blue armor 11,3 / red armor 5,0";
    let run = play(&map("............ c......c..c. ............ ............"), army, &passes(6));
    assert_eq!(run.values("reinforced", "at"), ["10,0", "11,0", "11,1"]);
}

#[test]
fn reinforcements_stop_at_120_units() {
    let run = play(&paths(30, 30, "c"), "blue armor random x119 / red armor random", &passes(6));
    assert_eq!(run.values("reinforced", "type"), ["engineers"]);
    assert!(
        run.only("absent")[0].ends_with(" side=blue units=2 reason=a side has at most 120 units")
    );
}

#[test]
fn reinforcements_come_within_six_hexes_of_their_city_or_not_at_all() {
    let sea = "~~~~~~~~~~ ";
    let islands = map(&format!("c~~~~~.... {sea}{sea}{sea}"));
    let run = play(&islands, "blue armor 0,0 / red armor 9,0", &passes(6));
    assert_eq!(
        run.only("reinforced absent"),
        [
            "reinforced at=6,0 side=blue type=engineers",
            "absent at=0,0 side=blue units=2 reason=there is no empty land within 6 hexes of the city"
        ]
    );
}

#[test]
fn destroying_a_side_ends_the_game_and_then_only_show_and_save_are_taken() {
    let orders =
        "end / target 0,0 0,1 / end / end / undo / path 0,0 1,1 / dice 1 / show / save A.SAV";
    let run = play(&plain(), "blue armor 0,0 7 / red armor 0,1 1", orders);
    assert_eq!(
        run.lines[4..6],
        ["eliminated at=0,1 side=red type=armor", "over turn=1 winner=blue"]
    );
    assert_eq!(run.reasons(), ["the game is over"; 4]);
    assert_eq!(run.only("state saved").len(), 2);
}

#[test]
fn destroying_both_sides_is_a_draw() {
    let run =
        play(&plain(), "blue armor 0,0 1 / red armor 0,1 1", "dice 2 / end / target 0,0 0,1 / end");
    assert_eq!(run.only("over"), ["over turn=1 winner=draw"]);
}

#[test]
fn a_side_may_resign() {
    assert_eq!(play(&plain(), DUEL, "resign").only("over"), ["over turn=1 winner=red"]);
    assert_eq!(
        play(&plain(), DUEL, &(passes(1) + "resign")).only("over"),
        ["over turn=1 winner=blue"]
    );
}

#[test]
fn at_the_turn_limit_the_higher_score_wins() {
    let cases = [
        ("....", DUEL, "draw"),
        ("c...", "blue armor 0,0 1 / red armor 3,3 9", "blue"),
        ("....", "blue armor 0,0 5 / red armor 3,3", "red"),
    ];
    for (top, army, winner) in cases {
        let run = give(
            &mut machine(&map(&format!("{top} .... .... ....")), army),
            "/TURNS:2",
            &passes(4),
        );
        assert_eq!(
            run.lines[run.lines.len() - 2..],
            ["phase turn=2 side=red name=advance", &format!("over turn=2 winner={winner}")]
        );
    }
}

#[test]
fn the_strength_chart_thins_out_in_a_long_game() {
    let mut session = session(&paths(30, 30, "c"), &lines("blue armor 0,0 / red armor 29,29"), 1);
    let mut each_turn = Vec::new();
    for turn in 1..=140 {
        let tally = &session.game().tally;
        let strength = |side| total_strength(&session.game().board, side);
        each_turn.push(strength(Side::Red));
        let spacing = [1, 2, 4][(usize::from(turn) - 1) / 64];
        let charted: Vec<u16> = tally.strengths(turn).iter().map(|[_, red]| *red).collect();
        assert_eq!(charted, each_turn.iter().copied().step_by(spacing).collect::<Vec<_>>());
        (0..6).for_each(|_| session.play(Order::End).unwrap());
    }
}
