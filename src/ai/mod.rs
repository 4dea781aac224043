//! The computer player: reads a view, returns orders.

use crate::board::Field;
use crate::game::{Level, Order, Speed, View};

pub struct Computer {}

impl Computer {
    pub const fn new() -> Self {
        Self {}
    }

    /// Drops any plan, because the game has changed by other means than its orders.
    pub fn forget(&mut self) {}

    /// Thinks for one short slice. `field` is scratch space, which others use between calls.
    pub fn think(&mut self, _: View, _field: &mut Field, _: Level, _: Speed) -> Option<Order> {
        Some(Order::End)
    }
}
