//! The player's preferences, kept in `BW.CFG`.

use core::fmt::{self, Write};

use super::shell::{Backdrop, Dialog, Flow, Shell, Stepper};
use crate::app::PLAYER_NAMES;
use crate::base::player::{Level, Player};
use crate::base::text::{Text, text};
use crate::codec::{Fate, Faults, Given, LineParser, Parsed, Reviser, Words};
use crate::platform::{FileError, Platform, storage};
use crate::wargame::rules::advanced::Switches;
use crate::wargame::rules::game::MAX_TURNS;
use crate::wargame::rules::legions::Ruleset;
use crate::{app, codec, wargame};

const FILE: &str = "BW.CFG";
const KEYWORDS: [&str; 8] =
    ["sound", "confirm", "pace", "blue", "red", "handicap", "turns", "rules"];
pub const SWITCH: [&str; 2] = ["off", "on"];

/// How quickly the computer's turn is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Pace {
    const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Instant];
    const NAMES: [&str; 4] = ["slow", "normal", "fast", "instant"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// How long something takes that normally takes `millis`.
    pub const fn scale(self, millis: u32) -> u32 {
        millis * [8, 3, 1, 0][self as usize] / 3
    }

    pub fn quickened(self, steps: isize) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(steps).min(Self::ALL.len() - 1)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub has_sound: bool,
    /// Whether ending a phase with idle units needs a second press.
    pub confirms_end: bool,
    pub pace: Pace,
    /// This and what follows are the last new game's choices.
    pub players: [Player; 2],
    pub handicap: i16,
    pub turn_limit: Option<u16>,
    pub switches: Switches,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            has_sound: true,
            confirms_end: true,
            pace: Pace::Normal,
            players: Self::PLAYERS,
            handicap: Self::HANDICAP,
            turn_limit: None,
            switches: Switches::empty(),
        }
    }
}

impl Settings {
    pub const PLAYERS: [Player; 2] = [Player::Human, Player::Computer(Level::DEFAULT)];
    pub const HANDICAP: i16 = 25;

    /// A faulty line leaves its setting as usual.
    pub fn read(platform: &mut dyn Platform, faults: &mut Faults) -> Self {
        let mut file = SettingsFile { settings: Self::default(), given: Given::NONE };
        if storage::exists(platform, FILE.as_bytes()) {
            codec::read_data_file(platform, FILE.as_bytes(), &mut file, faults);
        }
        file.settings
    }

    pub fn write(&self, platform: &mut dyn Platform) -> Result<(), FileError> {
        let mut file = SettingsFile { settings: *self, given: Given::NONE };
        codec::rewrite(platform, FILE.as_bytes(), FILE.as_bytes(), &mut file)
    }

    /// The line for one of the keywords.
    fn line(&self, place: usize) -> Text {
        let player = |side: usize| &PLAYER_NAMES[usize::from(self.players[side].number())];
        let value: &dyn fmt::Display = match KEYWORDS[place] {
            "sound" => &SWITCH[usize::from(self.has_sound)],
            "confirm" => &SWITCH[usize::from(self.confirms_end)],
            "pace" => &self.pace.name(),
            "blue" => player(0),
            "red" => player(1),
            "handicap" => &self.handicap,
            "rules" => &self.switches,
            _ => &self.turn_limit.unwrap_or(0),
        };
        text!("{} {value}", KEYWORDS[place])
    }
}

/// The settings as they are being read or written.
struct SettingsFile {
    settings: Settings,
    given: Given,
}

impl LineParser for SettingsFile {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        let (place, mut new) = (words.choice("a setting", &KEYWORDS)?, self.settings);
        match KEYWORDS[place] {
            "sound" => new.has_sound = words.choice("a state", &SWITCH)? == 1,
            "confirm" => new.confirms_end = words.choice("a state", &SWITCH)? == 1,
            "pace" => new.pace = Pace::ALL[words.choice("a pace", &Pace::NAMES)?],
            "blue" => new.players[0] = app::read_player(&mut words)?,
            "red" => new.players[1] = app::read_player(&mut words)?,
            "handicap" => new.handicap = app::read_handicap(&mut words)?,
            "rules" => {
                let earlier = self.given.has(place).then_some((Ruleset::Classic, new.switches));
                new.switches = wargame::files::read_switches(&mut words, earlier)?.1;
                // The lines add up.
                self.settings.switches = new.switches;
            }
            _ => {
                let limit = words.number("a turn limit", 0..=MAX_TURNS.into())?;
                new.turn_limit = (limit > 0).then_some(limit as u16);
            }
        }
        words.finish()?;
        self.given.set(place, KEYWORDS[place], &mut self.settings, new)
    }

    fn finish(&mut self, _: &mut dyn FnMut(Text)) {}
}

impl Reviser for SettingsFile {
    fn line(&mut self, words: Words, _: &mut dyn Write) -> Fate {
        let Some(place) = { words }.take_any(&KEYWORDS) else { return Fate::SetAside };
        match self.given.mark(place, "", true) {
            Ok(()) => Fate::saying(words, format_args!("{}", self.settings.line(place))),
            Err(_) => Fate::Drop,
        }
    }

    fn finish(&mut self, out: &mut dyn Write) -> fmt::Result {
        let mut missing = (0..KEYWORDS.len()).filter(|&place| !self.given.has(place));
        missing.try_for_each(|place| writeln!(out, "{}", self.settings.line(place)))
    }
}

impl Shell<'_> {
    /// Takes new settings, and keeps them if the disk allows.
    pub fn change_settings(&mut self, settings: Settings) -> Result<(), FileError> {
        let is_changed = core::mem::replace(&mut self.settings, settings) != settings;
        if is_changed { settings.write(self.platform) } else { Ok(()) }
    }

    /// Returns whether the sound is now on.
    pub fn toggle_sound(&mut self) -> bool {
        let has_sound = self.sound.is_muted();
        self.sound.set_muted(!has_sound);
        // On a read-only disk the change still holds for this run.
        _ = self.change_settings(Settings { has_sound, ..self.settings });
        has_sound
    }

    pub fn edit_settings(&mut self, behind: &mut dyn Backdrop) -> Flow {
        let old = self.settings;
        let mut steppers = [
            Stepper::choice("Sound", usize::from(!self.sound.is_muted()), &SWITCH)
                .noted("In a game, S turns it on and off."),
            Stepper::choice("Computer's pace", old.pace as usize, &Pace::NAMES)
                .noted("How quickly its turn is shown. Any key skips the rest of a turn."),
            Stepper::choice("Ask about idle units", old.confirms_end.into(), &SWITCH)
                .noted("Ending a phase with units idle then takes a second X."),
        ];
        let form = Dialog::new("Options", "", &["\tO\tK", "\tC\tancel"]);
        if (Dialog { steppers: &mut steppers, ..form }).run(self, behind)? != 0 {
            return Ok(());
        }
        let [sound, pace, confirms] = steppers.map(|stepper| stepper.value as usize);
        self.sound.set_muted(sound == 0);
        let (has_sound, confirms_end, pace) = (sound == 1, confirms == 1, Pace::ALL[pace]);
        match self.change_settings(Settings { has_sound, confirms_end, pace, ..old }) {
            Ok(()) => Ok(()),
            Err(error) => {
                let fault = text!("Cannot write {FILE}: {error}. The options hold until you quit.");
                self.tell(behind, "Options", &fault)
            }
        }
    }
}
