//! The keyboard, through the BIOS, so that the user's layout applies.

use core::ops::RangeInclusive;

use board_warfare::platform::{Input, Key};

use crate::low_memory::Address;
use crate::real_mode::{KEYBOARD, Registers};

const QUEUE_HEAD: Address = Address::new(0x40, 0x1A);
const CTRL_C: u8 = 0x03;
const KEYPAD: RangeInclusive<u8> = 0x47..=0x53;

/// Where the next key lies in the BIOS's queue. It tells whether a click came before that key.
pub fn queue_position() -> u16 {
    QUEUE_HEAD.word()
}

/// Takes the oldest key that means something to the game.
pub fn poll() -> Option<Input> {
    loop {
        peek()?;
        if let Some(input) = meaning(take()) {
            return Some(input);
        }
    }
}

/// Takes the next key only if it is Ctrl-C, which DOS overlooks when output is redirected.
pub fn take_ctrl_c() -> bool {
    peek().and_then(meaning) == Some(Input::Interrupt) && take() != 0
}

fn peek() -> Option<u16> {
    // SAFETY: returns its answer in registers.
    let answer = unsafe { Registers::new(0x0100).call(KEYBOARD) };
    (!answer.zero()).then_some(answer.ax as u16)
}

fn take() -> u16 {
    // SAFETY: returns its answer in registers.
    unsafe { Registers::new(0x0000).call(KEYBOARD) }.ax as u16
}

fn meaning(keystroke: u16) -> Option<Input> {
    let [ascii, scan_code] = keystroke.to_le_bytes();
    Some(Input::Key(match ascii {
        CTRL_C => return Some(Input::Interrupt),
        0x08 => Key::Backspace,
        b'\t' => Key::Tab,
        b'\r' => Key::Enter,
        0x1B => Key::Escape,
        // With NumLock on. The pad's + and - have scan codes among these, and always type.
        b'0'..=b'9' | b'.' | b',' if KEYPAD.contains(&scan_code) => {
            return Some(Input::Keypad { typed: ascii, key: special_key(scan_code) });
        }
        b' '..=b'~' => Key::Char(ascii),
        0x00 | 0xE0 => special_key(scan_code)?,
        _ => return None,
    }))
}

fn special_key(scan_code: u8) -> Option<Key> {
    Some(match scan_code {
        0x0F => Key::BackTab,
        0x3B..=0x44 => Key::Function(scan_code - 0x3A),
        0x47 => Key::Home,
        0x48 => Key::Up,
        0x49 => Key::PageUp,
        0x4B => Key::Left,
        0x4D => Key::Right,
        0x4F => Key::End,
        0x50 => Key::Down,
        0x51 => Key::PageDown,
        0x53 => Key::Delete,
        _ => return None,
    })
}
