//! Opening and saving, and the questions that go with them.

use core::fmt::Write;

use arrayvec::ArrayString;

use super::source_files::{SourceFiles, army_file, is_standard, scenario_file};
use super::{EditorScreen, Flow, Shell};
use crate::base::text::{Bytes, Text, text};
use crate::codec::{Faults, Parsed};
use crate::platform::{Platform, storage};
use crate::ui::shell::Dialog;
use crate::wargame::board::Terrain;
use crate::wargame::files::{self, Scenario, companion};
use crate::wargame::rules::classic::Army;
use crate::wargame::rules::config::Ruleset;

impl EditorScreen<'_> {
    /// Opens a map. If that fails it says why, and opens the map before or else a blank one.
    pub fn open(&mut self, shell: &mut Shell, name: &[u8]) -> Flow {
        let (before, mut words) = (self.source.map.clone(), ArrayString::<440>::new());
        match self.read(shell, name) {
            Ok(None) => {}
            Ok(Some((fault, more))) => {
                let advice = "The map is open with the units that fit. Saving keeps the lines of \
                              any others, as comments.";
                _ = write!(words, "{fault}.");
                if more > 0 {
                    _ = write!(words, " BW /CHECK lists {more} more.");
                }
                _ = write!(words, "\n\n{advice}");
            }
            Err(fault) => {
                if before.is_empty() || self.read(shell, &before).is_err() {
                    self.document.board.map.reset(13, 10, Terrain::Clear);
                    self.document.board.map.name.clear();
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

    /// Fails if a file cannot be read. Faulty lines in the army file are skipped, and the first
    /// one's message is returned, with the number of other faults.
    fn read(&mut self, shell: &mut Shell, name: &[u8]) -> Parsed<Option<(Text, u32)>> {
        let Shell { platform, faults, .. } = shell;
        let (platform, last_visit) = (&mut **platform, self.last_visit.take());
        let (map, rules) = (&mut self.document.board.map, self.document.rules);
        files::read_map(platform, name, map, faults);
        faults.take_result()?;

        let (mut source, mut army) = (SourceFiles::of(platform, name, rules.ruleset), Army::new());
        files::read_army(platform, &source.army, (Some(map), rules), &mut army, faults);
        let fault = faults.take_result().err();
        let mut more = 0;
        if let Some(fault) = &fault {
            // That read stopped at the first fault, so read on to count the rest.
            let mut faults = Faults::silent();
            files::read_army(platform, &source.army, (Some(map), rules), &mut army, &mut faults);
            more = faults.count().saturating_sub(1);

            // Read it again without the map, to tell units that do not fit from a file that cannot
            // be read to its end.
            files::read_army(platform, &source.army, (None, rules), &mut army, &mut faults);
            if faults.is_unfinished() {
                return Err(text!("{} cannot be read to its end. {fault}", Bytes(&source.army)));
            }
            source.has_faulty_army = true;
        }
        self.document.set_armies(&army);
        match last_visit.filter(|visit| visit.checksum == source.checksum(platform, rules)) {
            Some(visit) => self.document.resume(&visit.extras),
            None => self.document.history.clear(),
        }
        self.show_afresh(source);
        Ok(fault.map(|fault| (fault, more)))
    }

    /// Saves under the map's name, asking first unless this visit wrote it. Returns whether it did.
    pub fn save(&mut self, shell: &mut Shell) -> Flow<bool> {
        let name = self.source.map.clone();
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
            } else if ruleset_of(shell.platform, name) != self.document.rules.ruleset
                && (is_standard(name) || storage::exists(shell.platform, &scenario_file(name)))
            {
                shell.tell(
                    self,
                    "Save map",
                    "That name belongs to a scenario with other rules.",
                )?;
            } else if self.may_replace_related_files(shell, name)? {
                return self.save_to(shell, name);
            }
        }
        Ok(false)
    }

    /// Asks before replacing the army or scenario file of that name. Agreeing to replace a map
    /// covers its army file, but not its scenario file.
    fn may_replace_related_files(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<bool> {
        let army = (!storage::exists(shell.platform, name)).then(|| army_file(name));
        let scenario =
            self.source.copies_scenario(shell.platform, name).then(|| scenario_file(name));
        for file in [army, scenario].iter().flatten() {
            if storage::exists(shell.platform, file)
                && !shell.confirm(
                    self,
                    "Save map",
                    &text!("{} exists. Replace it?", Bytes(file)),
                )?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn save_to(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<bool> {
        if let Err((file, error)) = self.source.write(shell.platform, &self.document, name) {
            let advice = "Your work is still here. Try another name or drive, such as A:MAP1.";
            shell.tell(
                self,
                "Not saved",
                &text!("Cannot write {}: {error}.\n\n{advice}", Bytes(&file)),
            )?;
            return Ok(false);
        }
        *self.source = SourceFiles::own(name);
        (self.document.is_edited, self.is_own_file) = (false, true);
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

    /// The saved map, with the title and settings of its scenario file if it has one.
    pub fn scenario(&self, platform: &mut dyn Platform) -> Scenario {
        let SourceFiles { map, army, .. } = self.source.clone();
        let scenario = Scenario::read(platform, &map, &mut Faults::silent());
        Scenario { map, army, ..scenario }
    }
}

/// The ruleset whose unit types a map's armies use, according to its scenario file.
pub fn ruleset_of(platform: &mut dyn Platform, map: &[u8]) -> Ruleset {
    Scenario::read(platform, map, &mut Faults::silent()).ruleset.family()
}

/// Any other name could be that of a file of another kind, such as the map's own armies.
fn is_map_name(name: &[u8]) -> bool {
    is_standard(name) || name.eq_ignore_ascii_case(&companion(name, Scenario::MAP_EXTENSION))
}
