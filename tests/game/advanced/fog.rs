use super::play;
use crate::script::{give, machine, map, passes, paths, plain};

fn seen(terrain: &str, army: &str) -> Vec<String> {
    let run = play("sight+types", terrain, army, "show");
    run.values("unit", "at").into_iter().skip(1).map(String::from).collect()
}

#[test]
fn a_unit_sees_three_hexes_recon_five_and_one_more_from_a_mountain() {
    let reds = "red infantry 0,3 / red infantry 0,4 / red infantry 0,5 / red infantry 0,6";
    assert_eq!(seen(&plain(), &format!("blue armor 0,0 / {reds}")), ["0,3"]);
    assert_eq!(seen(&plain(), &format!("blue recon 0,0 / {reds}")), ["0,3", "0,4", "0,5"]);
    assert_eq!(
        seen(&plain().replacen('.', "m", 1), &format!("blue armor 0,0 / {reds}")),
        ["0,3", "0,4"]
    );
}

#[test]
fn cover_hides_what_lies_behind_it_but_not_what_is_in_it() {
    for (letter, expected) in [("w", 1), ("m", 1), ("c", 1), ("~", 2), ("d", 2)] {
        let terrain = map(&format!(".... .... {letter}... ...."));
        let army = "blue armor 0,0 / red engineers 0,2 / red armor 0,3";
        assert_eq!(seen(&terrain, army).len(), expected, "{letter}");
    }
}

#[test]
fn artillery_needs_a_spotter_when_targets_are_named() {
    let army = "blue artillery 0,0 / blue infantry 2,3 / red infantry 0,4";
    assert_eq!(play("sight", &plain(), army, "end / target 0,0 0,4").reasons(), [""; 0]);
    let run =
        play("sight", &plain(), army, "move 2,3 6,3 / end / target 0,0 0,4 / odds 0,4 / show");
    assert_eq!(run.reasons(), ["0,4 is out of sight"; 2]);
    assert_eq!(run.only("ghost"), ["ghost at=0,4 side=red type=infantry strength=4 turn=1"]);
}

#[test]
fn an_unseen_enemy_stops_a_move_where_it_is_met_and_that_cannot_be_undone() {
    let run = play(
        "sight",
        &plain(),
        "blue armor 0,0 / red infantry 0,5",
        "path 0,0 0,5 / move 0,0 0,6 / undo",
    );
    assert_eq!(run.values("path", "cost"), ["30"]);
    let expected = [
        "moved from=0,0 to=0,4 cost=24",
        "halted at=0,5 side=blue",
        "spotted at=0,5 side=red type=infantry strength=4",
    ];
    assert_eq!(run.only("moved halted spotted"), expected);
    assert_eq!(run.reasons(), ["undo cannot go back past a discovery or a die roll"]);
}

#[test]
fn scores_and_cities_cover_only_what_is_known_unless_there_is_a_referee() {
    let terrain = plain().replace(".\n", "c\n");
    let army = "blue armor 0,0 / red infantry 11,11";
    let run = play("sight", &terrain, army, "show");
    assert_eq!((run.values("state", "red"), run.values("city", "owner")[11]), (vec!["0"], "none"));
    let run = give(&mut machine(&terrain, army), "/RULES:sight /REFEREE", "show");
    assert_eq!((run.values("state", "red"), run.values("city", "owner")[11]), (vec!["14"], "red"));
}

#[test]
fn the_computers_unseen_moves_are_not_printed() {
    let mut machine =
        machine(&crate::script::paths(30, 4, "."), "blue armor 0,0 / red infantry 29,0");
    assert!(give(&mut machine, "/RULES:sight /RED:2", &passes(2)).only("moved").is_empty());
}

#[test]
fn guns_that_fire_from_the_fog_give_themselves_away() {
    let army = "blue infantry 0,0 9 / red artillery 0,4 / red infantry 2,0";
    let orders = format!("{} dice 6 / end / target 0,4 0,0 / end / end / show", passes(1));
    assert_eq!(play("sight", &plain(), army, &orders).values("ghost", "at"), ["0,4"]);
}

#[test]
fn a_save_by_mail_replays_what_could_be_seen_and_keeps_the_dice() {
    let army = "blue armor 0,0 / blue armor 11,0 / red infantry 0,7";
    let mut machine = machine(&plain(), army);
    give(
        &mut machine,
        "/RULES:sight",
        "move 11,0 11,3 / move 0,0 0,4 / move 0,4 0,5 / end / end / end / save MAIL.SAV",
    );
    let turn = "replay / move 0,7 0,6 / end / target 0,6 0,5 / end / replay";
    let run = give(&mut machine, "/LOAD:MAIL.SAV", turn);
    let expected = [
        "replay",
        "spotted at=0,4 side=blue type=armor strength=6",
        "moved from=0,4 to=0,5 cost=0",
        "replayed",
    ];
    assert_eq!(run.only("replay spotted moved replayed")[..4], expected);
    assert!(!run.lines.concat().contains("11,") && run.reasons().len() == 1);
    assert_eq!(give(&mut machine, "/LOAD:MAIL.SAV /SEED:9", turn).lines, run.lines);
}

#[test]
fn a_save_by_mail_carries_its_replay_on_the_largest_map_with_the_largest_armies() {
    let ranks = (9..128).map(|col| format!(" / blue armor {col},30 / red armor {col},32"));
    let army = &format!("blue armor 0,0 / red infantry 0,3{}", ranks.collect::<String>());
    // With a road in every hex, the state is too large to be recorded twice.
    for paved_rows in [0, 64] {
        let roads =
            (0..128 * paved_rows).map(|hex| format!("road {},{} n\n", hex % 128, hex / 128));
        let mut machine = machine(&(paths(128, 64, ".") + &roads.collect::<String>()), army);
        let turns = format!("{} move 0,0 0,1 / end / end / end / save MAIL.SAV", passes(2));
        assert_eq!(give(&mut machine, "/RULES:sight+supply", &turns).reasons(), [""; 0]);
        let run = give(&mut machine, "/LOAD:MAIL.SAV", "replay");
        assert_eq!(run.only("moved replayed"), ["moved from=0,0 to=0,1 cost=0", "replayed"]);
    }
}

#[test]
fn an_enemy_that_walks_away_leaves_no_ghost_on_a_hex_in_sight() {
    let orders = format!("{0} move 0,2 0,8 / {0} show / move 0,0 6,0 / end / show", passes(1));
    let run = play("sight", &plain(), "blue armor 0,0 / red armor 0,2", &orders);
    let words: Vec<_> = run.only("ghost state").iter().map(|line| &line[..5]).collect();
    assert_eq!((words, run.values("ghost", "at")), (vec!["state", "ghost", "state"], vec!["0,2"]));
}
