//! Everything between games: the title menu, and the ways from it to a game.

mod legions;
mod new_game;
mod scenarios;

pub use new_game::ask_players;

use super::editor::Editor;
use super::gauntlet::{self, Entrance};
use super::paint::{self, TITLE_MENU};
use super::play::{Leaving, Notes, Table, tutorial};
use super::saves::Kind;
use super::settings::Settings;
use super::shell::{Backdrop, Flow, Menu, Quit, Shell};
use super::{Picture, help};
use crate::ai::Computer;
use crate::classic::Army;
use crate::format::{self, ARMY_FILE, Faults, MAP_FILE, Options, Parsed, Scenario};
use crate::game::Player;
use crate::gauntlet::Sitting;
use crate::gfx::{Canvas, text};
use crate::legions::War;
use crate::overlay;
use crate::session::{Session, Setup, read_game_files};
use crate::storage;

/// Where the player is, or is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Title,
    NewGame,
    Continue,
    /// Every one, or only those of Legions.
    Scenarios(War),
    Legions,
    Tutorial,
    Gauntlet(Entrance),
    Load,
    Editor(War),
    Options,
    Help,
    Quit,
    /// At the game that the session holds.
    Table,
}

const MENU: [(&str, Place); 11] = [
    ("\tN\tew game", Place::NewGame),
    ("\tC\tontinue", Place::Continue),
    ("\tT\tutorial", Place::Tutorial),
    ("\tS\tcenarios", Place::Scenarios(War::Classic)),
    ("Leg\ti\tons", Place::Legions),
    ("\tG\tauntlet", Place::Gauntlet(Entrance::Menu)),
    ("\tL\toad a game", Place::Load),
    ("Map \te\tditor", Place::Editor(War::Classic)),
    ("\tO\tptions", Place::Options),
    ("\tH\telp|F1", Place::Help),
    ("\tQ\tuit", Place::Quit),
];

const AUTOSAVE: &[u8] = Kind::Wargame.latest().as_bytes();

pub struct Title;

impl Backdrop for Title {
    fn paint(&mut self, canvas: &mut Canvas) {
        paint::title(canvas);
    }
}

pub struct Lobby<'a> {
    pub session: &'a mut Session,
    pub computer: &'a mut Computer,
    pub sitting: &'a mut Sitting,
    pub picture: &'a mut Picture,
    pub notes: &'a mut Notes,
    pub editor: &'a mut Editor,
}

impl Lobby<'_> {
    /// Starts the game that the command line describes, or else checks the standard files.
    pub fn prepare(&mut self, shell: &mut Shell, options: &Options) -> Parsed<Place> {
        overlay::title(|| self.computer.read_weights(shell.platform, &mut shell.faults));
        shell.faults.take_result()?;
        if options.is_gauntlet || options.load.is_some() || options.describes_game {
            overlay::lobby(|| self.start_as_told(shell, options))
        } else {
            overlay::title(|| self.check_standard_files(shell)).map(|()| Place::Title)
        }
    }

    fn start_as_told(&mut self, shell: &mut Shell, options: &Options) -> Parsed<Place> {
        let (platform, session) = (&mut *shell.platform, &mut *self.session);
        let faults = &mut shell.faults;
        if options.is_gauntlet {
            format::gauntlet::open(platform, self.sitting, options, faults)?;
            if let Some(name) = options.load {
                shell.note_load(self.sitting, name);
            }
            return Ok(Place::Gauntlet(Entrance::Table));
        } else if let Some(name) = options.load {
            session.load(platform, name)?;
            shell.note_load(session, name);
            session.set_players(options.seated(session.players()));
            session.set_turn_limit(options.turn_limit.or(session.game().turn_limit));
        } else {
            let scenario =
                options.scenario.map(|name| Scenario::load(platform, name, faults)).transpose()?;
            let mut setup = Setup::new(Settings::PLAYERS, platform.micros());
            if let Some(scenario) = &scenario {
                setup = setup.playing(scenario);
                setup.players.rotate_left(scenario.side as usize);
            } else if options.seated(setup.players).contains(&Player::Human) {
                (setup.handicap, setup.is_handicap_chosen) = (Settings::HANDICAP, false);
            }
            session.start_noting(platform, &setup.overridden_by(options), faults)?;
        }
        Ok(Place::Table)
    }

    /// There is no game yet, so the session needs no restoring.
    fn check_standard_files(&mut self, shell: &mut Shell) -> Parsed {
        let game = self.session.lend().0;
        let files = (War::Classic, [MAP_FILE, ARMY_FILE]);
        read_game_files(shell.platform, files, game, &mut Army::new(), &mut shell.faults);
        *shell.rules = game.rules;
        shell.faults.take_result()
    }

    /// Ends only with [`Quit`].
    pub fn run(&mut self, shell: &mut Shell, mut place: Place, fault: Option<&str>) -> Flow {
        if let Some(fault) = fault {
            let advice = "A line that cannot be read changes no setting.";
            overlay::title(|| shell.tell(&mut Title, "Options", &text!("{fault}.\n\n{advice}")))?;
        }
        overlay::title(|| shell.tell_notes(&mut Title))?;
        loop {
            place = match place {
                Place::Title => match shell.saves.next.take() {
                    Some(name) => overlay::lobby(|| self.load(shell, &name))?,
                    None => overlay::title(|| self.menu(shell))?,
                },
                Place::NewGame => overlay::lobby(|| self.new_game(shell))?,
                Place::Continue if self.has_game_in_play() => Place::Table,
                Place::Continue => overlay::lobby(|| self.load(shell, AUTOSAVE))?,
                Place::Scenarios(war) => overlay::lobby(|| self.choose_scenario(shell, war))?,
                Place::Legions => overlay::lobby(|| self.legions(shell))?,
                Place::Tutorial => overlay::lobby(|| self.tutorial(shell))?,
                Place::Gauntlet(entrance) => {
                    overlay::gauntlet(|| gauntlet::run(shell, self.sitting, entrance))
                        .map(|()| Place::Title)?
                }
                Place::Load => match overlay::lobby(|| shell.pick_save())? {
                    Some(name) => overlay::lobby(|| self.load(shell, &name))?,
                    None => Place::Title,
                },
                Place::Editor(war) => {
                    match overlay::editor(|| {
                        self.editor.run(shell, self.session, self.picture, war)
                    })? {
                        Some(scenario) => overlay::lobby(|| {
                            self.offer(shell, &scenario, Place::Editor(scenario.war))
                        })?,
                        None => Place::Title,
                    }
                }
                Place::Options => {
                    overlay::lobby(|| shell.edit_settings(&mut Title)).map(|()| Place::Title)?
                }
                Place::Help => help::show(shell).map(|()| Place::Title)?,
                Place::Quit => return Err(Quit),
                Place::Table => match overlay::play(|| self.table().play(shell))? {
                    Leaving::ToNewGame if self.session.view().is_legions() => Place::Legions,
                    leaving => after(leaving),
                },
            };
        }
    }

    fn menu(&mut self, shell: &mut Shell) -> Flow<Place> {
        shell.book = help::Book::Classic;
        if shell.rules.types().is_empty() {
            // For the help pages, if the command line went straight to another game.
            format::read_unit_types(shell.platform, shell.rules, &mut Faults::first_only());
        }
        let can_continue = self.has_game_in_play() || storage::exists(shell.platform, AUTOSAVE);
        let items = MENU.map(|(label, _)| label);
        let menu = Menu {
            place: TITLE_MENU,
            disabled: u32::from(!can_continue) << 1,
            can_cancel: false,
            ..Menu::new("", &items)
        };
        Ok(menu.run(shell, &mut Title)?.map_or(Place::Title, |item| MENU[item].1))
    }

    fn table(&mut self) -> Table<'_> {
        Table::new(self.session, self.computer, self.picture, self.notes)
    }

    fn has_game_in_play(&self) -> bool {
        self.session.has_game() && self.session.player_to_play().is_some()
    }

    fn load(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<Place> {
        if format::gauntlet::is_save(shell.platform, name) {
            let outcome = format::gauntlet::load(shell.platform, name, self.sitting);
            let outcome = outcome.map(|()| shell.note_load(self.sitting, name));
            let is_loaded = arrive(shell, outcome)? == Place::Table;
            return Ok(if is_loaded { Place::Gauntlet(Entrance::Table) } else { Place::Title });
        }
        let outcome = self.session.load(shell.platform, name);
        let outcome = outcome.map(|()| shell.note_load(self.session, name));
        arrive(shell, outcome)
    }

    fn tutorial(&mut self, shell: &mut Shell) -> Flow<Place> {
        let outcome =
            Scenario::load(shell.platform, b"TUTORIAL", &mut shell.faults).and_then(|scenario| {
                let setup = Setup::new(Settings::PLAYERS, 0).playing(&scenario);
                self.session.start_noting(shell.platform, &setup, &mut shell.faults)
            });
        arrive(shell, outcome.map(|()| tutorial::begin(self.session)))
    }
}

const fn after(leaving: Leaving) -> Place {
    match leaving {
        Leaving::ToTitle => Place::Title,
        Leaving::ToNewGame => Place::NewGame,
    }
}

/// Goes to the table if a game has begun, or else says why not.
fn arrive(shell: &mut Shell, outcome: Parsed) -> Flow<Place> {
    match outcome {
        Ok(()) => shell.tell_notes(&mut Title).map(|()| Place::Table),
        Err(fault) => shell.tell(&mut Title, "Cannot start", &fault).map(|()| Place::Title),
    }
}
