//! One side of a match: a level or a script, with its speed, handicap and weights.

use std::str::FromStr;

use board_warfare::internals::base::player::{Level, Speed};
use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::wargame::ai::Computer;
use board_warfare::internals::wargame::ai::weights::{MAX_NAMED_WEIGHT, Weight};
use board_warfare::internals::wargame::board::PathGrid;
use board_warfare::internals::wargame::rules::game::{Order, View};

use crate::scripts::Script;

/// A player in a match, parsed from a word such as `5:fast:-25`.
pub struct Contestant {
    pub computer: Box<Computer>,
    /// The change in its number of units, in percent.
    pub handicap: i16,

    level: Level,
    speed: Speed,
    script: Option<Script>,
}

impl Contestant {
    pub fn order(&mut self, view: View, paths: &mut PathGrid) -> Order {
        if let Some(order) = self.script.as_mut().and_then(|script| script.order(view, paths)) {
            return order;
        }
        loop {
            if let Some(order) = self.computer.think(view, paths, self.level, self.speed) {
                return order;
            }
        }
    }
}

impl Contestant {
    /// Replaces one named weight, or all of them from a file if `name` is `weights`.
    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name == "weights" {
            let text = std::fs::read(value).map_err(|error| format!("{value}: {error}"))?;
            let mut machine = TestMachine::new().with_file("WEIGHTS.DAT", text);
            return self.computer.load_weights(&mut machine).map_err(|fault| fault.to_string());
        }
        let weight = Weight::NAMES.iter().position(|weight| *weight == name);
        let weight = weight.ok_or(format!("there is no tenet '{name}'"))?;
        let number = value.parse().ok().filter(|number| (0..=MAX_NAMED_WEIGHT).contains(number));
        self.computer.weights().named[weight] =
            number.ok_or(format!("{name} must be from 0 to {MAX_NAMED_WEIGHT}"))?;
        Ok(())
    }
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(':');
        let name = parts.next().unwrap_or_default();
        let script = Script::named(name);
        let level = if script.is_some() { Some(2) } else { name.parse().ok() };
        let level = level.and_then(Level::new).ok_or(format!("there is no player '{name}'"))?;
        let computer = Box::new(Computer::new());
        let mut contestant = Self { computer, handicap: 0, level, speed: Speed::Slow, script };
        for part in parts {
            match (part, part.parse()) {
                ("fast", _) => contestant.speed = Speed::Fast,
                ("hand", _) => contestant.computer.weights().set_by_hand(),
                ("handnet", _) => contestant.computer.weights().network.set_by_hand(),
                (_, Ok(percent @ -90..=300)) => contestant.handicap = percent,
                _ if let Some((name, value)) = part.split_once('=') => {
                    contestant.set(name, value)?
                }
                _ => return Err(format!("'{part}' cannot follow a player")),
            }
        }
        Ok(contestant)
    }
}
