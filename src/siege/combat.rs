//! Moving, shooting and striking.

use super::{
    Area, Event, Events, Gifts, Machine, Number, Part, Rule, SLOTS, Siege, Source, StackId, Turn,
};
use crate::hex::Hex;

impl Siege {
    pub fn occupied(&self) -> Area {
        Area::of(self.living().map(|id| self[id].hex))
    }

    /// Where a stack can stand after this turn, its own hex included.
    pub fn reach(&self, id: StackId) -> Area {
        let (stack, open) = (&self[id], self.ground(id.role()) & !self.occupied());
        let (start, way) =
            (Area::of([stack.hex]), if stack.has(Gifts::FLIES) { !Area::default() } else { open });
        start.spread(way, stack.speed()) & open | start
    }

    pub fn is_blocked(&self, id: StackId) -> bool {
        self.creatures_of(id.role().enemy())
            .any(|enemy| self[enemy].hex.distance(self[id].hex) == 1)
    }

    pub fn has_shots(&self, id: StackId) -> bool {
        self[id].has(Gifts::SHOOTS)
            && (self[id].shots > 0 || self.has_machine(id.role(), Machine::Cart))
    }

    pub fn can_shoot(&self, id: StackId) -> bool {
        self.has_shots(id) && !self.is_blocked(id)
    }

    pub fn is_in_full_range(&self, id: StackId, target: StackId) -> bool {
        self[id].hex.distance(self[target].hex) <= self.fortress[Number::FullRange].into()
    }

    /// A shot's damage: half beyond full range, and half again over the wall.
    pub fn shot(&self, id: StackId, target: StackId) -> u32 {
        let stack = &self[id];
        if stack.has(Gifts::NO_RANGE_PENALTY) {
            return stack.might();
        }
        let (is_far, is_screened) =
            (!self.is_in_full_range(id, target), self.is_screened(stack.hex, self[target].hex));
        stack.might() >> (u8::from(is_far) + u8::from(is_screened))
    }

    /// A shooter strikes at half.
    pub fn blow(&self, id: StackId) -> u32 {
        let stack = &self[id];
        stack.might() >> u8::from(stack.has(Gifts::SHOOTS) && !stack.has(Gifts::NO_MELEE_PENALTY))
    }

    /// What the stack's attack would do to a target, by whichever means it would use.
    pub fn damage(&self, id: StackId, target: StackId) -> u32 {
        if self.can_shoot(id) { self.shot(id, target) } else { self.blow(id) }
    }

    /// The life that some damage would really take.
    pub fn toll(&self, target: StackId, damage: u32) -> u32 {
        let stack = &self[target];
        let felt = if stack.turn == Turn::Defending { damage * 2 / 3 } else { damage };
        if target.is_clone() && damage > 0 { stack.life } else { felt.min(stack.life) }
    }

    pub fn kills(&self, target: StackId, damage: u32) -> u8 {
        let stack = &self[target];
        stack.count() - (stack.life - self.toll(target, damage)).div_ceil(stack.health()) as u8
    }

    pub fn wipes_out(&self, target: StackId, damage: u32) -> bool {
        self.toll(target, damage) == self[target].life
    }

    pub(super) fn hit(
        &mut self,
        by: Source,
        target: StackId,
        damage: u32,
        rule: Option<Rule>,
        events: Events,
    ) {
        let (toll, killed) = (self.toll(target, damage), self.kills(target, damage));
        let is_shot = !matches!(by, Source::Stack(id) if self[id].hex.distance(self[target].hex) == 1 && rule.is_none());
        self[target].life -= toll;
        self[target].stun = 0;
        events(Event::Hit {
            by,
            target,
            damage: toll.min(u16::MAX.into()) as u16,
            killed,
            is_shot,
            rule,
        });
    }

    pub(super) fn walk(&mut self, id: StackId, to: Hex, events: Events) {
        let from = core::mem::replace(&mut self[id].hex, to);
        if from != to {
            events(Event::Stepped { stack: id, from, to });
        }
    }

    pub(super) fn attack(&mut self, id: StackId, at: Hex, events: Events) {
        let (by, is_shot) = (Source::Stack(id), self.can_shoot(id));
        self.walk(id, self.approach(id, at).unwrap_or(self[id].hex), events);
        if is_shot && !self.has_machine(id.role(), Machine::Cart) {
            self[id].shots -= 1;
        }
        let Some(target) = self.stack_at(at) else {
            return Part::at(at).map_or((), |part| self.batter(by, part, true, None, events));
        };
        let damage = if is_shot { self.shot(id, target) } else { self.blow(id) };
        let was_stunned = self[target].stun > 0;
        self.hit(by, target, damage, None, events);
        for other in (0..SLOTS).map(|place| StackId::new(target.role(), place)) {
            if self[id].has(Gifts::AREA)
                && self[other].is_alive()
                && self[other].hex.distance(at) == 1
            {
                self.hit(by, other, damage / 2, None, events);
            }
        }
        let can_answer = self[target].is_alive() && self[target].retaliations > 0 && !was_stunned;
        if can_answer && !is_shot && !self[id].has(Gifts::NO_RETALIATION) {
            self[target].retaliations -= 1;
            self.hit(Source::Stack(target), id, self.blow(target), None, events);
        }
    }

    pub(super) fn batter(
        &mut self,
        by: Source,
        part: Part,
        is_hit: bool,
        rule: Option<Rule>,
        events: Events,
    ) {
        self.parts[part as usize] -= u8::from(is_hit);
        events(Event::Battered { by, part, is_hit, hits: self.parts[part as usize], rule });
    }

    /// What a mana creature does as its turn ends.
    pub(super) fn work_mana(&mut self, id: StackId) {
        let (stack, flow) =
            (self[id], self.fortress[Number::ManaFlow] * u8::from(self[id].is_alive()));
        let enemy = &mut self.commanders[id.role().enemy() as usize].mana;
        let taken =
            if stack.has(Gifts::STEALS_MANA | Gifts::DRAINS_MANA) { flow.min(*enemy) } else { 0 };
        *enemy -= taken;
        let gained = taken * u8::from(stack.has(Gifts::STEALS_MANA))
            + flow * u8::from(stack.has(Gifts::RESTORES_MANA));
        let own = &mut self.commanders[id.role() as usize].mana;
        *own = own.saturating_add(gained);
    }
}
