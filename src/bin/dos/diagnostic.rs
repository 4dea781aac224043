//! `SET BWDIAG=word` makes the shipped program report on itself, or crash on purpose.

use core::arch::asm;
use core::fmt::Write;
use core::hint::black_box;

use crate::devices::console::Console;
use crate::devices::disk_work;
use crate::process::{self, LONGEST_LINE};
use crate::{loader, overlays, stack};

/// Every one of them also prints the report at the end.
#[derive(Clone, Copy, PartialEq)]
pub enum Diagnostic {
    Report,
    /// Leaves as soon as the screen waits for the player.
    TimeLaunch,
    /// Strikes at the `!` key, or else when the run ends.
    Provoke(Fault),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Panic,
    Division,
    /// Shares its vector with IRQ 5.
    Protection,
    StackOverflow,
}

const WORDS: [(&[u8], Diagnostic); 6] = [
    (b"report", Diagnostic::Report),
    (b"launch", Diagnostic::TimeLaunch),
    (b"panic", Diagnostic::Provoke(Fault::Panic)),
    (b"division", Diagnostic::Provoke(Fault::Division)),
    (b"protection", Diagnostic::Provoke(Fault::Protection)),
    (b"overflow", Diagnostic::Provoke(Fault::StackOverflow)),
];

impl Diagnostic {
    pub fn asked_for() -> Option<Self> {
        let mut buffer = [0; LONGEST_LINE];
        let value = process::variable(b"BWDIAG=", &mut buffer)?.trim_ascii();
        WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(value)).map(|(_, found)| *found)
    }
}

impl Fault {
    pub fn provoke(self) {
        match self {
            Self::Panic => panic!("BWDIAG asked for a panic"),
            // SAFETY: faults, and the crash handler never returns.
            Self::Division => unsafe { asm!("div {}", in(reg_byte) 0_u8, out("eax") _) },
            // SAFETY: as above; no table has so many descriptors.
            Self::Protection => unsafe { asm!("mov gs, {:x}", in(reg) 0xFFFB) },
            Self::StackOverflow => recurse(),
        }
    }
}

fn recurse() {
    if black_box(true) {
        recurse();
    }
    black_box(());
}

pub fn report() {
    let (route, arenas) = (loader::route_name(), loader::arenas_memory_name());
    let (used, size) = (stack::most_used(), stack::span().len());
    _ = writeln!(Console, "diagnostic route={route} arenas={arenas} stack={used} of={size}");
    disk_work::count_start(overlays::resident_bytes());
    _ = writeln!(Console, "disk{}", disk_work::Report);
}

pub fn report_launch(micros: u32) {
    _ = writeln!(Console, "bench name=launch us={micros}");
}
