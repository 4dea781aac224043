//! Searching the fog: the army spreads out over the ground that it has not yet seen.

use super::{Finisher, Stage, is_long_game, quarry};
use crate::wargame::ai::context::{PlanContext, UNREACHABLE};
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE, Mobility, Reach};
use crate::wargame::rules::advanced::sight;

/// Until this turn the army keeps together and makes for the cities, since the enemy's whole army
/// is somewhere near.
const OPENING_TURNS: u16 = 8;
/// How many distance maps are built to spread the units over what is left.
const FAN_OUT_ROUNDS: usize = 4;
/// A unit that sets out for a far hex is counted on to search this far around it.
const CLAIM_RADIUS: u8 = 5;

/// Whether there is no sign of the enemy, and nothing better to do than to look for it.
pub fn is_needed(context: &PlanContext) -> bool {
    let view = context.view;
    let is_long = is_long_game(view) && view.turn() > OPENING_TURNS;
    view.board().is_fogged
        && context.state.plan.enemies.is_empty()
        && view.lost_contacts().next().is_none()
        && (is_long || !view.map().cities().any(|city| context.can_capture(city)))
}

impl Finisher {
    pub(super) fn look(&mut self, context: &mut PlanContext) {
        if let Some(searched) = context.view.searched().filter(|_| self.next == 0) {
            self.searched = *searched;
        }
        let Some((place, id)) = self.waiting(context, self.next, |_, _| true) else {
            return self.enter(Stage::FanOut);
        };
        self.next = place + 1;
        if let Some(cell) = self.send(context, place, &Self::rate_lookout) {
            let map = context.view.map();
            sight::look(map, map.hex(cell), context.kind(id).sight, false, &mut self.searched);
        }
        context.spend(60 + 2 * context.paths.settled() as usize);
    }

    /// Counts the new land along the six lines from a hex, as far as the first cover on each.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn rate_lookout(&self, context: &PlanContext, cell: Cell) -> Option<i32> {
        let (map, mut count) = (context.view.map(), 0);
        for step in map.steps() {
            let mut next = cell;
            for _ in 0..3 {
                next = next.step(step);
                let ground = map.ground(next);
                count += i32::from(ground.is_dry() && !self.searched.contains(next));
                if !ground.is_on_map() || ground.terrain().cover() > 1 {
                    break;
                }
            }
        }
        (count > 0 && map.ground(cell).is_dry()).then_some(count)
    }

    /// One round, in which no two units set out for the same ground. In the last, all the rest do.
    pub(super) fn fan_out(&mut self, context: &mut PlanContext) {
        if self.next == FAN_OUT_ROUNDS || self.waiting(context, 0, |_, _| true).is_none() {
            return self.enter(Stage::Land);
        }
        self.next += 1;
        let (view, map) = (context.view, context.view.map());
        context.prepare(Reach::unlimited(Mobility::Foot));
        quarry::add_unsearched(view, context.paths, &self.searched, false);
        context.build_distance_map();
        let mut is_setting_out = [false; MAX_UNITS_A_SIDE];
        for (place, &id) in context.state.plan.units.iter().enumerate() {
            let start = context.unit(id).cell();
            if self.is_waiting[place] && context.state.distance(start) != UNREACHABLE {
                let goal = context.paths.way_back(start).last().unwrap_or(start);
                is_setting_out[place] =
                    self.next == FAN_OUT_ROUNDS || !self.searched.contains(goal);
                if !self.searched.contains(goal) {
                    sight::look(map, map.hex(goal), CLAIM_RADIUS, true, &mut self.searched);
                }
            }
        }
        for place in (0..is_setting_out.len()).filter(|&place| is_setting_out[place]) {
            self.march(context, place);
            context.spend(100);
        }
    }
}
