//! BW.EXE: the game on DOS. All of the project's unsafe code is in this program.

#![no_std]
#![no_main]

mod crash;
mod devices;
mod diagnostic;
mod loader;
mod low_memory;
mod pc;
mod port;
mod process;
mod real_mode;

use board_warfare::App;
use spin::mutex::SpinMutex;

use pc::Pc;

core::arch::global_asm!(include_str!("memory_routines.s"));

// Statics, so that a crash can still reach both.
static APP: SpinMutex<App> = SpinMutex::new(App::new());
static PC: SpinMutex<Pc> = SpinMutex::new(Pc::new());

fn main() -> ! {
    let mut pc = PC.lock();
    pc.take_over();
    let mut line = [0; process::LONGEST_LINE];
    let exit = APP.lock().run(&mut *pc, &process::arguments(&mut line));
    pc.provoke_fault();
    pc.leave(exit)
}

/// A 386 has no compare-and-swap, so the locks are built on critical sections.
struct SingleThread;
critical_section::set_impl!(SingleThread);

// SAFETY: there is one thread, and no Rust code runs inside an interrupt.
unsafe impl critical_section::Impl for SingleThread {
    unsafe fn acquire() {}
    unsafe fn release((): ()) {}
}
