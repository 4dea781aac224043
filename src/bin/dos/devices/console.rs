//! Standard output.

use core::fmt;

use crate::loader::TRANSFER_SIZE;
use crate::real_mode::{DOS, Registers, Transfer};

const STANDARD_OUTPUT: u16 = 1;
/// Fits the transfer buffer even if every byte is a line end.
const CHUNK: usize = TRANSFER_SIZE / 2;

pub struct Console;

impl Console {
    /// Writes `text` with DOS line ends. If that fails there is nowhere left to say so.
    pub fn print(text: &str) {
        for chunk in text.as_bytes().chunks(CHUNK) {
            let mut end = Transfer::START;
            for line in chunk.split_inclusive(|&byte| byte == b'\n') {
                end = match line.strip_suffix(b"\n") {
                    Some(line) => end.put(line).put(b"\r\n"),
                    None => end.put(line),
                };
            }
            let write = Registers::new(0x4000).bx(STANDARD_OUTPUT).cx(end.0 as u16);
            // SAFETY: DOS only reads.
            unsafe { write.dx(Transfer::START.offset()).call(DOS) };
        }
    }
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        Self::print(text);
        Ok(())
    }
}
