//! `send`: a group on the march.

use std::collections::BTreeSet;

use board_warfare::internals::base::hex::Hex;

use super::*;

fn hex(text: &str) -> Hex {
    let (col, row) = text.split_once(',').unwrap();
    Hex::new(col.parse().unwrap(), row.parse().unwrap())
}

/// Twenty units in the north, with the guns in front. Returns the army, and their hexes.
fn twenty() -> (String, String) {
    let kinds = ["armor", "infantry", "engineers", "marines", "artillery"];
    let hexes: Vec<_> = (0..20).map(|place| format!("{},{}", 6 + place % 4, place / 4)).collect();
    let army =
        hexes.iter().enumerate().map(|(place, at)| format!("blue {} {at} / ", kinds[place / 4]));
    (army.collect::<String>() + "red infantry 0,0", hexes.join(" "))
}

/// The rows of blue's guns, and of the rest of the twenty, as each `show` has them.
fn rows(run: &Run) -> Vec<[Vec<i16>; 2]> {
    let units: Vec<_> =
        run.values("unit", "type").into_iter().zip(run.values("unit", "at")).collect();
    let rows = |shown: &[(&str, &str)], is_gun| {
        let chosen = shown[..20].iter().filter(|(kind, _)| (*kind == "artillery") == is_gun);
        chosen.map(|(_, at)| hex(at).row).collect()
    };
    units.chunks(21).map(|shown| [rows(shown, true), rows(shown, false)]).collect()
}

#[test]
fn a_group_gathers_round_its_place_with_the_guns_behind_all_the_way() {
    let (army, hexes) = twenty();
    let turn = format!("end / show / end / end / {}", passes(1));
    let run = play(&field(), &army, &format!("send {hexes} 8,24 / {}", turn.repeat(7)));
    let goals: BTreeSet<_> = run.values("marching", "goal").into_iter().map(hex).collect();
    assert!(goals.len() == 20 && goals.contains(&Hex::new(8, 24)), "{goals:?}");
    assert!(goals.iter().all(|goal| goal.distance(Hex::new(8, 24)) <= 3), "{goals:?}");
    assert_eq!(run.values("arrived", "at").into_iter().map(hex).collect::<BTreeSet<_>>(), goals);
    assert_eq!(run.only("interrupted refused"), [""; 0]);
    let rows = rows(&run);
    for [guns, line] in &rows {
        assert!(guns.iter().max() <= line.iter().max(), "{guns:?} {line:?}");
    }
    assert!(rows[6][0].iter().all(|&row| row < 24), "{:?}", rows[6]);
}

#[test]
fn a_group_files_through_a_defile_even_with_its_guns_in_the_way() {
    let army = "blue infantry 1,0 / blue artillery 1,1 / blue artillery 1,2 / blue artillery 1,3 / \
        blue artillery 1,4 / red infantry 9,0";
    let land = map(&("~.~~~~~~~. ".repeat(14) + &".....~~~~. ".repeat(6)));
    let run = play(&land, army, &format!("send 1,0 1,1 1,2 1,3 1,4 1,19 / {}", passes(18)));
    assert_eq!(run.values("marching", "goal")[0], "1,19");
    assert_eq!((run.only("arrived").len(), run.only("interrupted")), (5, vec![]));
}

#[test]
fn a_group_sent_at_an_enemy_closes_in_with_its_guns_at_a_distance() {
    let army = "blue armor 8,0 / blue armor 9,0 / blue artillery 7,0 / red infantry 8,12";
    let run = play(&field(), army, "send 8,0 9,0 7,0 8,12");
    let distance = |goal| hex(goal).distance(Hex::new(8, 12));
    assert_eq!(
        run.values("marching", "goal").into_iter().map(distance).collect::<Vec<_>>(),
        [1, 1, 2]
    );
}

#[test]
fn goals_keep_off_water_the_far_bank_and_other_units_and_their_goals() {
    let land = map(&"....~.... ".repeat(16));
    let army = "blue armor 0,0 / blue armor 1,0 / blue armor 2,0 / blue armor 3,0 / \
        blue armor 3,9 / red armor 8,0";
    let run = play(&land, army, "goto 0,0 3,11 / send 1,0 2,0 3,0 3,10");
    let goals: BTreeSet<_> = run.values("marching", "goal").into_iter().collect();
    assert_eq!(goals, BTreeSet::from(["2,10", "2,11", "3,10", "3,11"]));
}

#[test]
fn guns_stop_with_the_last_of_their_escort() {
    let army = "blue armor 1,1 / blue artillery 1,0 / red infantry 1,9";
    let run = under("sight", &field(), army, "send 1,0 1,1 1,25 / show");
    assert_eq!(run.values("interrupted", "at"), ["1,7", "1,0"]);
    assert!(run.standing().is_empty());
}

#[test]
fn a_group_s_march_is_one_step_of_undo() {
    let (army, hexes) = twenty();
    let run = play(&field(), &army, &format!("show / send {hexes} 8,24 / undo / show / undo"));
    let shown = run.only("unit state");
    assert_eq!(shown[..22], shown[22..]);
    assert_eq!(run.reasons(), ["there is nothing to undo in this turn"]);
    assert!(run.only("moved").len() >= 16);
}

#[test]
fn a_group_sent_into_the_midst_of_the_enemy_marches_up_to_them() {
    let ring = ["8,11", "9,11", "9,12", "8,13", "7,12", "7,11", "8,12"];
    let red = ring.map(|at| format!(" / red infantry {at}")).concat();
    let run = play(&field(), &format!("blue armor 8,0 / blue armor 9,0{red}"), "send 8,0 9,0 8,12");
    let distance = |goal| hex(goal).distance(Hex::new(8, 12));
    assert!(
        run.values("marching", "goal").into_iter().all(|goal| (2..=3).contains(&distance(goal)))
    );
    assert_eq!((run.only("moved").len(), run.only("interrupted")), (2, vec![]));
}

#[test]
fn a_unit_that_could_fly_far_ahead_stays_with_its_group() {
    let land = map(&format!("c... {}", ".... ".repeat(29)));
    let army = "blue airborne 0,0 / blue armor 1,0 / red infantry 3,29";
    assert_eq!(play(&land, army, "send 0,0 1,0 0,25").values("moved", "cost"), ["48", "36"]);
}
