//! A word to the player while the game itself cannot run, written by the BIOS. It goes over the top
//! of the game's picture, or else on the line of the text cursor, and leaves no trace.

use board_warfare::WHITE;
use board_warfare::platform::WIDTH;

use super::vga::VIDEO_MEMORY;
use crate::low_memory::Address;
use crate::real_mode::{Registers, VIDEO};

const VIDEO_MODE: Address = Address::new(0x40, 0x49);
const TICKS: Address = Address::new(0x40, 0x6C);
/// Of mode 13h. The last is left out, so that the cursor never wraps.
const COLUMNS: usize = 39;
/// Two rows of the BIOS's letters, and a margin.
const COVERED: usize = 17 * WIDTH;
/// A load that is over within a third of a second does not disturb the picture.
const QUIET_TICKS: u32 = 6;

pub struct Notice {
    start: u32,
    /// How many letters of progress are on the line.
    column: usize,
    covered: Option<[u8; COVERED]>,
}

impl Notice {
    #[inline(always)] // Else it is built elsewhere on the stack, and copied.
    pub fn new() -> Self {
        Self { start: TICKS.dword(), column: 0, covered: None }
    }

    pub fn is_over_game() -> bool {
        VIDEO_MODE.byte() == 0x13
    }

    /// Only over the game.
    pub fn show(&mut self, lines: [&str; 2]) {
        self.clear_picture();
        for (row, line) in (0..).zip(lines) {
            put_cursor(row);
            write(line);
        }
        self.column = 0;
    }

    /// "Loading", and a dot for each further call.
    pub fn show_progress(&mut self) {
        const WORD: &str = "Loading";
        if self.column == 0 {
            if Self::is_over_game() {
                if TICKS.dword().wrapping_sub(self.start) < QUIET_TICKS {
                    return;
                }
                self.clear_picture();
                put_cursor(0);
            }
            write(WORD);
            self.column = WORD.len();
        } else if self.column < COLUMNS {
            write(".");
            self.column += 1;
        }
    }

    pub fn erase(&mut self) {
        if let Some(covered) = &self.covered {
            // SAFETY: the game owns the screen.
            unsafe { VIDEO_MEMORY.write(covered) };
        } else if self.column > 0 {
            write("\r");
            (0..self.column).for_each(|_| write(" "));
            write("\r");
        }
    }

    fn clear_picture(&mut self) {
        if self.covered.is_none() {
            VIDEO_MEMORY.read(self.covered.insert([0; COVERED]));
        }
        for offset in (0..COVERED).step_by(WIDTH) {
            // SAFETY: the game owns the screen.
            unsafe { VIDEO_MEMORY.plus(offset).write(&[0; WIDTH]) };
        }
    }
}

fn put_cursor(row: u16) {
    // SAFETY: takes no pointer.
    unsafe { Registers::new(0x0200).dx(row << 8).call(VIDEO) };
}

fn write(text: &str) {
    for letter in text.bytes() {
        // SAFETY: takes no pointer.
        unsafe { Registers::new(0x0E00 | u16::from(letter)).bx(WHITE.into()).call(VIDEO) };
    }
}
