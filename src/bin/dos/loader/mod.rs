//! The 16-bit loader, and what it offers the 32-bit program.

use core::arch::{asm, global_asm};
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use board_warfare::platform::Exit;

use crate::low_memory::Address;
use crate::real_mode::Registers;

const LOADER_CODE: u16 = 0x08;
/// The selector that FS holds while the image runs.
const LOW_MEMORY: u16 = 0x28;
/// The buffer in conventional memory through which DOS reads and writes.
pub const TRANSFER_SIZE: usize = 16 * 1024;
/// How many mouse clicks can wait. A power of two.
pub const CLICK_QUEUE: u8 = 64;

global_asm!(
    include_str!("mnemonics.s"),
    include_str!("hooks.s"),
    include_str!("switch.s"),
    include_str!("start.s"),
    ".purgem call",
    ".purgem ret",
    ".purgem retf",
    ".section .text.entry, \"ax\"",
    ".code32",
    "image_start:",
    "sti",
    "sub esp, 12",
    "push eax",
    "call {start}",
    loader_code = const LOADER_CODE,
    low_memory = const LOW_MEMORY,
    transfer_size = const TRANSFER_SIZE,
    click_queue = const CLICK_QUEUE,
    start = sym start,
);

/// Gives each of the loader's labels a function that returns its offset in the loader's segment.
macro_rules! labels {
    ($($visibility:vis $label:ident),* $(,)?) => {$(
        $visibility fn $label() -> u16 {
            unsafe extern "C" {
                static $label: u8;
            }
            (&raw const $label).addr() as u16
        }
    )*};
}

labels! {
    pub transfer_buffer,
    pub on_ctrl_c, pub on_ctrl_break, pub break_pressed,
    pub on_critical_error, pub critical_error,
    pub on_mouse, pub pointer_place, pub clicks, pub clicks_queued, pub clicks_taken,
    psp_segment, path_pointer, call_registers,
}

static SEGMENT: AtomicU16 = AtomicU16::new(0);

extern "C" fn start(segment: u16) -> ! {
    SEGMENT.store(segment, Relaxed);
    crate::main()
}

/// Where DOS put the loader.
pub fn segment() -> u16 {
    SEGMENT.load(Relaxed)
}

pub fn address(offset: u16) -> Address {
    Address::new(segment(), offset)
}

pub fn program_segment_prefix() -> Address {
    Address::new(address(psp_segment()).word(), 0)
}

/// The full name of BW.EXE, ended by a NUL.
pub fn program_path() -> Address {
    let pointer = address(path_pointer());
    Address::new(pointer.plus(2).word(), pointer.word())
}

/// # Safety
/// As for [`Registers::call`].
pub unsafe fn interrupt(number: u8, registers: &mut Registers) {
    let shared = address(call_registers());
    // SAFETY: the loader keeps room for one `Registers`, and its gate preserves every register.
    unsafe {
        let bytes = core::slice::from_raw_parts_mut(core::ptr::from_mut(registers).cast(), 50);
        shared.write(bytes);
        asm!("lcall ${code}, $interrupt_gate", code = const LOADER_CODE, in("bl") number, options(att_syntax));
        shared.read(bytes);
    }
}

/// Gives back the loader's memory and returns to DOS.
pub fn exit(exit: Exit) -> ! {
    // SAFETY: the gate never comes back.
    unsafe {
        asm!("lcall ${code}, $exit_gate", code = const LOADER_CODE, in("bl") exit as u8, options(att_syntax, noreturn))
    }
}

/// Reads and clears a byte that one of the hooks sets.
pub fn take_note(label: u16) -> u8 {
    let note = address(label).byte();
    if note != 0 {
        // SAFETY: the labels lie in the loader's own data.
        unsafe { address(label).write(&[0]) };
    }
    note
}
