//! The orders that expand into ordinary ones: marches, sleep, `engage` and `delegate`.

mod attacks;
mod groups;
mod marches;
mod properties;
mod sleep;
mod undo;

use crate::script::*;

/// Tall enough for a march of several turns down one column.
fn field() -> String {
    paths(16, 30, ".")
}

/// A road of one hex down column 1, between water. Red has the shore of column 9.
fn defile() -> String {
    map(&"~.~~~~~~~. ".repeat(20))
}

fn under(rules: &str, map: &str, army: &str, orders: &str) -> Run {
    give(&mut machine(map, army), &format!("/RULES:{rules}"), orders)
}

impl Run {
    /// What moved, and what became of the standing orders.
    fn marches(&self) -> Vec<&str> {
        self.only("moved arrived waiting interrupted woke refused")
    }

    /// The standing order of each unit that `show` gives one.
    fn standing(&self) -> Vec<String> {
        let order = |line: &str| {
            let (at, last) = (line.split(' ').nth(1)?, line.rsplit(' ').next()?);
            (last.starts_with("goal=") || last == "asleep=yes").then(|| format!("{at} {last}"))
        };
        self.only("unit").into_iter().filter_map(order).collect()
    }
}
