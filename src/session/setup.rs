//! Starting a new game from the data files.

use super::Session;
use crate::board::Field;
use crate::classic::{Army, Rules};
use crate::format::{self, Faults, Options, Parsed, Scenario, Seating};
use crate::game::{Game, Player, Terms};
use crate::message::{Bytes, message};
use crate::platform::Platform;

/// Everything that settles a new game.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    pub map: &'a [u8],
    pub army: &'a [u8],
    pub players: [Player; 2],
    /// The change in each computer side's randomly placed units, in percent.
    pub handicap: i16,
    pub seed: u32,
    pub turn_limit: Option<u16>,
}

impl<'a> Setup<'a> {
    /// The default files, no handicap and no limit.
    pub const fn new(players: [Player; 2], seed: u32) -> Self {
        let (map, army) = (format::MAP_FILE, format::ARMY_FILE);
        Self { map, army, players, handicap: 0, seed, turn_limit: None }
    }

    /// This set-up, with a scenario's files and turn limit.
    #[must_use]
    pub fn playing(self, scenario: &'a Scenario) -> Self {
        Self { map: &scenario.map, army: &scenario.army, turn_limit: scenario.turn_limit, ..self }
    }

    /// This set-up, with whatever the command line says in its place.
    #[must_use]
    pub fn overridden_by(self, options: &Options<'a>) -> Self {
        Self {
            map: options.map.unwrap_or(self.map),
            army: options.army.unwrap_or(self.army),
            players: options.seated(self.players),
            handicap: options.handicap.unwrap_or(self.handicap),
            seed: options.seed.unwrap_or(self.seed),
            turn_limit: options.turn_limit.or(self.turn_limit),
        }
    }

    /// Reads the files into `game` and opens its first turn.
    pub fn start(&self, platform: &mut dyn Platform, game: &mut Game, field: &mut Field) -> Parsed {
        let (mut army, mut faults) = (Army::new(), Faults::first_only());
        read_game_files(platform, [self.map, self.army], game, &mut army, &mut faults);
        faults.into_result()?;
        let handicaps =
            self.players.map(|player| if player == Player::Human { 0 } else { self.handicap });
        let terms = Terms { seed: self.seed, turn_limit: self.turn_limit, handicaps };
        game.start(&army, terms, field).map_err(|side| {
            message!("{}: too little land for {}'s units", Bytes(self.army), side.name())
        })
    }
}

/// Reads the scenario that `/SCENARIO` names.
pub fn read_scenario(platform: &mut dyn Platform, name: &[u8]) -> Parsed<Scenario> {
    let mut faults = Faults::first_only();
    let scenario = Scenario::read(platform, name, &mut faults);
    faults.into_result().map(|()| scenario)
}

/// Reads `UNITFILE.DAT` and `ATTFILE.DAT`.
pub fn read_rules(platform: &mut dyn Platform, rules: &mut Rules, faults: &mut Faults) {
    format::read_unit_types(platform, rules, faults);
    format::read_combat_table(platform, &mut rules.table, faults);
}

/// Reads the rules and the named map into `game`, and the named army into `army`.
pub fn read_game_files(
    platform: &mut dyn Platform,
    [map_name, army_name]: [&[u8]; 2],
    game: &mut Game,
    army: &mut Army,
    faults: &mut Faults,
) {
    game.board.clear_units();
    read_rules(platform, &mut game.rules, faults);
    let is_sized = format::read_map(platform, map_name, &mut game.board.map, faults);
    format::read_army(
        platform,
        army_name,
        (is_sized.then_some(&game.board.map), &game.rules),
        army,
        faults,
    );
}

impl Session {
    /// Leaves the first phase's event to take. A failure leaves the game in play as it was.
    pub fn start(&mut self, platform: &mut dyn Platform, setup: &Setup) -> Parsed {
        setup.start(platform, &mut self.game, &mut self.field).inspect_err(|_| self.restore())?;
        self.adopt(setup.players);
        Ok(())
    }

    /// Makes a game that was started in the [lent](Self::lend) memory the game in play.
    pub fn adopt(&mut self, players: [Player; 2]) {
        self.seating = Seating { players, ..Seating::HUMANS };
        self.open_history();
        self.announce();
    }
}
