//! The orders of the advanced rules, which every level gives by rules of thumb.
//!
//! The staff remembers nothing. Each of its orders uses something up, so it runs out of them.

mod air;
mod ground;
mod treasury;

use crate::base::hex::Hex;
use crate::base::player::Level;
use crate::wargame::board::PathGrid;
use crate::wargame::rules::advanced::{AdvancedOrder, Verb};
use crate::wargame::rules::classic::centre_of;
use crate::wargame::rules::game::{Order, Phase, View};

/// Level 1's staff works in one turn of this many.
const NOVICE_ROTA: u16 = 3;

#[derive(Clone, Copy)]
struct Staff<'a> {
    view: View<'a>,
    /// The middle of the army.
    centre: Hex,
}

/// The next order to give before the phase is planned.
pub fn brief(view: View, paths: &mut PathGrid, level: Level) -> Option<Order> {
    let staff = Staff::of(view, level)?;
    let order = match view.phase() {
        Phase::Deploy => staff.allowed(Verb::AutoBuy.alone()),
        Phase::Move => staff
            .send_envoy()
            .or_else(|| staff.allowed(Verb::AutoBuy.alone()).filter(|_| staff.can_spend()))
            .or_else(|| staff.fly(Staff::scout))
            .or_else(|| staff.direct(Staff::regroup)),
        _ => None,
    };
    order.map(Order::Advanced).or_else(|| staff.demolish(paths))
}

/// The next order to give once the plan has been carried out.
pub fn debrief(view: View, level: Level) -> Option<Order> {
    let staff = Staff::of(view, level)?;
    let order = match view.phase() {
        Phase::Move => staff.direct(Staff::engineer),
        Phase::Target => staff.fly(Staff::last_mission),
        _ => None,
    };
    order.map(Order::Advanced)
}

impl<'a> Staff<'a> {
    fn of(view: View<'a>, level: Level) -> Option<Self> {
        let is_at_work =
            level.number() > 1 || view.phase() == Phase::Deploy || view.turn() % NOVICE_ROTA == 1;
        let centre = || centre_of(view.board(), view.side()).unwrap_or(view.map().centre());
        (is_at_work && !view.switches().is_empty()).then(|| Self { view, centre: centre() })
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
