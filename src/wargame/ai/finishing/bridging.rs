//! Bridging the water between the army and the enemy, hex by hex from the army's bank.

use super::{Finisher, Stage, is_long_game, map_distance_to_quarry, nearest, quarry};
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{Cell, Mobility, POINT, Reach, UnitId};

/// The path cost by which the others keep behind the engineers, so as not to crowd them out.
const ROOM_TO_WORK: u16 = 2 * POINT as u16;

impl Finisher {
    /// Sends the nearest engineers to the first water on the stranded units' way.
    pub(super) fn bridge(&mut self, context: &mut PlanContext) {
        self.enter(Stage::Trespass);
        let is_pressing = is_long_game(context.view) || quarry::is_far_weaker(context.view);
        let has_engineers = context.state.plan.units.iter().any(|&id| is_builder(context, id));
        if !is_pressing || !has_engineers || self.waiting(context, 0, is_walker).is_none() {
            return;
        }
        map_distance_to_quarry(context, Mobility::Wading);
        // The others shift about as they wait, so the engineers' own way is the steadier.
        let stranded = |suits: fn(&PlanContext, UnitId) -> bool| {
            nearest(context, &|place, id| self.is_waiting[place] && suits(context, id))
        };
        let first = stranded(is_builder).or_else(|| stranded(is_walker));
        let is_water = |&cell: &Cell| !context.view.map().ground(cell).is_dry();
        let way = first.map(|(_, id)| context.paths.way_back(context.unit(id).cell()));
        let Some(site) = way.and_then(|mut way| way.find(is_water)) else { return };

        context.prepare(Reach::unlimited(Mobility::Wading));
        context.paths.add_source(site);
        context.build_distance_map();
        let Some((place, _)) = nearest(context, &|_, id| is_builder(context, id)) else { return };
        let post = self.march(context, place).unwrap_or(site);
        self.following_distance = context.state.distance(post).saturating_add(ROOM_TO_WORK);
        self.enter(Stage::Follow);
    }

    pub(super) fn follow(&mut self, context: &mut PlanContext) {
        let Some((place, _)) = self.waiting(context, self.next, |_, _| true) else {
            // The others may now have made room.
            if let Some((place, _)) = nearest(context, &|_, id| is_builder(context, id)) {
                self.march(context, place);
            }
            return self.enter(Stage::Done);
        };
        self.next = place + 1;
        self.send(context, place, &|finisher, context, cell| {
            let gap = context.state.distance(cell).abs_diff(finisher.following_distance);
            let is_ahead = context.state.distance(cell) < finisher.following_distance;
            let is_dry = context.view.map().ground(cell).is_dry();
            is_dry.then_some(-i32::from(gap) * if is_ahead { 4 } else { 1 })
        });
    }
}

fn is_builder(context: &PlanContext, id: UnitId) -> bool {
    context.kind(id).is_engineer() && context.unit(id).moves > 0
}

fn is_walker(context: &PlanContext, id: UnitId) -> bool {
    !context.kind(id).is_engineer() && !context.kind(id).is_air_mobile()
}
