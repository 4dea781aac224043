//! A line of text for the player, built without a heap.

use core::fmt::{self, Write};
use core::ops::Deref;

use arrayvec::ArrayString;

use crate::platform::Platform;

/// Builds a [`Message`] as `format!` would a string.
macro_rules! message {
    ($($words:tt)*) => { $crate::message::Message::new(format_args!($($words)*)) };
}
pub(crate) use message;

/// Text that does not fit is dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(ArrayString<{ Message::CAPACITY }>);

impl Message {
    /// In bytes.
    pub const CAPACITY: usize = 250;

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn new(words: fmt::Arguments) -> Self {
        let mut message = Self(ArrayString::new());
        // An error only says that the text was cut.
        let _ = message.write_fmt(words);
        message
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = &text[..text.floor_char_boundary(self.0.remaining_capacity())];
        self.0.push_str(fitting);
        if fitting.len() == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self)
    }
}

/// Shows a file name or an argument, which may be in any encoding. Of a long one it shows the end.
pub struct Bytes<'a>(pub &'a [u8]);

impl fmt::Display for Bytes<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST: usize = 110;
        if self.0.len() > LONGEST {
            out.write_str("...")?;
        }
        for chunk in self.0[self.0.len().saturating_sub(LONGEST)..].utf8_chunks() {
            out.write_str(chunk.valid())?;
            if !chunk.invalid().is_empty() {
                out.write_str("?")?;
            }
        }
        Ok(())
    }
}

/// Prints a line with one call to the platform, since a call to DOS is slow.
pub fn print_line(platform: &mut dyn Platform, words: fmt::Arguments) {
    let Message(mut line) = Message::new(words);
    if line.is_full() {
        line.pop();
    }
    line.push('\n');
    platform.print(&line);
}
