//! Wording that several screens share.

use core::fmt::{self, Display, Write};

use crate::base::player::Side;

/// With a capital first letter.
pub fn capital(name: &str) -> impl Display {
    fmt::from_fn(move |out| {
        let mut letters = name.chars();
        letters.next().map_or(Ok(()), |first| out.write_char(first.to_ascii_uppercase()))?;
        out.write_str(letters.as_str())
    })
}

/// As the screen shows it. Files and output use [`Side::name`].
pub const fn side_name(side: Side) -> &'static str {
    ["Blue", "Red"][side as usize]
}

/// A number and a noun that takes an `s` unless it is one.
pub fn counted(count: usize, noun: &str) -> impl Display {
    fmt::from_fn(move |out| write!(out, "{count} {noun}{}", if count == 1 { "" } else { "s" }))
}
