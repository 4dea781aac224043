//! Tours: a unit takes every city that it stops in, and may move again while it has points. So one
//! unit can take several in a move, above all by air.
//!
//! Each unit gets at most one tour, whose places no later unit's tour includes. The stops, and a
//! few hexes beyond the last, become candidates that carry the worth of the stops before them.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::SearchPlanner;
use super::candidates::BonusTerms;
use super::strategy::Place;
use crate::base::hex::Hex;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{Cell, Mobility, POINT, UnitId};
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
        // Its own post can be a stop like any other.
        let post = self.forces.own_units[terms.index].post.map(|post| post.cell);
        let mut open = 0_u64;
        for (number, place) in self.places.0.iter().enumerate() {
            if (!place.is_claimed || Some(place.cell) == post)
                && place.garrison.is_none()
                && place.owner != Some(context.view.side())
                && (is_flying || context.paths.is_reached(place.cell))
            {
                open |= u64::from(self.valuation.visit_worth(place) > 0) << number;
            }
        }
        context.spend(self.places.0.len() / 3);
        while open != 0 && self.candidates.len() < end && context.state.plan.has_room_for_stop() {
            let next = if is_flying {
                self.next_landing(context, open, context.view.map().hex(terms.from), points)
            } else {
                self.next_stop(context, open)
            };
            let Some(number) = next else { break };
            let place = self.places.0[number];
            let cost = if is_flying {
                flight_cost(context, id, terms.from, points, &place)
            } else {
                context.paths.cost(place.cell)
            };
            let Some(cost) = cost else { break };
            self.places.0[number].is_claimed = true;
            open &= !(1 << number);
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
                self.add_landing(context, terms, points, first..end);
            } else {
                self.add_quiet_candidates(context, terms, &mut ArrayVec::new(), first..end);
            }
        }
    }

    /// The place within reach that pays best for the way to it. `open` has a bit for each place
    /// that could be a stop.
    fn next_stop(&self, context: &mut PlanContext, open: u64) -> Option<usize> {
        context.spend(self.places.0.len() / 3);
        let mut best = (0, None);
        for (number, place) in self.places.0.iter().enumerate() {
            if let Some(cost) = context.paths.cost(place.cell)
                && open >> number & 1 != 0
            {
                let rate = self.valuation.visit_worth(place) * 64 / (i32::from(cost) + 8);
                best = best.max((rate, Some(number)));
            }
        }
        best.1
    }

    /// The first stop of the best flight, as the crow flies.
    fn next_landing(
        &self,
        context: &mut PlanContext,
        open: u64,
        from: Hex,
        points: u8,
    ) -> Option<usize> {
        let mut stops = ArrayVec::<Stop, CHOICES>::new();
        let range = u16::from(points / POINT);
        for (number, place) in self.places.0.iter().enumerate() {
            if from.distance(place.hex) <= range && open >> number & 1 != 0 {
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

    /// Adds the safest other city where a tour in the air could end, so that the unit can fly again.
    fn add_landing(
        &mut self,
        context: &mut PlanContext,
        terms: BonusTerms,
        points: u8,
        slots: Range<usize>,
    ) {
        let unit = self.forces.own_units[terms.index].stats;
        let from = context.view.map().hex(terms.from);
        let mut best = (i32::MIN, None);
        for place in &self.places.0 {
            let distance = from.distance(place.hex);
            let is_free =
                place.garrison.is_none() && !place.is_claimed || place.cell == unit.origin;
            if is_free && (1..=u16::from(points / POINT)).contains(&distance) {
                let rating = self.valuation.holding_worth(place)
                    - self.threats.attack_at(place.cell) * unit.worth / 64
                    - i32::from(distance);
                if rating > best.0 {
                    best = (rating, Some(*place));
                }
            }
        }
        context.spend(2 * self.places.0.len());
        if let Some(place) = best.1
            && flight_cost(context, unit.id, terms.from, points, &place).is_some()
        {
            self.add_candidate(context, terms, place.cell, slots);
        }
    }
}

/// The path cost of a flight, if `points` are enough. It needs a search only if an enemy or a
/// border is on the straight line.
fn flight_cost(
    context: &mut PlanContext,
    id: UnitId,
    from: Cell,
    points: u8,
    to: &Place,
) -> Option<u16> {
    let (board, start) = (context.view.board(), context.view.map().hex(from));
    let distance = start.distance(to.hex);
    let is_open = |step| {
        let hex = start.on_line_to(to.hex, step, false);
        Mobility::Air.cost(board.map.ground_at(hex)).is_some()
            && board.unit_at(hex).is_none_or(|other| board[other].side == board[id].side)
    };
    context.spend(3 * usize::from(distance));
    if (1..=distance).all(is_open) {
        return Some(distance * u16::from(POINT));
    }
    context.find_path(id, from, points, to.cell);
    context.paths.cost(to.cell)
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
