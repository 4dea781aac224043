//! What DOS tells a program at its start: arguments, environment, and where it lies.

use arrayvec::ArrayVec;

use crate::loader;

/// DOS keeps command lines and paths within this many bytes.
pub const LONGEST_LINE: usize = 128;
pub type Line = [u8; LONGEST_LINE];

/// The words of the command line.
pub fn arguments(buffer: &mut Line) -> ArrayVec<&[u8], { LONGEST_LINE / 2 }> {
    loader::program_segment_prefix().plus(0x80).read(buffer);
    let [length, text @ ..] = &*buffer;
    let text = text.get(..usize::from(*length)).unwrap_or(text);
    text.split(|&byte| byte <= b' ').filter(|word| !word.is_empty()).collect()
}

/// The folder of BW.EXE, ready to have a name appended.
pub fn program_folder(buffer: &mut Line) -> &[u8] {
    let path = loader::program_path().read_string(buffer);
    let separator = path.iter().rposition(|byte| b"\\/:".contains(byte));
    &path[..separator.map_or(0, |at| at + 1)]
}
