//! The data files, orders, output lines and saved state of Legions.

mod command;
mod designs;
mod output;
pub(super) mod state;
mod troops;

pub use command::Command;
pub use designs::write_own_designs;
pub use troops::GIFTS;

use super::tuning::read_numbers;
use super::{Faults, Parsed, Words, siege};
use crate::formation::{Book, Name, Number, TroopId};
use crate::platform::Platform;

pub fn read_book(platform: &mut dyn Platform, book: &mut Book, faults: &mut Faults) {
    book.clear();
    let numbers = (&Number::NAMES[..], &Number::LIMITS[..]);
    read_numbers(platform, b"LEGIONS.DAT", numbers, &mut book.numbers, faults);
    siege::read_fortress(platform, &mut book.fortress, faults);
    troops::read_troops(platform, book, faults);
    if !book.troops.is_empty() {
        designs::read_designs(platform, book, faults);
    }
}

/// The name of a new troop or design.
pub fn read_name(words: &mut Words) -> Parsed<Name> {
    let name = words.peek_name().ok().filter(|name| is_name(name));
    let mut name = name.ok_or_else(|| words.expected(format_args!("a name of 1 to 12 letters")))?;
    name.make_ascii_lowercase();
    words.word();
    Ok(name)
}

/// Whether a data file would read it back as one word, and not as a keyword.
fn is_name(name: &str) -> bool {
    !["", ".", "design", "version"].iter().any(|word| name.eq_ignore_ascii_case(word))
        && name.bytes().all(|byte| byte > b' ' && byte != b';')
}

/// Replaces a book's designs with those that the files now hold.
pub fn reread_designs(platform: &mut dyn Platform, book: &mut Book) -> Parsed {
    let mut faults = Faults::first_only();
    book.designs.clear();
    designs::read_designs(platform, book, &mut faults);
    faults.into_result()
}

fn read_troop(words: &mut Words, book: &Book) -> Parsed<TroopId> {
    let troop = book.troop_named(words.peek());
    let troop = troop.ok_or_else(|| words.expected(format_args!("a troop of TROOPS.DAT")))?;
    words.word();
    Ok(troop)
}
