//! Words for the player while the game itself cannot run, written by the BIOS. They go over the top
//! of the game's picture, or else on the line of the text cursor, and leave no trace.

use board_warfare::WHITE;
use board_warfare::platform::WIDTH;

use super::vga::VIDEO_MEMORY;
use crate::low_memory::Address;
use crate::real_mode::{Registers, VIDEO};

const VIDEO_MODE: Address = Address::new(0x40, 0x49);
const TICKS: Address = Address::new(0x40, 0x6C);
/// The width and height of the BIOS's letters.
const LETTER: usize = 8;
const LONGEST_PROGRESS: usize = 20;
/// A load that is over within a third of a second does not disturb the picture.
const QUIET_TICKS: u32 = 6;

pub fn is_game_on_screen() -> bool {
    VIDEO_MODE.byte() == 0x13
}

/// Shows two lines of up to 39 letters over the game, until `answer` returns.
#[inline(never)] // Keeps the picture off the stack at other times.
pub fn ask(lines: [&str; 2], answer: fn() -> bool) -> bool {
    let mut covered = [[0; WIDTH]; 2 * LETTER + 1];
    cover(&mut covered);
    for (row, line) in (0..).zip(lines) {
        put_cursor(row);
        write(line);
    }
    let answer = answer();
    uncover(&covered);
    answer
}

/// "Loading" with a growing row of dots, which goes when this is dropped.
pub struct Progress {
    start: u32,
    letters: usize,
    covered: [[u8; LONGEST_PROGRESS * LETTER]; LETTER + 1],
}

impl Progress {
    pub fn new() -> Self {
        Self { start: TICKS.dword(), letters: 0, covered: [[0; _]; _] }
    }

    pub fn step(&mut self) {
        const WORD: &str = "Loading";
        if self.letters == 0 {
            if is_game_on_screen() {
                if TICKS.dword().wrapping_sub(self.start) < QUIET_TICKS {
                    return;
                }
                cover(&mut self.covered);
                put_cursor(0);
            }
            write(WORD);
            self.letters = WORD.len();
        } else if self.letters < LONGEST_PROGRESS {
            write(".");
            self.letters += 1;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.letters > 0 && is_game_on_screen() {
            uncover(&self.covered);
        } else if self.letters > 0 {
            write("\r");
            (0..self.letters).for_each(|_| write(" "));
            write("\r");
        }
    }
}

/// Keeps the screen's top left corner in `rows`, and blacks it out.
fn cover<const COLUMNS: usize>(rows: &mut [[u8; COLUMNS]]) {
    for (y, row) in rows.iter_mut().enumerate() {
        VIDEO_MEMORY.plus(y * WIDTH).read(row);
        // SAFETY: the game owns the screen.
        unsafe { VIDEO_MEMORY.plus(y * WIDTH).write(&[0; COLUMNS]) };
    }
}

fn uncover<const COLUMNS: usize>(rows: &[[u8; COLUMNS]]) {
    for (y, row) in rows.iter().enumerate() {
        // SAFETY: the game owns the screen.
        unsafe { VIDEO_MEMORY.plus(y * WIDTH).write(row) };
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
