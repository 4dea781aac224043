//! Reads the parts of the program that are not always in memory. `bw-pack` decides what they are,
//! and makes each gate of the library's `overlay` module call `load_overlay` first.

use core::arch::global_asm;
use core::fmt;
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use board_warfare::platform::{Input, Key};

use crate::crash::crash;
use crate::devices::disk::ProgramFile;
use crate::devices::keyboard;
use crate::devices::notice::Notice;
use crate::loader;
use crate::low_memory::Address;

/// One for each bit of [`LOADED`].
const PARTS: usize = 32;
const SECTOR: usize = 512;

/// Code and constants that are read together. `bw-pack` writes this layout.
#[derive(Clone, Copy)]
#[repr(C)]
struct Part {
    address: usize,
    /// A multiple of 4.
    size: usize,
    /// A multiple of [`SECTOR`].
    file_offset: usize,
    checksum: u32,
}

#[repr(C)]
struct Directory {
    file_size: u32,
    parts: [Part; PARTS],
}

unsafe extern "C" {
    /// Filled in by `bw-pack`, and never changed after that.
    safe static overlay_directory: Directory;
    static overlay_start: u8;
}

/// A bit for each part that is in memory.
static LOADED: AtomicU32 = AtomicU32::new(0);

// A gate's stub pushes the parts that it needs. Its arguments may be in any register.
global_asm!(
    ".section .text.load_overlay, \"ax\"",
    ".global load_overlay",
    "load_overlay:",
    "    pushad",
    "    mov eax, [{loaded}]",
    "    not eax",
    "    and eax, [esp + 36]",
    "    jz 2f",
    "    mov ebp, esp",
    "    and esp, -16",
    "    sub esp, 12",
    "    push eax",
    "    call {load}",
    "    mov esp, ebp",
    "2:  popad",
    // On many a 386, POPAD corrupts EAX if the next instruction addresses memory.
    "    nop",
    "    ret 4",
    ".section .data.overlay_directory, \"aw\"",
    ".balign 4",
    ".global overlay_directory",
    "overlay_directory: .space {size}",
    ".text",
    loaded = sym LOADED,
    load = sym load,
    size = const size_of::<Directory>(),
);

impl Part {
    const fn span(&self) -> Range<usize> {
        self.address..self.address + self.size
    }
}

fn parts(set: u32) -> impl Iterator<Item = (u32, &'static Part)> {
    let parts = overlay_directory.parts.iter().enumerate();
    parts.map(|(index, part)| (1 << index, part)).filter(move |(bit, _)| set & bit != 0)
}

/// Returns only when the parts are in memory. With no screen there is nobody to ask for the disk.
extern "C" fn load(wanted: u32) {
    let mut notice = Notice::new();
    while read_parts(wanted & !LOADED.load(Relaxed), &mut notice).is_none() {
        if !Notice::is_over_game() || !ask_for_disk(&mut notice) {
            notice.erase();
            crash(format_args!("BW.EXE is damaged or cannot be read; copy it again."));
        }
    }
    notice.erase();
}

fn ask_for_disk(notice: &mut Notice) -> bool {
    // Keys that were typed ahead are no answer.
    while keyboard::poll().is_some_and(|input| input != Input::Interrupt) {}
    notice.show(["Put the game's disk back. Press Enter,", "or Q to save the game and quit."]);
    loop {
        match keyboard::poll() {
            Some(Input::Key(Key::Char(b'q' | b'Q')) | Input::Interrupt) => return false,
            Some(_) => return true,
            None if was_clicked() => return true,
            None => {}
        }
    }
}

/// Drops the mouse's waiting clicks, and returns whether there were any.
fn was_clicked() -> bool {
    let queued = loader::address(loader::clicks_queued()).byte();
    let taken = loader::address(loader::clicks_taken());
    let was_clicked = taken.byte() != queued;
    // SAFETY: the counter lies in the loader's own data.
    unsafe { taken.write(&[queued]) };
    was_clicked
}

/// The file is opened each time, since DOS can harm a disk that is changed under an open file.
fn read_parts(missing: u32, notice: &mut Notice) -> Option<()> {
    let file = ProgramFile::open().ok()?;
    // A copy that was cut short is refused at once, not when its last part is first needed.
    file.size().ok().filter(|&size| size >= overlay_directory.file_size)?;
    let mut reader = Reader { file, missing, block: Address::new(0, 0), held: 0..0 };
    parts(missing).try_for_each(|(bit, part)| {
        let is_clear = |(_, other): &(u32, &Part)| {
            other.span().end <= part.address || part.span().end <= other.address
        };
        let kept = parts(LOADED.load(Relaxed)).filter(is_clear).fold(0, |set, (bit, _)| set | bit);
        LOADED.store(kept, Relaxed);
        reader.read(part, notice).map(|()| LOADED.store(kept | bit, Relaxed))
    })
}

/// Reads parts in the order of the file, and neighbours there with one call.
struct Reader {
    file: ProgramFile,
    missing: u32,
    block: Address,
    /// The offsets in the file of what is at `block`.
    held: Range<usize>,
}

impl Reader {
    /// The checksum catches a bad sector, and another version's BW.EXE in this one's place.
    fn read(&mut self, part: &Part, notice: &mut Notice) -> Option<()> {
        let start = core::ptr::with_exposed_provenance_mut::<u8>(part.address);
        // SAFETY: the build gives these addresses only to parts that are not running, and that
        // nothing which is running points into.
        let room = unsafe { core::slice::from_raw_parts_mut(start, part.size) };
        let mut done = 0;
        while done < part.size {
            let offset = part.file_offset + done;
            if !self.held.contains(&offset) {
                notice.show_progress();
                self.fetch(offset)?;
            }
            let count = (self.held.end - offset).min(part.size - done);
            self.block.plus(offset - self.held.start).read(&mut room[done..][..count]);
            done += count;
        }
        (checksum(room) == part.checksum).then_some(())
    }

    /// Reads from `offset` on, for as long as missing parts follow one another.
    fn fetch(&mut self, offset: usize) -> Option<()> {
        let end = parts(self.missing).fold(offset, |end, (_, part)| {
            let part_end = (part.file_offset + part.size).next_multiple_of(SECTOR);
            if part.file_offset <= end { end.max(part_end) } else { end }
        });
        self.held = offset..end.min(offset + loader::block().1);
        self.block = self.file.read(offset as u32, self.held.len()).ok()?;
        Some(())
    }
}

/// The same as in `bw-pack`.
#[inline(never)]
fn checksum(bytes: &[u8]) -> u32 {
    let words = bytes.as_chunks().0.iter();
    words.fold(0, |sum: u32, &word| sum.rotate_left(1).wrapping_add(u32::from_le_bytes(word)))
}

/// How much of the file was read before Rust ran.
pub fn resident_bytes() -> usize {
    overlay_directory.parts[0].file_offset
}

/// The loader has cleared the arenas. Their few other bytes came with the resident program, and
/// lie where the parts will: runs of an offset, a length and the bytes, until a length of 0.
pub fn fill_in_arenas() {
    let arenas = core::ptr::with_exposed_provenance_mut::<u8>(loader::arenas_address());
    let mut run = core::ptr::with_exposed_provenance::<u8>((&raw const overlay_start).addr());
    // SAFETY: `bw-pack` wrote the runs from the arenas' own section, and nothing uses either yet.
    unsafe {
        while let [offset, length @ (1..)] = run.cast::<[usize; 2]>().read_unaligned() {
            arenas.add(offset).copy_from_nonoverlapping(run.add(8), length);
            run = run.add(8 + length);
        }
    }
}

/// An address for a crash report. Parts share addresses, so it names the one that is there.
pub struct Place(pub usize);

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "address {:#x}", self.0)?;
        match parts(LOADED.load(Relaxed)).find(|(_, part)| part.span().contains(&self.0)) {
            Some((bit, _)) => write!(out, " in part {}", bit.trailing_zeros()),
            None => Ok(()),
        }
    }
}
