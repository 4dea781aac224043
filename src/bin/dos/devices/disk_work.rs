//! Counts the calls to DOS that make a disk turn. An emulator's disk takes no time, so `make bench`
//! works out from these what a floppy would take.

use core::fmt;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::loader;
use crate::real_mode::Registers;

const NAMES: [&str; 6] = ["reads", "read_bytes", "writes", "written_bytes", "opens", "updates"];
const READS: usize = 0;
const WRITES: usize = 2;
const OPENS: usize = 4;
/// Of a directory: creating, committing, renaming or deleting a file.
const UPDATES: usize = 5;

static COUNTS: [AtomicU32; NAMES.len()] = [const { AtomicU32::new(0) }; _];

fn add(index: usize, more: u32) {
    COUNTS[index].store(COUNTS[index].load(Relaxed).wrapping_add(more), Relaxed);
}

/// Before Rust ran, DOS opened BW.EXE and read the loader, which opened it and read on to `end`.
pub fn count_start(end: usize) {
    add(OPENS, 2);
    add(READS, 1 + end.div_ceil(loader::block().1) as u32);
    add(READS + 1, end as u32);
}

pub fn count(request: &Registers, answer: &Registers) {
    let bytes = answer.ax & 0xFFFF;
    match request.ax >> 8 {
        _ if answer.carry() => {}
        function @ (0x3F | 0x40) if bytes > 0 => {
            let calls = if function == 0x3F { READS } else { WRITES };
            add(calls, 1);
            add(calls + 1, bytes);
        }
        0x3D => add(OPENS, 1),
        0x3C | 0x41 | 0x56 | 0x68 => add(UPDATES, 1),
        _ => {}
    }
}

/// The counts as keys and values, each after a space.
pub struct Report;

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut counts = NAMES.iter().zip(&COUNTS);
        counts.try_for_each(|(name, count)| write!(out, " {name}={}", count.load(Relaxed)))
    }
}
