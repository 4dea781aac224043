//! The long view: which city or enemy each formation makes for.

use super::LegionsPlanner;
use super::forecast::{Forecast, SIEGE_WORK};
use super::skill::Lessons;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{Cell, Mobility, POINT, Reach};
use crate::wargame::rules::legions::is_fort;

/// The hexes that all formations together look at for a goal, if each finds one among them.
const OUTLOOK: u32 = 30_000;
/// An enemy this near to a city, in hexes, will soon be at its gates.
const NEAR: u16 = 8;

impl LegionsPlanner {
    /// Adds up how much of a garrison the formations near it could destroy, and the whole army.
    pub(super) fn weigh_siege(&mut self, context: &mut PlanContext, foe: usize) {
        let (state, foe) = (context.view.legions(), &mut self.foes[foe]);
        for troop in self.troops.iter().filter(|_| foe.is_in_fort) {
            let (unit, mut garrison) = (context.unit(troop.id), state[foe.id].formation);
            let toll =
                Forecast::of_siege(&state.catalog, &state[troop.id].formation, &mut garrison)
                    .losses[1];
            let distance = unit.hex().distance(context.unit(foe.id).hex());
            foe.army_toll += toll as i16;
            foe.near_toll +=
                toll as i16 * i16::from(distance <= 1 + u16::from(unit.moves / POINT) / 2);
            context.spend(SIEGE_WORK);
        }
    }

    /// The worth of the formations that are making for a hex.
    pub(super) fn claim(&self, goal: Cell) -> i32 {
        let claimants = self.troops.iter().filter(|troop| troop.goal == goal);
        claimants.map(|troop| i32::from(troop.worth)).sum()
    }

    /// What a city is worth to its owner.
    pub(super) fn city_worth(&self, context: &PlanContext, city: Cell) -> i32 {
        self.city_worths[usize::from(is_fort(context.view.known(), context.view.map().hex(city)))]
    }

    /// What taking a city gains, counting the enemy's loss. Nothing for any other hex.
    pub(super) fn capture_worth(&self, context: &PlanContext, cell: Cell) -> i32 {
        let ground = context.view.map().ground(cell);
        if ground.terrain() == crate::wargame::board::Terrain::City && context.lacks(cell) {
            self.city_worth(context, cell) * (2 + i32::from(ground.owner().is_some())) / 2
        } else {
            0
        }
    }

    /// Gives a formation the goal that is worth most for the turns that it takes to get there.
    pub(super) fn choose_goal(&mut self, context: &mut PlanContext, place: usize) {
        let (view, map, id) = (context.view, context.view.map(), self.troops[place].id);
        let (home, day) = (context.unit(id).cell(), view.fresh_reach(id).points.max(1) as i32);
        let mut best = (0, Cell(0), 0);
        for most in [OUTLOOK / self.troops.len() as u32, u32::MAX] {
            context.prepare(Reach::unlimited(Mobility::Foot));
            context.paths.add_source(home);
            context.spread(most);
            let foes = self.foes.iter().map(|foe| view.board()[foe.id].cell());
            for goal in map.cities().chain(foes) {
                let Some(cost) = context.paths.cost(goal).map(i32::from) else { continue };
                let is_in_time = cost <= day * (self.turns_left + 1);
                let position_bonus =
                    self.position_bonus(context, place, goal) / if is_in_time { 1 } else { 8 };
                let appeal = 64 * position_bonus * day / (cost + day);
                if appeal > best.0 {
                    best = (appeal, goal, position_bonus);
                }
                context.spend(10 + self.troops.len() / 2);
            }
            context.spend(map.cell_count() / 16);
            if best.0 > 0 || context.paths.settled() < most {
                break;
            }
        }
        let troop = &mut self.troops[place];
        (troop.goal, troop.position_bonus) = (best.1, best.2 as i16);
    }

    /// What a formation would gain by getting to a city or an enemy, beyond those already sent.
    fn position_bonus(&self, context: &PlanContext, place: usize, goal: Cell) -> i32 {
        let (troop, claim) = (&self.troops[place], self.claim(goal));
        let (worth, prize) = (i32::from(troop.worth), self.capture_worth(context, goal));
        let holder = context.view.board().occupant(goal);
        if let Some(foe) = self.foes.iter().find(|foe| Some(foe.id) == holder) {
            let strength = i32::from(foe.worth);
            let needed = if foe.is_in_fort { 2 * strength + 150 } else { 2 * strength };
            let is_too_strong = foe.is_in_fort && foe.army_toll < foe.worth;
            let position_bonus =
                (prize + strength.min(worth) / 2) * (worth + claim).min(needed) / needed;
            return 1 + position_bonus / if is_too_strong || claim > needed { 4 } else { 1 };
        }
        if claim > 0 || holder.is_some_and(|holder| holder != troop.id) {
            return 0;
        }
        let is_near = self.clearance(context, context.view.map().hex(goal)) <= NEAR;
        let is_exposed = prize == 0 && (is_near || context.state.marks(goal) != 0);
        let guard =
            i32::from(is_exposed) * self.city_worth(context, goal) * i32::from(self.skill.guard)
                / 16;
        // Any formation can hold a city, so that is work for the smaller ones.
        (prize + guard) * 200 / (100 + worth) + self.rest_worth(place)
    }

    pub(super) fn rest_worth(&self, place: usize) -> i32 {
        i32::from(self.troops[place].wounds)
            * i32::from(self.knows(Lessons::REST) && self.turns_left > 0)
    }
}
