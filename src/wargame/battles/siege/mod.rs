//! A siege: stacks and machines on a small field of hexes, with a wall across it.
//!
//! Whoever is next either waits for an [`Order`], or acts by itself in [`Siege::step`]. Damage and
//! life are counted in halves of a hit point, because a turret's shot is 7.5.
//!
//! `round` has the order of turns, `order` what a player may do, and `combat` and `spells` the
//! effects. The machines choose their targets in `towers`, `ballista`, `catapult`, `tent` and
//! `expert`. `advice` is the computer player.

mod advice;
mod area;
mod ballista;
mod catapult;
mod combat;
mod event;
mod expert;
mod fortress;
mod order;
mod round;
mod spells;
mod stack;
mod stacks;
mod survey;
mod tent;
#[cfg(test)]
mod tests;
mod towers;

pub use area::{Area, COLUMNS, ROWS};
use arrayvec::ArrayVec;
pub use event::{Event, Outcome, Rule, Source};
pub use fortress::{Fortress, Number, Part, WALL_COLUMN};
pub use order::Order;
pub use round::{AUTOMATIC, Actor};
pub use spells::{LastingSpells, Spell};
pub use stack::{Creature, CreatureAbilities, Machine, Machines, Role, Stack, StackId, Turn};
pub use stacks::Stacks;

use crate::base::dice::Random;
use crate::base::hex::Hex;
use crate::base::player::{Level, Player};

pub const MAX_STACKS: usize = 12;
const MAX_CLONES: usize = 2;
/// A role's stacks come first in its slots, then its machines, then its clones.
const SLOTS: usize = MAX_STACKS + Machine::ALL.len() + MAX_CLONES;

/// The starting rows of an army's front rank and then of its rear, each from the middle outward.
const POSTS: [u8; MAX_STACKS] = [5, 3, 7, 1, 9, 4, 6, 2, 8, 0, 10, 5];
const FRONT_POSTS: usize = 5;
/// The starting hex of each [`Machine`], for each role.
const MACHINE_POSTS: [[(u8, u8); 4]; 2] =
    [[(0, 5), (0, 1), (3, 8), (0, 9)], [(14, 7), (14, 1), (11, 8), (14, 9)]];

type Events<'a> = &'a mut dyn FnMut(Event);

/// How well a side's machines choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Basic,
    Advanced,
    Expert,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Basic, Self::Advanced, Self::Expert];

    /// The grade of a commander's machines when the computer leads at a level.
    pub fn under(self, level: Level) -> Self {
        match level.number() {
            1 | 2 => Self::Basic,
            4 => self.max(Self::Advanced),
            5 => Self::Expert,
            _ => self,
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Skills: u8 {
        /// The towers may wait.
        const ARTILLERY = 1;
        /// The catapult shoots twice.
        const BALLISTICS = 1 << 1;
    }
}

/// The army that one side brings to a siege.
#[derive(Clone, Debug)]
pub struct SiegeArmy {
    /// Each with its count, and whether it is of the commander's own kind.
    pub stacks: ArrayVec<(Creature, u8, bool), MAX_STACKS>,
    pub mana: u8,
    pub skills: Skills,
    /// Only an attacker's catapult is set up.
    pub machines: Machines,
    pub grade: Grade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commander {
    pub mana: u8,
    pub skills: Skills,
    pub grade: Grade,
    /// Whether it has cast a spell in this round.
    pub has_cast: bool,
    /// Who gives its orders: a human, until the siege is handed to the computer.
    pub player: Player,
}

/// The whole state of a siege, with its own dice. Start it with [`Self::begin`]. Until it has an
/// outcome, give an order whenever [`Self::role_to_act`] names a role, and otherwise call
/// [`Self::step`]. Index it with a [`StackId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Siege {
    pub fortress: Fortress,
    pub stacks: [Stack; 2 * SLOTS],
    pub commanders: [Commander; 2],
    /// The hits that each part can still take.
    pub parts: [u8; Part::ALL.len()],
    /// Whether the keep and each of the two turrets have had their turn in this round.
    pub towers: [Turn; 3],
    /// Zero before any siege has begun.
    pub round: u8,
    pub outcome: Option<Outcome>,
    pub random: Random,
}

impl Siege {
    pub const fn new() -> Self {
        let commander = Commander {
            mana: 0,
            skills: Skills::empty(),
            grade: Grade::Basic,
            has_cast: false,
            player: Player::Human,
        };
        Self {
            fortress: Fortress::NONE,
            stacks: [Stack::NONE; 2 * SLOTS],
            commanders: [commander; 2],
            parts: [0; Part::ALL.len()],
            towers: [Turn::Fresh; 3],
            round: 0,
            outcome: None,
            random: Random(0),
        }
    }

    /// `armies` are the attacker's and the defender's.
    pub fn begin(
        &mut self,
        armies: [&SiegeArmy; 2],
        fortress: Fortress,
        seed: u32,
        events: Events,
    ) {
        *self = Self::new();
        (self.fortress, self.random) = (fortress, Random(seed.into()));
        self.parts = Part::ALL.map(|part| fortress.hits(part));
        for (role, army) in Role::BOTH.into_iter().zip(armies) {
            let commander = &mut self.commanders[role as usize];
            (commander.mana, commander.skills, commander.grade) =
                (army.mana, army.skills, army.grade);
            for (place, &(creature, count, is_kin)) in army.stacks.iter().enumerate() {
                let hex =
                    self.free_post(role, creature.abilities.contains(CreatureAbilities::SHOOTS));
                let stack = Stack::new(creature, count, hex, fortress[Number::Shots]);
                self[StackId::new(role, place)] = Stack { is_kin, ..stack };
            }
            for machine in Machine::ALL.into_iter().filter(|&machine| army.machines.has(machine)) {
                if machine != Machine::Catapult || role == Role::Attacker {
                    let (col, row) = MACHINE_POSTS[role as usize][machine as usize];
                    let hex = Hex::new(col.into(), row.into());
                    self[StackId::of_machine(role, machine)] =
                        Stack::new(fortress.machine(machine), 1, hex, 0);
                }
            }
        }
        self.open_round(events);
        self.judge(events);
    }

    /// Shooters fill the rear rank first, and the others the front.
    fn free_post(&self, role: Role, is_shooter: bool) -> Hex {
        let first = if is_shooter { FRONT_POSTS } else { 0 };
        let mut posts = (first..first + MAX_STACKS).map(|post| {
            let post = post % MAX_STACKS;
            let col = [[2, 1], [12, 13]][role as usize][usize::from(post >= FRONT_POSTS)];
            Hex::new(col, POSTS[post].into())
        });
        posts.find(|&hex| self.stack_at(hex).is_none()).unwrap_or_default()
    }

    #[inline(never)]
    pub fn stack_at(&self, hex: Hex) -> Option<StackId> {
        self.stacks.iter().position(|stack| stack.is_alive() && stack.hex == hex).map(StackId::at)
    }

    pub fn area_of(&self, stacks: Stacks) -> Area {
        let mut area = Area::NONE;
        stacks.into_iter().for_each(|id| area.add(self[id].hex));
        area
    }

    pub fn life_of(&self, stacks: Stacks) -> u32 {
        stacks.total(&|id| self[id].life)
    }

    pub fn total_damage_of(&self, stacks: Stacks) -> u32 {
        stacks.total(&|id| self[id].total_damage())
    }

    pub const fn grade(&self, role: Role) -> Grade {
        self.commanders[role as usize].grade
    }

    /// How many are left of each of the army's stacks, in its order.
    pub fn survivors(&self, role: Role) -> [u8; MAX_STACKS] {
        core::array::from_fn(|place| self[StackId::new(role, place)].count())
    }

    pub fn has_machine(&self, role: Role, machine: Machine) -> bool {
        self[StackId::of_machine(role, machine)].is_alive()
    }

    pub const fn mana(&self, role: Role) -> u8 {
        self.commanders[role as usize].mana
    }

    /// Ends the siege if a side has no stack of its own left.
    fn judge(&mut self, events: Events) {
        match Role::BOTH.map(|role| self.is_destroyed(role)) {
            [true, _] => self.finish(Outcome::Repulsed, events),
            [_, true] => self.finish(Outcome::Taken, events),
            _ => {}
        }
    }

    fn finish(&mut self, outcome: Outcome, events: Events) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            events(Event::Over(outcome));
        }
    }
}
