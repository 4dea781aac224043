//! Seeded sieges between sample hosts or the shipped designs, for tests and for the lab.

use super::TestMachine;
use crate::base::dice::Random;
use crate::base::player::{Level, Player};
use crate::codec::Faults;
use crate::wargame::battles::formation::{Catalog, Formation};
use crate::wargame::battles::siege::{
    Actor, Creature, CreatureAbilities, Event, Fortress, Grade, MAX_STACKS, Machines, Order, Role,
    Siege, SiegeArmy, Skills,
};
use crate::wargame::files::siege::read_fortress;
use crate::wargame::rules::legions::open_siege;

pub fn creature(
    name: &str,
    [figure, level, health, damage, speed]: [u8; 5],
    abilities: CreatureAbilities,
) -> Creature {
    let name = name.try_into().expect("it is short");
    Creature { name, figure, level, health, damage, speed, retaliations: 1, abilities }
}

pub fn fortress() -> Fortress {
    let (mut fortress, mut faults) = (Fortress::NONE, Faults::first_only());
    read_fortress(
        &mut TestMachine::default()
            .with_file("SIEGE.DAT", include_str!("../../data/legions/SIEGE.DAT")),
        &mut fortress,
        &mut faults,
    );
    faults.into_result().expect("the shipped file is sound");
    fortress
}

/// Each stack has about `life` hit points.
pub fn random_host(random: &mut Random, stacks: u32, life: u32, grade: Grade) -> SiegeArmy {
    let kinds = [
        creature("swordsman", [1, 2, 10, 3, 4], CreatureAbilities::empty()),
        creature("knight", [7, 4, 20, 6, 5], CreatureAbilities::empty()),
        creature("guardian", [10, 3, 30, 1, 3], CreatureAbilities::empty()),
        creature("archer", [5, 2, 6, 3, 4], CreatureAbilities::SHOOTS),
        creature(
            "ranger",
            [6, 4, 10, 4, 5],
            CreatureAbilities::SHOOTS | CreatureAbilities::NO_RANGE_PENALTY,
        ),
        creature("wizard", [9, 5, 10, 5, 3], CreatureAbilities::SHOOTS | CreatureAbilities::AREA),
        creature(
            "bat",
            [15, 2, 5, 2, 8],
            CreatureAbilities::FLIES | CreatureAbilities::NO_RETALIATION,
        ),
        creature("lich", [18, 4, 14, 3, 4], CreatureAbilities::DRAINS_MANA),
        creature("ogre", [19, 5, 30, 7, 3], CreatureAbilities::BREAKS_WALLS),
        creature("dragon", [21, 7, 50, 18, 9], CreatureAbilities::FLIES | CreatureAbilities::AREA),
    ];
    let mut stack = |_| {
        let kind = kinds[random.below(kinds.len() as u32) as usize];
        let count = (life / 2 + random.below(life)) / u32::from(kind.health);
        (kind, count.max(1) as u8, random.below(2) == 0)
    };
    SiegeArmy {
        stacks: (0..stacks).map(&mut stack).collect(),
        mana: random.below(30) as u8,
        skills: Skills::from_bits_truncate(random.bits() as u8),
        machines: Machines::from_bits_truncate(random.bits() as u8) | Machines::CATAPULT,
        grade,
    }
}

/// `grade` is the defender's.
pub fn random_siege(seed: u32, fortress: Fortress, grade: Grade) -> Siege {
    let random = &mut Random(seed.into());
    let (attackers, defenders) = (5 + random.below(8), 4 + random.below(6));
    let armies = [
        random_host(random, attackers, 40, Grade::Advanced),
        random_host(random, defenders, 40, grade),
    ];
    let mut siege = Siege::new();
    siege.begin(armies.each_ref(), fortress, seed, &mut |_| {});
    siege
}

/// Two of the shipped designs, drawn at random.
pub struct SiegeMatchup {
    pair: [Formation; 2],
    seed: u32,
}

impl SiegeMatchup {
    /// Each side has machines at random, and the attacker a catapult. The defender has 40% to 100%
    /// of its life, so that forts both fall and hold.
    pub fn new(catalog: &Catalog, seed: u32) -> Self {
        let random = &mut Random(seed.into());
        let mut pair = [(); 2].map(|()| Formation {
            machines: Machines::from_bits_truncate(random.bits() as u8) | Machines::CATAPULT,
            ..catalog.designs[random.below(catalog.designs.len() as u32) as usize].formation
        });
        let percent = 40 + random.below(61);
        pair[1].change_lives(catalog, &|_, full| full * percent / 100);
        Self { pair, seed }
    }

    /// With the defender worn down until the attacker has `percent` of its worth. None if it is
    /// weaker than that from the start.
    pub fn at_odds(catalog: &Catalog, seed: u32, percent: u32, is_equipped: bool) -> Option<Self> {
        let [mut attacker, mut defender] = Self::new(catalog, seed).pair;
        attacker.machines = if is_equipped { Machines::all() } else { Machines::CATAPULT };
        defender.change_lives(catalog, &|_, full| full);
        let (wanted, whole) = (attacker.worth(catalog) * 100, defender.worth(catalog) * percent);
        defender.change_lives(catalog, &|_, full| full * wanted.min(whole) / whole);
        (wanted <= whole).then_some(Self { pair: [attacker, defender], seed })
    }

    pub fn siege(&self, catalog: &Catalog) -> Siege {
        let mut siege = Siege::new();
        open_siege(&mut siege, catalog, self.pair.each_ref(), self.seed, &mut |_| {});
        siege
    }
}

/// Plays a siege to its end as a game does, with each side handed to the computer at its first
/// order.
pub fn fight(mut siege: Siege, levels: [Level; 2]) -> Siege {
    while siege.outcome.is_none() {
        match siege.role_to_act() {
            Some(role) => siege.apply(Order::AutoAt(levels[role as usize]), &mut |_| {}),
            None => siege.step(&mut |_| {}),
        }
    }
    siege
}

/// Plays it out with the towers at one grade. All else is the same whatever that is: the other
/// machines are advanced, and the stacks are led at level 4. Returns the damage that the defenders'
/// own creatures took, in halves.
pub fn damage_taken(mut siege: Siege, towers: Grade) -> u32 {
    let mut taken = 0;
    while siege.outcome.is_none() {
        let is_tower = matches!(siege.actor(), Some(Actor::Tower(_)));
        for commander in &mut siege.commanders {
            commander.grade = if is_tower { towers } else { Grade::Advanced };
            commander.player = Player::Computer(Level::ALL[3]);
        }
        siege.step(&mut |event| {
            if let Event::Hit { target, damage, .. } = event
                && target.role() == Role::Defender
                && target.place() < MAX_STACKS
            {
                taken += u32::from(damage);
            }
        });
    }
    taken
}
