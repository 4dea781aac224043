//! For each rule of the towers, a position in which it decides and one in which it just fails to.

use super::*;
use crate::wargame::battles::siege::towers::{choose, should_wait};

const NONE: CreatureAbilities = CreatureAbilities::empty();

fn target(siege: &Siege, tower: Part) -> (usize, Rule) {
    choose(siege, tower).map(|(id, rule)| (id.index(), rule)).unwrap()
}

fn advanced(stacks: &[(Creature, u8, (i16, i16))]) -> Siege {
    position(Grade::Advanced, stacks)
}

/// A shooter, which rule 4 takes unless an earlier rule takes the other.
fn beside_a_shooter(kind: Creature, count: u8, hex: (i16, i16)) -> Siege {
    advanced(&[(plain(CreatureAbilities::SHOOTS), 5, (1, 1)), (kind, count, hex)])
}

#[test]
fn basic_takes_clones_then_shooters_then_flyers_then_walkers() {
    let stacks = [
        (plain(NONE), 5, (9, 9)),
        (plain(CreatureAbilities::FLIES), 5, (5, 5)),
        (plain(CreatureAbilities::SHOOTS), 5, (1, 1)),
    ];
    let mut siege = position(Grade::Basic, &stacks);
    add(&mut siege, CLONE, plain(NONE), 1, (0, 0));
    for expected in [
        (CLONE.index(), Rule::BasicClone),
        (2, Rule::BasicShooter),
        (1, Rule::BasicFlyer),
        (0, Rule::BasicWalker),
    ] {
        assert_eq!(target(&siege, Part::Keep), expected);
        siege.stacks[expected.0].life = 0;
    }
}

#[test]
fn basic_chooses_within_a_kind_by_its_setting() {
    let shooter = |health, damage, speed| {
        creature("s", [0, 1, health, damage, speed], CreatureAbilities::SHOOTS)
    };
    let stacks = [
        (shooter(19, 1, 1), 1, (1, 10)),
        (shooter(20, 1, 1), 1, (1, 8)),
        (shooter(20, 9, 1), 1, (1, 2)),
        (shooter(20, 1, 9), 1, (1, 0)),
    ];
    let mut siege = position(Grade::Basic, &stacks);
    for setting in 0..4 {
        siege.fortress.0[Number::BasicChoice as usize] = setting as u8 + 1;
        assert_eq!(target(&siege, Part::Keep).0, setting);
    }
    siege.fortress.0[Number::BasicChoice as usize] = 2;
    (1..4).for_each(|place| siege[attacker_at(place)].shots = 0);
    assert_eq!(target(&siege, Part::Keep).0, 0, "only the small one can do harm");
}

#[test]
fn always_1_the_keep_leaves_what_a_turret_can_finish() {
    let mut siege = beside_a_shooter(plain(NONE), 5, (3, 3));
    siege[attacker_at(0)].life = 15;
    assert_eq!([Part::Keep, Part::NorthTurret].map(|tower| target(&siege, tower).0), [1, 0]);
    let mut without_turrets = siege;
    without_turrets.parts[1..3].fill(0);
    siege[attacker_at(0)].life = 16;
    assert_eq!([siege, without_turrets].map(|siege| target(&siege, Part::Keep).0), [0, 0]);
}

#[test]
fn always_2_the_stunned_are_skipped_unless_they_are_wiped_out() {
    let mut siege = beside_a_shooter(plain(NONE), 5, (3, 3));
    let mut pick = |stun, life| {
        (siege[attacker_at(0)].stun, siege[attacker_at(0)].life) = (stun, life);
        target(&siege, Part::NorthTurret).0
    };
    assert_eq!([pick(2, 16), pick(1, 16), pick(2, 15)], [1, 0, 0]);
}

#[test]
fn a_tower_holds_its_fire_when_the_always_rules_leave_no_target() {
    let mut siege = advanced(&[(plain(NONE), 5, (2, 5))]);
    let mut events = Vec::new();
    siege[attacker_at(0)].stun = 2;
    siege.step(&mut |event| events.push(event));
    assert_eq!(
        events,
        [Event::Waited { who: Source::Tower(Part::Keep), rule: Some(Rule::HoldFire) }]
    );
}

#[test]
fn always_3_artillery_waits_only_if_everything_holds() {
    let mut siege = advanced(&[(plain(NONE), 5, (2, 5))]);
    (siege.round, siege.commanders[1].skills, siege.commanders[0].mana) =
        (2, Skills::ARTILLERY, 16);
    let waits = |change: &dyn Fn(&mut Siege)| {
        let mut changed = siege;
        change(&mut changed);
        should_wait(&changed)
    };
    assert!(waits(&|_| {}));
    assert!(waits(&|siege| (siege.commanders[0].mana, siege[attacker_at(0)].life) = (17, 60)));
    assert!(!waits(&|siege| (siege.commanders[0].mana, siege[attacker_at(0)].life) = (17, 61)));
    assert!(!waits(&|siege| siege.round = 1));
    assert!(!waits(&|siege| siege.commanders[0].skills = Skills::BALLISTICS));
    assert!(!waits(&|siege| siege.commanders[1].skills = Skills::empty()));
    assert!(!waits(&|siege| siege.commanders[1].grade = Grade::Basic));
    assert!(!waits(&|siege| siege[attacker_at(0)].creature.abilities = CreatureAbilities::SHOOTS));

    let mut events = Vec::new();
    siege.commanders[0].mana = 0;
    siege.commanders[0].player = Player::Computer(Level::DEFAULT);
    (0..4).for_each(|_| siege.step(&mut |event| events.push(event)));
    assert_eq!(
        events[0],
        Event::Waited { who: Source::Tower(Part::Keep), rule: Some(Rule::Artillery) }
    );
    assert!(matches!(events[3], Event::Stepped { .. }) && siege.advice(AUTOMATIC) == Order::Wait);
}

#[test]
fn rule_1_a_clone_that_drains_or_outdoes_what_could_be_killed() {
    let mut siege =
        advanced(&[(creature("weak", [0, 1, 5, 3, 4], CreatureAbilities::SHOOTS), 9, (1, 1))]);
    let mut rule = |damage, abilities| {
        add(&mut siege, CLONE, creature("clone", [0, 1, 20, damage, 4], abilities), 1, (11, 5));
        target(&siege, Part::NorthTurret).1
    };
    assert_eq!(
        [rule(4, NONE), rule(3, NONE), rule(1, CreatureAbilities::DRAINS_MANA)],
        [Rule::Clone, Rule::Shooter, Rule::Clone]
    );
}

#[test]
fn rule_1_passes_over_a_clone_that_cannot_reach_us() {
    let mut siege = advanced(&[(plain(CreatureAbilities::SHOOTS), 9, (1, 1))]);
    let rules = [(9, 5), (11, 5)].map(|hex| {
        add(&mut siege, CLONE, plain(NONE), 9, hex);
        target(&siege, Part::NorthTurret).1
    });
    assert_eq!(rules, [Rule::Shooter, Rule::Clone]);
}

#[test]
fn rule_2_a_great_creature_that_can_do_harm_and_be_killed() {
    let rule = |level, health, col| {
        target(
            &beside_a_shooter(
                creature("great", [0, level, health, 9, 4], CreatureAbilities::FLIES),
                2,
                (col, 5),
            ),
            Part::Keep,
        )
        .1
    };
    assert_eq!(rule(7, 30, 7), Rule::Great);
    assert_eq!([rule(6, 30, 7), rule(7, 31, 7), rule(7, 30, 6)], [Rule::Shooter; 3]);
}

#[test]
fn rule_3_mana_creatures_in_their_order() {
    let kinds = [
        CreatureAbilities::STEALS_MANA,
        CreatureAbilities::DRAINS_MANA,
        CreatureAbilities::RESTORES_MANA,
    ];
    let mut siege = advanced(
        &[0, 1, 2]
            .map(|place| (creature("mana", [0, 1, 30, 1, 4], kinds[place]), 1, (2, place as i16))),
    );
    siege.commanders[1].mana = 4;
    assert_eq!(target(&siege, Part::Keep), (0, Rule::ManaThief));
    siege.commanders[1].mana = 3;
    assert_eq!(target(&siege, Part::Keep), (1, Rule::ManaDrainer));
    let mut with_a_thief = siege;
    with_a_thief[GUARD].creature.abilities = CreatureAbilities::STEALS_MANA;
    assert_eq!(target(&with_a_thief, Part::Keep).1, Rule::ManaDrainer);
    with_a_thief.commanders[0].mana = 1;
    assert_eq!(target(&with_a_thief, Part::Keep).1, Rule::ManaThief);
    siege[attacker_at(1)].life = 61;
    assert_eq!(target(&siege, Part::Keep), (2, Rule::ManaRestorer));
    siege[attacker_at(2)].life = 61;
    assert_eq!(target(&siege, Part::Keep).1, Rule::ManaOther);
    siege.stacks.iter_mut().for_each(|stack| stack.creature.abilities = NONE);
    assert_eq!(target(&siege, Part::Keep).1, Rule::Nearest);
}

/// Each stack is preferred to all after it, though a tie would go to those.
fn assert_preferred_in_order(mut siege: Siege, count: usize, rule: Rule) {
    (0..count).for_each(|place| siege[attacker_at(place)].creature.damage = 2 + place as u8);
    for place in 0..count {
        assert_eq!(target(&siege, Part::Keep), (place, rule));
        siege[attacker_at(place)].life = 0;
    }
    assert_ne!(target(&siege, Part::Keep).1, rule);
}

#[test]
fn rule_4_shooters_in_their_order() {
    let abilities = [
        CreatureAbilities::NO_RANGE_PENALTY,
        CreatureAbilities::AREA,
        CreatureAbilities::NO_MELEE_PENALTY,
        NONE,
        NONE,
    ];
    let mut stacks: Vec<_> = (0..5)
        .map(|place| {
            (plain(abilities[place] | CreatureAbilities::SHOOTS), 3, (1, 2 * place as i16))
        })
        .collect();
    stacks.push((plain(CreatureAbilities::FLIES), 9, (9, 5)));
    let mut siege = advanced(&stacks);
    (siege[GUARD].hex, siege.fortress.0[Number::FullRange as usize]) = (Hex::new(1, 9), 0);
    assert_preferred_in_order(siege, 5, Rule::Shooter);
}

#[test]
fn rule_4_passes_over_a_shooter_with_no_shot_left() {
    let mut siege = beside_a_shooter(plain(CreatureAbilities::FLIES), 5, (3, 3));
    let targets = [1, 0].map(|shots| {
        siege[attacker_at(0)].shots = shots;
        target(&siege, Part::Keep)
    });
    assert_eq!(targets, [(0, Rule::Shooter), (1, Rule::Flyer)]);
}

#[test]
fn rule_5_flyers_in_their_order() {
    let flyer = |abilities, retaliations| Creature {
        retaliations,
        ..plain(abilities | CreatureAbilities::FLIES)
    };
    let stacks = [
        (flyer(NONE, 1), 3, (7, 0)),
        (flyer(CreatureAbilities::AREA, 1), 4, (6, 2)),
        (flyer(NONE, 2), 5, (6, 4)),
        (flyer(CreatureAbilities::NO_RETALIATION, 1), 6, (6, 6)),
        (flyer(NONE, 1), 7, (6, 8)),
        (plain(NONE), 9, (9, 5)),
    ];
    assert_preferred_in_order(advanced(&stacks), 5, Rule::Flyer);
}

#[test]
fn rule_6_the_rest_by_nearness_and_speed() {
    // A tie goes to the second stack, which is the fiercer.
    let first_of = |col, speed| {
        let stacks = [
            (Creature { speed, ..plain(NONE) }, 3, (col, 5)),
            (Creature { damage: 3, ..plain(NONE) }, 3, (3, 5)),
        ];
        let mut siege = advanced(&stacks);
        siege.parts[Part::Gate as usize] = 0;
        target(&siege, Part::Keep)
    };
    assert_eq!([first_of(7, 4), first_of(6, 4)], [(0, Rule::Nearest), (1, Rule::Nearest)]);
    assert_eq!([first_of(4, 7), first_of(4, 6)], [(0, Rule::Nearest), (1, Rule::Nearest)]);
}

#[test]
fn a_rule_takes_the_candidate_that_it_weakens_most() {
    let archer = |health| Creature { health, ..plain(CreatureAbilities::SHOOTS) };
    let chosen =
        [15, 21].map(|health| target(&beside_a_shooter(archer(health), 9, (1, 3)), Part::Keep).0);
    assert_eq!(chosen, [1, 0]);
}

#[test]
fn experts_shoot_together_to_kill_what_no_tower_could_alone() {
    let brute = creature("brute", [0, 1, 30, 30, 4], CreatureAbilities::SHOOTS);
    let mut siege = position(
        Grade::Expert,
        &[
            (brute, 1, (9, 2)),
            (creature("small", [0, 1, 7, 4, 4], CreatureAbilities::SHOOTS), 9, (9, 8)),
        ],
    );
    (0..3).for_each(|_| siege.step(&mut |_| {}));
    assert_eq!(siege.survivors(Role::Attacker)[..2], [0, 9]);
}

#[test]
fn experts_go_for_the_catapult_while_the_wall_keeps_an_army_out() {
    let mut siege = position(Grade::Expert, &[(plain(NONE), 40, (2, 5))]);
    let catapult = StackId::of_machine(Role::Attacker, Machine::Catapult);
    add(&mut siege, catapult, fortress().machine(Machine::Catapult), 1, (0, 5));
    assert_eq!(target(&siege, Part::Keep).0, catapult.index());
}
