//! BW.EXE: the game on DOS. All of the project's unsafe code is in this program.

#![no_std]
#![no_main]

mod crash;
mod devices;
mod diagnostic;
mod expand;
mod loader;
mod low_memory;
mod overlays;
mod pc;
mod port;
mod process;
mod real_mode;
mod stack;

use board_warfare::Extended;
use pc::Pc;
use spin::mutex::SpinMutex;

core::arch::global_asm!(include_str!("memory_routines.s"));

type App = board_warfare::App<&'static mut Extended>;

#[unsafe(link_section = ".extended")]
static mut EXTENDED: Extended = Extended::new();

/// The arenas as they start. The loader moves them elsewhere, so only [`app`] may reach them.
#[used]
#[unsafe(link_section = ".arenas")]
static ARENAS: SpinMutex<App> = {
    let extended = &raw mut EXTENDED;
    // SAFETY: this is the only reference to it.
    SpinMutex::new(App::with(unsafe { &mut *extended }))
};

/// A static, so that a crash can still reach it.
static PC: SpinMutex<Pc> = SpinMutex::new(Pc::new());

fn app() -> &'static SpinMutex<App> {
    // SAFETY: the loader has moved `ARENAS`, alone in its section, to this aligned address, in
    // memory that stays ours. Like any Rust value it may be moved by copying its bytes.
    unsafe { &*core::ptr::with_exposed_provenance(loader::arenas_address()) }
}

fn main() -> ! {
    overlays::fill_in_arenas(&raw mut EXTENDED);
    let mut pc = PC.lock();
    pc.take_over();
    let mut line = [0; process::LONGEST_LINE];
    let exit = app().lock().run(&mut *pc, &process::arguments(&mut line));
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
