//! Level 5 in command of some of a player's units.

use super::{Computer, Stage};
use crate::base::overlay;
use crate::base::player::{Level, Speed};
use crate::wargame::board::{PathGrid, UnitSet};
use crate::wargame::rules::game::{Order, View};

const LEVEL: Level = Level::ALL[4];

impl Computer {
    /// Like [`Self::think`], but it only moves, turns and attacks. The view must give the side's
    /// other units nothing to do. It has finished when it returns an order that is for no unit.
    pub fn think_for(
        &mut self,
        units: UnitSet,
        view: View,
        paths: &mut PathGrid,
        speed: Speed,
    ) -> Option<Order> {
        self.drop_stale_plan(view, LEVEL, None);
        if view.is_legions() {
            let order = overlay::legions_ai(|| self.think_legions(view, paths, LEVEL, speed));
            return if self.legions_planner.is_hiring() { Some(Order::End) } else { order };
        }
        overlay::classic_ai(|| {
            if self.stage == Stage::Ordering && self.should_replan(view, LEVEL) {
                self.stage = Stage::Replanning;
            }
            self.plan_slice(view, paths, LEVEL, speed).then(|| {
                // Any engineers that stand in water would be told to bridge it.
                let (all, plan) = (self.state.plan.units.clone(), &mut self.state.plan);
                plan.units.retain(|id| units.contains(*id));
                let order = plan.next_order(view, paths);
                plan.units = all;
                order.unwrap_or(Order::End)
            })
        })
    }
}
