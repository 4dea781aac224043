//! The pictures that a troop can have, in Gauntlet, in a formation or in a siege.

/// In the order of `data/art/troops.txt`. Saves hold places in this list, so add only at its end.
#[rustfmt::skip]
pub const FIGURES: [&str; 35] = [
    "peasant", "swordsman", "barbarian", "thief", "pikeman", "archer", "ranger", "knight",
    "crossbow", "wizard", "shield", "monk", "goblin", "slinger", "wolf", "bat", "orc", "skeleton",
    "lich", "ogre", "golem", "dragon", "captain", "necromancer", "elflord", "warlord", "page",
    "banner", "beastmaster", "griffin", "imp", "wisp", "berserker", "bonearcher", "wraith",
];
