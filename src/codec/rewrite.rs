//! Rewrites a text file by editing the old one line by line, so that its comments, its order and
//! its unchanged lines stay as their author left them.

use core::fmt::{self, Write};

use super::data_file::{MAX_FILE_SIZE, check_version};
use super::decoder::Decoder;
use super::lines::END_OF_TEXT;
use super::{Lines, TextError, Words};
use crate::base::text::Text;
use crate::platform::storage::{self, Writer};
use crate::platform::{FileError, Files, Handle};

/// What to do with a line of the old file. Its comment always stays.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box a line in")]
pub enum LineEdit {
    Keep,
    Replace(Text),
    Drop,
    /// For a line that was not understood, and so must not be lost.
    CommentOut,
}

impl LineEdit {
    /// Keeps a line that already says `text`, whatever its spacing and letter case, and replaces
    /// any other.
    pub fn keep_or_replace(old: Words, text: fmt::Arguments) -> Self {
        let text = Text::format(text);
        let mut rest = old;
        let is_same = text.split_ascii_whitespace().all(|word| rest.take(word)) && rest.is_empty();
        if is_same { Self::Keep } else { Self::Replace(text) }
    }
}

/// Supplies the new contents of one kind of file, as edits to the old lines. It may ignore a
/// failure to write to `out`, which [`rewrite`] reports.
pub trait Reviser {
    /// Decides what to do with an old line. Any whole lines that it writes to `out` go above this
    /// line and the comments before it.
    fn line(&mut self, words: Words, out: &mut dyn Write) -> LineEdit;

    /// Writes all that the old file did not say.
    fn finish(&mut self, out: &mut dyn Write) -> fmt::Result;
}

/// The text of a file that has no old one.
pub fn write_new(reviser: &mut dyn Reviser, out: &mut dyn Write) -> fmt::Result {
    out.write_str("version 1\n")?;
    reviser.finish(out)
}

/// Writes the file `name` from the file `old`, which may be the same, or missing, or unnamed.
pub fn rewrite(
    files: &mut dyn Files,
    old: &[u8],
    name: &[u8],
    reviser: &mut dyn Reviser,
) -> Result<(), FileError> {
    storage::replace(files, name, &mut |out| {
        let opened = (!old.is_empty()).then(|| storage::open(out.files(), old));
        let outcome = match opened {
            // It is read twice over: for what each line says, and to be copied.
            Some(Ok(first)) => storage::open(out.files(), old)
                .and_then(|second| {
                    revise([first, second], reviser, out).and(out.files().close(second))
                })
                .and(out.files().close(first)),
            Some(Err(error)) if error != FileError::NotFound && old == name => Err(error),
            _ => {
                _ = write_new(reviser, out);
                Ok(())
            }
        };
        outcome.unwrap_or_else(|error| out.fail(error));
    })
}

#[inline(never)] // Keeps its buffers out of the caller's stack.
fn revise(
    [first, second]: [Handle; 2],
    reviser: &mut dyn Reviser,
    out: &mut Writer,
) -> Result<(), FileError> {
    let lines = &mut Lines::new(first, MAX_FILE_SIZE);
    let old = &mut OldText { decoder: Decoder::new(second), lines_done: 0, at_end: false };
    let rest = loop {
        let progress = lines.advance(out.files());
        let mut words = Words(lines.text());
        let edit = match progress {
            Ok(true) if !words.take("version") => reviser.line(words, out),
            Ok(true) if check_version(words).is_ok() => LineEdit::Keep,
            Ok(true) | Err(TextError::LineTooLong) => LineEdit::CommentOut,
            Ok(false) => break LineEdit::Keep,
            Err(TextError::NotText | TextError::TooLarge(_)) => break LineEdit::CommentOut,
            Err(TextError::File(error)) => return Err(error),
        };
        while old.lines_done + 1 < lines.number() {
            old.copy_line(&LineEdit::Keep, out)?;
        }
        old.copy_line(&edit, out)?;
    };
    while !old.at_end {
        old.copy_line(&rest, out)?;
    }
    _ = reviser.finish(out);
    Ok(())
}

/// The second reading of the old file, which still has its comments and spacing.
struct OldText {
    decoder: Decoder,
    lines_done: u32,
    at_end: bool,
}

impl OldText {
    /// Copies one line to `out`, with an edit. Its bytes stay as they are, even those that are not
    /// UTF-8, except that UTF-16 becomes UTF-8.
    fn copy_line(&mut self, edit: &LineEdit, out: &mut Writer) -> Result<(), FileError> {
        self.lines_done += 1;
        let (mut in_comment, mut has_text) = (false, false);
        if let LineEdit::Replace(text) = edit {
            out.put(text.as_bytes());
            has_text = true;
        }
        while !self.at_end {
            let letter = match self.decoder.next(out.files())? {
                Some(Ok('\n')) => break,
                Some(Ok('\u{FEFF}')) => continue,
                Some(letter) if in_comment || letter != Ok(END_OF_TEXT) => letter,
                _ => {
                    self.at_end = true;
                    break;
                }
            };
            let starts_comment = letter == Ok(';') && !core::mem::replace(&mut in_comment, true);
            match edit {
                LineEdit::Replace(_) if starts_comment => out.put(b" "),
                LineEdit::Replace(_) | LineEdit::Drop if !in_comment => continue,
                LineEdit::CommentOut if !has_text => out.put(b"; "),
                _ => {}
            }
            has_text = true;
            match letter {
                Ok(letter) => out.put(letter.encode_utf8(&mut [0; 4]).as_bytes()),
                Err(byte) => out.put(&[byte]),
            }
        }
        let is_blank_line = !self.at_end && !matches!(edit, LineEdit::Drop);
        if has_text || is_blank_line {
            out.put(b"\r\n");
        }
        Ok(())
    }
}
