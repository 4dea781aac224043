//! Getting the units that cannot walk to the enemy across the water, by air.

use super::{Finisher, Stage, map_distance_to_quarry, nearest, quarry, reassign};
use crate::wargame::ai::context::{PlanContext, UNREACHABLE};
use crate::wargame::board::{Cell, Mobility, POINT, Reach, UnitId};

/// The path cost from the enemy at which units land.
const LANDING_DISTANCE: u16 = 2 * POINT as u16;

impl Finisher {
    pub(super) fn land(&mut self, context: &mut PlanContext) {
        if self.next == 0 {
            if self.waiting(context, 0, |_, _| true).is_none() {
                return self.enter(Stage::Done);
            }
            map_distance_to_quarry(context, Mobility::Foot);
            for (is_waiting, &id) in self.is_waiting.iter_mut().zip(&context.state.plan.units) {
                let planned = context.state.plan.intent(id).cell;
                let is_stranded = |cell| context.state.distance(cell) == UNREACHABLE;
                *is_waiting &= is_stranded(context.unit(id).cell()) && is_stranded(planned);
            }
        }
        let Some((place, _)) = self.waiting(context, self.next, is_flying) else {
            return self.enter(Stage::Hop);
        };
        self.next = place + 1;
        // Units that land one by one are easy prey for an army.
        if !quarry::is_far_weaker(context.view) {
            self.is_waiting[place] = false;
            return;
        }
        self.send(context, place, &|_, context, cell| {
            let distance = context.state.distance(cell);
            (distance != UNREACHABLE).then_some(-i32::from(distance.abs_diff(LANDING_DISTANCE)))
        });
    }

    pub(super) fn hop(&mut self, context: &mut PlanContext) {
        let Some((place, _)) = self.waiting(context, self.next, is_flying) else {
            return self.enter(Stage::Embark);
        };
        if self.next == 0 {
            map_distance_to_quarry(context, Mobility::Air);
        }
        self.next = place + 1;
        self.send(context, place, &|_, context, cell| {
            context.is_city(cell).then_some(-i32::from(context.state.distance(cell)))
        });
        self.is_waiting[place] = false;
    }

    /// An army with no way across sends one unit to a city all the same, since the next wave of
    /// reinforcements will bring what it lacks.
    pub(super) fn embark(&mut self, context: &mut PlanContext) {
        let is_flier = |context: &PlanContext, id| context.kind(id).is_air_mobile();
        let flier = self.waiting(context, self.next, is_flier);
        let plan = &context.state.plan;
        let is_hopeless =
            self.next == 0 && !plan.units.iter().any(|&id| context.is_city(plan.intent(id).cell));
        let Some((mut place, id)) =
            flier.or_else(|| self.waiting(context, 0, |_, _| true).filter(|_| is_hopeless))
        else {
            return self.enter(Stage::Bridge);
        };
        if self.next == 0 {
            map_distance_to_cities(context);
        }
        self.next = place + 1;
        if flier.is_some() {
            clear_city_for(context, id);
        } else {
            let first = nearest(context, &|place, _| self.is_waiting[place]);
            place = first.map_or(place, |(place, _)| place);
        }
        self.march(context, place);
    }
}

fn is_flying(context: &PlanContext, id: UnitId) -> bool {
    context.unit(id).is_flying
}

fn map_distance_to_cities(context: &mut PlanContext) {
    let (board, map) = (context.view.board(), context.view.map());
    context.prepare(Reach::unlimited(Mobility::Foot));
    for city in map.cities().filter(|&city| map.country(city).is_none()) {
        if board.occupant(city).is_none_or(|id| board[id].side == context.view.side()) {
            context.paths.add_source(city);
        }
    }
    context.build_distance_map();
}

/// Has a unit that cannot fly step out of a city, or stop short of it, if `flier` is at its gates.
fn clear_city_for(context: &mut PlanContext, flier: UnitId) {
    let (start, steps) = (context.unit(flier).cell(), context.view.map().steps());
    let is_city = |cell: &Cell| context.state.distance(*cell) == 0;
    let Some(city) = steps.map(|step| start.step(step)).into_iter().find(is_city) else { return };
    let Some(holder) = context.state.plan.occupant(city) else { return };
    if context.kind(holder).is_air_mobile() {
        return;
    }
    context.flood(holder);
    let is_empty = |&cell: &Cell| {
        cell != city
            && context.view.board().occupant(cell).is_none()
            && context.is_free_for(holder, cell)
    };
    let hexes = context.reached(context.unit(holder).cell()).filter(is_empty);
    if let Some(cell) = hexes.min_by_key(|&cell| context.state.distance(cell)) {
        reassign(context, holder, cell);
    }
}
