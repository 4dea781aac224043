//! The player's preferences, kept in `BW.CFG`.

use core::fmt::Write;

use super::shell::{Backdrop, Dialog, Flow, Shell, Stepper};
use crate::advanced::Switches;
use crate::format::{self, Faults, LineParser, PLAYER_NAMES, Parsed, Words};
use crate::game::{Level, MAX_TURNS, Player};
use crate::gfx::text;
use crate::message::Message;
use crate::platform::{FileError, Platform};
use crate::storage;

const FILE: &str = "BW.CFG";
const KEYWORDS: [&str; 8] =
    ["sound", "confirm", "pace", "blue", "red", "handicap", "rules", "turns"];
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

    /// A faulty file gives what stands above its fault, and the fault.
    pub fn read(platform: &mut dyn Platform) -> (Self, Option<Message>) {
        let (mut settings, mut faults) = (Self::default(), Faults::first_only());
        if storage::exists(platform, FILE.as_bytes()) {
            format::read_data_file(platform, FILE.as_bytes(), &mut settings, &mut faults);
        }
        (settings, faults.into_result().err())
    }

    pub fn write(&self, platform: &mut dyn Platform) -> Result<(), FileError> {
        let [blue, red] = self.players.map(|player| PLAYER_NAMES[usize::from(player.number())]);
        let [sound, confirm] =
            [self.has_sound, self.confirms_end].map(|is_on| SWITCH[usize::from(is_on)]);
        let (pace, handicap, turns) =
            (self.pace.name(), self.handicap, self.turn_limit.unwrap_or(0));
        storage::replace(platform, FILE.as_bytes(), &mut |out| {
            // The writer keeps its own failure.
            _ = writeln!(
                out,
                "version 1\nsound {sound}\nconfirm {confirm}\npace {pace}\nblue {blue}\n\
                 red {red}\nhandicap {handicap}\nturns {turns}\nrules {}",
                self.switches
            );
        })
    }
}

impl LineParser for Settings {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        match KEYWORDS[words.choice("a setting", &KEYWORDS)?] {
            "sound" => self.has_sound = words.choice("a state", &SWITCH)? == 1,
            "confirm" => self.confirms_end = words.choice("a state", &SWITCH)? == 1,
            "pace" => self.pace = Pace::ALL[words.choice("a pace", &Pace::NAMES)?],
            "blue" => self.players[0] = format::read_player(&mut words)?,
            "red" => self.players[1] = format::read_player(&mut words)?,
            "handicap" => self.handicap = format::read_handicap(&mut words)?,
            "rules" => self.switches = format::read_switches(&mut words)?.1,
            _ => {
                let limit = words.number("a turn limit", 0..=MAX_TURNS.into())?;
                self.turn_limit = (limit > 0).then_some(limit as u16);
            }
        }
        words.finish()
    }

    fn finish(&mut self, _: &mut dyn FnMut(Message)) {}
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
