//! Reads the words of a line. Each error says what was found and what would be right.

use core::fmt;
use core::ops::RangeInclusive;

use arrayvec::ArrayVec;

use crate::base::dice::MAX_QUEUED;
use crate::base::hex::Hex;
use crate::base::letters::{self, NAME_LETTERS, Name};
use crate::base::text::{Text, text};

/// The result of reading something that a user wrote. The error is a message for them.
pub type Parsed<T = ()> = Result<T, Text>;

/// A cursor over one line of a data file or of orders, from which a parser takes word after word.
/// It holds what is left of the line, which has single spaces between its words.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The next word, or `""`.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn peek(self) -> &'a str {
        &self.0[..self.0.bytes().position(|byte| byte == b' ').unwrap_or(self.0.len())]
    }

    pub fn word(&mut self) -> &'a str {
        let word = self.peek();
        self.skip(word.len());
        word
    }

    pub fn rest(&mut self) -> &'a str {
        core::mem::take(&mut self.0)
    }

    /// Takes the next word if it is `keyword`, in any letter case.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.take_any(&[keyword]).is_some()
    }

    /// Takes the next word if it is among `names`, and gives its index.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn take_any(&mut self, names: &[&str]) -> Option<usize> {
        let word = self.peek();
        let last = |word: &str| word.as_bytes().last().map(|letter| letter | b' ');
        let is_word = |name: &&str| last(name) == last(word) && name.eq_ignore_ascii_case(word);
        names.iter().position(is_word).inspect(|_| self.skip(word.len()))
    }

    /// Takes `sign` if it comes next, whether or not a space follows.
    pub fn take_sign(&mut self, sign: u8) -> bool {
        let found = self.0.as_bytes().first().is_some_and(|byte| byte.eq_ignore_ascii_case(&sign));
        if found {
            self.skip(1);
        }
        found
    }

    /// Takes the next word, and gives its index among `names`.
    pub fn choice(&mut self, what: &str, names: &[&str]) -> Parsed<usize> {
        let index = self.take_any(names);
        index.ok_or_else(|| self.expected(format_args!("{what} ({})", Choices(names))))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Parsed<i32> {
        let Some(number) = self.peek().parse().ok().filter(|number| range.contains(number)) else {
            return Err(self.expected(format_args!(
                "{what}, from {} to {}",
                range.start(),
                range.end()
            )));
        };
        self.word();
        Ok(number)
    }

    /// A number that fits a byte.
    pub fn byte(&mut self, what: &str, least: u8, most: u8) -> Parsed<u8> {
        Ok(self.number(what, least.into()..=most.into())? as u8)
    }

    /// The next word as a name, which is left to be taken.
    pub fn peek_name(self) -> Parsed<Name> {
        letters::name(self.peek())
            .ok_or_else(|| self.expected(format_args!("a name of 1 to {NAME_LETTERS} letters")))
    }

    /// `column,row`, with or without spaces around the comma. It may be off the map.
    pub fn hex(&mut self) -> Parsed<Hex> {
        let mut rest = *self;
        let col = rest.digits().filter(|_| rest.take_sign(b','));
        let is_whole_word = rest.peek().bytes().all(|byte| byte.is_ascii_digit());
        match (col, rest.digits()) {
            (Some(col), Some(row)) if is_whole_word => {
                *self = rest;
                Ok(Hex::new(col, row))
            }
            _ => Err(self.expected(format_args!("a hex, as column,row (such as 3,1)"))),
        }
    }

    /// The rest of the line as die rolls, of which there must be at least one.
    pub fn rolls(&mut self) -> Parsed<ArrayVec<u8, MAX_QUEUED>> {
        let mut rolls = ArrayVec::new();
        while rolls.is_empty() || !self.is_empty() {
            let roll = self.byte("a die roll", 1, 6)?;
            rolls.try_push(roll).map_err(|_| text!("at most {MAX_QUEUED} rolls can be queued"))?;
        }
        Ok(rolls)
    }

    pub fn finish(self) -> Parsed {
        if self.is_empty() {
            Ok(())
        } else {
            Err(self.expected(format_args!("the end of the line")))
        }
    }

    /// The error message for a next word that is not `wanted`.
    pub fn expected(self, wanted: fmt::Arguments) -> Text {
        match self.peek() {
            "" => text!("the line ends too soon; expected {wanted}"),
            word => {
                text!("found '{word:.24}'; expected {wanted}")
            }
        }
    }

    #[cfg_attr(feature = "dos", optimize(speed))]
    fn digits(&mut self) -> Option<i16> {
        let length = self.0.bytes().take_while(u8::is_ascii_digit).count();
        let number = self.0[..length].parse::<i32>().ok()?.try_into().ok()?;
        self.skip(length);
        Some(number)
    }

    fn skip(&mut self, length: usize) {
        self.0 = self.0[length..].trim_ascii_start();
    }
}

/// Remembers which of up to 64 settings a file has given, by their indices. A setting may be given
/// twice only with the same value.
#[derive(Clone, Copy)]
pub struct Given(u64);

impl Given {
    pub const NONE: Self = Self(0);

    pub const fn has(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    /// Puts `value` in `slot`, for the setting that has that index and name.
    pub fn set<T: PartialEq>(
        &mut self,
        index: usize,
        name: &str,
        slot: &mut T,
        value: T,
    ) -> Parsed {
        self.mark(index, name, *slot != value).map(|()| *slot = value)
    }

    /// Counts a setting as given. `is_changed` is whether it differs from its value so far.
    pub fn mark(&mut self, index: usize, name: &str, is_changed: bool) -> Parsed {
        if self.has(index) && is_changed {
            return Err(given_twice(name));
        }
        self.0 |= 1 << index;
        Ok(())
    }
}

pub fn given_twice(name: &str) -> Text {
    text!("{name} is given twice, with different values; keep one")
}

/// Shows names as `a, b or c`.
struct Choices<'a>(&'a [&'a str]);

impl fmt::Display for Choices<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, name) in self.0.iter().enumerate() {
            out.write_str(name)?;
            out.write_str(["", " or ", ", "][(self.0.len() - index - 1).min(2)])?;
        }
        Ok(())
    }
}
