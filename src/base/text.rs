//! Text for the player, built without a heap.

use core::fmt;
use core::ops::Deref;

use arrayvec::ArrayString;

/// Ends a [`Text`] that ran out of room. The screen tests fail if such a text is drawn.
pub const CUT: char = '…';

/// A short string on the stack, made by [`text!`]. It derefs to `str`; `write!` appends to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(ArrayString<{ Text::CAPACITY + CUT.len_utf8() }>);

/// Like `format!`: `canvas.text(x, y, &text!("Turn {turn}"), TEXT)`.
macro_rules! text {
    ($($argument:tt)*) => { $crate::base::text::Text::format(format_args!($($argument)*)) };
}
pub(crate) use text;

impl Text {
    /// In bytes.
    pub const CAPACITY: usize = 250;

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn format(arguments: fmt::Arguments) -> Self {
        let mut text = Self::default();
        // Writing to a `Text` never fails.
        let _ = fmt::write(&mut text, arguments);
        text
    }

    /// A number as text. It is quicker than formatting, for the numbers that every redraw shows.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn number(number: u32) -> Self {
        let mut text = Self::default();
        text.push_digits(number);
        text
    }

    fn push_digits(&mut self, number: u32) {
        if number >= 10 {
            self.push_digits(number / 10);
        }
        self.0.push(char::from(b'0' + (number % 10) as u8));
    }

    /// For bytes of no known encoding, such as a file's name: all but ASCII becomes `?`.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut text = Self::default();
        for &byte in bytes {
            text.push(if matches!(byte, b' '..=b'~') { char::from(byte) } else { '?' });
        }
        text
    }

    /// Adds a line end, and drops the [`CUT`] mark if there is one.
    #[must_use]
    pub fn into_line(mut self) -> Self {
        self.0.truncate(self.trim_end_matches(CUT).len());
        self.0.push('\n');
        self
    }

    pub fn push(&mut self, character: char) {
        if self.0.remaining_capacity() >= character.len_utf8() + CUT.len_utf8() {
            self.0.push(character);
        } else {
            // After the first time there is no room for another.
            let _ = self.0.try_push(CUT);
        }
    }
}

/// Quicker than formatting.
impl From<&str> for Text {
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn from(words: &str) -> Self {
        let mut text = Self::default();
        // Writing to a `Text` never fails.
        let _ = fmt::Write::write_str(&mut text, words);
        text
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.0.remaining_capacity() >= more.len() + CUT.len_utf8() {
            self.0.push_str(more);
        } else {
            more.chars().for_each(|character| self.push(character));
        }
        Ok(())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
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
