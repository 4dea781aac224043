//! The map editor.
//!
//! Keys and clicks become [`Command`]s, commands change the [`Document`], and the screen shows it.
//! The document lives in memory that the session lends, so the editor owns little but its history.

mod controls;
mod countries;
mod dialogs;
mod document;
mod files;
mod history;
mod panel;
mod screen;
mod source_files;
#[cfg(test)]
mod tests;
mod tools;

pub use source_files::Rescued;

use core::mem::ManuallyDrop;

use self::controls::{Command, command_for};
use self::document::{Document, Extras, RandomCounts, Wings};
use self::history::{History, UnitSpec};
use self::panel::Control;
use self::source_files::SourceFiles;
use self::tools::{Brush, Tool, ToolSettings};
use super::paint::{MAP, MINIMAP, MapView, Mark, Marks, Minimap, Viewport};
use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::platform::Files;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::board::{PathGrid, Side};
use crate::wargame::files::{Scenario, read_rules};
use crate::wargame::rules::config::Ruleset;
use crate::wargame::rules::game::Game;
use crate::wargame::screens::MapPicture;
use crate::wargame::screens::help;
use crate::wargame::session::Session;

/// How near the edge of the view a drag must rest to scroll it, in pixels.
const SCROLL_MARGIN: i32 = 3;

/// The map editor's state between visits: the undo history, and which map was open. A visit lasts
/// from opening the editor until leaving it. It is too large for the stack, so keep it in a static.
pub struct MapEditor {
    history: History,
    /// The map that the next visit opens; none for the standard one.
    source: SourceFiles,
    /// Set if the last visit left nothing unsaved, so that the next can go on with its history.
    last_visit: Option<LastVisit>,
    /// While there is unsaved work: the part of it that the session's memory does not hold.
    unsaved: Option<(RandomCounts, Wings)>,
    /// Where the unsaved work was written, if Ctrl-C ended the visit.
    pub rescued: Option<Rescued>,
}

struct LastVisit {
    /// The checksum of the map's files as the visit left them. If they have changed since, the
    /// history no longer applies.
    checksum: u32,
    extras: Extras,
}

impl MapEditor {
    pub const fn new() -> Self {
        Self {
            history: History::new(),
            source: SourceFiles::NONE,
            last_visit: None,
            unsaved: None,
            rescued: None,
        }
    }

    /// Saves the work in progress, if there is any, when the program must end in mid-visit.
    pub fn rescue(&mut self, files: &mut dyn Files, session: &mut Session) -> Option<Rescued> {
        // The draft is still in the lent memory. The loan is never ended: the program is about to
        // stop, and the code that ends it would have to be resident.
        let mut loan = ManuallyDrop::new(session.lend());
        let (random_counts, wings) = self.unsaved.take()?;
        let Game { board, rules, .. } = &mut **loan;
        let document =
            Document { random_counts, wings, ..Document::new(board, rules, &mut self.history) };
        Some(self.source.rescue(files, &document))
    }

    /// Edits until the player leaves, or asks to play the map, which is then saved and returned.
    /// The session's game is left as it was; the view, marks and minimap are not.
    pub fn run(
        &mut self,
        shell: &mut Shell,
        session: &mut Session,
        picture: &mut MapPicture,
        ruleset: Ruleset,
    ) -> Flow<Option<Scenario>> {
        let map = &mut self.source.map;
        if map.is_empty() || files::ruleset_of(shell.platform, map) != ruleset.family() {
            *map = crate::wargame::files::standard_map(ruleset).iter().copied().collect();
        }
        let mut loan = session.lend();
        let outcome = loop {
            match self.edit(shell, loan.game_and_paths(), picture) {
                Ok((Outcome::Reopen, _)) => {}
                outcome => break outcome.map(|(_, scenario)| scenario),
            }
        };
        self.unsaved = None;
        outcome
    }

    fn edit(
        &mut self,
        shell: &mut Shell,
        (game, paths): (&mut Game, &mut PathGrid),
        MapPicture { map: view, marks, minimap }: &mut MapPicture,
    ) -> Flow<(Outcome, Option<Scenario>)> {
        let ruleset = files::ruleset_of(shell.platform, &self.source.map);
        read_rules(shell.platform, ruleset, game, &mut shell.faults);
        let Game { board, rules, .. } = game;
        if let Err(fault) = shell.faults.take_result() {
            return shell
                .tell(&mut screen::BlankBackdrop, "Editor", &fault)
                .map(|()| (Outcome::Leave, None));
        }
        let last = core::mem::take(&mut self.source.map);
        view.view = Viewport::new();
        let mut screen = EditorScreen {
            document: Document::new(board, rules, &mut self.history),
            paths,
            view,
            marks,
            minimap,
            source: &mut self.source,
            last_visit: self.last_visit.take(),
            unsaved: &mut self.unsaved,
            is_own_file: false,
            tools: ToolSettings::new(rules),
            cursor: Hex::default(),
            pen: Pen::Up,
            road_end: None,
            notice: Text::default(),
            shown: None,
        };
        let mut outcome = screen.open(shell, &last).and_then(|()| screen.run(shell));
        // Ctrl-C keeps unsaved work in a file of its own, or else asks.
        while outcome.is_err() && screen.document.is_edited {
            let rescued =
                self.rescued.insert(screen.source.rescue(shell.platform, &screen.document));
            let Some(error) = rescued.error().filter(|_| shell.take_interrupt()) else { break };
            let question = text!(
                "Cannot keep the map: {error}. Save as can use another drive. Leave it unsaved?"
            );
            if shell.confirm(&mut screen, "Not saved", &question) != Ok(false) {
                break;
            }
            (self.rescued, outcome) = (None, screen.run(shell));
        }
        screen.note_unsaved();
        screen.marks.clear(Mark::all());
        if matches!(outcome, Ok(Outcome::Leave | Outcome::Play)) && !screen.is_unsaved() {
            let checksum = screen.source.checksum(shell.platform, screen.document.rules);
            self.last_visit = Some(LastVisit { checksum, extras: screen.document.extras() });
        }
        outcome.map(|outcome| {
            (outcome, (outcome == Outcome::Play).then(|| screen.scenario(shell.platform)))
        })
    }
}

/// What moving the cursor or the pointer does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pen {
    Up,
    /// The cursor keys draw.
    Keys,
    /// The button went down on the map.
    Pressed,
    /// The button is down, and the pointer has left the hex on which it was pressed.
    Dragged,
    Minimap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Leave,
    Play,
    /// The map to open is for another ruleset, whose unit types must be read first.
    Reopen,
}

/// The editor while it is on the screen: the document, the cursor and the selected tool.
struct EditorScreen<'a> {
    document: Document<'a>,
    paths: &'a mut PathGrid,
    view: &'a mut MapView,
    marks: &'a mut Marks,
    minimap: &'a mut Minimap,
    source: &'a mut SourceFiles,
    /// Taken when the first map is read.
    last_visit: Option<LastVisit>,
    unsaved: &'a mut Option<(RandomCounts, Wings)>,
    /// Whether this visit wrote the file, so that saving again needs no question.
    is_own_file: bool,
    tools: ToolSettings,
    cursor: Hex,
    pen: Pen,
    /// The hex that the road tool would join to.
    road_end: Option<Hex>,
    /// Shows in place of the tool's hint until the player does something else.
    notice: Text,
    /// What is on the screen, or `None` if everything must be redrawn.
    shown: Option<screen::Shown>,
}

impl EditorScreen<'_> {
    fn run(&mut self, shell: &mut Shell) -> Flow<Outcome> {
        self.notice = text!("Pick a tool and draw. \tM\t is the menu, \tF1\t help.");
        loop {
            self.note_unsaved();
            self.refresh(shell.canvas);
            let signal = shell.wait()?;
            if !matches!(signal, Signal::Release | Signal::Hold(..) | Signal::Drag(..)) {
                self.notice = Text::default();
            }
            let command = match signal {
                Signal::Key(key) => command_for(key),
                _ => self.follow_pointer(signal),
            };
            if let Some(command) = command
                && let Some(outcome) = self.execute(shell, command)?
            {
                return Ok(outcome);
            }
        }
    }

    fn note_unsaved(&mut self) {
        *self.unsaved =
            self.document.is_edited.then_some((self.document.random_counts, self.document.wings));
    }

    fn follow_pointer(&mut self, signal: Signal) -> Option<Command> {
        match (signal, self.pen) {
            (Signal::Point(x, y), Pen::Up) => {
                self.cursor = self.view.view.hex_at(x, y).unwrap_or(self.cursor);
                self.notice = Control::at(x, y)?.tip();
            }
            (Signal::Press(x, y), _) if MINIMAP.contains(x, y) => self.look_at(x, y),
            (Signal::Press(x, y), _) => {
                self.pen = Pen::Up;
                let Some(hex) = self.view.view.hex_at(x, y) else {
                    return Some(Control::at(x, y)?.command);
                };
                (self.cursor, self.pen) = (hex, Pen::Pressed);
                return Some(Command::UseAgain);
            }
            (Signal::Drag(x, y), Pen::Minimap) => self.look_at(x, y),
            (Signal::Drag(x, y), Pen::Pressed | Pen::Dragged) => self.drag_to(x, y),
            (Signal::Hold(x, y), Pen::Dragged) => {
                let calm = MAP.inset(SCROLL_MARGIN, SCROLL_MARGIN);
                let push = |at, start, end| i16::from(at >= end) - i16::from(at < start);
                self.view
                    .view
                    .scroll(push(x, calm.x, calm.right()), push(y, calm.y, calm.bottom()));
                self.drag_to(x, y);
            }
            (Signal::Release, Pen::Dragged) => (self.pen, self.road_end) = (Pen::Up, None),
            (Signal::Release, Pen::Pressed | Pen::Minimap) => self.pen = Pen::Up,
            _ => {}
        }
        None
    }

    fn look_at(&mut self, x: i32, y: i32) {
        self.pen = Pen::Minimap;
        self.put_cursor(self.minimap.hex_at(x, y));
        self.view.view.centre_on(self.cursor);
    }

    fn drag_to(&mut self, x: i32, y: i32) {
        let (x, y) = (x.clamp(MAP.x, MAP.right() - 1), y.clamp(MAP.y, MAP.bottom() - 1));
        if let Some(hex) = self.view.view.hex_at(x, y).filter(|&hex| hex != self.cursor) {
            self.pen = Pen::Dragged;
            self.stroke_to(hex);
        }
    }

    fn execute(&mut self, shell: &mut Shell, command: Command) -> Flow<Option<Outcome>> {
        let (tools, rules) = (self.tools, self.document.rules);
        match command {
            Command::Select(tool) => self.tools.select(tool),
            Command::Use(tool) => {
                self.tools.select(tool);
                self.start_stroke(shell)?;
            }
            Command::UseAgain => self.start_stroke(shell)?,
            Command::Escape | Command::TogglePen if self.pen == Pen::Keys => {
                (self.pen, self.road_end) = (Pen::Up, None);
            }
            Command::StartRoad | Command::TogglePen => {
                self.tools.select(if command == Command::StartRoad {
                    Tool::Road
                } else {
                    tools.tool
                });
                (self.pen, self.road_end) = (Pen::Keys, None);
                self.start_stroke(shell)?;
            }
            Command::CopyFromMap => self.copy_from_map(),
            Command::Brush(brush) => self.tools.select_brush(brush),
            Command::NextBrush => self.tools.select_brush(match tools.brush {
                Brush::Small => Brush::Medium,
                Brush::Medium => Brush::Large,
                Brush::Large | Brush::Fill => Brush::Small,
            }),
            Command::ToggleFill => {
                self.tools.select_brush(if tools.fills() { Brush::Small } else { Brush::Fill });
            }
            Command::CycleType(by) => self.tools.cycle_type(rules, by),
            Command::Strengthen(by) => self.tools.strengthen(by),
            Command::SwapSide => {
                self.tools.select_unit(UnitSpec { side: tools.spec.side.enemy(), ..tools.spec });
            }
            Command::Across(cols) => {
                self.step_to(Hex::new(self.cursor.col + cols, self.cursor.row))
            }
            Command::Step(side) => self.step_to(self.cursor.neighbor(side)),
            Command::Centre => self.view.view.centre_on(self.cursor),
            Command::Zoom => self.view.view.toggle_zoom(self.cursor),
            Command::Undo | Command::Redo => self.undo_or_redo(command == Command::Redo),
            Command::Escape | Command::Menu => {
                return self.menu(shell)?.map_or(Ok(None), |command| self.execute(shell, command));
            }
            Command::Help => {
                help::editor(shell)?;
                self.shown = None;
            }
            Command::New => self.new_map(shell)?,
            Command::Random => self.random_map(shell)?,
            Command::Open | Command::OpenStandard => {
                if !self.open_map(shell, command == Command::OpenStandard)? {
                    return Ok(Some(Outcome::Reopen));
                }
            }
            Command::Save => drop(self.save(shell)?),
            Command::SaveAs => drop(self.save_as(shell)?),
            Command::Rename => self.rename(shell)?,
            Command::Resize => self.resize(shell)?,
            Command::Armies => self.armies(shell)?,
            Command::Countries => self.countries(shell)?,
            Command::Forts => self.tools.select(Tool::Fort),
            Command::Objectives => self.objectives(shell)?,
            Command::Play => return Ok(self.prepare_to_play(shell)?.then_some(Outcome::Play)),
            Command::Leave => {
                let may_leave = !self.is_unsaved() || self.may_close(shell)?;
                return Ok(may_leave.then_some(Outcome::Leave));
            }
        }
        // The map may have shrunk, so keep the cursor on it. Changing the tool lifts the pen.
        self.put_cursor(self.cursor);
        if self.tools != tools && !matches!(command, Command::Use(_) | Command::StartRoad) {
            (self.pen, self.road_end) = (Pen::Up, None);
        }
        Ok(None)
    }

    fn step_to(&mut self, hex: Hex) {
        if self.document.board.map.contains(hex) {
            if self.pen == Pen::Keys {
                self.stroke_to(hex);
            }
            self.cursor = hex;
        }
        self.view.view.reveal(self.cursor, 1);
    }

    fn undo_or_redo(&mut self, is_redo: bool) {
        (self.pen, self.road_end) = (Pen::Up, None);
        match self.document.undo_or_redo(is_redo) {
            None => {
                self.notice = text!("There is nothing to {}do.", if is_redo { "re" } else { "un" })
            }
            // What changes out of sight is brought into view.
            Some(Some(hex)) if !self.view.view.shows(hex) => {
                self.put_cursor(hex);
                self.view.view.centre_on(hex);
            }
            Some(_) => {}
        }
    }

    /// Puts the cursor on the nearest hex of the map, and fits the view to the map.
    fn put_cursor(&mut self, hex: Hex) {
        let map = &self.document.board.map;
        self.cursor = Hex::new(hex.col.min(map.width() - 1), hex.row.min(map.height() - 1));
        self.view.view.fit(map);
    }

    fn is_unsaved(&self) -> bool {
        self.document.is_edited || self.source.map.is_empty()
    }

    /// Treats the map on the board as a new one that has no file yet.
    fn begin_unnamed(&mut self) {
        self.document.begin_with_random_armies();
        self.show_afresh(SourceFiles::NONE);
    }

    fn show_afresh(&mut self, source: SourceFiles) {
        *self.source = source;
        (self.is_own_file, self.road_end, self.shown) = (false, None, None);
        self.put_cursor(self.document.board.map.centre());
        self.view.view.centre_on(self.cursor);
        let (map, [blue, red]) =
            (&self.document.board.map, Side::BOTH.map(|side| self.document.total(side)));
        self.notice =
            text!("{} by {} hexes. Units: {blue} blue, {red} red.", map.width(), map.height());
    }
}
