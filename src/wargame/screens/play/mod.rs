//! The game on the screen.
//!
//! Keys and clicks become [`Command`]s, commands become orders, and the events that follow are
//! shown one by one. Everything drawn comes from one side's [`View`].

mod actions;
mod battle;
mod bench;
mod clash;
mod commands;
pub mod controls;
mod ending;
mod forecast;
mod handover;
mod legions;
mod log;
mod menu;
mod news;
mod orders;
mod overlays;
mod panel;
mod screen;
mod shading;
mod show;
mod staff;
mod statistics;
pub mod tutorial;
mod watch;

pub use controls::Command;

use super::legions::siege::Stage;
use super::paint::{MapView, Marks, Minimap, Viewport};
use crate::base::hex::Hex;
use crate::base::overlay;
use crate::base::player::Player;
use crate::base::text::Text;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::ai::Computer;
use crate::wargame::board::{Side, UnitId, UnitSet};
use crate::wargame::rules::advanced::AdvancedOrder;
use crate::wargame::rules::classic::{Standing, centre_of};
use crate::wargame::rules::game::{Order, Phase, View};
use crate::wargame::screens::MapPicture;
use crate::wargame::session::Session;

/// What the table keeps that is too large for the stack.
pub struct PlayMemory {
    stage: Stage,
}

impl PlayMemory {
    pub const fn new() -> Self {
        Self { stage: Stage::new(Side::Blue) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    ToTitle,
    ToNewGame,
}

/// Who or what moves the game on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    Replaying,
    /// The place of the lesson that is showing.
    Teaching(usize),
}

/// One sitting at a game.
pub struct PlayScreen<'a> {
    session: &'a mut Session,
    computer: &'a mut Computer,
    map: &'a mut MapView,
    marks: &'a mut Marks,
    minimap: &'a mut Minimap,
    stage: &'a mut Stage,
    mode: Mode,
    /// Whose view is on the screen.
    viewer: Side,
    cursor: Hex,
    selected: Option<UnitId>,
    /// An order that waits for its hex.
    aim: Option<AdvancedOrder>,
    /// Whether the next pick turns the selected formation.
    is_turning: bool,
    /// Whether the selected unit has points left, but no hex to spend them on.
    is_stuck: bool,
    /// Whether its farthest paths have yet to be found.
    has_paths_to_find: bool,
    shows_supply: bool,
    badges: overlays::Badges,
    /// Whether dialogs must not show the map behind them.
    is_veiled: bool,
    /// Whether the game has yet to say where it stands, after a start or a load.
    is_newly_seated: bool,
    /// The units that could still act in this phase, and those that were told not to.
    idle: UnitSet,
    held: UnitSet,
    standings: [Standing; 2],
    /// Shows in place of the usual prompt until the player does something else.
    notice: Text,
    /// Whether the next `x` ends the phase whatever is idle.
    has_warned: bool,
    is_dragging_minimap: bool,
    /// The game has left the combat phase by the time that its last battle is shown.
    is_showing_battle: bool,
    watch: watch::Watch,
    /// Whether the result of a finished game has yet to be shown.
    owes_ending: bool,
    shown: screen::Shown,
}

impl<'a> PlayScreen<'a> {
    pub fn new(
        session: &'a mut Session,
        computer: &'a mut Computer,
        MapPicture { map, marks, minimap }: &'a mut MapPicture,
        PlayMemory { stage }: &'a mut PlayMemory,
    ) -> Self {
        Self {
            session,
            computer,
            map,
            marks,
            minimap,
            stage,
            mode: Mode::Playing,
            viewer: Side::Blue,
            cursor: Hex::default(),
            selected: None,
            aim: None,
            is_turning: false,
            is_stuck: false,
            has_paths_to_find: false,
            shows_supply: false,
            badges: overlays::Badges::NONE,
            is_veiled: false,
            is_newly_seated: false,
            idle: UnitSet::EMPTY,
            held: UnitSet::EMPTY,
            standings: [Standing::default(); 2],
            notice: Text::default(),
            has_warned: false,
            is_dragging_minimap: false,
            is_showing_battle: false,
            watch: watch::Watch::default(),
            owes_ending: false,
            shown: screen::Shown::default(),
        }
    }

    /// Plays the session's game. However that ends, the game is left in the autosave.
    pub fn play(&mut self, shell: &mut Shell) -> Flow<Leaving> {
        shell.note_start(self.session);
        loop {
            self.sit_down();
            if let Ok(leaving) = self.run(shell) {
                return Ok(leaving);
            }
            self.end_replay();
            // Ctrl-C may come at any moment, even one at which the map is no side's to see.
            self.is_veiled = true;
            shell.save_on_quit(self)?;
            (self.is_veiled, self.is_showing_battle) = (false, false);
        }
    }

    fn run(&mut self, shell: &mut Shell) -> Flow<Leaving> {
        loop {
            self.load_overlay();
            self.show_events(shell)?;
            let command = if let Some(command) = self.watch.pending.take() {
                Some(command)
            } else if self.is_running() {
                self.step(shell)?;
                None
            } else if core::mem::take(&mut self.owes_ending) {
                self.show_ending(shell)?
            } else if self.awaits_siege_order() {
                overlay::legions(|| self.ask_siege_order(shell))?
            } else if self.has_nobody_to_advance() {
                self.give(shell, Order::End);
                None
            } else {
                self.refresh(shell);
                self.find_far_paths(shell);
                let signal = shell.wait()?;
                self.interpret(signal)
            };
            if command.is_some() {
                self.stage.cover();
            }
            if let Some(command) = command
                && let Some(leaving) = self.obey(shell, command)?
            {
                return Ok(leaving);
            }
        }
    }

    /// Takes up the game that the session has just started or loaded.
    fn sit_down(&mut self) {
        self.computer.forget();
        // A finished game has no secrets.
        self.session.set_referee(self.session.player_to_play().is_none());
        self.session.announce();
        (self.aim, self.is_newly_seated) = (None, true);
        self.choose_viewer();
        *self.stage = Stage::new(self.view().side_to_play());
        (self.mode, self.watch) = (self.saved_mode(), watch::Watch::default());
        self.owes_ending = self.view().verdict().is_some();
        self.map.view = Viewport::new();
        self.map.view.fit(self.session.view().map());
        self.look_at_army();
        self.held = UnitSet::EMPTY;
        self.take_stock_of_map();
    }

    /// Reads this game's own code now, so that the disk is not needed in the middle of a move.
    fn load_overlay(&self) {
        if self.view().is_legions() {
            overlay::legions(|| overlay::legions_ai(|| ()))
        } else {
            overlay::classic(|| ())
        }
    }

    fn view(&self) -> View<'_> {
        self.session.view()
    }

    /// The human whose turn it is, or else the one who waits.
    fn choose_viewer(&mut self) {
        self.viewer = self.session.viewer();
    }

    /// Whether the player may give orders now.
    fn is_own_turn(&self) -> bool {
        self.mode != Mode::Replaying && self.session.player_to_play() == Some(Player::Human)
    }

    fn has_nobody_to_advance(&self) -> bool {
        let (view, mut army) = (self.view(), self.view().board().army(self.viewer));
        self.is_own_turn()
            && view.phase() == Phase::Advance
            && army.all(|(_, unit)| unit.moves == 0 && !unit.has_moved)
    }

    /// Centres on the unit nearest the middle of the viewer's army.
    fn look_at_army(&mut self) {
        let board = self.view().board();
        let middle = centre_of(board, self.viewer).unwrap_or(board.map.centre());
        let hexes = board.army(self.viewer).map(|(_, unit)| unit.hex());
        self.cursor = hexes.min_by_key(|hex| hex.distance(middle)).unwrap_or(middle);
        self.map.view.centre_on(self.cursor);
    }

    /// Centres on a hex, unless it is well in view.
    fn bring_into_view(&mut self, hex: Hex) {
        let mut revealed = self.map.view;
        revealed.reveal(hex, 1);
        if revealed != self.map.view {
            self.map.view.centre_on(hex);
        }
    }
}
