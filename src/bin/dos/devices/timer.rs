//! A microsecond clock: the BIOS's tick count, refined by the counter that drives it.
//! The tick rate is left alone, so the DOS clock keeps time.

use crate::loader;
use crate::low_memory::Address;
use crate::port::Port;

const BIOS_TICKS: Address = Address::new(0x40, 0x6C);
const TICKS_A_DAY: u32 = 0x18_00B0;
const MICROS_A_TICK: u32 = 54_925;

const LATCH_COUNT: u8 = 0x00;
const LATCH_STATUS: u8 = 0xE2;
const BOTH_BYTES: u8 = 0x30;
/// Mode 2 counts down once a tick. The usual mode 3 does so twice, which is ambiguous.
const RATE_GENERATOR: u8 = BOTH_BYTES | 2 << 1;
const SQUARE_WAVE: u8 = BOTH_BYTES | 3 << 1;

pub struct Timer {
    old_mode: Option<u8>,
    ticks: u32,
    /// The time at which tick number `ticks` began.
    tick_began: u32,
    latest: u32,
}

impl Timer {
    pub const fn new() -> Self {
        Self { old_mode: None, ticks: 0, tick_began: 0, latest: 0 }
    }

    pub fn start(&mut self) {
        Port::TimerControl.write(LATCH_STATUS);
        // Only modes 2 and 3 keep a clock going, and a counter that cannot tell is in mode 3.
        let is_rate_generator = Port::ClockCounter.read() & 0x37 == RATE_GENERATOR;
        if !is_rate_generator {
            self.old_mode = Some(SQUARE_WAVE);
            set_mode(RATE_GENERATOR);
        }
    }

    pub fn stop(&mut self) {
        if let Some(mode) = self.old_mode.take() {
            set_mode(mode);
        }
    }

    /// Up to a tick too much, because the loader notes only the tick in which it started.
    pub fn micros_since_launch(&mut self) -> u32 {
        self.micros().wrapping_sub(loader::ticks_at_launch().wrapping_mul(MICROS_A_TICK))
    }

    /// Counts from midnight, so that it can seed a new game.
    pub fn micros(&mut self) -> u32 {
        let (ticks, fraction) = read();
        let passed = match ticks.checked_sub(self.ticks) {
            Some(passed) => passed,
            None => (ticks + TICKS_A_DAY).saturating_sub(self.ticks),
        };
        self.ticks = ticks;
        self.tick_began = self.tick_began.wrapping_add(passed.wrapping_mul(MICROS_A_TICK));
        let now = self.tick_began.wrapping_add((u32::from(fraction) * MICROS_A_TICK) >> 16);
        // The counter starts over a moment before its interrupt adds the tick.
        if self.latest.wrapping_sub(now) > MICROS_A_TICK {
            self.latest = now;
        }
        self.latest
    }
}

fn set_mode(mode: u8) {
    Port::TimerControl.write(mode);
    // A divisor of 0 means 65,536: the standard 18.2 ticks a second.
    Port::ClockCounter.write(0);
    Port::ClockCounter.write(0);
}

/// The tick count, and how far the tick has run, out of 65,536.
fn read() -> (u32, u16) {
    loop {
        let ticks = BIOS_TICKS.dword();
        Port::TimerControl.write(LATCH_COUNT);
        let left = u16::from_le_bytes([Port::ClockCounter.read(), Port::ClockCounter.read()]);
        if ticks == BIOS_TICKS.dword() {
            // A count of 0 comes with the interrupt. Taken as a tick's start, it is never early.
            return (ticks, left.wrapping_neg());
        }
    }
}
