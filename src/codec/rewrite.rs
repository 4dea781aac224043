//! Writes a text file anew by going through the old one, so that its comments, its order and its
//! unchanged lines stay as their author left them.

use core::fmt::{self, Write};

use super::data_file::{MAX_FILE_SIZE, check_version};
use super::decoder::Decoder;
use super::lines::END_OF_TEXT;
use super::{Lines, TextError, Words};
use crate::base::text::Text;
use crate::platform::storage::{self, Writer};
use crate::platform::{FileError, Files, Handle};

/// What becomes of a line of the old file. Its comment always stays.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box a line in")]
pub enum LineEdit {
    Keep,
    Replace(Text),
    Drop,
    /// Turns it into a comment: for a line that was never understood, and so must not be lost.
    CommentOut,
}

impl LineEdit {
    /// Keeps a line that already says `text`, whatever its spacing and letter case.
    pub fn keep_or_replace(old: Words, text: fmt::Arguments) -> Self {
        let text = Text::format(text);
        let mut rest = old;
        let is_same = text.split_ascii_whitespace().all(|word| rest.take(word)) && rest.is_empty();
        if is_same { Self::Keep } else { Self::Replace(text) }
    }
}

/// What is to be in one kind of file. It need not mind a failure of `out`, which the writer keeps.
pub trait Reviser {
    /// Whole lines that it writes to `out` go above this line and the comments that head it.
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
        let fate = match progress {
            Ok(true) if !words.take("version") => reviser.line(words, out),
            Ok(true) if check_version(words).is_ok() => LineEdit::Keep,
            Ok(true) | Err(TextError::LineTooLong) => LineEdit::CommentOut,
            Ok(false) => break LineEdit::Keep,
            Err(TextError::NotText | TextError::TooLarge(_)) => break LineEdit::CommentOut,
            Err(TextError::File(error)) => return Err(error),
        };
        while old.lines_done + 1 < lines.number() {
            old.pass_line(&LineEdit::Keep, out)?;
        }
        old.pass_line(&fate, out)?;
    };
    while !old.at_end {
        old.pass_line(&rest, out)?;
    }
    _ = reviser.finish(out);
    Ok(())
}

struct OldText {
    decoder: Decoder,
    lines_done: u32,
    at_end: bool,
}

impl OldText {
    /// What is copied keeps its bytes, even those that are not UTF-8. UTF-16 becomes UTF-8.
    fn pass_line(&mut self, fate: &LineEdit, out: &mut Writer) -> Result<(), FileError> {
        self.lines_done += 1;
        let (mut in_comment, mut has_text) = (false, false);
        if let LineEdit::Replace(text) = fate {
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
            match fate {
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
        let is_blank_line = !self.at_end && !matches!(fate, LineEdit::Drop);
        if has_text || is_blank_line {
            out.put(b"\r\n");
        }
        Ok(())
    }
}
