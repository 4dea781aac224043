//! A run of bytes in a file, which stands in for data that is too long to keep in memory.

use super::Checksum;
use crate::platform::storage::{self, Writer};
use crate::platform::{FileError, Files, Handle};

/// Each call to DOS may wait for the disk to come round.
const BLOCK_SIZE: usize = 4096;

/// Where some bytes lie, and their checksum. The file may be deleted or replaced at any time, and
/// reading then fails with [`FileError::NotFound`].
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub name: &'a [u8],
    pub start: u32,
    pub length: u32,
    pub checksum: Checksum,
}

/// Reads an [`Excerpt`] from some place on. It keeps the first failure for [`Self::close`].
pub struct ExcerptReader {
    file: Handle,
    left: u32,
    checksum: Checksum,
    outcome: Result<(), FileError>,
}

impl Excerpt<'_> {
    pub fn open(&self, files: &mut dyn Files, from: u32) -> Result<ExcerptReader, FileError> {
        let file = storage::open(files, self.name)?;
        let outcome = files.skip(file, self.start + from);
        Ok(ExcerptReader { file, left: self.length - from, checksum: Checksum::START, outcome })
    }

    /// Copies the bytes to `file` and adds them to `checksum`, or else makes `file` fail.
    #[inline(never)] // Keeps the block off its callers' stack.
    pub fn copy(&self, file: &mut Writer, checksum: &mut Checksum) {
        let outcome = self.open(file.files(), 0).and_then(|mut reader| {
            let block = &mut [0; BLOCK_SIZE];
            while let count @ 1.. = reader.fill(file.files(), block) {
                checksum.add(&block[..count]);
                file.put(&block[..count]);
            }
            self.confirm(reader.close(file.files())?)
        });
        if let Err(error) = outcome {
            file.fail(error);
        }
    }

    /// Fails unless this is the checksum of the whole excerpt.
    pub fn confirm(&self, found: Checksum) -> Result<(), FileError> {
        if found == self.checksum { Ok(()) } else { Err(FileError::NotFound) }
    }
}

impl ExcerptReader {
    /// Returns how many bytes it read: fewer than the buffer holds only at the end or on a failure.
    pub fn fill(&mut self, files: &mut dyn Files, buffer: &mut [u8]) -> usize {
        let (wanted, mut count) = (buffer.len().min(self.left as usize), 0);
        while count < wanted && self.outcome.is_ok() {
            match files.read(self.file, &mut buffer[count..wanted]) {
                Ok(0) => self.outcome = Err(FileError::NotFound),
                Ok(more) => count += more,
                Err(error) => self.outcome = Err(error),
            }
        }
        self.left -= count as u32;
        self.checksum.add(&buffer[..count]);
        count
    }

    /// Returns the checksum of all that was read.
    pub fn close(self, files: &mut dyn Files) -> Result<Checksum, FileError> {
        self.outcome.and(files.close(self.file)).map(|()| self.checksum)
    }
}
