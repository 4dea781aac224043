//! Turns a file's bytes into letters. A byte-order mark says UTF-16, and all else is UTF-8.

use crate::platform::storage::Reader;
use crate::platform::{FileError, Files, Handle};

/// A letter, or as an error a byte that is not valid in the encoding.
pub type Decoded = Result<char, u8>;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// Reads a text file a letter at a time.
pub struct Decoder {
    pub reader: Reader,
    /// Unknown until something has been read.
    encoding: Option<Encoding>,
    after_return: bool,
}

impl Decoder {
    pub const fn new(file: Handle) -> Self {
        Self { reader: Reader::new(file), encoding: None, after_return: false }
    }

    /// Whether the file is known to be UTF-8, so that ASCII can be taken straight from the reader.
    pub const fn is_utf8(&self) -> bool {
        matches!(self.encoding, Some(Encoding::Utf8))
    }

    /// Gives `\n` for any kind of line end, and reads nothing past it.
    #[inline]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn next(&mut self, files: &mut dyn Files) -> Result<Option<Decoded>, FileError> {
        loop {
            let Some(first) = self.reader.peek(files, 0)? else { return Ok(None) };
            let (decoded, length) = match self.encoding {
                Some(Encoding::Utf8) if first.is_ascii() => (Ok(first.into()), 1),
                _ => self.decode(files, first)?,
            };
            self.reader.skip(length);
            let is_return = decoded == Ok('\r');
            if !core::mem::replace(&mut self.after_return, is_return) || decoded != Ok('\n') {
                return Ok(Some(if is_return { Ok('\n') } else { decoded }));
            }
        }
    }

    /// What comes next, and how many bytes it takes.
    #[inline(never)]
    fn decode(&mut self, files: &mut dyn Files, first: u8) -> Result<(Decoded, usize), FileError> {
        let mut has_more = true;
        loop {
            let bytes = self.reader.buffered();
            let bytes = &bytes[..bytes.len().min(4)];
            let encoding = self.encoding.unwrap_or(match bytes {
                [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            });
            // With no letter, `used` is the length of the invalid bytes.
            let (letter, used) = match encoding {
                Encoding::Utf8 => bytes.utf8_chunks().next().map_or((None, 1), |chunk| {
                    let letter = chunk.valid().chars().next();
                    (letter, letter.map_or(chunk.invalid().len(), char::len_utf8))
                }),
                Encoding::Utf16(unit) => {
                    let units = bytes.as_chunks().0.iter().copied().map(unit);
                    let letter = char::decode_utf16(units).next().and_then(Result::ok);
                    (letter, letter.map_or(4, |letter| 2 * letter.len_utf16()))
                }
            };
            let available = bytes.len();
            if letter.is_none() && used >= available && available < 4 && has_more {
                // The rest of the letter may not have been read yet.
                has_more = self.reader.peek(files, available)?.is_some();
                continue;
            }
            self.encoding = Some(encoding);
            return Ok(match (letter, encoding) {
                (Some(letter), _) => (Ok(letter), used),
                (None, Encoding::Utf8) => (Err(first), 1),
                (None, Encoding::Utf16(_)) => (Err(b'?'), available.min(2)),
            });
        }
    }
}
