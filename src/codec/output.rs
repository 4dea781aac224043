//! The lines that the batch modes print: a word, then `key=value` pairs.

use core::fmt::{self, Display};

use crate::platform::{Platform, print_line};

/// A key and its value.
pub type Pair<'a> = (&'a str, &'a dyn Display);

pub fn print_pairs(platform: &mut dyn Platform, word: &str, pairs: &[Pair]) {
    let pairs =
        fmt::from_fn(|out| pairs.iter().try_for_each(|(key, value)| write!(out, " {key}={value}")));
    print_line(platform, format_args!("{word}{pairs}"));
}
