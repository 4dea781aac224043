//! BW.EXE: the game on DOS. All of the project's unsafe code is in this program.

#![no_std]
#![no_main]

mod loader;
mod real_mode;

use board_warfare::platform::Exit;

extern "C" fn main(loader_segment: u16, _psp_segment: u16) -> ! {
    real_mode::set_loader_segment(loader_segment);
    for _ in 0..3_000_000 {
        core::hint::black_box(());
    }
    real_mode::print(b"Board Warfare\r\n");
    real_mode::exit(Exit::Done as u8)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    real_mode::exit(Exit::Fault as u8)
}
