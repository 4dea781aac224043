//! Starting a new game from the data files.

use super::Session;
use crate::base::player::Player;
use crate::codec::{Faults, Parsed};
use crate::platform::Platform;
use crate::wargame::board::{PathGrid, Side};
use crate::wargame::files::{self, PlayerSetup, Scenario};
use crate::wargame::rules::classic::{Army, Recruit};
use crate::wargame::rules::config::{Ruleset, Switches};
use crate::wargame::rules::game::{Game, StartOptions};

/// Everything that is needed to start a game: the names of its files, its rules and its players.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// The scenario's. With none, a game goes by its map's name.
    pub title: &'a str,
    pub map: &'a [u8],
    pub army: &'a [u8],
    pub players: [Player; 2],
    /// The change in each computer side's units, in percent.
    pub handicap: i16,
    /// A handicap that nobody chose leaves alone a side that has units on given hexes.
    pub is_handicap_chosen: bool,
    pub seed: u32,
    pub turn_limit: Option<u16>,
    pub ruleset: Ruleset,
    pub switches: Switches,
}

impl<'a> Setup<'a> {
    /// The default files, no handicap and no limit.
    pub const fn new(players: [Player; 2], seed: u32) -> Self {
        let (map, army) = (files::MAP_FILE, files::ARMY_FILE);
        Self {
            title: "",
            map,
            army,
            players,
            handicap: 0,
            is_handicap_chosen: true,
            seed,
            turn_limit: None,
            ruleset: Ruleset::Classic,
            switches: Switches::empty(),
        }
    }

    /// This set-up, with a scenario's files, turn limit and rules.
    #[must_use]
    pub fn playing(self, scenario: &'a Scenario) -> Self {
        Self {
            title: &scenario.title,
            map: &scenario.map,
            army: &scenario.army,
            turn_limit: scenario.turn_limit,
            ruleset: scenario.ruleset,
            switches: scenario.switches,
            ..self
        }
    }

    /// Reads the rules and the map into `game`, which is then ready to be started with `army`.
    pub fn read(&self, platform: &mut dyn Platform, game: &mut Game, army: &mut Army) -> Parsed {
        let mut faults = Faults::first_only();
        self.read_files(platform, game, army, &mut faults);
        faults.into_result()
    }

    fn read_files(
        &self,
        platform: &mut dyn Platform,
        game: &mut Game,
        army: &mut Army,
        faults: &mut Faults,
    ) {
        files::read_rules(platform, self.ruleset, game, faults);
        game.rules.switches = self.switches;
        files::read_map_and_army(platform, [self.map, self.army], game, army, faults);
        if !self.switches.is_empty() {
            files::read_tuning(platform, &mut game.rules.tuning, faults);
        }
    }

    /// Reads the files into `game` and opens its first turn, or else adds to `faults`.
    pub fn start(
        &self,
        platform: &mut dyn Platform,
        (game, paths): (&mut Game, &mut PathGrid),
        faults: &mut Faults,
    ) {
        let (mut army, known_faults) = (Army::new(), faults.count());
        self.read_files(platform, game, &mut army, faults);
        if faults.count() == known_faults
            && let Err(fault) =
                files::start_game(game, (&army, self.army), self.start_options(&army), paths)
        {
            faults.add(platform, fault);
        }
    }

    fn start_options(&self, army: &[Recruit]) -> StartOptions {
        let handicaps = Side::BOTH.map(|side| {
            let is_placed =
                army.iter().any(|recruit| recruit.side == side && recruit.hex.is_some());
            let is_spared = is_placed && !self.is_handicap_chosen;
            if is_spared || self.players[side as usize] == Player::Human {
                0
            } else {
                self.handicap
            }
        });
        StartOptions { seed: self.seed, turn_limit: self.turn_limit, handicaps }
    }
}

/// Reads the rules and the named map into `game`, and the named army into `army`.
pub fn read_game_files(
    platform: &mut dyn Platform,
    (ruleset, files): (Ruleset, [&[u8]; 2]),
    game: &mut Game,
    army: &mut Army,
    faults: &mut Faults,
) {
    files::read_rules(platform, ruleset, game, faults);
    files::read_map_and_army(platform, files, game, army, faults);
}

impl Session {
    /// [`Self::start_noting`] without the notes, for tests and tools.
    #[cfg(any(test, feature = "internals"))]
    pub fn start(&mut self, platform: &mut dyn Platform, setup: &Setup) -> Parsed {
        self.start_noting(platform, setup, &mut Faults::first_only())
    }

    /// Leaves the first phase's event to take, and the files' notes in `faults`. A failure leaves
    /// the game in play as it was.
    pub fn start_noting(
        &mut self,
        platform: &mut dyn Platform,
        setup: &Setup,
        faults: &mut Faults,
    ) -> Parsed {
        setup.start(platform, (&mut self.game, &mut self.paths), faults);
        faults.take_result().inspect_err(|_| self.restore())?;
        self.begin_game(setup.players);
        let title = if setup.title.is_empty() { &self.game.board.map.name } else { setup.title };
        self.label.set_title(title);
        Ok(())
    }

    /// Makes the game that has just been set up in `self.game` the game in play.
    pub(super) fn begin_game(&mut self, players: [Player; 2]) {
        self.player_setup = PlayerSetup { players, ..PlayerSetup::HUMANS };
        self.open_history();
        self.announce();
    }
}
