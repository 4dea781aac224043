//! The orders of the advanced rules, which every level gives by rules of thumb.
//!
//! The staff remembers nothing. Each of its orders uses something up, so it runs out of them.

mod air;
mod ground;
mod treasury;

use crate::advanced::{Special, Verb};
use crate::board::Side;
use crate::classic::centre_of;
use crate::game::{Order, Phase, View};
use crate::hex::Hex;

#[derive(Clone, Copy)]
struct Staff<'a> {
    view: View<'a>,
    /// The middle of the army.
    centre: Hex,
}

/// The next order to give before the phase is planned.
pub fn brief(view: View) -> Option<Order> {
    let staff = Staff::of(view)?;
    let order = match view.phase() {
        Phase::Deploy => staff.allowed(Verb::AutoBuy.alone()),
        Phase::Move => staff
            .send_envoy()
            .or_else(|| staff.allowed(Verb::AutoBuy.alone()).filter(|_| staff.can_spend()))
            .or_else(|| staff.fly(Staff::scout))
            .or_else(|| staff.direct(Staff::regroup)),
        _ => None,
    };
    order.map(Order::Special)
}

/// The next order to give once the plan has been carried out.
pub fn debrief(view: View) -> Option<Order> {
    let staff = Staff::of(view)?;
    let order = match view.phase() {
        Phase::Move => staff.direct(Staff::engineer),
        Phase::Target => staff.fly(Staff::last_mission),
        _ => None,
    };
    order.map(Order::Special)
}

impl<'a> Staff<'a> {
    fn of(view: View<'a>) -> Option<Self> {
        let centre = || centre_of(view.board(), view.side()).unwrap_or(view.map().centre());
        (!view.switches().is_empty()).then(|| Self { view, centre: centre() })
    }

    fn allowed(self, order: Special) -> Option<Special> {
        self.view.allows(order).is_ok().then_some(order)
    }

    /// The strength of a side that is seen within `range` of a hex.
    fn strength_near(self, side: Side, hex: Hex, range: u16) -> u16 {
        let near =
            self.view.board().army(side).filter(|(_, unit)| unit.hex().distance(hex) <= range);
        near.map(|(_, unit)| u16::from(unit.strength)).sum()
    }

    fn enemy_near(self, hex: Hex, range: u16) -> u16 {
        self.strength_near(self.view.side().enemy(), hex, range)
    }
}
