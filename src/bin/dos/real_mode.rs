//! Calls to DOS and the BIOS, and access to the first megabyte.

use core::arch::asm;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::loader::{LOADER_CODE, TRANSFER_SIZE};

unsafe extern "C" {
    // Only their addresses mean anything: they are offsets in the loader's segment.
    static call_registers: u8;
    static transfer: u8;
}

static LOADER_SEGMENT: AtomicU16 = AtomicU16::new(0);

/// The registers of a real-mode call, in DPMI's layout.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Registers {
    pub di: u32,
    pub si: u32,
    pub bp: u32,
    pub reserved: u32,
    pub bx: u32,
    pub dx: u32,
    pub cx: u32,
    pub ax: u32,
    pub flags: u16,
    pub es: u16,
    pub ds: u16,
    pub rest: [u16; 7],
}

pub fn set_loader_segment(segment: u16) {
    LOADER_SEGMENT.store(segment, Relaxed);
}

fn in_loader(offset: *const u8) -> u32 {
    u32::from(LOADER_SEGMENT.load(Relaxed)) * 16 + offset as u32
}

/// Runs a real-mode interrupt.
///
/// # Safety
/// The service must write only to memory that the caller owns.
pub unsafe fn interrupt(number: u8, registers: &mut Registers) {
    let shared = in_loader(&raw const call_registers);
    let local = core::ptr::from_mut(registers).cast::<u8>();
    // SAFETY: the loader keeps room for one `Registers`, and its gate preserves every register.
    unsafe {
        copy_to_low(shared, local, size_of::<Registers>());
        asm!("lcall ${code}, $interrupt_gate", code = const LOADER_CODE, in("bl") number, options(att_syntax));
        copy_from_low(local, shared, size_of::<Registers>());
    }
}

pub fn exit(code: u8) -> ! {
    // SAFETY: the gate returns the machine to DOS and never comes back.
    unsafe {
        asm!("lcall ${code}, $exit_gate", code = const LOADER_CODE, in("bl") code, options(att_syntax, noreturn))
    }
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    for chunk in bytes.chunks(TRANSFER_SIZE) {
        let mut registers = Registers {
            ax: 0x4000,
            bx: 1,
            cx: chunk.len() as u32,
            dx: &raw const transfer as u32,
            ds: LOADER_SEGMENT.load(Relaxed),
            ..Registers::default()
        };
        // SAFETY: the chunk fits the transfer buffer, and DOS only reads it.
        unsafe {
            copy_to_low(in_loader(&raw const transfer), chunk.as_ptr(), chunk.len());
            interrupt(0x21, &mut registers);
        }
    }
}

/// # Safety
/// Both ranges must be valid, and the target must belong to the caller.
unsafe fn copy_to_low(to: u32, from: *const u8, length: usize) {
    // SAFETY: FS spans low memory, and ES is put back.
    unsafe {
        asm!(
            "push es", "push fs", "pop es", "xchg esi, {from}", "rep movsb", "mov esi, {from}", "pop es",
            from = inout(reg) from => _, inout("edi") to => _, inout("ecx") length => _,
        );
    }
}

/// # Safety
/// Both ranges must be valid.
unsafe fn copy_from_low(to: *mut u8, from: u32, length: usize) {
    // SAFETY: FS spans low memory.
    unsafe {
        asm!(
            "xchg esi, {from}", "rep movsb es:[edi], fs:[esi]", "mov esi, {from}",
            from = inout(reg) from => _, inout("edi") to => _, inout("ecx") length => _,
        );
    }
}
