//! Ctrl-C and Ctrl-Break. Left alone, DOS would end the program without letting it tidy up.

use crate::loader;
use crate::real_mode::{self, DOS, Registers};

const CTRL_BREAK: u8 = 0x1B;
const CTRL_C: u8 = 0x23;

pub struct BreakKey {
    /// DOS itself restores INT 23h when a program ends, but not this.
    old_ctrl_break: Option<u32>,
}

impl BreakKey {
    pub const fn new() -> Self {
        Self { old_ctrl_break: None }
    }

    pub fn hook(&mut self) {
        self.old_ctrl_break = Some(real_mode::vector(CTRL_BREAK).dword());
        // SAFETY: the handlers stay in memory until `unhook` and DOS have restored the vectors.
        unsafe {
            real_mode::hook(CTRL_BREAK, loader::on_ctrl_break());
            real_mode::hook(CTRL_C, loader::on_ctrl_c());
        }
    }

    pub fn unhook(&mut self) {
        if let Some(old) = self.old_ctrl_break.take() {
            let restore = Registers::new(0x2500 | u16::from(CTRL_BREAK)).dx(old as u16);
            // SAFETY: this is the handler that was there before.
            unsafe { Registers { ds: (old >> 16) as u16, ..restore }.call(DOS) };
        }
    }

    /// Whether DOS or the BIOS has reported either key since the last call.
    pub fn take(&mut self) -> bool {
        loader::take_note(loader::break_pressed()) != 0
    }
}
