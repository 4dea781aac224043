//! The stack, which `linker.ld` lays out and the loader clears.

use core::arch::asm;
use core::ops::Range;

pub fn span() -> Range<usize> {
    unsafe extern "C" {
        static stack_bottom: u8;
        static stack_top: u8;
    }
    (&raw const stack_bottom).addr()..(&raw const stack_top).addr()
}

/// The high-water mark, in bytes.
pub fn most_used() -> usize {
    let past_first_used: usize;
    // SAFETY: only reads the stack, and stops at the latest at this function's return address.
    unsafe {
        asm!(
            "repe scasd",
            in("eax") 0,
            inout("edi") span().start => past_first_used,
            inout("ecx") usize::MAX => _,
            options(nostack, readonly),
        );
    }
    span().end - (past_first_used - 4)
}
