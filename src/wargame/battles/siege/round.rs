//! The order of a round: the towers, the catapult, the stacks from the fastest with the other
//! machines last, then those that waited from the slowest, and last any towers that waited.

use super::{
    Event, Events, Machine, Number, Outcome, Part, Role, Rule, Siege, Source, StackId, Turn,
    ballista, catapult, tent, towers,
};
use crate::base::player::{Level, Player};

/// The level that plays a siege which has been handed over.
pub const AUTOMATIC: Level = Level::ALL[4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Tower(Part),
    Stack(StackId),
}

impl Siege {
    /// None at the end of a round, or of the siege.
    pub fn actor(&self) -> Option<Actor> {
        if self.outcome.is_some() || self.round == 0 {
            return None;
        }
        let tower = |turn| {
            Part::TOWERS
                .into_iter()
                .find(|&part| self.stands(part) && self.towers[part as usize] == turn)
        };
        (tower(Turn::Fresh).map(Actor::Tower))
            .or_else(|| self.next_stack().map(Actor::Stack))
            .or_else(|| tower(Turn::Waiting).map(Actor::Tower))
    }

    fn next_stack(&self) -> Option<StackId> {
        const CATAPULT: usize = StackId::of_machine(Role::Attacker, Machine::Catapult).index();
        let mut first = (u32::MAX, None);
        for (index, stack) in self.stacks.iter().enumerate() {
            let place = match stack.turn {
                _ if !stack.is_alive() || stack.stun > 0 => continue,
                Turn::Done => continue,
                _ if index == CATAPULT => 0,
                Turn::Fresh => 256 - u32::from(stack.speed()),
                Turn::Waiting => 257 + u32::from(stack.speed()),
            };
            if place < first.0 {
                first = (place, Some(StackId::at(index)));
            }
        }
        first.1
    }

    /// Does the next thing that needs no order: a machine's turn, an order of the computer's, or
    /// the change of round.
    pub fn step(&mut self, events: Events) {
        match self.actor() {
            None if self.outcome.is_some() => {}
            None if self.round >= self.fortress[Number::Rounds] => {
                self.finish(Outcome::Held, events)
            }
            None => self.open_round(events),
            Some(Actor::Tower(tower)) => self.fire_tower(tower, events),
            Some(Actor::Stack(id)) => match id.machine() {
                Some(machine) => self.work_machine(id, machine, events),
                None => match self.commanders[id.role() as usize].player {
                    Player::Computer(level) => self.apply(self.advice(level), events),
                    Player::Human => self.apply(self.advice(AUTOMATIC), events),
                },
            },
        }
        self.judge(events);
    }

    pub(super) fn open_round(&mut self, events: Events) {
        self.round += 1;
        self.towers = [Turn::Fresh; 3];
        self.commanders.iter_mut().for_each(|commander| commander.has_cast = false);
        for stack in self.stacks.iter_mut().filter(|stack| stack.is_alive()) {
            (stack.turn, stack.retaliations) = (Turn::Fresh, stack.creature.retaliations);
            stack.stun = stack.stun.saturating_sub(1);
        }
        for role in Role::BOTH {
            // A cart has no choice to make, and so no turn.
            self[StackId::of_machine(role, Machine::Cart)].turn = Turn::Done;
        }
        events(Event::Round(self.round));
    }

    fn fire_tower(&mut self, tower: Part, events: Events) {
        let (by, is_fresh) = (Source::Tower(tower), self.towers[tower as usize] == Turn::Fresh);
        if is_fresh && towers::should_wait(self) {
            self.towers[tower as usize] = Turn::Waiting;
            return events(Event::Waited { who: by, rule: Some(Rule::Artillery) });
        }
        match towers::choose(self, tower) {
            Some((target, rule)) => {
                self.hit(by, target, (self.fortress.shot(tower), true), Some(rule), events)
            }
            None => events(Event::Waited { who: by, rule: Some(Rule::HoldFire) }),
        }
        self.towers[tower as usize] = Turn::Done;
    }

    fn work_machine(&mut self, id: StackId, machine: Machine, events: Events) {
        let has_worked = match machine {
            Machine::Catapult => catapult::work(self, events),
            Machine::Tent => tent::work(self, id.role(), events),
            Machine::Ballista | Machine::Cart => ballista::choose(self, id)
                .map(|(target, rule)| {
                    self.hit(
                        Source::Stack(id),
                        target,
                        (self.shot(id, target), true),
                        Some(rule),
                        events,
                    )
                })
                .is_some(),
        };
        (self[id].turn, self[id].is_defending) = (Turn::Done, !has_worked);
        if !has_worked {
            events(Event::Defended(id));
        }
    }
}
