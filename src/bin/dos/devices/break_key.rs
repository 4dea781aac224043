//! Ctrl-C and Ctrl-Break. Left alone, DOS would end the program without letting it tidy up.

use crate::loader;
use crate::real_mode::{self, DOS, Registers};

const CTRL_BREAK: u8 = 0x1B;
const SET_CTRL_BREAK: u16 = 0x2500 | CTRL_BREAK as u16;

pub struct BreakKey {
    /// The loader hooks Ctrl-C, whose vector DOS restores by itself. This one it does not.
    old_ctrl_break: Option<u32>,
}

impl BreakKey {
    pub const fn new() -> Self {
        Self { old_ctrl_break: None }
    }

    pub fn hook(&mut self) {
        self.old_ctrl_break = Some(real_mode::vector(CTRL_BREAK).dword());
        let hook = Registers::new(SET_CTRL_BREAK).dx(loader::on_ctrl_break());
        // SAFETY: the handler stays in memory until `unhook` has restored the vector.
        unsafe { hook.call(DOS) };
    }

    pub fn unhook(&mut self) {
        if let Some(old) = self.old_ctrl_break.take() {
            let restore = Registers::new(SET_CTRL_BREAK).dx(old as u16);
            // SAFETY: this is the handler that was there before.
            unsafe { Registers { ds: (old >> 16) as u16, ..restore }.call(DOS) };
        }
    }

    /// Whether DOS or the BIOS has reported either key since the last call.
    pub fn take(&mut self) -> bool {
        loader::take_note(loader::break_pressed()) != 0
    }
}
