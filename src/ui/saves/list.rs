//! The Load screen: every save, newest first. Only those in view are read.

use super::kept::is_kept_name;
use super::{EXTENSION, Kind, Playing, described, progress, title};
use crate::base::overlay;
use crate::base::player::{Player, Side};
use crate::base::text::{Text, text};
use crate::base::wording::{capital, counted};
use crate::codec::{Summary, read_summary};
use crate::media::gfx::colour::{ACCENT, BAD, PANEL, TEXT, TEXT_DIM, WHITE, side_text};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::platform::storage::{Directory, Name, Path, Sort};
use crate::platform::{FileDate, FileError, Key};
use crate::ui::help::{self, Body, Page};
use crate::ui::shell::{
    Backdrop, ButtonRow, Dialog, Flow, List, ListAction, RowCache, Shell, Signal,
};

const TITLE: &str = "Load a game";
const BUTTONS: [&str; 4] = ["\tL\toad", "\tD\telete", "By \tn\tame", "\tB\tack"];
const PAGE: usize = 7;
const ROW: i32 = 2 * LINE + 5;
const INSIDE: Rect = Canvas::window_inside(Rect::SCREEN, true);
const LIST: Rect = Rect { height: PAGE as i32 * ROW + 2, ..INSIDE };
const FOOT: Rect = Rect { y: LIST.bottom() + 1, height: LINE + 1, ..INSIDE.inset(4, 0) };
/// Where a row's second column starts.
const MIDDLE: i32 = 140;

const HELP: &[Page] = &[Page { title: "Saving and loading", body: Body::Prose(HELP_TEXT) }];
const HELP_TEXT: &str = "\
The list has every save in this folder and beside the program, newest first. Choose one with the \
arrows or a click. \tEnter\t or a second click loads it, whichever kind of game it is. \tD\t deletes \
it, after a question. \tN\t loads by name, such as A:MAIL.SAV.

\tAutosaves.\t A game is saved as each of your turns opens, in Gauntlet after each victory, and when \
you leave it. Continue loads the latest. The three autosaves before it are in the list, and so is \
every other unfinished game.

\tQuick saves.\t In a game, \tF2\t saves it and \tF3\t goes back to that save. Each game has its own.

\tSave as\t, in a game's menu, takes a name of your choice, which may have a drive and a folder.";

struct Row {
    name: Name,
    date: FileDate,
    /// None if the file is no save that this program can read.
    summary: Option<Summary>,
}

struct LoadScreen {
    list: List,
    rows: RowCache<Row, PAGE>,
    count: usize,
    buttons: ButtonRow<'static>,
}

impl Shell<'_> {
    /// Shows the Load screen from a game in play, which the caller has saved. Returns a save of
    /// that game's kind. A save of the other kind is left as the [next](super::Saves::next) to
    /// load.
    pub fn pick_save_in(&mut self, playing: &mut dyn Playing) -> Flow<Option<Path>> {
        let name = self.pick_save()?;
        let summary = name.as_ref().and_then(|name| read_summary(self.platform, name).ok());
        if summary.is_some_and(|summary| Kind::of(&summary) != playing.game().kind()) {
            self.saves.next = name;
            return Ok(None);
        }
        Ok(name)
    }

    /// Covers the whole screen.
    #[inline(never)] // Keeps the directory off its callers' stack.
    pub fn pick_save(&mut self) -> Flow<Option<Path>> {
        let (mut directory, mut chosen) = (Directory::new(&[EXTENSION], Sort::NewestFirst), 0);
        // Once more after each deletion.
        loop {
            directory.read(self.platform);
            let screen = &mut LoadScreen::new(directory.count(), chosen);
            loop {
                let Some(button) = screen.run(self, &mut directory)? else { return Ok(None) };
                chosen = screen.list.chosen();
                let name = screen.rows.get(chosen).map(|row| row.name.clone());
                match (button, name) {
                    (0, Some(name)) => return Ok(Some(name.into_iter().collect())),
                    (1, Some(name)) if self.delete(screen, &name)? => break,
                    (2, _) => {
                        if let Some(name) = self.enter_file(screen, "Load by name", EXTENSION)? {
                            return Ok(Some(name.bytes().collect()));
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// Returns whether the file has gone.
    fn delete(&mut self, screen: &mut LoadScreen, name: &[u8]) -> Flow<bool> {
        let summary = read_summary(self.platform, name).ok();
        let question = text!("Delete {} for good?", described(name, summary.as_ref()));
        let dialog = Dialog::new("Delete", &question, &["\tY\tes", "\tN\to"]);
        if (Dialog { focus: 1, ..dialog }).run(self, screen)? != 0 {
            return Ok(false);
        }
        let words = match self.platform.remove(name) {
            Ok(()) => return Ok(true),
            Err(FileError::NotFound) => text!("That save is not in the current folder."),
            Err(error) => text!("Cannot delete it: {error}."),
        };
        self.tell(screen, "Not deleted", &words).map(|()| false)
    }
}

impl LoadScreen {
    fn new(count: usize, chosen: usize) -> Self {
        let mut list = List::new(LIST, count).with_rows_of(ROW);
        list.choose(chosen);
        let buttons = ButtonRow::new(INSIDE.moved(0, 1), &BUTTONS);
        Self { list, rows: RowCache::new(), count, buttons }
    }

    /// Returns the button that was pressed, or none to go back.
    fn run(&mut self, shell: &mut Shell, directory: &mut Directory) -> Flow<Option<usize>> {
        self.buttons.focus = 0;
        self.paint(shell.canvas);
        shell.present();
        loop {
            self.rows.fill(&self.list, &mut |index| {
                let entry = directory.get(shell.platform, index)?;
                let name = entry.name(EXTENSION);
                let summary = read_summary(shell.platform, &name).ok();
                Some(Row { name, date: entry.date(), summary })
            });
            self.draw_list(shell.canvas);
            while let Some(signal) = shell.wait_over(self)? {
                match (self.list.handle(signal), self.buttons.handle(shell.canvas, signal)) {
                    (Some(ListAction::Moved), _) => break,
                    (Some(ListAction::Clicked), _) => return Ok(Some(0)),
                    (_, Some(button)) => return Ok(Some(button).filter(|&button| button < 3)),
                    _ if signal == Signal::Key(Key::Delete) => return Ok(Some(1)),
                    _ if signal == Signal::Key(Key::Escape) => return Ok(None),
                    _ => {}
                }
            }
        }
    }

    fn draw_list(&self, canvas: &mut Canvas) {
        self.list.draw(canvas, &mut |canvas, area, index| {
            if index != self.list.chosen() && index + 1 != self.list.shown().end {
                canvas.fill(area.row(ROW - 1, 1), PANEL);
            }
            if let Some(row) = self.rows.get(index) {
                row.draw(canvas, area);
            }
        });
        canvas.metal(FOOT);
        if self.count == 0 {
            canvas.text_in(
                LIST,
                "There is no save in this folder.",
                Style::new(TEXT_DIM).centred(),
            );
        } else if let Some(row) = self.rows.get(self.list.chosen()) {
            canvas.text_in(FOOT, row.purpose(), TEXT_DIM);
            let position = text!("{} of {}", self.list.chosen() + 1, counted(self.count, "save"));
            canvas.text_in(FOOT, &position, Style::new(TEXT_DIM).right());
        }
    }
}

impl Backdrop for LoadScreen {
    fn paint(&mut self, canvas: &mut Canvas) {
        canvas.window(Rect::SCREEN, TITLE);
        self.draw_list(canvas);
        self.buttons.draw(canvas);
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        overlay::saves_help(|| help::show(shell, HELP, &()))
    }
}

impl Row {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let [upper, lower] = [0, 1].map(|line| area.moved(0, 2).row(line, LINE + 1));
        canvas.text(lower.x, lower.y, &Text::from_bytes(&self.name), TEXT_DIM);
        canvas.text(upper.right(), upper.y, &text!("{}", self.date), Style::new(TEXT).right());
        let Some(summary) = &self.summary else {
            canvas.text(upper.x, upper.y, "Not a save that can be read", BAD);
            return;
        };
        canvas.text_in(Rect { width: MIDDLE - 4, height: LINE, ..upper }, title(summary), WHITE);
        let mut x = area.x + MIDDLE;
        canvas.text(x, upper.y, &text!("{}", capital(&text!("{}", progress(summary)))), ACCENT);
        for (side, player) in Side::BOTH.into_iter().zip(summary.players) {
            let who = match player {
                Player::Human => text!("Human"),
                Player::Computer(level) => text!("Level {}", level.number()),
            };
            x = canvas.text(x, lower.y, &who, side_text(side));
            if Kind::of(summary) == Kind::Gauntlet || side == Side::Red {
                break;
            }
            x = canvas.text(x, lower.y, " against ", TEXT_DIM);
        }
    }

    /// What the program uses this file for, if it is one of its own.
    fn purpose(&self) -> &'static str {
        let is = |name: &str| *self.name == *name.as_bytes();
        match self.summary.as_ref().map(Kind::of) {
            Some(kind) if is(kind.latest()) => "The latest autosave, which Continue loads",
            Some(kind) if kind.earlier().into_iter().any(is) => "The autosave of an earlier turn",
            Some(kind) if is(kind.quick()) => "The latest quick save",
            Some(_) if is_kept_name(&self.name) => "The autosave of an unfinished game",
            _ => "",
        }
    }
}
