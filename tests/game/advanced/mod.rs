//! The advanced rules, switch by switch.

mod aircraft;
mod armies;
mod files;
mod fog;
mod ground;
mod leaks;
mod mail;
mod politics;
mod supply;
mod undo;

use crate::script::{Run, give, machine};

fn play(rules: &str, map: &str, army: &str, orders: &str) -> Run {
    give(&mut machine(map, army), &format!("/RULES:{rules}"), orders)
}

/// With some numbers of `ADVANCED.DAT` replaced, and with everything printed.
fn tuned(rules: &str, numbers: &str, map: &str, army: &str, orders: &str) -> Run {
    let tuning =
        include_str!("../../../data/ADVANCED.DAT").to_string() + &crate::script::lines(numbers);
    let mut machine = machine(map, army).with_file("ADVANCED.DAT", tuning);
    give(&mut machine, &format!("/RULES:{rules} /REFEREE"), orders)
}
