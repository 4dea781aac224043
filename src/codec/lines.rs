//! Splits typed text into clean lines, however an editor saved it.

use core::fmt;

use arrayvec::ArrayString;

use super::decoder::Decoder;
use crate::base::letters;
use crate::platform::{FileError, Files, Handle};

/// In letters, not counting comments and extra spaces.
const MAX_LINE: usize = 1000;
pub(super) const END_OF_TEXT: char = '\x1A';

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

/// Reads a data file or an order file a line at a time. It drops comments, blank lines and extra
/// spaces, so that a parser sees only words.
pub struct Lines {
    decoder: Decoder,
    size_limit: u32,
    line: ArrayString<{ letters::room_for(MAX_LINE) }>,
    number: u32,
    at_end: bool,
    /// Whether the line, outside its comment, had a byte that is not valid UTF-8 and was read as
    /// `?`.
    pub has_stray_byte: bool,
    /// Whether its comment starts straight after a word, so that the `;` may have been meant as
    /// text.
    pub has_close_comment: bool,
}

impl Lines {
    /// What to say of a line that [has a stray byte](Self::has_stray_byte).
    pub const STRAY_BYTE: &str = "a letter here is not UTF-8, and is read as ?; save the file as \
                                  UTF-8, or use plain letters";

    pub const fn new(file: Handle, size_limit: u32) -> Self {
        Self {
            decoder: Decoder::new(file),
            size_limit,
            line: ArrayString::new_const(),
            number: 0,
            at_end: false,
            has_stray_byte: false,
            has_close_comment: false,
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
        (self.has_stray_byte, self.has_close_comment) = (false, false);
        loop {
            let decoded = self.decoder.next(files)?;
            if self.decoder.reader.total() > self.size_limit {
                return Err(TextError::TooLarge(self.size_limit));
            }
            self.at_end = decoded.is_none() || decoded == Some(Ok(END_OF_TEXT)) && !in_comment;
            let letter = decoded.unwrap_or(Ok('\n')).unwrap_or_else(|_| {
                self.has_stray_byte |= !in_comment;
                '?'
            });
            if !is_counted && !self.at_end {
                (self.number, is_counted) = (self.number.saturating_add(1), true);
            }
            match letter {
                _ if letter == '\n' || self.at_end => {
                    fits &= self.line.len() <= MAX_LINE || letters::count(&self.line) <= MAX_LINE;
                    return if fits { Ok(()) } else { Err(TextError::LineTooLong) };
                }
                _ if in_comment => {}
                '\0' => return Err(TextError::NotText),
                ';' => {
                    in_comment = true;
                    self.has_close_comment = !after_space && !self.line.is_empty();
                }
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
    /// Returns whether they fitted. Decoding a letter at a time would be too slow for a map on a
    /// 386.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn take_plain_run(&mut self, in_comment: bool) -> bool {
        if !self.decoder.is_utf8() {
            return true;
        }
        let (bytes, mut length) = (self.decoder.reader.buffered(), 0);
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
        self.decoder.reader.skip(length);
        fits
    }
}
