//! The orders for the stack whose turn it is: checking them, and carrying them out.

use super::{
    AUTOMATIC, Actor, Area, CreatureAbilities, Event, Events, Outcome, Part, Role, Siege, Source,
    Spell, StackId, Turn,
};
use crate::base::hex::Hex;
use crate::base::player::{Level, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Step(Hex),
    /// Shoots, or else walks up and strikes. A wall-breaker may name a part of the fortress.
    Attack(Hex),
    Wait,
    Defend,
    /// The commander casts a spell. The stack still has its turn.
    Cast(Spell, Hex),
    Withdraw,
    /// Hands the rest of the siege to the best level. The machines keep their grade.
    Auto,
    /// The same for any level, which also sets the grade.
    AutoAt(Level),
}

type Checked<T = ()> = Result<T, &'static str>;

pub(super) fn require(condition: bool, otherwise: &'static str) -> Checked {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Siege {
    /// The stack that is to be given an order, by its player or by the computer.
    pub fn stack_to_act(&self) -> Option<StackId> {
        match self.actor()? {
            Actor::Stack(id) if id.machine().is_none() => Some(id),
            _ => None,
        }
    }

    /// Whose order is awaited. If nobody's and the siege is not over, call [`Self::step`].
    pub fn role_to_act(&self) -> Option<Role> {
        let role = self.stack_to_act()?.role();
        (self.commanders[role as usize].player == Player::Human).then_some(role)
    }

    /// Each reason fits the screen's top line.
    pub fn check(&self, order: Order) -> Checked {
        let id = self.stack_to_act().ok_or("no stack is waiting for an order")?;
        match order {
            Order::Step(hex) | Order::Attack(hex) | Order::Cast(_, hex)
                if !Area::is_on_field(hex) =>
            {
                Err("that hex is off the field, which runs to 14,10")
            }
            Order::Step(hex) => {
                require(hex != self[id].hex, "the stack is already there")?;
                require(self.stack_at(hex).is_none(), "another stack stands there")?;
                require(self.ground(id.role()).contains(hex), "the wall stands there")?;
                require(self.reach(id).contains(hex), "the stack cannot reach that hex")
            }
            Order::Attack(hex) => self.approach(id, hex).map(drop),
            Order::Wait => require(self[id].turn == Turn::Fresh, "a stack waits once a round"),
            Order::Cast(spell, hex) => self.check_spell(id.role(), spell, hex),
            Order::Withdraw => {
                require(id.role() == Role::Attacker, "only the attacker can withdraw")
            }
            Order::Defend | Order::Auto | Order::AutoAt(_) => Ok(()),
        }
    }

    /// Where a stack would attack a hex from.
    pub fn approach(&self, id: StackId, at: Hex) -> Checked<Hex> {
        let stack = &self[id];
        match (self.stack_at(at), Part::at(at)) {
            (Some(target), _) => require(target.role() != id.role(), "that stack is your own")?,
            (None, Some(part)) if self.stands(part) && id.role() == Role::Attacker => {
                require(
                    stack.has(CreatureAbilities::BREAKS_WALLS),
                    "only wall-breakers and the catapult harm a wall",
                )?;
            }
            _ => return Err("there is no enemy there"),
        }
        if self.can_shoot(id) {
            return Ok(stack.hex);
        }
        let is_near = stack.hex.distance(at) <= u16::from(stack.speed()) + 1;
        let post = is_near.then(|| (self.reach(id) & Area::of(at).grown()).nearest(stack.hex));
        post.flatten().ok_or("the stack cannot reach that enemy")
    }

    /// The order must have passed its check.
    pub fn apply(&mut self, order: Order, events: Events) {
        let Some(id) = self.stack_to_act() else { return };
        let turn = match order {
            Order::Step(hex) => {
                self.walk(id, hex, events);
                Turn::Done
            }
            Order::Attack(at) => {
                self.attack(id, at, events);
                Turn::Done
            }
            Order::Wait => {
                events(Event::Waited { who: Source::Stack(id), rule: None });
                Turn::Waiting
            }
            Order::Defend => {
                events(Event::Defended(id));
                Turn::Done
            }
            Order::Cast(spell, at) => return self.cast(id.role(), spell, at, events),
            Order::Withdraw => return self.finish(Outcome::Withdrawn, events),
            Order::Auto => {
                return self.commanders[id.role() as usize].player = Player::Computer(AUTOMATIC);
            }
            Order::AutoAt(level) => {
                let commander = &mut self.commanders[id.role() as usize];
                commander.player = Player::Computer(level);
                return commander.grade = commander.grade.under(level);
            }
        };
        (self[id].turn, self[id].is_defending) = (turn, order == Order::Defend);
        if turn.is_over() {
            self.work_mana(id, events);
        }
        self.judge(events);
    }
}
