//! A siege: stacks and machines on a small field of hexes, with a wall across it.
//!
//! Whoever is next either waits for an [`Order`], or acts by itself in [`Siege::step`]. Damage and
//! life are counted in halves of a hit point, because a turret's shot is 7.5.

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
mod survey;
mod tent;
#[cfg(test)]
mod tests;
mod towers;

pub use area::{Area, COLUMNS, ROWS};
pub use event::{Event, Outcome, Rule, Source};
pub use fortress::{Fortress, Number, Part, WALL_COLUMN};
pub use order::Order;
pub use round::Actor;
pub use spells::{Charms, Spell};
pub use stack::{Creature, Gifts, Machine, Machines, Role, Stack, StackId, Turn};

use arrayvec::ArrayVec;

use crate::dice::Random;
use crate::hex::Hex;

pub const MAX_STACKS: usize = 12;
const MAX_CLONES: usize = 2;
/// A role's stacks come first in its slots, then its machines, then its clones.
const SLOTS: usize = MAX_STACKS + Machine::ALL.len() + MAX_CLONES;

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

/// What one side brings.
#[derive(Clone, Debug)]
pub struct Host {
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
    /// In this round.
    pub has_cast: bool,
    /// Whether the siege has been handed to the computer.
    pub is_automatic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Siege {
    pub fortress: Fortress,
    pub stacks: [Stack; 2 * SLOTS],
    pub commanders: [Commander; 2],
    /// The hits that each part can still take.
    pub parts: [u8; Part::ALL.len()],
    /// Of the keep and the two turrets.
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
            is_automatic: false,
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

    /// `hosts` are the attacker's and the defender's.
    pub fn begin(&mut self, hosts: [&Host; 2], fortress: Fortress, seed: u32, events: Events) {
        *self = Self::new();
        (self.fortress, self.random) = (fortress, Random(seed.into()));
        self.parts = Part::ALL.map(|part| fortress.hits(part));
        for (role, host) in Role::BOTH.into_iter().zip(hosts) {
            let commander = &mut self.commanders[role as usize];
            (commander.mana, commander.skills, commander.grade) =
                (host.mana, host.skills, host.grade);
            for (place, &(creature, count, is_kin)) in host.stacks.iter().enumerate() {
                // From the middle outward, in two ranks.
                let row = [5, 3, 7, 1, 9, 4, 6, 2, 8, 0, 10, 5][place];
                let col = [[2, 1], [12, 13]][role as usize][usize::from(place >= 5)];
                let stack =
                    Stack::new(creature, count, Hex::new(col, row), fortress[Number::Shots]);
                self[StackId::new(role, place)] = Stack { is_kin, ..stack };
            }
            for machine in Machine::ALL.into_iter().filter(|&machine| host.machines.has(machine)) {
                if machine != Machine::Catapult || role == Role::Attacker {
                    let hex =
                        Hex::new([0, COLUMNS - 1][role as usize], [5, 9, 2, 0][machine as usize]);
                    self[StackId::of_machine(role, machine)] =
                        Stack::new(fortress.machine(machine), 1, hex, 0);
                }
            }
        }
        self.open_round(events);
        self.judge(events);
    }

    /// A role's living stacks, machines and clones.
    pub fn all_of(&self, role: Role) -> impl Iterator<Item = StackId> + Clone {
        (0..SLOTS).map(move |place| StackId::new(role, place)).filter(|&id| self[id].is_alive())
    }

    /// The same without the machines.
    pub fn creatures_of(&self, role: Role) -> impl Iterator<Item = StackId> + Clone {
        self.all_of(role).filter(|id| id.machine().is_none())
    }

    pub fn living(&self) -> impl Iterator<Item = StackId> + Clone {
        self.all_of(Role::Attacker).chain(self.all_of(Role::Defender))
    }

    pub fn stack_at(&self, hex: Hex) -> Option<StackId> {
        self.living().find(|&id| self[id].hex == hex)
    }

    /// How many are left of each of the host's stacks, in its order.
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
        match Role::BOTH.map(|role| self.survivors(role) == [0; MAX_STACKS]) {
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
