//! Rough going, anti-tank guns and hunger: what changes an attack. Each is a trait of the type or
//! a state of the unit, so with their switches off none of this applies.

use crate::wargame::board::{Ground, Terrain, Traits, Unit};
use crate::wargame::rules::classic::Rules;

/// Half of an attack, rounded down, but at least 1.
#[inline(always)]
pub fn halved(attack: u16) -> u16 {
    (attack / 2).max(1)
}

/// What one unit adds to an attack on another, who stands on `ground`.
pub fn attack_on(rules: &Rules, attacker: &Unit, defender: &Unit, ground: Ground) -> u16 {
    let (ours, theirs) = (rules[attacker.kind].traits, rules[defender.kind].traits);
    let mut attack = rules.attack(attacker);
    if ours.contains(Traits::ANTI_TANK) && theirs.contains(Traits::TRACKED) {
        attack *= 2;
    }
    if ours.contains(Traits::TRACKED) && theirs.contains(Traits::ANTI_TANK) {
        attack = halved(attack);
    }
    let is_rough = matches!(ground.terrain(), Terrain::Woods | Terrain::Mountain);
    if ours.contains(Traits::BOGS_DOWN) && is_rough {
        attack = halved(attack);
    }
    attack
}
