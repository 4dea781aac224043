//! The state of an emulated PC, as `probe.s` reads it.

use std::path::Path;
use std::process::Command;

use super::process::run_tool;
use super::{Outcome, Pc, ROOT};

const TICKS_A_DAY: i64 = 0x18_00B0;
const SECONDS_A_DAY: i64 = 86_400;

impl Pc {
    /// Puts `PROBE.COM` on drive C:.
    pub fn with_probe(self) -> Self {
        let (source, object) =
            (Path::new(ROOT).join("dosbox-tests/probe.s"), self.folder().join("probe.o"));
        run_tool(Command::new("as").arg("--32").arg(source).arg("-o").arg(&object));
        let mut cut = Command::new("objcopy");
        run_tool(cut.args(["-O", "binary", "-j", ".text"]).arg(object).arg(self.path("PROBE.COM")));
        self
    }
}

/// Takes what `PROBE` printed before and after something.
pub fn assert_same_machine(before: &Outcome, after: &Outcome) {
    let (before, after) = (Reading::of(before), Reading::of(after));
    for (index, (was, is)) in before.state.iter().zip(&after.state).enumerate() {
        assert_eq!(was, is, "in line {index} of the probe");
    }
    assert_eq!(before.state.len(), after.state.len());
    // The battery-backed clock counts whole seconds, and cannot lose any.
    let drift = (after.dos_clock_lead - before.dos_clock_lead + 2).rem_euclid(SECONDS_A_DAY);
    assert!(drift <= 4, "the DOS clock gained {} s", after.dos_clock_lead - before.dos_clock_lead);
}

struct Reading<'a> {
    state: Vec<&'a str>,
    /// Seconds by which DOS's clock is ahead of the battery-backed one.
    dos_clock_lead: i64,
}

impl<'a> Reading<'a> {
    fn of(probe: &'a Outcome) -> Self {
        let mut state: Vec<&str> = probe.output.lines().collect();
        let mut take = |name, radix| {
            let value = state.pop().and_then(|line| line.strip_prefix(name));
            i64::from_str_radix(value.expect("the probe was cut off"), radix).unwrap()
        };
        let (ticks, hhmmss) = (take("clock-ticks ", 16), take("clock-battery ", 10));
        let battery = hhmmss / 10_000 * 3600 + hhmmss / 100 % 100 * 60 + hhmmss % 100;
        Self { state, dos_clock_lead: ticks * SECONDS_A_DAY / TICKS_A_DAY - battery }
    }
}
