//! Seeded sieges between sample hosts, for tests and for measuring the grades.

use super::Machine;
use crate::dice::Random;
use crate::format::{Faults, siege::read_fortress};
use crate::siege::{Creature, Event, Fortress, Gifts, Grade, Host, Machines, Role, Siege, Skills};

pub fn creature(
    name: &str,
    [figure, level, health, damage, speed]: [u8; 5],
    gifts: Gifts,
) -> Creature {
    let name = name.try_into().expect("it is short");
    Creature { name, figure, level, health, damage, speed, retaliations: 1, gifts }
}

pub fn fortress() -> Fortress {
    let (mut fortress, mut faults) = (Fortress::NONE, Faults::first_only());
    read_fortress(
        &mut Machine::default()
            .with_file("SIEGE.DAT", include_str!("../../data/legions/SIEGE.DAT")),
        &mut fortress,
        &mut faults,
    );
    faults.into_result().expect("the shipped file is sound");
    fortress
}

/// Each stack has about `life` hit points.
pub fn random_host(random: &mut Random, stacks: u32, life: u32, grade: Grade) -> Host {
    let kinds = [
        creature("swordsman", [1, 2, 10, 3, 4], Gifts::empty()),
        creature("knight", [7, 4, 20, 6, 5], Gifts::empty()),
        creature("guardian", [10, 3, 30, 1, 3], Gifts::empty()),
        creature("archer", [5, 2, 6, 3, 4], Gifts::SHOOTS),
        creature("ranger", [6, 4, 10, 4, 5], Gifts::SHOOTS | Gifts::NO_RANGE_PENALTY),
        creature("wizard", [9, 5, 10, 5, 3], Gifts::SHOOTS | Gifts::AREA),
        creature("bat", [15, 2, 5, 2, 8], Gifts::FLIES | Gifts::NO_RETALIATION),
        creature("lich", [18, 4, 14, 3, 4], Gifts::DRAINS_MANA),
        creature("ogre", [19, 5, 30, 7, 3], Gifts::BREAKS_WALLS),
        creature("dragon", [21, 7, 50, 18, 9], Gifts::FLIES | Gifts::AREA),
    ];
    let mut stack = |_| {
        let kind = kinds[random.below(kinds.len() as u32) as usize];
        let count = (life / 2 + random.below(life)) / u32::from(kind.health);
        (kind, count.max(1) as u8, random.below(2) == 0)
    };
    Host {
        stacks: (0..stacks).map(&mut stack).collect(),
        mana: random.below(30) as u8,
        skills: Skills::from_bits_truncate(random.bits() as u8),
        machines: Machines::from_bits_truncate(random.bits() as u8) | Machines::CATAPULT,
        grade,
    }
}

/// The same hosts for each grade of the defender's.
pub fn random_siege(seed: u32, fortress: Fortress, grade: Grade) -> Siege {
    let random = &mut Random(seed.into());
    let (attackers, defenders) = (5 + random.below(8), 4 + random.below(6));
    let hosts = [
        random_host(random, attackers, 40, Grade::Advanced),
        random_host(random, defenders, 40, grade),
    ];
    let mut siege = Siege::new();
    siege.begin(hosts.each_ref(), fortress, seed, &mut |_| {});
    siege
}

/// Plays it out. Returns the damage that the defenders took, in halves.
pub fn damage_taken(mut siege: Siege) -> u32 {
    let mut taken = 0;
    while siege.outcome.is_none() {
        siege.step(&mut |event| {
            if let Event::Hit { target, damage, .. } = event
                && target.role() == Role::Defender
                && !target.is_clone()
            {
                taken += u32::from(damage);
            }
        });
    }
    taken
}
