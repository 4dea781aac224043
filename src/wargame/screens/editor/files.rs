//! Opening and saving, and the questions that go with them.

use core::fmt::Write;

use arrayvec::ArrayString;

use super::origin::{Origin, army_file, is_standard, scenario_file};
use super::{EditorScreen, Flow, Shell};
use crate::base::text::{Bytes, Text, text};
use crate::codec::{Faults, Parsed};
use crate::platform::{Platform, storage};
use crate::ui::shell::Dialog;
use crate::wargame::board::Terrain;
use crate::wargame::files::{self, MAP_FILE, Scenario, companion};
use crate::wargame::rules::classic::Army;
use crate::wargame::rules::legions::Ruleset;

impl EditorScreen<'_> {
    /// Opens a map. If that fails it says why, and opens the map before or else a blank one.
    pub fn open(&mut self, shell: &mut Shell, name: &[u8]) -> Flow {
        let (before, mut words) = (self.origin.map.clone(), ArrayString::<400>::new());
        match self.read(shell, name) {
            Ok(None) => {}
            Ok(Some(fault)) => {
                let advice = "The map is open with the units that fit. Saving keeps the lines of \
                              any others, as comments.";
                _ = write!(words, "{fault}.\n\n{advice}");
            }
            Err(fault) => {
                if before.is_empty() || self.read(shell, &before).is_err() {
                    self.draft.board.map.reset(13, 10, Terrain::Clear);
                    self.draft.board.map.name.clear();
                    self.begin_unnamed();
                }
                words.push_str(&fault);
            }
        }
        if !words.is_empty() {
            shell.tell(self, "Open", &words)?;
        }
        shell.tell_notes(self)
    }

    /// Fails if a file cannot be read. A faulty line of the armies only costs its units, and the
    /// first is returned.
    fn read(&mut self, shell: &mut Shell, name: &[u8]) -> Parsed<Option<Text>> {
        let Shell { platform, faults, .. } = shell;
        let (platform, last_visit) = (&mut **platform, self.last_visit.take());
        let (map, rules) = (&mut self.draft.board.map, self.draft.rules);
        files::read_map(platform, name, map, faults);
        faults.take_result()?;

        let (mut origin, mut army) = (Origin::of(platform, name, rules.ruleset), Army::new());
        files::read_army(platform, &origin.army, (Some(map), rules), &mut army, faults);
        let fault = faults.take_result().err();
        if let Some(fault) = &fault {
            // With no map to check against, an army that only lacks land is read whole.
            let mut faults = Faults::unheard();
            files::read_army(platform, &origin.army, (None, rules), &mut army, &mut faults);
            if faults.is_unfinished() {
                return Err(text!("{} cannot be read to its end. {fault}", Bytes(&origin.army)));
            }
            origin.has_faulty_army = true;
        }
        self.draft.take_up(&army);
        match last_visit.filter(|visit| visit.checksum == origin.checksum(platform, rules)) {
            Some(visit) => self.draft.resume(&visit.leftovers),
            None => self.draft.history.clear(),
        }
        self.show_afresh(origin);
        Ok(fault)
    }

    /// Saves under the map's name, asking first unless this visit wrote it. Returns whether it did.
    pub fn save(&mut self, shell: &mut Shell) -> Flow<bool> {
        let name = self.origin.map.clone();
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
            if !is_map_name(name) {
                shell.tell(self, "Save map", "A map's name ends in .MAP, or is MAPFILE.DAT.")?;
            } else if ruleset_of(shell.platform, name) != self.draft.rules.ruleset
                && (is_standard(name) || storage::exists(shell.platform, &scenario_file(name)))
            {
                shell.tell(
                    self,
                    "Save map",
                    "That name belongs to a scenario with other rules.",
                )?;
            } else if self.may_replace_companions(shell, name)? {
                return self.save_to(shell, name);
            }
        }
        Ok(false)
    }

    /// Consent to replace a map covers its armies, but not a scenario file.
    fn may_replace_companions(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<bool> {
        let army = (!storage::exists(shell.platform, name)).then(|| army_file(name));
        let scenario =
            self.origin.copies_scenario(shell.platform, name).then(|| scenario_file(name));
        for file in [army, scenario].iter().flatten() {
            if storage::exists(shell.platform, file)
                && !shell.ask(self, "Save map", &text!("{} exists. Replace it?", Bytes(file)))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn save_to(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<bool> {
        if let Err((file, error)) = self.origin.write(shell.platform, &self.draft, name) {
            let advice = "Your work is still here. Try another name or drive, such as A:MAP1.";
            shell.tell(
                self,
                "Not saved",
                &text!("Cannot write {}: {error}.\n\n{advice}", Bytes(&file)),
            )?;
            return Ok(false);
        }
        *self.origin = Origin::own(name);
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
        let Origin { map, army, .. } = self.origin.clone();
        let scenario = Scenario::read(platform, &map, &mut Faults::unheard());
        Scenario { map, army, ..scenario }
    }
}

/// Whose unit types a map's armies are made of. Its scenario file says so.
pub fn ruleset_of(platform: &mut dyn Platform, map: &[u8]) -> Ruleset {
    Scenario::read(platform, map, &mut Faults::unheard()).ruleset.without_switch()
}

pub const fn standard_map(ruleset: Ruleset) -> &'static [u8] {
    if ruleset.is_legions() { files::LEGIONS_FILES[0] } else { MAP_FILE }
}

/// Any other name could be that of a file of another kind, such as the map's own armies.
fn is_map_name(name: &[u8]) -> bool {
    is_standard(name) || name.eq_ignore_ascii_case(&companion(name, Scenario::MAP_EXTENSION))
}
