//! Feeds a data file to its parser, and reports faults as `FILE:LINE: what`.

use core::fmt;

use super::{Lines, Parsed, TextError, Words};
use crate::message::{Bytes, Message, message, print_line};
use crate::platform::Platform;
use crate::storage;

/// Twice the size of the largest map with six road sections on every hex.
const MAX_FILE_SIZE: u32 = 512 * 1024;
/// A file with more faults than this is surely the wrong file.
const MAX_FAULTS_A_FILE: u32 = 200;
/// The version of every data file's layout. A file with no `version` line is version 1.
const VERSION: i32 = 1;

/// One kind of data file. After a fault it is given the next line, and should spare the player
/// faults that only follow from the first.
pub trait LineParser {
    fn line(&mut self, words: Words, number: u32) -> Parsed;

    /// Reports whatever is missing at the end of the file.
    fn finish(&mut self, fault: &mut dyn FnMut(Message));
}

/// The faults found so far, in any number of files.
pub struct Faults {
    reads_on: bool,
    is_listing: bool,
    count: u32,
    first: Option<Message>,
}

impl Faults {
    /// Stops at the first fault, and prints nothing.
    pub const fn first_only() -> Self {
        Self { reads_on: false, is_listing: false, count: 0, first: None }
    }

    /// Prints every fault.
    pub const fn listing() -> Self {
        Self { is_listing: true, ..Self::unheard() }
    }

    /// Reads on past every fault, and prints nothing.
    pub const fn unheard() -> Self {
        Self { reads_on: true, is_listing: false, count: 0, first: None }
    }

    pub const fn count(&self) -> u32 {
        self.count
    }

    pub fn into_result(self) -> Parsed {
        self.first.map_or(Ok(()), Err)
    }

    pub fn add(&mut self, platform: &mut dyn Platform, fault: Message) {
        if self.is_listing {
            print_line(platform, format_args!("{fault}"));
        }
        self.count += 1;
        self.first.get_or_insert(fault);
    }

    const fn wants_more(&self) -> bool {
        self.reads_on || self.count == 0
    }
}

pub fn read_data_file(
    platform: &mut dyn Platform,
    name: &[u8],
    parser: &mut dyn LineParser,
    faults: &mut Faults,
) {
    if !faults.wants_more() {
        return;
    }
    let file = match storage::open(platform, name) {
        Ok(file) => file,
        Err(error) => {
            let place = "it belongs in the current folder or beside the program";
            return faults.add(platform, message!("{}: {error}; {place}", Bytes(name)));
        }
    };
    let mut lines = Lines::new(file, MAX_FILE_SIZE);
    let most_faults = faults.count + MAX_FAULTS_A_FILE;
    let mut is_done = false;
    while !is_done && faults.wants_more() {
        let progress = lines.advance(platform);
        let is_hopeless = faults.count >= most_faults;
        let mut report = |what: &dyn fmt::Display| {
            faults.add(platform, message!("{}:{}: {what}", Bytes(name), lines.number()));
        };
        is_done = is_hopeless || !matches!(progress, Ok(true) | Err(TextError::LineTooLong));
        let mut words = Words(lines.text());
        match progress {
            _ if is_hopeless => report(&"too many faults to go on; is this the right file?"),
            Err(error) => report(&error),
            Ok(false) => parser.finish(&mut |fault| report(&fault)),
            Ok(true) if words.take("version") => {
                if let Err(fault) = check_version(words) {
                    report(&fault);
                    is_done = true;
                }
            }
            Ok(true) => parser.line(words, lines.number()).unwrap_or_else(|fault| report(&fault)),
        }
    }
    // Everything has been read, so a failure to close harms nothing.
    let _ = platform.close(file);
}

fn check_version(mut words: Words) -> Parsed {
    match words.number("a version", 1..=9999)? {
        ..=VERSION => words.finish(),
        newer => Err(message!(
            "version {newer} needs a newer Board Warfare; this one reads version {VERSION}"
        )),
    }
}
