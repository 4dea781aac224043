//! Everything between games: the title menu, and the ways from it to a game.

mod legions;
mod new_game;
mod scenarios;

use super::Options;
use crate::base::overlay;
use crate::base::player::Player;
use crate::base::text::text;
use crate::codec::Parsed;
use crate::gauntlet;
use crate::gauntlet::screens::Entrance;
use crate::gauntlet::session::Session as GauntletSession;
use crate::media::gfx::Canvas;
use crate::media::scenes;
use crate::media::scenes::TITLE_MENU;
use crate::platform::storage;
use crate::ui::saves::Kind;
use crate::ui::settings::Settings;
use crate::ui::shell::{Backdrop, Flow, Menu, Quit, Shell};
use crate::wargame::ai::Computer;
use crate::wargame::files::{ARMY_FILE, MAP_FILE, Scenario};
use crate::wargame::rules::classic::Army;
use crate::wargame::rules::legions::Ruleset;
use crate::wargame::screens::MapPicture;
use crate::wargame::screens::editor::Editor;
use crate::wargame::screens::help;
use crate::wargame::screens::play::{Leaving, PlayMemory, PlayScreen, tutorial};
use crate::wargame::session::{Session, Setup, read_game_files};

/// Where the player is, or is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Title,
    NewGame,
    Continue,
    /// Every one, or only those of Legions.
    Scenarios(Ruleset),
    Legions,
    Tutorial,
    Gauntlet(Entrance),
    Load,
    Editor(Ruleset),
    Options,
    Help,
    Quit,
    /// At the game that the session holds.
    Play,
}

const MENU: [(&str, Place); 11] = [
    ("\tN\tew game", Place::NewGame),
    ("\tC\tontinue", Place::Continue),
    ("\tT\tutorial", Place::Tutorial),
    ("\tS\tcenarios", Place::Scenarios(Ruleset::Classic)),
    ("Leg\ti\tons", Place::Legions),
    ("\tG\tauntlet", Place::Gauntlet(Entrance::Menu)),
    ("\tL\toad a game", Place::Load),
    ("Map \te\tditor", Place::Editor(Ruleset::Classic)),
    ("\tO\tptions", Place::Options),
    ("\tH\telp|F1", Place::Help),
    ("\tQ\tuit", Place::Quit),
];

const AUTOSAVE: &[u8] = Kind::Wargame.latest().as_bytes();

/// The title picture, behind the main menu or behind that of Legions. The two differ in their help.
#[derive(Clone, Copy)]
pub enum Title {
    Main,
    Legions,
}

impl Title {
    /// For dialogs that were opened from `place`.
    const fn behind(place: Place) -> Self {
        match place {
            Place::Legions => Self::Legions,
            Place::Scenarios(ruleset) | Place::Editor(ruleset) if ruleset.is_legions() => {
                Self::Legions
            }
            _ => Self::Main,
        }
    }
}

impl Backdrop for Title {
    fn paint(&mut self, canvas: &mut Canvas) {
        scenes::title(canvas);
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        match self {
            Self::Main => help::standard(shell),
            Self::Legions => help::legions(shell),
        }
    }
}

pub struct MainMenu<'a> {
    pub session: &'a mut Session,
    pub computer: &'a mut Computer,
    pub gauntlet: &'a mut GauntletSession,
    pub picture: &'a mut MapPicture,
    pub notes: &'a mut PlayMemory,
    pub editor: &'a mut Editor,
}

impl MainMenu<'_> {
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
            options.open_run(platform, self.gauntlet, faults)?;
            if let Some(name) = options.load {
                shell.note_load(self.gauntlet, name);
            }
            return Ok(Place::Gauntlet(Entrance::Play));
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
        Ok(Place::Play)
    }

    /// There is no game yet, so the session needs no restoring.
    fn check_standard_files(&mut self, shell: &mut Shell) -> Parsed {
        let game = self.session.lend().0;
        let files = (Ruleset::Classic, [MAP_FILE, ARMY_FILE]);
        read_game_files(shell.platform, files, game, &mut Army::new(), &mut shell.faults);
        shell.faults.take_result()
    }

    /// Ends only with [`Quit`].
    pub fn run(&mut self, shell: &mut Shell, mut place: Place, fault: Option<&str>) -> Flow {
        if let Some(fault) = fault {
            let advice = "A line that cannot be read changes no setting.";
            overlay::title(|| {
                shell.tell(&mut Title::Main, "Options", &text!("{fault}.\n\n{advice}"))
            })?;
        }
        overlay::title(|| shell.tell_notes(&mut Title::Main))?;
        loop {
            place = match place {
                Place::Title => match shell.saves.next.take() {
                    Some(name) => overlay::lobby(|| self.load(shell, &name))?,
                    None => overlay::title(|| self.menu(shell))?,
                },
                Place::NewGame => overlay::lobby(|| self.new_game(shell))?,
                Place::Continue if self.has_game_in_play() => Place::Play,
                Place::Continue => overlay::lobby(|| self.load(shell, AUTOSAVE))?,
                Place::Scenarios(ruleset) => {
                    overlay::lobby(|| self.choose_scenario(shell, ruleset))?
                }
                Place::Legions => overlay::lobby(|| self.legions(shell))?,
                Place::Tutorial => overlay::lobby(|| self.tutorial(shell))?,
                Place::Gauntlet(entrance) => {
                    overlay::gauntlet(|| gauntlet::screens::run(shell, self.gauntlet, entrance))
                        .map(|()| Place::Title)?
                }
                Place::Load => match overlay::lobby(|| shell.pick_save(&mut Title::Main))? {
                    Some(name) => overlay::lobby(|| self.load(shell, &name))?,
                    None => Place::Title,
                },
                Place::Editor(ruleset) => {
                    match overlay::editor(|| {
                        self.editor.run(shell, self.session, self.picture, ruleset)
                    })? {
                        Some(scenario) => overlay::lobby(|| {
                            self.offer(shell, &scenario, Place::Editor(scenario.ruleset))
                        })?,
                        None => Place::Title,
                    }
                }
                Place::Options => overlay::lobby(|| shell.edit_settings(&mut Title::Main))
                    .map(|()| Place::Title)?,
                Place::Help => overlay::title(|| help::standard(shell)).map(|()| Place::Title)?,
                Place::Quit => return Err(Quit),
                Place::Play => match overlay::play(|| self.table().play(shell))? {
                    Leaving::ToNewGame if self.session.view().is_legions() => Place::Legions,
                    leaving => after(leaving),
                },
            };
        }
    }

    fn menu(&mut self, shell: &mut Shell) -> Flow<Place> {
        let can_continue = self.has_game_in_play() || storage::exists(shell.platform, AUTOSAVE);
        let items = MENU.map(|(label, _)| label);
        let menu = Menu {
            place: TITLE_MENU,
            disabled: u32::from(!can_continue) << 1,
            can_cancel: false,
            ..Menu::new("", &items)
        };
        Ok(menu.run(shell, &mut Title::Main)?.map_or(Place::Title, |item| MENU[item].1))
    }

    fn table(&mut self) -> PlayScreen<'_> {
        PlayScreen::new(self.session, self.computer, self.picture, self.notes)
    }

    fn has_game_in_play(&self) -> bool {
        self.session.has_game() && self.session.player_to_play().is_some()
    }

    fn load(&mut self, shell: &mut Shell, name: &[u8]) -> Flow<Place> {
        if gauntlet::files::is_save(shell.platform, name) {
            let outcome = gauntlet::files::load(shell.platform, name, self.gauntlet);
            let outcome = outcome.map(|()| shell.note_load(self.gauntlet, name));
            let is_loaded = arrive(shell, Title::Main, outcome)? == Place::Play;
            return Ok(if is_loaded { Place::Gauntlet(Entrance::Play) } else { Place::Title });
        }
        let outcome = self.session.load(shell.platform, name);
        let outcome = outcome.map(|()| shell.note_load(self.session, name));
        arrive(shell, Title::Main, outcome)
    }

    fn tutorial(&mut self, shell: &mut Shell) -> Flow<Place> {
        let outcome =
            Scenario::load(shell.platform, b"TUTORIAL", &mut shell.faults).and_then(|scenario| {
                let setup = Setup::new(Settings::PLAYERS, 0).playing(&scenario);
                self.session.start_noting(shell.platform, &setup, &mut shell.faults)
            });
        arrive(shell, Title::Main, outcome.map(|()| tutorial::begin(self.session)))
    }
}

const fn after(leaving: Leaving) -> Place {
    match leaving {
        Leaving::ToTitle => Place::Title,
        Leaving::ToNewGame => Place::NewGame,
    }
}

/// Goes to the table if a game has begun, or else says why not.
fn arrive(shell: &mut Shell, mut title: Title, outcome: Parsed) -> Flow<Place> {
    match outcome {
        Ok(()) => shell.tell_notes(&mut title).map(|()| Place::Play),
        Err(fault) => shell.tell(&mut title, "Cannot start", &fault).map(|()| Place::Title),
    }
}
