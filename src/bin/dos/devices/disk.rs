//! Files, through DOS. The loader's INT 24h hook turns "Abort, Retry, Fail?" into an error.

use board_warfare::platform::{FileDate, FileError, Files, Folder, Found, Handle, check_dos_name};

use super::disk_work;
use crate::loader::{self, TRANSFER_SIZE};
use crate::low_memory::Address;
use crate::process::{self, LONGEST_LINE};
use crate::real_mode::{DOS, Registers, Transfer};

const OPEN_TO_READ: u16 = 0x3D00;
const CREATE: u16 = 0x3C00;

const READ_ONLY_OR_FOLDER: u32 = 0x11;
const IS_DEVICE: u32 = 0x80;

const SECOND_NAME: Transfer = Transfer(512);
const SEARCH_RECORD: Transfer = Transfer(1024);
const DATE_IN_SEARCH_RECORD: usize = 0x16;
const NAME_IN_SEARCH_RECORD: usize = 0x1E;

type Result<T> = core::result::Result<T, FileError>;

pub struct Disk {
    /// A bit for each handle that has been opened for writing.
    writing: u32,
    backlog: Option<Backlog>,
}

/// What has been written to one file, but not yet handed to DOS. A floppy loses a turn at each call,
/// so this borrows conventional memory while the file is open, if DOS has it to spare.
struct Backlog {
    file: Handle,
    segment: u16,
    length: usize,
}

impl Backlog {
    /// Four tracks of a 1.44 MB floppy.
    const ROOM: usize = 36 * 1024;

    fn claim(file: Handle) -> Option<Self> {
        let answer = call(Registers::new(0x4800).bx((Self::ROOM / 16) as u16)).ok()?;
        Some(Self { file, segment: answer.ax as u16, length: 0 })
    }

    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let (now, later) = bytes.split_at(bytes.len().min(Self::ROOM - self.length));
            // SAFETY: DOS gave us `ROOM` bytes there.
            unsafe { Address::new(self.segment, 0).plus(self.length).write(now) };
            (self.length, bytes) = (self.length + now.len(), later);
            if self.length == Self::ROOM {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let length = core::mem::take(&mut self.length) as u16;
        let write = Registers::new(0x4000).bx(self.file.0).cx(length);
        let written = call(Registers { ds: self.segment, ..write })?.ax as u16;
        if written < length { Err(FileError::DiskFull) } else { Ok(()) }
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        _ = call(Registers { es: self.segment, ..Registers::new(0x4900) });
    }
}

impl Disk {
    pub const fn new() -> Self {
        Self { writing: 0, backlog: None }
    }

    fn open_as(&mut self, function: u16, folder: Folder, name: &[u8]) -> Result<Handle> {
        let file = Handle(on_name(function, folder, name)?.ax as u16);
        // Drivers add device names of their own, such as EMMXXXX0.
        if on_handle(0x4400, file).is_ok_and(|answer| answer.dx & IS_DEVICE != 0) {
            self.close(file)?;
            return Err(FileError::Device);
        }
        if function == CREATE {
            self.writing |= bit(file);
            if self.backlog.is_none() {
                self.backlog = Backlog::claim(file);
            }
        }
        Ok(file)
    }
}

impl Files for Disk {
    fn open(&mut self, folder: Folder, name: &[u8]) -> Result<Handle> {
        self.open_as(OPEN_TO_READ, folder, name)
    }

    fn create(&mut self, name: &[u8]) -> Result<Handle> {
        self.open_as(CREATE, Folder::Current, name)
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize> {
        let wanted = buffer.len().min(TRANSFER_SIZE);
        let count = transfer(0x3F00, file, wanted)?;
        Transfer::START.address().read(&mut buffer[..count]);
        Ok(count)
    }

    fn skip(&mut self, file: Handle, count: u32) -> Result<()> {
        call(Registers::new(0x4201).bx(file.0).cx((count >> 16) as u16).dx(count as u16)).map(drop)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<()> {
        if let Some(backlog) = self.backlog.as_mut().filter(|backlog| backlog.file == file) {
            return backlog.write(bytes);
        }
        for chunk in bytes.chunks(TRANSFER_SIZE) {
            Transfer::START.put(chunk);
            // DOS reports a full disk only by writing less.
            if transfer(0x4000, file, chunk.len())? < chunk.len() {
                return Err(FileError::DiskFull);
            }
        }
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<()> {
        let was_written = self.writing & bit(file) != 0;
        self.writing &= !bit(file);
        let backlog = self.backlog.take_if(|backlog| backlog.file == file);
        let flushed = backlog.map_or(Ok(()), |mut backlog| backlog.flush());
        // Closing alone would leave the data in a write-behind cache.
        let committed = if was_written { on_handle(0x6800, file).map(drop) } else { Ok(()) };
        let closed = on_handle(0x3E00, file).map(drop);
        flushed.and(committed).and(closed)
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<()> {
        put_name(SECOND_NAME, Folder::Current, to)?;
        put_name(Transfer::START, Folder::Current, from)?;
        let rename = Registers::new(0x5600).dx(Transfer::START.offset());
        call(Registers { di: SECOND_NAME.offset().into(), ..rename }).map(drop)
    }

    fn remove(&mut self, name: &[u8]) -> Result<()> {
        on_name(0x4100, Folder::Current, name).map(drop)
    }

    fn check_writable(&mut self, name: &[u8]) -> Result<()> {
        match self.open(Folder::Current, name) {
            Ok(file) => self.close(file)?,
            Err(FileError::NotFound) => return Ok(()),
            Err(FileError::Denied) => {}
            Err(error) => return Err(error),
        }
        match on_name(0x4300, Folder::Current, name)?.cx & READ_ONLY_OR_FOLDER {
            0 => Ok(()),
            _ => Err(FileError::Denied),
        }
    }

    fn list(&mut self, folder: Folder, extension: &str, found: Found) {
        if folder == Folder::Program && is_program_in_current_folder() {
            return;
        }
        put_folder(Transfer::START, folder).put(b"*.").put(extension.as_bytes()).put(&[0]);
        let mut search = call(Registers::new(0x1A00).dx(SEARCH_RECORD.offset()))
            .and_then(|_| call(Registers::new(0x4E00).dx(Transfer::START.offset())));
        while search.is_ok() {
            let record = SEARCH_RECORD.address();
            let date = FileDate(record.plus(DATE_IN_SEARCH_RECORD).dword());
            found(record.plus(NAME_IN_SEARCH_RECORD).read_string(&mut [0; 13]), date);
            search = call(Registers::new(0x4F00));
        }
    }
}

/// BW.EXE, open for reading its overlays. That may happen while the game holds the [`Disk`].
pub struct ProgramFile(Handle);

impl ProgramFile {
    pub fn open() -> Result<Self> {
        Transfer::START.put(loader::program_path().read_string(&mut [0; LONGEST_LINE])).put(&[0]);
        let answer = call(Registers::new(OPEN_TO_READ).dx(Transfer::START.offset()))?;
        Ok(Self(Handle(answer.ax as u16)))
    }

    pub fn size(&self) -> Result<u32> {
        let answer = on_handle(0x4202, self.0)?;
        Ok(answer.dx << 16 | answer.ax & 0xFFFF)
    }

    /// Reads `count` bytes, no more than [`loader::block`] holds, and returns where they are.
    pub fn read(&self, offset: u32, count: usize) -> Result<Address> {
        let (segment, room) = loader::block();
        assert!(count <= room);
        call(Registers::new(0x4200).bx(self.0.0).cx((offset >> 16) as u16).dx(offset as u16))?;
        let read = Registers::new(0x3F00).bx(self.0.0).cx(count as u16);
        let is_whole = usize::from(call(Registers { ds: segment, ..read })?.ax as u16) == count;
        is_whole.then_some(Address::new(segment, 0)).ok_or(FileError::Failed)
    }
}

impl Drop for ProgramFile {
    fn drop(&mut self) {
        _ = on_handle(0x3E00, self.0);
    }
}

/// A program has 20 handles unless it asks for more.
fn bit(file: Handle) -> u32 {
    1 << (file.0 % 32)
}

fn put_folder(place: Transfer, folder: Folder) -> Transfer {
    match folder {
        Folder::Current => place,
        Folder::Program => place.put(process::program_folder(&mut [0; LONGEST_LINE])),
    }
}

/// Saves searching one folder twice. DOS spells out a name's whole path without using the disk.
fn is_program_in_current_folder() -> bool {
    let whole_path = |folder| {
        put_folder(Transfer::START, folder).put(b"X\0");
        SECOND_NAME.put(&[0; 128]);
        let (si, di) = (Transfer::START.offset().into(), SECOND_NAME.offset().into());
        call(Registers { si, di, ..Registers::new(0x6000) }).ok()?;
        let mut path = [0; 128];
        SECOND_NAME.address().read(&mut path);
        Some(path)
    };
    whole_path(Folder::Current).is_some_and(|path| Some(path) == whole_path(Folder::Program))
}

/// Refuses a name that DOS would quietly take for another.
fn put_name(place: Transfer, folder: Folder, name: &[u8]) -> Result<()> {
    check_dos_name(name)?;
    let start = match name {
        [drive, b':', ..] if is_phantom(*drive) => return Err(FileError::DriveNotReady),
        [_, b':', ..] | [b'\\' | b'/', ..] => place,
        _ => put_folder(place, folder),
    };
    start.put(name).put(&[0]);
    Ok(())
}

/// With one floppy drive, naming its other letter makes DOS ask for a disk, over the game.
fn is_phantom(letter: u8) -> bool {
    let drive = letter & 0x1F;
    let letter_in_use = call(Registers::new(0x440E).bx(drive.into())).map(|answer| answer.ax as u8);
    matches!((drive, letter_in_use), (1, Ok(2)) | (2, Ok(1)))
}

fn on_name(function: u16, folder: Folder, name: &[u8]) -> Result<Registers> {
    put_name(Transfer::START, folder, name)?;
    call(Registers::new(function).dx(Transfer::START.offset()))
}

fn on_handle(function: u16, file: Handle) -> Result<Registers> {
    call(Registers::new(function).bx(file.0))
}

fn transfer(function: u16, file: Handle, count: usize) -> Result<usize> {
    let request = Registers::new(function).bx(file.0).cx(count as u16);
    Ok(usize::from(call(request.dx(Transfer::START.offset()))?.ax as u16).min(count))
}

fn call(registers: Registers) -> Result<Registers> {
    loader::take_note(loader::critical_error());
    // SAFETY: every pointer in this file is into a buffer of the loader's, with room for the answer.
    let answer = unsafe { registers.call(DOS) };
    disk_work::count(&registers, &answer);
    // DOS numbers the device errors from 19; the hook notes them from 1.
    let code = match loader::take_note(loader::critical_error()) {
        0 if !answer.carry() => return Ok(answer),
        0 => answer.ax as u16,
        note => u16::from(note) + 18,
    };
    Err(match code {
        2 | 18 => FileError::NotFound,
        3 | 15 | 20 => FileError::NoSuchFolder,
        5 => FileError::Denied,
        19 => FileError::WriteProtected,
        21 => FileError::DriveNotReady,
        39 | 82 => FileError::DiskFull,
        _ => FileError::Failed,
    })
}
