//! The shipped troops and designs, for tests and tools.

use super::Machine;
use super::std::boxed::Box;
use crate::format::{Faults, legions::read_book};
use crate::formation::Book;

pub const FILES: [(&str, &str); 5] = [
    ("LEGUNITS.DAT", include_str!("../../data/legions/LEGUNITS.DAT")),
    ("LEGIONS.DAT", include_str!("../../data/legions/LEGIONS.DAT")),
    ("SIEGE.DAT", include_str!("../../data/legions/SIEGE.DAT")),
    ("TROOPS.DAT", include_str!("../../data/legions/TROOPS.DAT")),
    ("FORMS.DAT", include_str!("../../data/legions/FORMS.DAT")),
];

pub fn book() -> Box<Book> {
    book_on(&mut Machine::new())
}

pub fn book_on(machine: &mut Machine) -> Box<Book> {
    let (mut book, mut faults) = (Box::new(Book::EMPTY), Faults::first_only());
    read_book(machine, &mut book, &mut faults);
    faults.into_result().expect("the files are sound");
    book
}
