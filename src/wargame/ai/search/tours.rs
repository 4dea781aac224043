//! Tours: a unit takes every city that it stops in, and may move again while it has points. So one
//! unit can take several in a move, above all by air.
//!
//! Each unit gets at most one tour, whose places no later unit's tour includes. The stops, and a
//! few hexes beyond the last, become candidates that carry the worth of the stops before them.

use super::SearchPlanner;
use super::candidates::BonusTerms;
use super::strategy::Place;
use crate::base::hex::Hex;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{POINT, UnitId};
use crate::wargame::rules::game::Phase;

/// How many stops ahead a flight is planned.
const STOPS_AHEAD: u32 = 3;
/// A tour in the air picks from this many of the nearest places.
const CHOICES: usize = 8;

impl SearchPlanner {
    /// A gun would end its tour alone, which matters only if the enemy has a move left.
    pub(super) fn may_tour(&self, context: &PlanContext, index: usize) -> bool {
        let own = &self.forces.own_units[index];
        self.settings.tours
            && context.view.phase() == Phase::Move
            && context.unit(own.stats.id).moves > 0
            && !own.is_bridging(context)
            && (!own.stats.is_gun() || self.valuation.loss_weight == 0)
    }

    /// Adds a unit's tour to the plan and its candidates, up to `end`. The path grid must hold the
    /// unit's reach.
    pub(super) fn add_tour(
        &mut self,
        context: &mut PlanContext,
        mut terms: BonusTerms,
        end: usize,
    ) {
        let (id, first) = (self.forces.own_units[terms.index].stats.id, self.candidates.len());
        let (is_flying, mut points) = (context.unit(id).is_flying, context.unit(id).moves);
        while self.candidates.len() < end && context.state.plan.has_room_for_stop() {
            let next = if is_flying {
                self.next_landing(context, context.view.map().hex(terms.from), points)
            } else {
                self.next_stop(context)
            };
            let Some(number) = next else { break };
            let place = self.places.0[number];
            if is_flying {
                // Enemies and borders can make a flight longer than it looks.
                context.find_path(id, terms.from, points, place.cell);
            }
            let Some(cost) = context.paths.cost(place.cell) else { break };
            self.places.0[number].is_claimed = true;
            context.state.plan.add_stop(id, place.cell);
            self.add_candidate(context, terms, place.cell, first..end);
            terms.from = place.cell;
            terms.tour_bonus += self.valuation.visit_worth(&place);
            points -= cost as u8;
            if !is_flying {
                context.flood_from(id, place.cell, points, self.settings.max_hexes);
            }
        }
        if terms.tour_bonus > 0 {
            if is_flying {
                self.add_landings(context, id, terms, points, first..end);
            } else {
                self.add_quiet_candidates(context, terms, &mut Default::default(), first..end);
            }
        }
    }

    fn is_worth_a_stop(&self, place: &Place) -> bool {
        !place.is_claimed && place.garrison.is_none() && self.valuation.visit_worth(place) > 0
    }

    /// The place within reach that pays best for the way to it.
    fn next_stop(&self, context: &mut PlanContext) -> Option<usize> {
        context.spend(self.places.0.len() / 3);
        let mut best = (0, None);
        for (number, place) in self.places.0.iter().enumerate() {
            if let Some(cost) = context.paths.cost(place.cell)
                && self.is_worth_a_stop(place)
            {
                let rate = self.valuation.visit_worth(place) * 64 / (i32::from(cost) + 8);
                best = best.max((rate, Some(number)));
            }
        }
        best.1
    }

    /// The first stop of the best flight, as the crow flies.
    fn next_landing(&self, context: &mut PlanContext, from: Hex, points: u8) -> Option<usize> {
        let mut stops = arrayvec::ArrayVec::<Stop, CHOICES>::new();
        let range = u16::from(points / POINT);
        for (number, place) in self.places.0.iter().enumerate() {
            if from.distance(place.hex) <= range && self.is_worth_a_stop(place) {
                let stop =
                    Stop { number, hex: place.hex, worth: self.valuation.visit_worth(place) };
                let rate = |stop: &Stop| stop.worth / i32::from(from.distance(stop.hex) + 8);
                if stops.try_push(stop).is_err()
                    && let Some(worst) = stops.iter_mut().min_by_key(|stop| rate(stop))
                    && rate(worst) < rate(&stop)
                {
                    *worst = stop;
                }
            }
        }
        context.spend(2 * self.places.0.len() + 2 * stops.len() * stops.len());
        best_flight(&stops, 0, from, range).1
    }

    /// Adds the cities where a tour in the air could end, so that the unit can fly again. Its own
    /// city is one.
    fn add_landings(
        &mut self,
        context: &mut PlanContext,
        id: UnitId,
        terms: BonusTerms,
        points: u8,
        slots: core::ops::Range<usize>,
    ) {
        let from = context.view.map().hex(terms.from);
        for number in 0..self.places.0.len() {
            let place = self.places.0[number];
            let is_free = place.garrison.is_none() || place.cell == context.unit(id).cell();
            if is_free && (1..=u16::from(points / POINT)).contains(&from.distance(place.hex)) {
                context.find_path(id, terms.from, points, place.cell);
                if context.paths.is_reached(place.cell) {
                    return self.add_candidate(context, terms, place.cell, slots);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Stop {
    /// Which place it is.
    number: usize,
    hex: Hex,
    worth: i32,
}

/// The most that a flight of `range` hexes can gain, and its first stop. `visited` has a bit for
/// each stop that has been made. Of equal flights, the shortest is best.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn best_flight(stops: &[Stop], visited: u32, from: Hex, range: u16) -> (i32, Option<usize>) {
    let mut best = (i32::from(range), None);
    for (at, stop) in stops.iter().enumerate() {
        if visited & 1 << at == 0
            && let Some(left) = range.checked_sub(from.distance(stop.hex))
        {
            let further = if visited.count_ones() + 1 < STOPS_AHEAD {
                best_flight(stops, visited | 1 << at, stop.hex, left).0
            } else {
                left.into()
            };
            if 8 * stop.worth + further > best.0 {
                best = (8 * stop.worth + further, Some(stop.number));
            }
        }
    }
    best
}
