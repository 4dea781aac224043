//! The order of a round: the towers, the catapult, the stacks from the fastest with the other
//! machines last, then those that waited from the slowest, and last any towers that waited.

use super::{
    Event, Events, Machine, Number, Outcome, Part, Role, Rule, Siege, Source, StackId, Turn,
    ballista, catapult, tent, towers,
};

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
        let ready = self.living().filter(|&id| !self[id].turn.is_over() && self[id].stun == 0);
        let stack = ready.min_by_key(|&id| match (self[id].turn, id.machine()) {
            (_, Some(Machine::Catapult)) => 0,
            (Turn::Fresh, _) => 256 - u16::from(self[id].speed()),
            _ => 257 + u16::from(self[id].speed()),
        });
        (tower(Turn::Fresh).map(Actor::Tower))
            .or(stack.map(Actor::Stack))
            .or_else(|| tower(Turn::Waiting).map(Actor::Tower))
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
            Some(Actor::Tower(tower)) => self.man_tower(tower, events),
            Some(Actor::Stack(id)) => match id.machine() {
                Some(machine) => self.work_machine(id, machine, events),
                None => self.apply(self.advise(), events),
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

    fn man_tower(&mut self, tower: Part, events: Events) {
        let (by, is_fresh) = (Source::Tower(tower), self.towers[tower as usize] == Turn::Fresh);
        if is_fresh && towers::should_wait(self) {
            self.towers[tower as usize] = Turn::Waiting;
            return events(Event::Waited { who: by, rule: Some(Rule::Artillery) });
        }
        if let Some((target, rule)) = towers::choose(self, tower) {
            self.hit(by, target, self.fortress.shot(tower), Some(rule), events);
        }
        self.towers[tower as usize] = Turn::Done;
    }

    fn work_machine(&mut self, id: StackId, machine: Machine, events: Events) {
        let has_worked = match machine {
            Machine::Catapult => catapult::work(self, events),
            Machine::Tent => tent::work(self, id.role(), events),
            Machine::Ballista | Machine::Cart => ballista::choose(self, id)
                .map(|(target, rule)| {
                    self.hit(Source::Stack(id), target, self.shot(id, target), Some(rule), events)
                })
                .is_some(),
        };
        self[id].turn = if has_worked { Turn::Done } else { Turn::Defending };
        if !has_worked {
            events(Event::Defended(id));
        }
    }
}
