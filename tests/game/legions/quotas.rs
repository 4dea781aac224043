//! The quotas and the commanders, as they are shipped.

use board_warfare::internals::testing::legions::catalog;
use board_warfare::internals::wargame::battles::formation::{Class, Stat};

use super::*;

/// Enlists the troops one by one. Only the last may be refused.
fn refusal(troops: &str) -> Option<String> {
    let troops = troops.split(' ').flat_map(|word| {
        let (name, count) = word.split_once('*').unwrap_or((word, "1"));
        vec![name; count.parse().unwrap()]
    });
    let orders: Vec<_> =
        troops.zip(0..).map(|(name, at)| format!("enlist {name} {},{}", at % 5, at / 5)).collect();
    let run = give(&mut TestMachine::shipped(), "/RULES:legions", &orders.join("\n"));
    assert!(run.values("refused", "line").iter().all(|line| **line == orders.len().to_string()));
    run.reasons().first().map(|reason| reason.to_string())
}

#[test]
fn each_quota_takes_its_number_and_refuses_one_more() {
    for (troops, reason) in [
        ("captain knight*4 flameknight*2 guardian barbarian knight", "quota of knights is 8"),
        ("captain archer*3 flamearcher*3", "quota of archers is 5"),
        ("captain pyromancer icewitch", "quota of wizards is 1"),
        ("captain thief*4", "quota of thieves is 3"),
        ("captain wolf", "quota of beasts is 0"),
        ("captain beastmaster wolf*2 dragon", "quota of beasts is 2"),
        ("captain beastmaster*2 wolf*5", "quota of beasts is 4"),
        ("captain page*12", "quota of squares is 12"),
        ("captain warlord", "quota of commanders is 1"),
        ("knight", "needs a commander"),
    ] {
        assert!(refusal(troops).is_some_and(|said| said.contains(reason)), "{troops}");
    }
}

#[test]
fn the_commanders_square_is_kept_for_a_commander() {
    let orders = "draft line / enlist knight 2,3 / dismiss 2,3 / enlist elflord 2,3";
    let run = give(&mut TestMachine::shipped(), "/RULES:legions", orders);
    assert_eq!(run.reasons(), ["that square holds the commander, whom the others need"; 2]);
}

#[test]
fn beasts_count_toward_no_quota_but_the_size() {
    assert_eq!(refusal("captain knight*8 beastmaster wolf griffin"), None);
}

#[test]
fn each_commander_sets_who_may_join() {
    for (troops, reason) in [
        ("captain skeleton", "undead troops follow only their own commander"),
        ("necromancer skeleton lich bonearcher knight", "this commander hires only undead troops"),
        ("elflord ranger*8", "this commander's quota of archers is 7"),
        ("elflord pyromancer icewitch stormcaller", "this commander's quota of wizards is 2"),
        (
            "warlord knight guardian ogre berserker archer",
            "this commander hires only knights and his own people",
        ),
        ("elflord ogre", "barbarian troops follow only their own commander"),
    ] {
        assert_eq!(refusal(troops).as_deref(), Some(reason));
    }
}

#[test]
fn every_class_is_shipped_and_each_wizard_has_its_own_pattern() {
    let catalog = catalog();
    let of = |class| catalog.troops.iter().filter(move |troop| troop.class == class);
    assert!(Class::ALL.into_iter().all(|class| of(class).count() > 0));
    for wizard in of(Class::Wizard) {
        assert_eq!(of(Class::Wizard).filter(|other| other.spell() == wizard.spell()).count(), 1);
    }
    let least_knight = of(Class::Knight).map(|troop| troop[Stat::Hit]).min();
    assert!(of(Class::Barbarian).map(|troop| troop[Stat::Hit]).max() < least_knight);
    assert!(of(Class::Beast).any(|troop| troop[Stat::Level] == 7));
}
