//! Calls to DOS and the BIOS, which run in real mode and see only the first megabyte.

use crate::loader::{self, TRANSFER_SIZE};
use crate::low_memory::Address;

pub const VIDEO: u8 = 0x10;
pub const KEYBOARD: u8 = 0x16;
pub const DOS: u8 = 0x21;
pub const MULTIPLEX: u8 = 0x2F;
pub const MOUSE: u8 = 0x33;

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
    pub fs_gs: [u16; 2],
    pub ip: u16,
    pub cs: u16,
    pub sp: u16,
    pub ss: u16,
}

impl Registers {
    /// DS and ES name the loader's segment, which holds the transfer buffer and the hooks.
    pub fn new(ax: u16) -> Self {
        let segment = loader::segment();
        // The stack that a DPMI host would lend is too small for some BIOSes.
        let sp = loader::host_stack_top();
        Self { ax: ax.into(), ds: segment, es: segment, ss: segment, sp, ..Self::default() }
    }

    pub fn bx(self, bx: u16) -> Self {
        Self { bx: bx.into(), ..self }
    }

    pub fn cx(self, cx: u16) -> Self {
        Self { cx: cx.into(), ..self }
    }

    pub fn dx(self, dx: u16) -> Self {
        Self { dx: dx.into(), ..self }
    }

    pub fn carry(&self) -> bool {
        self.flags & 0x01 != 0
    }

    pub fn zero(&self) -> bool {
        self.flags & 0x40 != 0
    }

    /// Runs a real-mode interrupt, and returns the registers as it left them.
    ///
    /// # Safety
    /// The service must not write to memory outside the transfer buffer, and any code that it
    /// is told to call must stay valid for as long as it may be called.
    pub unsafe fn call(mut self, interrupt: u8) -> Self {
        // SAFETY: the caller vouches for the service.
        unsafe { loader::interrupt(interrupt, &mut self) };
        self
    }
}

/// The entry for `interrupt` in the real-mode vector table.
pub const fn vector(interrupt: u8) -> Address {
    Address::new(0, interrupt as u16 * 4)
}

/// A place in the transfer buffer, the only memory through which DOS reads and writes.
#[derive(Clone, Copy)]
pub struct Transfer(pub usize);

impl Transfer {
    pub const START: Self = Self(0);

    /// Its offset in the loader's segment.
    pub fn offset(self) -> u16 {
        loader::transfer_buffer() + self.0 as u16
    }

    pub fn address(self) -> Address {
        loader::address(self.offset())
    }

    /// Copies `bytes` here, and returns the place after them.
    pub fn put(self, bytes: &[u8]) -> Self {
        let end = self.0 + bytes.len();
        assert!(end <= TRANSFER_SIZE);
        // SAFETY: the bytes fit the buffer, which is ours.
        unsafe { self.address().write(bytes) };
        Self(end)
    }
}
