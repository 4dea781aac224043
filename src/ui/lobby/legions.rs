//! The menu of Legions.

use super::{Lobby, Place, Title, arrive};
use crate::board::Side;
use crate::format::{LEGIONS_FILES, Scenario, legions::read_book};
use crate::formation::Design;
use crate::legions::War;
use crate::overlay;
use crate::ui::paint::TITLE_MENU;
use crate::ui::shell::{Flow, Menu, Shell};
use crate::ui::{formation, help};

const MENU: [&str; 6] = [
    "\tN\tew campaign",
    "\tS\tcenarios",
    "\tF\tormations",
    "Map \te\tditor",
    "\tH\telp|F1",
    "\tB\tack",
];

impl Lobby<'_> {
    pub(super) fn legions(&mut self, shell: &mut Shell) -> Flow<Place> {
        shell.book = help::Book::Legions;
        Ok(
            match (Menu { place: TITLE_MENU, ..Menu::new("Legions", &MENU) })
                .run(shell, &mut Title)?
            {
                Some(0) => {
                    match Scenario::load(shell.platform, LEGIONS_FILES[0], &mut shell.faults) {
                        Ok(scenario) => self.offer(shell, &scenario, Place::Legions)?,
                        Err(fault) => arrive(shell, Err(fault))?,
                    }
                }
                Some(1) => Place::Scenarios(War::Legions),
                Some(2) => {
                    overlay::formations(|| self.edit_formations(shell)).map(|()| Place::Legions)?
                }
                Some(3) => Place::Editor(War::Legions),
                Some(4) => help::show(shell).map(|()| Place::Legions)?,
                _ => Place::Title,
            },
        )
    }

    fn edit_formations(&mut self, shell: &mut Shell) -> Flow {
        let book = &mut self.session.lend().0.legions.book;
        read_book(shell.platform, book, &mut shell.faults);
        let outcome = match shell.faults.take_result() {
            Ok(()) => formation::edit(shell, book, Side::Blue, &Design::NONE, None).map(drop),
            Err(fault) => shell.tell(&mut Title, "Formations", &fault),
        };
        self.session.restore();
        outcome.and_then(|()| shell.tell_notes(&mut Title))
    }
}
