//! The autosaves of the unfinished games that are not the latest: `AUTO-001.SAV` and so on.

use super::EXTENSION;
use crate::base::text::text;
use crate::platform::storage::Name;
use crate::platform::{FileDate, Files, Folder};

/// With more than this many, the player is asked whether to delete the oldest.
pub const MOST_KEPT: usize = 20;
const NUMBERS: usize = 1000;

/// Which of those names are in use, and which file is the oldest.
pub struct Kept {
    is_taken: [bool; NUMBERS],
    pub count: usize,
    pub oldest: Option<(FileDate, Name)>,
}

impl Kept {
    /// Searches the current folder, and opens no file. `spared` is never given as the oldest.
    pub fn find(files: &mut dyn Files, spared: &[u8]) -> Self {
        let mut kept = Self { is_taken: [false; NUMBERS], count: 0, oldest: None };
        files.list(Folder::Current, EXTENSION, &mut |name, date| {
            let Some(number) = number_in(name) else { return };
            kept.is_taken[number] = true;
            kept.count += 1;
            let is_older = kept.oldest.as_ref().is_none_or(|oldest| date < oldest.0);
            if is_older && !name.eq_ignore_ascii_case(spared) {
                kept.oldest = Some((date, numbered(number)));
            }
        });
        kept
    }

    pub fn names(&self) -> impl Iterator<Item = Name> {
        (0..NUMBERS).filter(|&number| self.is_taken[number]).map(numbered)
    }

    pub fn unused_name(&self) -> Option<Name> {
        (1..NUMBERS).find(|&number| !self.is_taken[number]).map(numbered)
    }
}

pub fn is_kept_name(name: &[u8]) -> bool {
    number_in(name).is_some()
}

fn numbered(number: usize) -> Name {
    text!("AUTO-{number:03}.{EXTENSION}").bytes().collect()
}

fn number_in(name: &[u8]) -> Option<usize> {
    let digit = |sum, &letter: &u8| Some(10 * sum + char::from(letter).to_digit(10)? as usize);
    let number = name.get(5..8)?.iter().try_fold(0, digit)?;
    numbered(number).eq_ignore_ascii_case(name).then_some(number)
}
