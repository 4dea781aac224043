//! What happens after a panic or a processor exception: a report, a rescue save, a tidy exit.

use core::arch::asm;
use core::fmt::{Arguments, Write};
use core::panic::PanicInfo;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use board_warfare::platform::{Exit, Screen};

use crate::devices::console::Console;
use crate::{PC, app, loader, overlays, stack};

static CRASHES: AtomicU8 = AtomicU8::new(0);

/// The language asks for this, but every panic is compiled to the same instruction in place.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    // SAFETY: faults, and the handler never returns.
    unsafe { asm!("ud2", options(noreturn)) }
}

/// The loader resumes here, on an empty stack. `address` is the same as in the linked ELF file.
pub extern "C" fn on_exception(number: u32, address: u32, stack_pointer: usize) -> ! {
    let name = match number {
        _ if stack_pointer <= stack::span().start => "stack overflow",
        0 => "division error",
        // The build's audit lets no other invalid instruction through.
        6 => "a panic",
        12 | 13 => "protection fault",
        14 => "page fault",
        _ => "unexpected",
    };
    let place = overlays::Place(address as usize);
    crash(format_args!(
        "Board Warfare stopped on an internal fault:\nprocessor exception {number} ({name}) at {place}"
    ))
}

/// The rescue may itself crash, and so may the report of that: each time, less is attempted.
pub fn crash(cause: Arguments) -> ! {
    let earlier_crashes = CRASHES.load(Relaxed);
    CRASHES.store(earlier_crashes + 1, Relaxed);
    // SAFETY: whoever holds the locks is never returned to.
    unsafe {
        PC.force_unlock();
        app().force_unlock();
    }
    let mut pc = PC.lock();
    if earlier_crashes < 2 {
        Screen::close(&mut *pc);
        _ = writeln!(Console, "{cause}");
    }
    if earlier_crashes == 0 {
        _ = match app().lock().rescue(&mut *pc) {
            Some(Ok(name)) => {
                writeln!(Console, "The game was saved; BW /LOAD:{name} continues it.")
            }
            Some(Err(error)) => writeln!(Console, "The game could not be saved: {error}."),
            None => Ok(()),
        };
        if let Some(sentence) = app().lock().rescue_map(&mut *pc) {
            _ = writeln!(Console, "{sentence}");
        }
    }
    if earlier_crashes < 3 { pc.leave(Exit::Fault) } else { loader::exit(Exit::Fault) }
}
