//! `sleep` and `wake`, and who may know of a standing order.

use super::*;

const PAIR: &str = "blue infantry 1,0 / red armor 1,9";

#[test]
fn a_unit_sleeps_from_turn_to_turn_until_it_is_woken_or_given_an_order() {
    let run = play(
        &field(),
        PAIR,
        &format!("sleep 1,0 / {}show / wake 1,0 / show / wake 1,0", passes(4)),
    );
    assert_eq!(run.only("asleep awake"), ["asleep at=1,0 side=blue", "awake at=1,0 side=blue"]);
    assert_eq!(run.standing(), ["at=1,0 asleep=yes"]);
    assert_eq!(run.reasons(), ["the unit is neither asleep nor marching"]);
    assert_eq!(run.only("state"), play(&field(), PAIR, &(passes(4) + "show / show")).only("state"));
    assert!(play(&field(), PAIR, "sleep 1,0 / move 1,0 1,1 / show").standing().is_empty());
}

#[test]
fn an_enemy_wakes_it_at_three_hexes_and_not_at_four() {
    let red_goes =
        |to| play(&field(), PAIR, &format!("sleep 1,0 / {}move 1,9 {to} / show", passes(1)));
    assert_eq!(red_goes("1,4").standing(), ["at=1,0 asleep=yes"]);
    let near = red_goes("1,3");
    assert_eq!(near.only("woke"), ["woke at=1,0 side=blue cause=enemy"]);
    assert!(near.standing().is_empty());
}

#[test]
fn an_attack_wakes_it_but_a_target_that_is_taken_back_does_not() {
    let (army, aim) = ("blue marines 1,0 / red artillery 1,4 1", "end / target 1,4 1,0");
    let run = play(&field(), army, &format!("sleep 1,0 / {}{aim} / dice 3 / end", passes(1)));
    assert_eq!(run.only("woke"), ["woke at=1,0 side=blue cause=attacked"]);
    let run = play(&field(), army, &format!("sleep 1,0 / {}{aim} / undo / end / show", passes(1)));
    assert_eq!(run.standing(), ["at=1,0 asleep=yes"]);
}

#[test]
fn an_enemy_that_is_not_seen_wakes_nobody() {
    let land = map(&format!("...... wwwwww wwwwww {}", "...... ".repeat(9)));
    let orders = format!("sleep 1,0 / {}move 1,9 1,3 / {}show", passes(1), passes(1));
    assert_eq!(under("sight", &land, PAIR, &orders).standing(), ["at=1,0 asleep=yes"]);
    assert!(under("supply", &land, PAIR, &orders).standing().is_empty());
}

#[test]
fn under_fog_only_its_own_player_learns_of_a_standing_order_even_by_mail() {
    let army = "blue infantry 1,0 / blue infantry 3,0 / red armor 1,2";
    let machine = &mut machine(&field(), army);
    let red = "show / move 1,2 1,1 / show / end / end / end / save B.SAV";
    let [plain, ordered] = ["", "sleep 1,0 3,0 / "].map(|orders| {
        give(machine, "/RULES:sight", &format!("{orders}{}save R.SAV", passes(1)));
        give(machine, "/LOAD:R.SAV", red).lines
    });
    assert_eq!(plain, ordered);
    let blue = give(machine, "/LOAD:B.SAV", "");
    assert_eq!(blue.values("woke", "at"), ["1,0", "3,0"]);
    assert_eq!(give(machine, "/LOAD:R.SAV /REFEREE", "show").standing().len(), 2);
}

#[test]
fn a_new_unit_does_not_inherit_the_order_of_the_one_whose_id_it_takes() {
    let army = "blue infantry 1,0 2 / blue infantry 1,1 2 / blue armor 5,5 / red armor 15,29";
    let run =
        under("split", &field(), army, "sleep 1,0 1,1 5,5 / merge 1,0 1,1 / split 5,5 5,6 / show");
    assert_eq!((run.reasons(), run.standing()), (vec![], vec!["at=1,1 asleep=yes".into()]));
}

#[test]
fn a_sleeper_that_is_destroyed_is_not_said_to_wake() {
    let army = "blue infantry 1,0 1 / blue armor 9,20 / red armor 1,1 9";
    let orders =
        format!("sleep 1,0 / {}end / target 1,1 1,0 / dice 1 / end / end / show", passes(1));
    let run = play(&field(), army, &orders);
    assert_eq!((run.values("eliminated", "at"), run.only("woke")), (vec!["1,0"], vec![]));
}

#[test]
fn with_no_secrets_a_notice_is_printed_once_and_the_save_keeps_it_for_its_player() {
    let (machine, woke) = (&mut machine(&field(), PAIR), ["woke at=1,0 side=blue cause=enemy"]);
    let red = format!("move 1,9 1,3 / {}save A.SAV", passes(1));
    let run = give(machine, "", &format!("sleep 1,0 / {}{red} / end / save B.SAV", passes(1)));
    assert_eq!(run.only("woke"), woke);
    assert_eq!(give(machine, "/LOAD:A.SAV", "end").only("woke"), woke);
    assert_eq!(give(machine, "/LOAD:B.SAV", "end").only("woke"), [""; 0]);

    let twice = format!("sleep 1,0 / {}move 1,9 1,3 / undo / move 1,9 1,3", passes(1));
    assert_eq!(give(machine, "", &twice).only("woke"), [woke[0]; 2]);
}

#[test]
fn in_a_siege_a_refusal_says_how_to_go_on() {
    let land = map("..... ..c.. ..... .....") + "fort 2,1";
    let machine = &mut machine(&land, "blue train 2,2 / red garrison 2,1");
    let switches = "/RULES:legions /MAP:MAPFILE.DAT /ARMY:MAPUNITS.DAT";
    let run = give(machine, switches, "end / engage 2,1 / end / sleep 2,2 / delegate");
    assert_eq!(run.reasons(), ["a siege is being fought; auto hands it to the computer"; 2]);
}
