//! The files that a map was read from, and saving over them: a map is `NAME.MAP`, its armies are
//! `NAME.ARM`, and its title, briefing and rules are `NAME.SCN`.

use core::fmt;

use arrayvec::ArrayString;

use super::document::Document;
use crate::codec::{Checksum, Faults, LineEdit, Reviser, Words, rewrite};
use crate::platform::storage::{self, Path, Reader};
use crate::platform::{FileError, Files, Platform};
use crate::wargame::files::{
    self, ARMY_FILE, ArmyWriter, MAP_FILE, MapWriter, Scenario, companion,
};
use crate::wargame::rules::classic::Army;
use crate::wargame::rules::config::{Rules, Ruleset};

/// The files that the document was read from. Saving starts from their text and changes only the
/// edited lines, so that comments and order are kept.
#[derive(Clone)]
pub struct SourceFiles {
    /// Empty until the map has been saved.
    pub map: Path,
    pub army: Path,
    /// Whether a line of the army file could not be used.
    pub has_faulty_army: bool,
    /// Whether the scenario file names armies other than the map's own.
    has_army_line: bool,
}

impl SourceFiles {
    pub const NONE: Self = Self {
        map: Path::new_const(),
        army: Path::new_const(),
        has_faulty_army: false,
        has_army_line: false,
    };

    /// Finds the armies that a map is played with.
    pub fn of(platform: &mut dyn Platform, map: &[u8], ruleset: Ruleset) -> Self {
        let mut source = Self::own(map);
        if !storage::exists(platform, &source.army) {
            source.army = files::standard_army(ruleset).iter().copied().collect();
        }
        let scenario = Scenario::read(platform, map, &mut Faults::silent());
        if scenario.map.eq_ignore_ascii_case(map)
            && !scenario.army.eq_ignore_ascii_case(&source.army)
        {
            (source.army, source.has_army_line) = (scenario.army, true);
        }
        source
    }

    /// The files of a map that has been saved under that name.
    pub fn own(map: &[u8]) -> Self {
        Self { map: map.iter().copied().collect(), army: army_file(map), ..Self::NONE }
    }

    /// Whether saving as `name` copies the scenario file.
    pub fn copies_scenario(&self, files: &mut dyn Files, name: &[u8]) -> bool {
        !(self.map.is_empty() || self.map.eq_ignore_ascii_case(name) || is_standard(name))
            && storage::exists(files, &scenario_file(&self.map))
    }

    /// A checksum of the map file, the army file and the names of the unit types.
    pub fn checksum(&self, files: &mut dyn Files, rules: &Rules) -> u32 {
        let mut checksum = Checksum::START;
        rules.types().iter().for_each(|kind| checksum.add(kind.name.as_bytes()));
        for name in [&self.map, &self.army] {
            let Ok(file) = storage::open(files, name) else { continue };
            let mut reader = Reader::new(file);
            while let Ok(Some(_)) = reader.peek(files, 0) {
                checksum.add(reader.buffered());
                reader.skip(reader.buffered().len());
            }
            _ = files.close(file);
        }
        checksum.0
    }

    /// Saves `document` as `name`. Fails with the file that could not be written.
    pub fn write(
        &self,
        files: &mut dyn Files,
        document: &Document,
        name: &[u8],
    ) -> Result<(), (Path, FileError)> {
        let is_copied = self.copies_scenario(files, name);
        let is_legions = document.rules.ruleset.is_legions();
        let lacks_rules = is_legions && !is_copied && !storage::exists(files, &scenario_file(name));
        let mut write = |old: &[u8], file: Path, reviser: &mut dyn Reviser| {
            rewrite(files, old, &file, reviser).map_err(|error| (file, error))
        };
        // The map goes first: it is the larger, so a full disk leaves every file as it was.
        write(&self.map, name.iter().copied().collect(), &mut MapWriter::new(&document.board.map))?;
        let (unwritten, was_read_whole) = (&mut Army::new(), !self.has_faulty_army);
        document.list_armies(unwritten);
        let armies = &mut ArmyWriter { unwritten, rules: document.rules, was_read_whole };
        write(&self.army, army_file(name), armies)?;
        if lacks_rules {
            write(b"", scenario_file(name), &mut ScenarioWriter { more: "rules legions\n" })
        } else if is_copied || self.has_army_line && !is_standard(name) {
            write(&scenario_file(&self.map), scenario_file(name), &mut ScenarioWriter { more: "" })
        } else {
            Ok(())
        }
    }

    /// Keeps unsaved work when there is no chance to ask.
    pub fn rescue(&self, files: &mut dyn Files, document: &Document) -> Rescued {
        let name = storage::unused_name(files, "RESCUE", Scenario::MAP_EXTENSION);
        // The old files may be on the very disk that has failed.
        let outcome = (self.write(files, document, name.as_bytes()))
            .or_else(|_| Self::NONE.write(files, document, name.as_bytes()));
        Rescued(outcome.map(|()| name).map_err(|(_, error)| error))
    }
}

/// Makes a scenario file play the map and the armies of its own name.
struct ScenarioWriter<'a> {
    more: &'a str,
}

impl Reviser for ScenarioWriter<'_> {
    fn line(&mut self, mut words: Words, _: &mut dyn fmt::Write) -> LineEdit {
        words.take_any(&["map", "army"]).map_or(LineEdit::Keep, |_| LineEdit::CommentOut)
    }

    fn finish(&mut self, out: &mut dyn fmt::Write) -> fmt::Result {
        out.write_str(self.more)
    }
}

/// Tells where unsaved work went, once the screen has closed.
pub struct Rescued(Result<ArrayString<12>, FileError>);

impl Rescued {
    pub fn error(&self) -> Option<FileError> {
        self.0.err()
    }
}

impl fmt::Display for Rescued {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Ok(name) => write!(out, "The map that you were editing was saved as {name}."),
            Err(error) => write!(out, "The map that you were editing could not be saved: {error}."),
        }
    }
}

pub fn scenario_file(map: &[u8]) -> Path {
    companion(map, Scenario::EXTENSION)
}

pub fn is_standard(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(MAP_FILE)
}

pub fn army_file(map: &[u8]) -> Path {
    if is_standard(map) {
        ARMY_FILE.iter().copied().collect()
    } else {
        companion(map, Scenario::ARMY_EXTENSION)
    }
}
