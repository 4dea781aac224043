//! Splits typed text into clean lines, however an editor saved it.

use core::fmt;

use arrayvec::ArrayString;

use crate::platform::{FileError, Files, Handle};
use crate::storage::Reader;

/// Not counting comments and extra spaces.
const MAX_LINE: usize = 1000;
const END_OF_TEXT: char = '\x1A';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextError {
    /// The next line can still be read.
    LineTooLong,
    NotText,
    TooLarge(u32),
    File(FileError),
}

impl From<FileError> for TextError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LineTooLong => {
                write!(out, "the line is too long; the most is {MAX_LINE} characters")
            }
            Self::NotText => out.write_str("this is not plain text; save it as ASCII or UTF-8"),
            Self::TooLarge(limit) => {
                write!(out, "the file is too large; the most is {} KB", limit / 1024)
            }
            Self::File(error) => write!(out, "cannot read the file: {error}"),
        }
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8. A byte that is not part of that is taken as Latin-1.
    Bytes,
    Utf16 {
        high_byte: usize,
    },
}

pub struct Lines {
    reader: Reader,
    size_limit: u32,
    encoding: Option<Encoding>,
    line: ArrayString<MAX_LINE>,
    number: u32,
    after_return: bool,
    at_end: bool,
}

impl Lines {
    pub const fn new(file: Handle, size_limit: u32) -> Self {
        Self {
            reader: Reader::new(file),
            size_limit,
            encoding: None,
            line: ArrayString::new_const(),
            number: 0,
            after_return: false,
            at_end: false,
        }
    }

    /// The current line, without its comment and with single spaces between its words.
    pub fn text(&self) -> &str {
        &self.line
    }

    /// Counts from 1. At the end of the file it is that of the last line.
    pub fn number(&self) -> u32 {
        self.number.max(1)
    }

    /// Moves to the next line that says something, or returns false at the end. It reads nothing
    /// past that line's end, so a program at the other end of a pipe is never kept waiting.
    pub fn advance(&mut self, files: &mut dyn Files) -> Result<bool, TextError> {
        self.line.clear();
        while self.line.is_empty() && !self.at_end {
            self.read_line(files)?;
        }
        Ok(!self.line.is_empty())
    }

    #[cfg_attr(feature = "dos", optimize(speed))]
    fn read_line(&mut self, files: &mut dyn Files) -> Result<(), TextError> {
        let (mut is_counted, mut in_comment, mut after_space, mut fits) =
            (false, false, false, true);
        loop {
            let letter = self.next_letter(files)?.unwrap_or(END_OF_TEXT);
            if core::mem::replace(&mut self.after_return, letter == '\r') && letter == '\n' {
                continue;
            }
            self.at_end = letter == END_OF_TEXT;
            if !is_counted && !self.at_end {
                (self.number, is_counted) = (self.number.saturating_add(1), true);
            }
            match letter {
                '\n' | '\r' | END_OF_TEXT => {
                    return if fits { Ok(()) } else { Err(TextError::LineTooLong) };
                }
                '\0' => return Err(TextError::NotText),
                _ if in_comment => {}
                ';' => in_comment = true,
                // Byte-order marks, soft hyphens and zero-width marks cannot be seen.
                '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' => {}
                _ if letter.is_whitespace() => after_space = !self.line.is_empty(),
                _ => {
                    if core::mem::take(&mut after_space) {
                        fits &= self.line.try_push(' ').is_ok();
                    }
                    fits &= self.line.try_push(if letter < ' ' { '?' } else { letter }).is_ok();
                    fits &= self.take_plain_run(false);
                }
            }
            if in_comment {
                self.take_plain_run(true);
            }
        }
    }

    /// Takes a comment, or words with single spaces between them, as far as they are plain ASCII.
    /// Returns whether they fitted. A letter at a time, the standard map would keep a 386 waiting.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn take_plain_run(&mut self, in_comment: bool) -> bool {
        if !matches!(self.encoding, Some(Encoding::Bytes)) {
            return true;
        }
        let (bytes, mut length) = (self.reader.at_hand(), 0);
        let is_in_word = |byte: u8| matches!(byte, b'!'..=b'~') && byte != b';';
        while let Some(&byte @ b' '..=b'~') = bytes.get(length)
            && (in_comment
                || is_in_word(byte)
                || byte == b' ' && bytes.get(length + 1).is_some_and(|&next| is_in_word(next)))
        {
            length += 1;
        }
        let fits = in_comment
            || str::from_utf8(&bytes[..length])
                .is_ok_and(|run| self.line.try_push_str(run).is_ok());
        self.reader.skip(length);
        fits
    }

    fn next_letter(&mut self, files: &mut dyn Files) -> Result<Option<char>, TextError> {
        let Some(first) = self.reader.peek(files, 0)? else { return Ok(None) };
        if self.reader.total() > self.size_limit {
            return Err(TextError::TooLarge(self.size_limit));
        }
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(match (first, self.reader.peek(files, 1)?) {
                (0xFF, Some(0xFE)) | (_, Some(0)) => Encoding::Utf16 { high_byte: 1 },
                (0xFE, Some(0xFF)) | (0, _) => Encoding::Utf16 { high_byte: 0 },
                _ => Encoding::Bytes,
            }),
        };
        let (code, length) = match encoding {
            Encoding::Bytes if first < 0xC2 => (first.into(), 1),
            Encoding::Bytes => self.peek_utf8(files, first)?.unwrap_or((first.into(), 1)),
            Encoding::Utf16 { high_byte } => match self.reader.peek(files, 1)? {
                Some(second) => {
                    let pair = [first, second].map(u32::from);
                    (pair[high_byte] << 8 | pair[1 - high_byte], 2)
                }
                None => (first.into(), 1),
            },
        };
        self.reader.skip(length);
        Ok(Some(char::from_u32(code).unwrap_or('?')))
    }

    /// The code and length of a well-formed sequence that starts with `first`.
    fn peek_utf8(
        &mut self,
        files: &mut dyn Files,
        first: u8,
    ) -> Result<Option<(u32, usize)>, FileError> {
        let length = first.leading_ones() as usize;
        let mut code = u32::from(first) & 0x7F >> length;
        for ahead in 1..length.min(4) {
            match self.reader.peek(files, ahead)? {
                Some(byte @ 0x80..0xC0) => code = code << 6 | u32::from(byte & 0x3F),
                _ => return Ok(None),
            }
        }
        Ok((length <= 4 && code >= 0x80).then_some((code, length)))
    }
}
