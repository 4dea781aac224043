//! The 16-bit loader, and the 32-bit entry that it jumps to.

use core::arch::global_asm;

pub const LOADER_CODE: u16 = 0x08;
/// The selector that FS holds while the image runs.
const LOW_MEMORY: u16 = 0x28;
/// The buffer in conventional memory through which DOS reads and writes.
pub const TRANSFER_SIZE: usize = 16 * 1024;

global_asm!(
    include_str!("mnemonics.s"),
    include_str!("switch.s"),
    include_str!("start.s"),
    ".purgem call",
    ".purgem ret",
    ".purgem retf",
    ".section .text.entry, \"ax\"",
    ".code32",
    "image_start:",
    "sti",
    "sub esp, 8",
    "push edx",
    "push eax",
    "call {main}",
    loader_code = const LOADER_CODE,
    low_memory = const LOW_MEMORY,
    transfer_size = const TRANSFER_SIZE,
    main = sym crate::main,
);
