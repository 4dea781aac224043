//! Each troop's rule, and each direction of attack. The attacker's first column meets the
//! defender's last, in lane 1.

use super::*;

fn fight(attacker: &str, defender: &str) -> Vec<String> {
    blows(&campaign(&plain(), PAIR, [attacker, defender], ATTACK))
}

fn only(kind: &str, mut blows: Vec<String>) -> Vec<String> {
    blows.retain(|blow| blow.starts_with(kind));
    blows
}

const KNIGHT: &str = "..k.. ..c..";
/// A guardian shuts its lane, so that nobody charges.
const STILL: &str = "..g.. ..c..";

#[test]
fn only_the_foremost_knight_charges_and_the_foremost_enemy_strikes_back() {
    assert_eq!(
        fight("..... ..k.. ..k.. ..c..", "..... ..... ..k.. ..k.. ..c.."),
        ["charge k>k 3,3 10", "retaliation k>k 3,2 8"]
    );
}

#[test]
fn a_defending_knight_keeps_its_square() {
    assert_eq!(fight(STILL, "kkkkk ..c.."), [""; 0]);
}

#[test]
fn a_knight_with_an_empty_lane_wheels_to_the_nearest_enemy() {
    assert_eq!(only("charge", fight("k.... c....", "k..f. c....")), ["charge k>f 2,1 10"]);
}

#[test]
fn elements_are_strong_and_weak_against_each_other() {
    assert_eq!(fight("..f.. ..c..", "..i.. ..c.."), ["charge f>i 3,1 15", "retaliation i>f 3,1 6"]);
    assert_eq!(fight("..f.. ..c..", KNIGHT)[0], "charge f>k 3,1 10");
}

#[test]
fn a_guardian_never_attacks_and_takes_little_from_melee_and_nothing_from_arrows() {
    assert_eq!(fight(KNIGHT, STILL), ["charge k>g 3,1 2"]);
    assert_eq!(fight("..... ..... ..... ..a.. ..c..", STILL), ["arrow a>g 3,1 0"]);
}

#[test]
fn a_barbarian_strikes_three_squares_abreast() {
    assert_eq!(
        fight("..b.. ..c..", "kkkkk ..c..")[..3],
        ["charge b>k 3,1 10", "sweep b>k 2,1 10", "sweep b>k 4,1 10"]
    );
}

#[test]
fn an_archer_reaches_distances_3_and_4_and_no_other() {
    let column = |letter: &str, depth: usize| "..... ".repeat(depth - 1) + letter + "....";
    for (own, other) in (1..=4).flat_map(|own| (1..=5).map(move |other| (own, other))) {
        let shots = fight(&(column("a", own) + " c...."), &column("c", other));
        let expected =
            (3..=4).contains(&(own + other - 1)).then(|| format!("arrow a>c 5,{other} 20"));
        assert_eq!(shots, Vec::from_iter(expected), "from depth {own} at depth {other}");
    }
}

#[test]
fn a_defending_archer_shoots_before_the_charge_and_is_weak_in_melee() {
    assert_eq!(
        fight("..k.. ..... ..... ..... ..c..", "..... ..... ..a.. ..c.."),
        ["arrow a>k 3,1 20", "charge k>a 3,3 6", "retaliation a>k 3,1 5"]
    );
}

#[test]
fn a_page_strengthens_only_a_knight_right_in_front_of_it() {
    assert_eq!(fight("..k.. ..p.. ..c..", KNIGHT), ["charge k>k 3,1 15", "retaliation k>k 3,1 5"]);
    assert_eq!(fight("..k.. ..... ..p.. ..c..", KNIGHT)[0], "charge k>k 3,1 10");
    assert_eq!(fight("..c.. ..p..", KNIGHT)[0], "charge c>k 3,1 10");
}

#[test]
fn a_bearer_raises_attack_on_one_pattern_and_defense_on_another() {
    assert_eq!(
        fight(".k.k. ..s.. ..c..", ".k.k. ..c.."),
        [
            "charge k>k 2,1 20",
            "retaliation k>k 2,1 6",
            "charge k>k 4,1 10",
            "retaliation k>k 4,1 4"
        ]
    );
}

#[test]
fn a_wizard_opens_the_attack_with_its_pattern_and_then_waits() {
    let designs = ["..g.. ..w.. ..c..", "kkk.. .k.k. ..c.."];
    let round = format!("{ATTACK} / end / {}", passes(1));
    let casts = |turns: usize| blows(&campaign(&plain(), PAIR, designs, &round.repeat(turns)));
    assert_eq!(casts(1), ["spell w>k 2,2 7", "spell w>k 3,1 7"]);
    assert_eq!([2, 3, 4].map(|turns| casts(turns).len()), [2, 2, 4]);
    assert_eq!(fight(STILL, "..w.. ..c.."), [""; 0]);
}

#[test]
fn spells_come_first_then_their_effects_then_arrows_and_melee() {
    assert_eq!(
        fight("..k.. ..z.. ..a.. ..c..", KNIGHT),
        ["spell z>k 3,1 1", "freeze z>k 3,1 0", "arrow a>k 3,1 20", "charge k>k 3,1 10"]
    );
    assert_eq!(fight("..k.. ..y.. ..c..", KNIGHT)[3], "retaliation k>k 3,1 4");
}

#[test]
fn a_thief_cannot_be_hit_from_range_but_can_in_melee() {
    assert_eq!(
        fight("..k.. ..w.. ..a.. ..c..", "..t.. ..... ..... ..... ..c.."),
        ["charge k>t 3,1 10", "retaliation t>k 3,1 0"]
    );
}

#[test]
fn a_flyer_charges_from_any_square_at_the_hindmost_enemy() {
    assert_eq!(fight("..g.. ..v.. ..m.. ..c..", "..k.. ..... ..c..")[0], "charge v>c 3,3 10");
}

#[test]
fn breath_also_burns_the_stack_behind() {
    assert_eq!(fight("..d.. ..m.. ..c..", KNIGHT)[..2], ["charge d>k 3,1 10", "sweep d>c 3,2 10"]);
}

#[test]
fn beasts_have_no_retaliation_against_them_or_extra_ones_of_their_own() {
    assert_eq!(fight("..u.. ..m.. ..c..", KNIGHT), ["charge u>k 3,1 10"]);
    let answers = |defender| only("retaliation", fight(".kkk. ..c..", defender)).len();
    assert_eq!([answers(KNIGHT), answers("..r.. ..m.. ..c..")], [1, 2]);
}

#[test]
fn a_drainer_delays_the_enemys_spell_and_a_restorer_hastens_its_own() {
    let wait = |attacker, defender| {
        let orders = format!("{ATTACK} / end / {}look 2,1", passes(1));
        campaign(&plain(), PAIR, [attacker, defender], &orders).values("formation", "wait").concat()
    };
    let wizard = "..g.. ..w.. ..c..";
    assert_eq!(wait(wizard, STILL), "2");
    assert_eq!(wait(wizard, "..g.. ..n.. ..m.. ..c.."), "3");
    assert_eq!(wait("..g.. ..w.. ..h.. ..m.. ..c..", STILL), "1");
}

#[test]
fn each_side_of_the_hex_meets_its_edge_of_the_grid() {
    // The blow comes from the north. Flame is on the defender's left, and frost on its right.
    for (facing, flank, victim) in [
        ("n", "front", "k"),
        ("ne", "front", "k"),
        ("nw", "front", "k"),
        ("se", "left", "f"),
        ("sw", "right", "i"),
        ("s", "back", "t"),
    ] {
        let orders = format!("{}face 2,2 {facing} / {}{ATTACK}", passes(1), passes(1));
        let run = campaign(&plain(), PAIR, [KNIGHT, "..k.. ..... f.c.i ..... ..t.."], &orders);
        assert_eq!(run.values("battle", "flank"), [flank]);
        assert_eq!(blows(&run)[0], format!("charge k>{victim} 3,1 10"), "facing {facing}");
    }
}

#[test]
fn cover_softens_the_blows_on_a_defender() {
    let woods = map("..... ..... ..w.. ..... .....");
    assert_eq!(
        blows(&campaign(&woods, PAIR, [KNIGHT; 2], ATTACK)),
        ["charge k>k 3,1 8", "retaliation k>k 3,1 10"]
    );
}

#[test]
fn tight_ground_squeezes_a_formation_as_the_preview_shows() {
    let woods = map("..... ..... ..w.. ..... .....");
    let machine = &mut realm(&woods, PAIR, ["k.... c....", "....k ..... ..... ..... ..c.."]);
    let mut depth = |rules: &str| {
        let switches = LEGIONS.replace("legions", rules);
        let run = give(machine, &switches, &format!("preview 2,1 2,2 / {ATTACK}"));
        let shown = run
            .only("rank")
            .into_iter()
            .find(|line| line.contains("type=k") && line.contains("defender"));
        let depth = run.values("blow", "depth")[0].to_owned();
        assert!(shown.unwrap().ends_with(&format!("lane=1 depth={depth}")));
        depth
    };
    assert_eq!([depth("legions"), depth("legions+tight")], ["1", "2"]);
}

#[test]
fn the_preview_gives_the_losses_of_a_battle_with_no_luck_in_it() {
    let orders = format!("preview 2,1 2,2 / {ATTACK} / look 2,1 / look 2,2");
    let run = campaign(&plain(), PAIR, ["..k.. ..p.. ..c..", KNIGHT], &orders);
    assert_eq!(
        run.only("odds"),
        ["odds at=2,2 from=2,1 flank=front attackerloss=1 defenderloss=3 result=held"]
    );
    assert_eq!(run.values("formation", "worth"), ["44", "37"]);
}

#[test]
fn a_beaten_defender_retreats_and_the_attacker_may_follow() {
    let orders = format!("{ATTACK} / advance 2,1 2,2");
    let run = campaign(&plain(), PAIR, ["..g.. ..o.. ..c..", "..c.. ..k.."], &orders);
    assert_eq!(
        run.only("retreated moved"),
        ["retreated from=2,2 to=3,2", "moved from=2,1 to=2,2 cost=6"]
    );
}

#[test]
fn attacks_are_fought_one_by_one_until_the_defender_has_gone() {
    let (army, orders) =
        (format!("{PAIR} / blue one 1,1"), "end / target 2,1 2,2 / target 1,1 2,2 / end");
    let battles = |attacker| {
        campaign(&plain(), &army, [attacker, "..c.. ..k.."], orders)
            .values("battle", "from")
            .join(" ")
    };
    assert_eq!([battles(KNIGHT), battles("..g.. ..o.. ..c..")], ["2,1 1,1", "2,1"]);
}

#[test]
fn a_formation_scatters_when_its_commander_falls() {
    let run = campaign(&plain(), PAIR, ["..g.. ..o.. ..c..", "kkkkk ..c.."], ATTACK);
    assert_eq!(
        run.only("eliminated over"),
        ["eliminated at=2,2 side=red type=two", "over turn=1 winner=blue"]
    );
}
