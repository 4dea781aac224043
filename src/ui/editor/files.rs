//! Opening and saving: a map is `NAME.MAP`, and its armies are `NAME.ARM`. One for Legions also
//! needs `NAME.SCN`, to say so.

use core::fmt;

use arrayvec::ArrayString;

use super::draft::Draft;
use super::{Desk, Flow, Shell};
use crate::board::Terrain;
use crate::classic::Army;
use crate::format::{self, ARMY_FILE, Faults, MAP_FILE, Path, Scenario, companion};
use crate::gfx::{Text, text};
use crate::legions::War;
use crate::message::{Bytes, Message, message};
use crate::platform::{FileError, Files, Platform};
use crate::storage;
use crate::ui::shell::Dialog;

impl Desk<'_> {
    /// Opens a map. If that fails it says why, and opens the map before or else a blank one.
    pub fn open(&mut self, shell: &mut Shell, name: &[u8]) -> Flow {
        let before = self.file.clone();
        let fault = match self.read(shell.platform, name) {
            Ok(None) => return Ok(()),
            Ok(Some(fault)) => message!("{fault}.\n\nThe map is open, with the units that fit."),
            Err(fault) => {
                if before.is_empty() || self.read(shell.platform, &before).is_err() {
                    self.draft.board.map.reset(13, 10, Terrain::Clear);
                    self.draft.board.map.name.clear();
                    self.begin_unnamed();
                }
                fault
            }
        };
        shell.tell(self, "Open", &fault)
    }

    /// Fails if the map cannot be read. A fault in its armies only costs units, and is returned.
    fn read(
        &mut self,
        platform: &mut dyn Platform,
        name: &[u8],
    ) -> Result<Option<Message>, Message> {
        let (map, rules) = (&mut self.draft.board.map, self.draft.rules);
        let mut faults = Faults::first_only();
        format::read_map(platform, name, map, &mut faults);
        faults.into_result()?;

        let own = army_file(name);
        let army_name =
            if storage::exists(platform, &own) { &own } else { format::standard_army(rules.war) };
        let (mut army, mut faults) = (Army::new(), Faults::first_only());
        format::read_army(platform, army_name, (Some(map), rules), &mut army, &mut faults);
        let fault = faults.into_result().err();
        if fault.is_some() {
            // With no map to check against, the reading gets past a unit that does not fit it.
            format::read_army(
                platform,
                army_name,
                (None, rules),
                &mut army,
                &mut Faults::first_only(),
            );
        }
        self.draft.begin(&army);
        self.show_afresh(name);
        Ok(fault)
    }

    /// Saves under the map's name, asking first unless this visit wrote it. Returns whether it did.
    pub fn save(&mut self, shell: &mut Shell) -> Flow<bool> {
        let name = self.file.clone();
        if !is_map_name(&name) {
            return self.save_as(shell);
        }
        if !self.is_own_file {
            let question = text!("Replace {} and {}?", Bytes(&name), Bytes(&army_file(&name)));
            let buttons = ["\tR\teplace", "\tN\tew name", "\tC\tancel"];
            match Dialog::new("Save", &question, &buttons).run(shell, self)? {
                0 => {}
                1 => return self.save_as(shell),
                _ => return Ok(false),
            }
        }
        self.save_to(shell, &name)
    }

    pub fn save_as(&mut self, shell: &mut Shell) -> Flow<bool> {
        let is_free = |name: &Text| !storage::exists(shell.platform, name.as_bytes());
        let offer =
            (1..100).map(|number| text!("MAP{number}.MAP")).find(is_free).unwrap_or_default();
        while let Some(name) = shell.name_file(self, "Save map", Scenario::MAP_EXTENSION, &offer)? {
            let name = name.as_bytes();
            let army = army_file(name);
            if !is_map_name(name) {
                shell.tell(self, "Save map", "A map's name ends in .MAP, or is MAPFILE.DAT.")?;
            } else if war_of(shell.platform, name) != self.draft.rules.war
                && (is_standard(name) || storage::exists(shell.platform, &scenario_file(name)))
            {
                shell.tell(
                    self,
                    "Save map",
                    "That name belongs to a scenario with other rules.",
                )?;
            } else if storage::exists(shell.platform, name)
                || !storage::exists(shell.platform, &army)
                || shell.ask(self, "Save map", &text!("{} exists. Replace it?", Bytes(&army)))?
            {
                return self.save_to(shell, name);
            }
        }
        Ok(false)
    }

    fn save_to(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<bool> {
        if let Err((file, error)) = self.draft.write(shell.platform, name) {
            let advice = "Your work is still here. Try another name or drive, such as A:MAP1.";
            shell.tell(
                self,
                "Not saved",
                &message!("Cannot write {}: {error}.\n\n{advice}", Bytes(&file)),
            )?;
            return Ok(false);
        }
        *self.file = name.iter().copied().collect();
        (self.draft.is_edited, self.is_own_file) = (false, true);
        self.notice = text!("Saved the map and its armies.");
        Ok(true)
    }

    /// Offers to save before the map is put away. Returns whether to go on.
    pub fn may_close(&mut self, shell: &mut Shell) -> Flow<bool> {
        let buttons = ["\tS\tave", "\tD\tiscard", "\tC\tancel"];
        match Dialog::new("Unsaved work", "This map has changes that are not saved.", &buttons)
            .run(shell, self)?
        {
            0 => self.save(shell),
            button => Ok(button == 1),
        }
    }

    /// The saved map, with the title and terms of its scenario file if it has one.
    pub fn scenario(&self, platform: &mut dyn Platform) -> Scenario {
        let mut scenario = Scenario::read(platform, self.file, &mut Faults::first_only());
        scenario.map.clone_from(self.file);
        if storage::exists(platform, &army_file(self.file)) {
            scenario.army = army_file(self.file);
        }
        scenario
    }
}

impl Draft<'_> {
    /// Fails with the file that could not be written.
    fn write(&self, files: &mut dyn Files, name: &[u8]) -> Result<(), (Path, FileError)> {
        let mut army = Army::new();
        self.muster(&mut army);
        // The map goes first: it is the larger, so a full disk leaves both files as they were.
        for (file, is_map) in [(name.iter().copied().collect(), true), (army_file(name), false)] {
            let outcome = storage::replace(files, &file, &mut |out| {
                // The writer keeps its own failure.
                let _ = if is_map {
                    format::write_map(&self.board.map, out)
                } else {
                    format::write_army(&army, self.rules, out)
                };
            });
            outcome.map_err(|error| (file, error))?;
        }
        let file = scenario_file(name);
        if self.rules.war.is_legions() && !storage::exists(files, &file) {
            storage::replace(files, &file, &mut |out| out.put(b"version 1\r\nrules legions\r\n"))
                .map_err(|error| (file, error))?;
        }
        Ok(())
    }

    /// Keeps unsaved work when there is no chance to ask.
    pub fn rescue(&self, files: &mut dyn Files) -> Rescued {
        let name = storage::unused_name(files, "RESCUE", Scenario::MAP_EXTENSION);
        Rescued(self.write(files, name.as_bytes()).map(|()| name).map_err(|(_, error)| error))
    }
}

/// Tells where unsaved work went, once the screen has closed.
pub struct Rescued(Result<ArrayString<12>, FileError>);

impl fmt::Display for Rescued {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Ok(name) => write!(out, "The map that you were editing was saved as {name}."),
            Err(error) => write!(out, "The map that you were editing could not be saved: {error}."),
        }
    }
}

/// Whose unit types a map's armies are made of. Its scenario file says so.
pub fn war_of(platform: &mut dyn Platform, map: &[u8]) -> War {
    Scenario::read(platform, map, &mut Faults::unheard()).war.without_switch()
}

pub const fn standard_map(war: War) -> &'static [u8] {
    if war.is_legions() { format::LEGIONS_FILES[0] } else { MAP_FILE }
}

fn scenario_file(map: &[u8]) -> Path {
    companion(map, Scenario::EXTENSION)
}

fn is_standard(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(MAP_FILE)
}

/// Any other name could be that of a file of another kind, such as the map's own armies.
fn is_map_name(name: &[u8]) -> bool {
    is_standard(name) || name.eq_ignore_ascii_case(&companion(name, Scenario::MAP_EXTENSION))
}

fn army_file(map: &[u8]) -> Path {
    if is_standard(map) {
        ARMY_FILE.iter().copied().collect()
    } else {
        companion(map, Scenario::ARMY_EXTENSION)
    }
}
