//! The state of an emulated PC, as `probe.s` reads it and `imitation.s` changes it.

use std::path::Path;
use std::process::Command;

use super::process::run_tool;
use super::{Outcome, Pc, ROOT};

const TICKS_A_DAY: i64 = 0x18_00B0;
const SECONDS_A_DAY: i64 = 86_400;

impl Pc {
    /// Puts `PROBE.COM` on drive C:.
    pub fn with_probe(self) -> Self {
        self.assemble("probe.s", "PROBE");
        self
    }

    /// Runs one of the programs of `imitation.s` at every boot.
    pub fn imitating(self, name: &str) -> Self {
        self.assemble("imitation.s", name);
        self.after(name)
    }

    /// Makes `NAME.COM` on drive C:, with the symbol `NAME` defined.
    pub(super) fn assemble(&self, source: &str, name: &str) {
        let source = Path::new(ROOT).join("dosbox-tests").join(source);
        let (object, program) = (self.folder().join("com.o"), self.path(&format!("{name}.COM")));
        let options = ["--32", "--defsym", &format!("{name}=1"), "-o"];
        run_tool(Command::new("as").args(options).arg(&object).arg(source));
        let mut cut = Command::new("objcopy");
        run_tool(cut.args(["-O", "binary", "-j", ".text"]).arg(object).arg(program));
    }
}

/// What a program of `imitation.s` counted between two runs of `PROBE`.
pub fn tally(before: &Outcome, after: &Outcome) -> i64 {
    Reading::of(after).tally - Reading::of(before).tally
}

/// Asserts that two runs of `PROBE` found the PC in the same state, and that DOS's clock kept time
/// between them.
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
    tally: i64,
}

impl<'a> Reading<'a> {
    fn of(probe: &'a Outcome) -> Self {
        let mut state: Vec<&str> = probe.output.lines().collect();
        let mut take = |name, radix| {
            let value = state.pop().and_then(|line| line.strip_prefix(name));
            i64::from_str_radix(value.expect("the probe was cut off"), radix).unwrap()
        };
        let (ticks, hhmmss) = (take("clock-ticks ", 16), take("clock-battery ", 10));
        let tally = take("tally ", 16);
        let battery = hhmmss / 10_000 * 3600 + hhmmss / 100 % 100 * 60 + hhmmss % 100;
        Self { state, dos_clock_lead: ticks * SECONDS_A_DAY / TICKS_A_DAY - battery, tally }
    }
}
