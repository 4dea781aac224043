//! What a checked order does to a run.

use super::{Content, Event, Events, Fight, Group, GroupId, Health, Order, Phase, Run, Square};
use crate::base::dice::Random;
use crate::base::grid::Facing;

/// For each piece of gold that a defeated enemy is worth, or that a winning group still has.
const POINTS_PER_GOLD: u32 = 10;
const POINTS_PER_ENCOUNTER: u32 = 100;

impl Run {
    pub(super) fn apply(&mut self, content: &Content, order: Order, events: &mut Events) {
        match (self.phase, order) {
            (_, Order::Resign) => self.finish(Phase::Lost, events),
            (_, Order::Die(face)) => _ = self.dice.enqueue(face),
            (Phase::Camp, Order::March) => self.march(content, events),
            (Phase::Camp, Order::Undo) => {
                self.camp = self.arrival;
                events.push(Event::Undone);
            }
            (Phase::Camp, _) => {
                self.camp = self.camp.after(content, order).unwrap_or(self.camp);
                events.push(Event::Changed(order));
            }
            (_, Order::End) => self.end_turn(content, events),
            _ => self.fight.apply(order, &mut self.dice, events),
        }
    }

    fn march(&mut self, content: &Content, events: &mut Events) {
        let stage = self.stage();
        self.encounter = draw(&mut self.deck, content.encounters.len(), &|encounter| {
            content.encounter(encounter).stage == stage
        });
        let encounter = content.encounter(self.encounter);
        self.camp.members =
            self.camp.members.map(|member| (member.health != Health::Wounded).then_some(*member));
        self.fight = Fight::new();
        self.fight[GroupId::Blue].troops = self.camp.troops(content);
        self.fight[GroupId::Blue].troops.face(encounter.facing);
        for (group_id, enemy) in GroupId::ENEMIES.into_iter().zip(encounter.enemies) {
            let Some(enemy) = enemy else { continue };
            let drawn = draw(&mut self.deck, content.cards.len(), &|card| {
                content.card(card).pile == enemy.pile
            });
            let card = content.card(drawn);
            let mut troops = card.kinds.map(|&kind| Some(content.troop(kind, 0)));
            troops.face(enemy.facing);
            self.fight[group_id] =
                Group { troops, card: Some(drawn), instructions: card.instructions };
        }
        if encounter.is_ambush {
            self.fight.active = self.fight.leading_enemy().unwrap_or(GroupId::Blue);
        }
        self.phase = Phase::Fight;
        events.push(Event::FightBegun);
        self.begin_turn(events);
    }

    fn begin_turn(&mut self, events: &mut Events) {
        self.turn = self.turn.saturating_add((self.fight.active == GroupId::Blue).into());
        events.push(Event::TurnBegun(self.fight.active));
    }

    fn end_turn(&mut self, content: &Content, events: &mut Events) {
        let [_, before] = self.fight.worths();
        self.fight.apply(Order::End, &mut self.dice, events);
        let [blue, red] = self.fight.worths();
        self.earn(before - red);
        if !self.fight.is_decided() {
            if self.fight.quiet_turns < content.terms.stalemate_turns {
                return self.begin_turn(events);
            }
            events.push(Event::Stalemate { blue, red });
        }
        if blue <= red {
            return self.finish(Phase::Lost, events);
        }
        // An enemy that withdraws after a stalemate pays no bounty.
        let bounty = if red == 0 { content.encounter(self.encounter).bounty } else { 0 };
        self.make_camp(bounty);
        events.push(Event::Cleared { bounty });
        if self.cleared < content.stages() {
            events.push(Event::Camped);
        } else {
            self.earn(blue.saturating_add(self.camp.gold));
            self.finish(Phase::Won, events);
        }
    }

    fn make_camp(&mut self, bounty: u8) {
        let mut survivors = self.fight[GroupId::Blue].troops;
        survivors.face(Facing::North);
        for square in Square::all() {
            if let Some(member) = &mut self.camp.members[square] {
                member.health =
                    if survivors[square].is_some() { Health::Veteran } else { Health::Wounded };
            }
        }
        self.camp.gold = self.camp.gold.saturating_add(bounty.into());
        self.score = self.score.saturating_add(POINTS_PER_ENCOUNTER);
        (self.arrival, self.phase, self.cleared) = (self.camp, Phase::Camp, self.cleared + 1);
    }

    fn earn(&mut self, gold: u16) {
        self.score = self.score.saturating_add(POINTS_PER_GOLD * u32::from(gold));
    }

    fn finish(&mut self, phase: Phase, events: &mut Events) {
        self.phase = phase;
        events.push(Event::Over);
    }
}

/// A random one of the indices below `count` for which `fits` is true.
fn draw(deck: &mut Random, count: usize, fits: &dyn Fn(u8) -> bool) -> u8 {
    let pile = || (0..count as u8).filter(|&number| fits(number));
    pile().nth(deck.below(pile().count() as u32) as usize).unwrap_or(0)
}
