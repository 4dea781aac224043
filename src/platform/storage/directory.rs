//! The files of one kind in order, however many there are.
//!
//! DOS lists files in no order, and there is no room for all of their names. So each search keeps
//! only the first few hundred names after a given one, and another search moves that window.

use core::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{Name, SPARE, sibling_extension, stem_length};
use crate::platform::{FileDate, Files, Folder};

const WINDOW: usize = 256;
/// How many entries a window shares with the next, so that any page of a list lies in one.
const OVERLAP: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    ByName,
    NewestFirst,
}

/// A file in a [`Directory`]. Comparing two entries gives their order in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Zero unless the directory is sorted by date.
    date: Reverse<FileDate>,
    /// In capitals and filled with zeros.
    stem: [u8; 8],
}

impl Entry {
    fn new(name: &[u8], date: FileDate) -> Option<Self> {
        let (stem, mut letters) = (&name[..stem_length(name)], [0; 8]);
        letters.get_mut(..stem.len())?.copy_from_slice(stem);
        letters.make_ascii_uppercase();
        Some(Self { date: Reverse(date), stem: letters })
    }

    pub const fn date(self) -> FileDate {
        self.date.0
    }

    /// The file's name without its dot and extension.
    pub fn stem(self) -> Name {
        self.stem.into_iter().take_while(|&letter| letter != 0).collect()
    }

    pub fn name(self, extension: &str) -> Name {
        let mut name = self.stem();
        name.push(b'.');
        name.extend(extension.bytes());
        name
    }
}

/// The files that [`open`](super::open) would find. Those that share a stem count as one. 3 KB.
pub struct Directory<'a> {
    extensions: &'a [&'a str],
    sort: Sort,
    window: ArrayVec<Entry, WINDOW>,
    /// The index in the whole directory of the window's first entry.
    first: usize,
    count: usize,
    /// Whether any file was left out because its name is too long for DOS.
    pub has_long_names: bool,
}

impl<'a> Directory<'a> {
    /// Empty until it is [read](Self::read).
    pub const fn new(extensions: &'a [&'a str], sort: Sort) -> Self {
        let window = ArrayVec::new_const();
        Self { extensions, sort, window, first: 0, count: 0, has_long_names: false }
    }

    pub const fn count(&self) -> usize {
        self.count
    }

    /// Finds and counts the files, and opens none.
    pub fn read(&mut self, files: &mut dyn Files) {
        self.first = 0;
        let mut count = self.search(files, None);
        while count.is_none() {
            count = self.advance_window(files);
        }
        self.count = self.first + count.unwrap_or(0);
    }

    /// The entry at an index, or none past the end. The end comes early if files have been deleted
    /// since they were counted.
    pub fn get(&mut self, files: &mut dyn Files, index: usize) -> Option<Entry> {
        if index < self.first {
            self.first = 0;
            self.search(files, None);
        }
        while index >= self.first + WINDOW && self.window.is_full() {
            self.advance_window(files);
        }
        self.window.get(index - self.first).copied()
    }

    /// A file's index, if it is in the present window.
    pub fn place_of(&self, name: &[u8]) -> Option<usize> {
        let stem = Entry::new(name, FileDate(0))?.stem;
        Some(self.first + self.window.iter().position(|entry| entry.stem == stem)?)
    }

    /// Moves the window to the entries that follow it. It must be full.
    fn advance_window(&mut self, files: &mut dyn Files) -> Option<usize> {
        self.first += WINDOW - OVERLAP;
        self.search(files, Some(self.window[WINDOW - OVERLAP]))
    }

    /// Fills the window from `start` on, and returns how many entries there are from there to the
    /// end. Gives none if that is unknown: the window is full, and a file outside it may have been
    /// listed twice.
    fn search(&mut self, files: &mut dyn Files, start: Option<Entry>) -> Option<usize> {
        self.window.clear();
        let (mut seen, mut nonempty_lists, mut is_first) = (0, 0, true);
        for &extension in self.extensions {
            let spare = sibling_extension(extension.as_bytes(), SPARE);
            let spare = str::from_utf8(&spare).unwrap_or_default();
            for (folder, extension) in [
                (Folder::Current, extension),
                (Folder::Current, spare),
                (Folder::Program, extension),
            ] {
                let before = seen;
                files.list(folder, extension, &mut |name, date| {
                    let date = if self.sort == Sort::ByName { FileDate(0) } else { date };
                    match Entry::new(name, date) {
                        None => self.has_long_names = true,
                        Some(entry) if Some(entry) < start => {}
                        Some(entry) => {
                            seen += 1;
                            self.insert(entry, is_first);
                        }
                    }
                });
                nonempty_lists += usize::from(seen > before);
                is_first = false;
            }
        }
        match self.window.is_full() {
            true => (nonempty_lists == 1).then_some(seen),
            false => Some(self.window.len()),
        }
    }

    fn insert(&mut self, entry: Entry, is_in_first_list: bool) {
        let Err(index @ ..WINDOW) = self.window.binary_search(&entry) else { return };
        // A file hides one of the same name in a later list, whatever their dates.
        let may_be_hidden = self.sort == Sort::NewestFirst && !is_in_first_list;
        if !may_be_hidden || self.window.iter().all(|other| other.stem != entry.stem) {
            self.window.truncate(WINDOW - 1);
            self.window.insert(index, entry);
        }
    }
}
