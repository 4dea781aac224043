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

/// The value of an environment variable; `prefix` is its name and `=`.
pub fn variable<'a>(prefix: &[u8], buffer: &'a mut Line) -> Option<&'a [u8]> {
    let mut entry = loader::environment();
    while entry.byte() != 0 {
        if entry.read_string(buffer).starts_with(prefix) {
            return Some(entry.plus(prefix.len()).read_string(buffer));
        }
        let length = (0..).take_while(|&at| entry.plus(at).byte() != 0).count();
        entry = entry.plus(length + 1);
    }
    None
}

/// The folder of BW.EXE, ready to have a name appended.
pub fn program_folder(buffer: &mut Line) -> &[u8] {
    let path = loader::program_path().read_string(buffer);
    let separator = path.iter().rposition(|byte| b"\\/:".contains(byte));
    &path[..separator.map_or(0, |at| at + 1)]
}
