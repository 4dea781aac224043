//! `NAME.SCN`: a battle's title, briefing and terms, and the catalogue of those on the disk.
//!
//! A `NAME.MAP` with no such file is a scenario too, so whatever the editor saves can be played.

use arrayvec::{ArrayString, ArrayVec};

use super::game_files::{read_map_and_army, read_rules, standard_army};
use super::{Faults, LineParser, Parsed, Words, read_data_file};
use crate::advanced::Switches;
use crate::board::Side;
use crate::classic::Army;
use crate::game::{Game, MAX_TURNS};
use crate::legions::War;
use crate::message::{Bytes, Message, message};
use crate::platform::Platform;
use crate::storage::{self, Directory, Sort};

const KEYWORDS: [&str; 7] = ["title", "briefing", "map", "army", "turns", "rules", "side"];

pub type Title = ArrayString<24>;
/// A drive, folders and a file's name.
pub type Path = ArrayVec<u8, 80>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub title: Title,
    /// Paragraphs, with a line end between them.
    pub briefing: ArrayString<600>,
    pub map: Path,
    pub army: Path,
    pub turn_limit: Option<u16>,
    pub war: War,
    pub switches: Switches,
    /// The side that is offered to the player.
    pub side: Side,
}

impl Scenario {
    pub const EXTENSION: &str = "SCN";
    pub const MAP_EXTENSION: &str = "MAP";
    pub const ARMY_EXTENSION: &str = "ARM";

    /// Reads the scenario that goes by a file's name, whatever its extension. What the scenario
    /// file does not say, or all if there is none, follows from the name.
    pub fn read(platform: &mut dyn Platform, name: &[u8], faults: &mut Faults) -> Self {
        let mut scenario = Self {
            title: Title::new(),
            briefing: ArrayString::new(),
            map: companion(name, Self::MAP_EXTENSION),
            army: Path::new(),
            turn_limit: None,
            war: War::Classic,
            switches: Switches::empty(),
            side: Side::Blue,
        };
        scenario.set_title(&message!("{}", Bytes(stem(name))));
        let (file, own_army) =
            (companion(name, Self::EXTENSION), companion(name, Self::ARMY_EXTENSION));
        if storage::exists(platform, &file) {
            read_data_file(platform, &file, &mut scenario, faults);
        }
        if scenario.army.is_empty() {
            let has_own = storage::exists(platform, &own_army);
            let army = if has_own { &own_army } else { standard_army(scenario.war) };
            scenario.army.extend(army.iter().copied());
        }
        scenario
    }

    /// A title is only ever shown, so a long one is cut rather than refused.
    fn set_title(&mut self, title: &str) {
        self.title.clear();
        self.title.push_str(&title[..title.floor_char_boundary(self.title.capacity())]);
    }

    /// Lines run on; an empty one starts a paragraph.
    fn brief(&mut self, text: &str) -> Parsed {
        let gap = match self.briefing.bytes().last() {
            None | Some(b'\n') => "",
            Some(_) if text.is_empty() => "\n",
            Some(_) => " ",
        };
        let most = self.briefing.capacity();
        let fits = [gap, text].iter().all(|part| self.briefing.try_push_str(part).is_ok());
        fits.then_some(())
            .ok_or_else(|| message!("the briefing is too long; the most is {most} characters"))
    }
}

impl LineParser for Scenario {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        match KEYWORDS[words.choice("a keyword", &KEYWORDS)?] {
            "title" if words.is_empty() => return Err(words.expected(format_args!("a title"))),
            "title" => self.set_title(words.rest()),
            "briefing" => self.brief(words.rest())?,
            "map" => self.map = read_path(&mut words)?,
            "army" => self.army = read_path(&mut words)?,
            "turns" => {
                self.turn_limit = Some(words.number("a turn limit", 1..=MAX_TURNS.into())? as u16);
            }
            "rules" => (self.war, self.switches) = super::read_switches(&mut words)?,
            _ => self.side = Side::BOTH[words.choice("a side", &Side::NAMES)?],
        }
        words.finish()
    }

    fn finish(&mut self, _: &mut dyn FnMut(Message)) {}
}

fn read_path(words: &mut Words) -> Parsed<Path> {
    let path = Path::try_from(words.peek().as_bytes()).ok().filter(|path| !path.is_empty());
    let path = path.ok_or_else(|| words.expected(format_args!("a file's name")))?;
    words.word();
    Ok(path)
}

fn stem(name: &[u8]) -> &[u8] {
    let last_mark = name.iter().rposition(|byte| b"./\\:".contains(byte));
    &name[..last_mark.filter(|&place| name[place] == b'.').unwrap_or(name.len())]
}

/// The file of the same name with another extension.
pub fn companion(name: &[u8], extension: &str) -> Path {
    let letters = stem(name).iter().chain(b".").chain(extension.as_bytes());
    letters.copied().take(Path::new().capacity()).collect()
}

/// The scenarios in the current folder and beside the program, by file name.
pub const fn catalogue() -> Directory<'static> {
    Directory::new(&[Scenario::EXTENSION, Scenario::MAP_EXTENSION], Sort::ByName)
}

/// Reports the faults of every scenario's three files. `game` is only room to work in.
pub fn check_scenarios(platform: &mut dyn Platform, game: &mut Game, faults: &mut Faults) {
    let mut catalogue = catalogue();
    catalogue.read(platform);
    let mut war = None;
    for place in 0..catalogue.count() {
        let Some(entry) = catalogue.get(platform, place) else { break };
        let scenario = Scenario::read(platform, &entry.stem(), faults);
        if war.replace(scenario.war) != Some(scenario.war) {
            // Their own faults are not this scenario's.
            read_rules(platform, scenario.war, game, &mut Faults::unheard());
        }
        read_map_and_army(
            platform,
            [&scenario.map, &scenario.army],
            game,
            &mut Army::new(),
            faults,
        );
    }
    if catalogue.has_long_names {
        faults.add(platform, message!("the menu lists no scenario whose name is too long for DOS"));
    }
}

#[cfg(test)]
mod tests;
