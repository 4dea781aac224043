//! The orders of the advanced rules, which every level gives by heuristics, outside the search.
//!
//! Nothing is remembered between calls. Each order uses something up, such as points or a wing's
//! mission, so asking again and again comes to an end.

mod air;
mod ground;
mod spending;

use crate::base::hex::Hex;
use crate::base::player::Level;
use crate::wargame::board::PathGrid;
use crate::wargame::rules::advanced::{AdvancedOrder, Verb};
use crate::wargame::rules::classic::centre_of;
use crate::wargame::rules::game::{Order, Phase, View};

/// Level 1 gives these orders in only one turn of this many.
const LEVEL_1_PERIOD: u16 = 3;

/// Picks the next advanced order for the side to play. It is made anew for each order.
#[derive(Clone, Copy)]
struct OrderPicker<'a> {
    view: View<'a>,
    /// The middle of the army.
    centre: Hex,
}

/// The next order to give before the phase is planned.
pub fn before_plan(view: View, paths: &mut PathGrid, level: Level) -> Option<Order> {
    let picker = OrderPicker::of(view, level)?;
    let order = match view.phase() {
        Phase::Deploy => picker.sell_idle_flak().or_else(|| picker.allowed(Verb::AutoBuy.alone())),
        Phase::Move => picker
            .spend(paths)
            .or_else(|| picker.first_wing_order(OrderPicker::scout))
            .or_else(|| picker.first_unit_order(OrderPicker::split_or_merge)),
        _ => None,
    };
    order.map(Order::Advanced).or_else(|| picker.blow_bridge(paths))
}

/// The next order to give once the plan has been carried out.
pub fn after_plan(view: View, level: Level) -> Option<Order> {
    let picker = OrderPicker::of(view, level)?;
    let order = match view.phase() {
        Phase::Move => picker.first_unit_order(OrderPicker::mine_order),
        Phase::Target => picker.first_wing_order(OrderPicker::strike_or_cover),
        _ => None,
    };
    order.map(Order::Advanced)
}

impl<'a> OrderPicker<'a> {
    fn of(view: View<'a>, level: Level) -> Option<Self> {
        let is_active = level.number() > 1
            || view.phase() == Phase::Deploy
            || view.turn() % LEVEL_1_PERIOD == 1;
        let centre = || centre_of(view.board(), view.side()).unwrap_or(view.map().centre());
        (is_active && !view.switches().is_empty()).then(|| Self { view, centre: centre() })
    }

    fn allowed(self, order: AdvancedOrder) -> Option<AdvancedOrder> {
        self.view.allows(order).is_ok().then_some(order)
    }

    /// The enemy's strength that is seen within `range` of a hex.
    fn enemy_near(self, hex: Hex, range: u16) -> u16 {
        let enemies = self.view.board().army(self.view.side().enemy());
        let near = enemies.filter(|(_, unit)| unit.hex().distance(hex) <= range);
        near.map(|(_, unit)| u16::from(unit.strength)).sum()
    }
}
