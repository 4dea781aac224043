//! File access, as a platform provides it.

use core::fmt;

use super::FileDate;
use crate::base::overlay;

/// An open file, numbered by the platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub u16);

impl Handle {
    /// Always open. A read returns as soon as there is anything to read.
    pub const STANDARD_INPUT: Handle = Handle(0);
}

/// What a relative file name is relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Current,
    /// The folder that holds the program.
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    NotFound,
    NoSuchFolder,
    /// Read-only, or a folder.
    Denied,
    DiskFull,
    WriteProtected,
    DriveNotReady,
    /// The system would cut the name short, or cannot hold one of its characters.
    BadName,
    /// The name means a device, such as `CON.SAV`.
    Device,
    /// A save was to replace a file of some other kind.
    NotASave,
    Failed,
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NotFound => "there is no such file",
            Self::NoSuchFolder => "there is no such folder or drive",
            Self::Denied => "it is read-only, or is a folder",
            Self::DiskFull => "the disk is full",
            Self::WriteProtected => "the disk is write-protected",
            Self::DriveNotReady => "there is no disk in the drive",
            Self::BadName => "a DOS name is 1 to 8 letters or digits, a dot and up to 3 more",
            Self::Device => "that name means a device, not a file",
            Self::NotASave => "that file exists, and is not a save",
            Self::Failed => "the disk reported an error",
        })
    }
}

/// Called with the name and date of each file that [`Files::list`] finds.
pub type Found<'a> = &'a mut dyn FnMut(&[u8], FileDate);

/// Files, with the guarantees of DOS and no more. Only `open` and `list` look outside the
/// current folder.
pub trait Files: overlay::Input + overlay::Output {
    fn open(&mut self, folder: Folder, name: &[u8]) -> Result<Handle, FileError>;

    /// Creates a file, or empties an existing one, for writing.
    fn create(&mut self, name: &[u8]) -> Result<Handle, FileError>;

    /// Returns how many bytes were read: 0 only at the end of the file.
    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError>;

    /// Passes over the next bytes of a file that is being read, or as many as it has.
    fn skip(&mut self, file: Handle, mut count: u32) -> Result<(), FileError> {
        let buffer = &mut [0; 1024];
        while count > 0 {
            match self.read(file, &mut buffer[..count.min(1024) as usize])? {
                0 => break,
                read => count -= read as u32,
            }
        }
        Ok(())
    }

    /// Writes all of `bytes`, or fails.
    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError>;

    /// Success means that what was written has reached the disk.
    fn close(&mut self, file: Handle) -> Result<(), FileError>;

    /// May fail if `to` exists.
    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), FileError>;

    fn remove(&mut self, name: &[u8]) -> Result<(), FileError>;

    /// Whether `name` could be written under exactly that name: not cut short, not a device,
    /// and not an existing folder or read-only file.
    fn check_writable(&mut self, name: &[u8]) -> Result<(), FileError>;

    /// Calls `found` with each file whose name ends in `extension` (such as `SAV`), in any order.
    /// It may leave out the program's folder if that is the current one.
    fn list(&mut self, folder: Folder, extension: &str, found: Found);
}
