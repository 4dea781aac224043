//! The choices on the wargame's last New game form, which `BW.CFG` keeps for the next one.

use core::fmt::Write;

use super::command_line::{PLAYER_NAMES, read_handicap, read_player};
use crate::base::player::{Level, Player};
use crate::codec::{Given, Parsed, Words};
use crate::ui::settings::{ExtraLines, ExtraSettings};
use crate::wargame::files::read_switches;
use crate::wargame::rules::config::{Ruleset, Switches};
use crate::wargame::rules::game::MAX_TURNS;

const KEYWORDS: [&str; 5] = ["blue", "red", "handicap", "turns", "rules"];

/// What the New game form opens with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LastChoices {
    pub players: [Player; 2],
    pub handicap: i16,
    pub turn_limit: Option<u16>,
    pub switches: Switches,
}

impl LastChoices {
    /// What the form offers before any game has been started.
    pub const DEFAULT: Self = Self {
        players: [Player::Human, Player::Computer(Level::DEFAULT)],
        handicap: 25,
        turn_limit: None,
        switches: Switches::empty(),
    };

    /// As `BW.CFG` holds them.
    pub fn lines(&self) -> ExtraLines {
        let [blue, red] = self.players.map(|player| PLAYER_NAMES[usize::from(player.number())]);
        let (handicap, turns, rules) = (self.handicap, self.turn_limit.unwrap_or(0), self.switches);
        let mut lines = ExtraLines::new();
        // The longest choices fit, as a test shows.
        _ = write!(
            lines,
            "blue {blue}\nred {red}\nhandicap {handicap}\nturns {turns}\nrules {rules}\n"
        );
        lines
    }
}

/// Gathers the choices while `BW.CFG` is read.
pub struct ChoicesParser {
    pub choices: LastChoices,
    given: Given,
}

impl ChoicesParser {
    pub const fn new() -> Self {
        Self { choices: LastChoices::DEFAULT, given: Given::NONE }
    }
}

impl ExtraSettings for ChoicesParser {
    fn keywords(&self) -> &'static [&'static str] {
        &KEYWORDS
    }

    fn read(&mut self, index: usize, mut words: Words) -> Parsed {
        let mut new = self.choices;
        match KEYWORDS[index] {
            "blue" => new.players[0] = read_player(&mut words)?,
            "red" => new.players[1] = read_player(&mut words)?,
            "handicap" => new.handicap = read_handicap(&mut words)?,
            "rules" => {
                let earlier = self.given.has(index).then_some((Ruleset::Classic, new.switches));
                new.switches = read_switches(&mut words, earlier)?.1;
                // A second `rules` line adds to the first, and so is no conflict.
                self.choices.switches = new.switches;
            }
            _ => {
                let limit = words.number("a turn limit", 0..=MAX_TURNS.into())?;
                new.turn_limit = (limit > 0).then_some(limit as u16);
            }
        }
        words.finish()?;
        self.given.set(index, KEYWORDS[index], &mut self.choices, new)
    }

    fn lines(&self) -> ExtraLines {
        self.choices.lines()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::Faults;
    use crate::testing::TestMachine;
    use crate::ui::Settings;

    #[test]
    fn the_longest_choices_are_read_back_whole() {
        for left_out in Switches::all() {
            let choices = LastChoices {
                players: [Player::Human; 2],
                handicap: -90,
                turn_limit: Some(MAX_TURNS),
                switches: Switches::all() - left_out,
            };
            let mut machine = TestMachine::default().with_file("BW.CFG", choices.lines().as_str());
            let mut parser = ChoicesParser::new();
            Settings::read(&mut machine, &mut parser, &mut Faults::first_only());
            assert!(parser.choices == choices, "{}", choices.lines());
        }
    }
}
