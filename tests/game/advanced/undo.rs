//! Undo gives no free look at what is hidden.

use super::play;
use crate::script::{map, passes, paths, plain};

const DISCOVERED: [&str; 1] = ["undo cannot go back past a discovery or a die roll"];

fn assert_undone(rules: &str, map: &str, army: &str, before: &str, order: &str, is_undone: bool) {
    let run = play(rules, map, army, &format!("{before} show / {order} / undo / show"));
    let hashes = run.values("state", "hash");
    assert_eq!(run.reasons(), &DISCOVERED[..usize::from(!is_undone)], "{order}");
    assert_eq!(hashes[0] == hashes[1], is_undone, "{order}");
}

#[test]
fn a_move_that_shows_a_bridge_to_be_gone_stands() {
    let river = map(&".........~.............. ".repeat(4)) + "road 9,1 nw se\n";
    let before = format!("{0} blow 10,1 9,1 / {0}{0} move 10,1 14,1 / {0}", passes(1));
    let army = "blue armor 0,1 / red engineers 10,1";
    assert_undone("sight+engineering", &river, army, &before, "move 0,1 6,1", false);
}

#[test]
fn a_mission_through_the_fog_stands_though_it_finds_nothing() {
    let land = paths(24, 20, ".").replacen('.', "c", 1);
    let army = "blue infantry 0,0 / blue fighter 0,0 / red infantry 21,17 / red infantry 1,0";
    for (before, order, is_undone) in [
        ("", "scout 1 9,9", false),
        ("end / target 0,0 1,0 /", "strike 1 1,0", false),
        ("", "cover 1 9,9", true),
    ] {
        assert_undone("sight+aircraft", &land, army, before, order, is_undone);
    }
    assert_undone("aircraft", &land, army, "", "scout 1 9,9", true);
}

#[test]
fn an_order_stands_if_it_lifts_any_fog_and_not_otherwise() {
    let army = "blue armor 0,0 / blue armor 0,3 / blue armor 3,2 / red infantry 11,11";
    for (order, is_undone) in [
        ("move 0,3 0,6", false),
        ("split 0,3 0,4", false),
        ("move 0,0 0,1", true),
        ("split 0,0 0,1", true),
        ("end", true),
    ] {
        assert_undone("sight+split", &plain(), army, "", order, is_undone);
    }
}

#[test]
fn a_walk_through_the_fog_stands_though_it_ends_where_all_is_known() {
    let army = "blue armor 0,1 / blue infantry 11,1 / blue infantry 10,1 / red infantry 23,3";
    let desert = paths(24, 4, "d");
    assert_undone("sight", &desert, army, "", "move 0,1 11,2", false);
}

#[test]
fn engineers_cannot_sweep_for_mines_by_undoing() {
    let army = "blue engineers 0,0 / red engineers 11,11";
    assert_undone("engineering", &plain(), army, &passes(2), "move 0,0 0,3", false);
    // Red has had no turn in which to lay any.
    assert_undone("engineering", &plain(), army, "", "move 0,0 0,3", true);
}
