//! The screens: input in, orders out.

pub mod editor;
pub mod formation;
mod gauntlet;
mod help;
mod lobby;
pub mod paint;
pub mod play;
mod saves;
mod settings;
pub mod shell;
mod siege;
#[cfg(test)]
mod tests;
mod words;

use self::editor::{Editor, Rescued};
use self::lobby::Lobby;
use self::paint::{MapView, Marks, Minimap};
use self::play::Notes;
pub use self::settings::Settings;
use self::shell::Shell;
use crate::ai::Computer;
use crate::classic::Rules;
use crate::format::{Faults, Options, Parsed};
use crate::gauntlet::Sitting;
use crate::gfx::{Canvas, PALETTE};
use crate::message::{message, print_line};
use crate::platform::{Exit, Files, Platform};
use crate::session::Session;

/// The map as it is drawn. The game and the editor take turns with it.
pub struct Picture {
    map: MapView,
    marks: Marks,
    minimap: Minimap,
}

impl Picture {
    pub const fn new() -> Self {
        Self { map: MapView::new(), marks: Marks::new(), minimap: Minimap::new() }
    }
}

/// The memory of every screen.
pub struct Ui {
    canvas: Canvas,
    /// A copy for the help pages, which open while the session is lent out.
    rules: Rules,
    picture: Picture,
    notes: Notes,
    editor: Editor,
}

impl Ui {
    pub const fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            rules: Rules::new(),
            picture: Picture::new(),
            notes: Notes::new(),
            editor: Editor::new(),
        }
    }

    /// Plays on the screen until the player leaves. Bad files are refused before it opens.
    #[inline(never)] // Keeps its stack out of the other modes.
    pub fn run(
        &mut self,
        platform: &mut dyn Platform,
        session: &mut Session,
        computer: &mut Computer,
        sitting: &mut Sitting,
        options: &Options,
    ) -> Parsed<Exit> {
        if platform.screen().is_none() {
            return Err(message!(
                "this program has no screen; give /AUTO, /ORDERS, /CHECK or /BENCH"
            ));
        }
        let Self { canvas, rules, picture, notes, editor } = self;
        let mut faults = Faults::unheard();
        let (settings, fault) = (Settings::read(platform, &mut faults), faults.into_result().err());
        let shell = &mut Shell::new(platform, canvas, rules, settings);
        shell.sound.set_muted(options.is_muted || !settings.has_sound);
        let mut lobby = Lobby { session, computer, sitting, picture, notes, editor };
        let first = lobby.prepare(shell, options)?;
        on_screen(shell, &mut |shell| _ = lobby.run(shell, first, fault.as_deref()));
        if let Some(words) = shell.saves.last_words() {
            print_line(platform, format_args!("{words}"));
        }
        if let Some(rescued) = self.editor.rescued.take() {
            print_line(platform, format_args!("{rescued}"));
        }
        Ok(Exit::Done)
    }

    /// Saves the editor's unsaved work after a crash.
    pub fn rescue(&mut self, files: &mut dyn Files, session: &mut Session) -> Option<Rescued> {
        self.editor.rescue(files, session)
    }

    /// Times the screen's steps on the game in play, if there is a screen.
    pub fn bench(
        &mut self,
        platform: &mut dyn Platform,
        session: &mut Session,
        computer: &mut Computer,
    ) -> Option<[u32; 5]> {
        let Self { canvas, rules, picture, notes, .. } = self;
        let shell = &mut Shell::new(platform, canvas, rules, Settings::default());
        let mut times = None;
        on_screen(shell, &mut |shell| {
            times = Some(play::Table::new(session, computer, picture, notes).bench(shell));
        });
        times
    }

    /// Times Gauntlet's steps and hints, with or without a screen.
    pub fn bench_gauntlet(
        &mut self,
        platform: &mut dyn Platform,
        sitting: &mut Sitting,
    ) -> Parsed<[u32; 3]> {
        let shell =
            &mut Shell::new(platform, &mut self.canvas, &mut self.rules, Settings::default());
        let mut times = None;
        on_screen(shell, &mut |shell| times = Some(gauntlet::bench(shell, sitting)));
        times.unwrap_or_else(|| gauntlet::bench(shell, sitting))
    }
}

/// Does a job in graphics, unless the machine has no screen.
fn on_screen(shell: &mut Shell, job: &mut dyn FnMut(&mut Shell)) {
    let Some(screen) = shell.platform.screen() else { return };
    screen.open(&PALETTE);
    job(shell);
    if let Some(screen) = shell.platform.screen() {
        screen.close();
    }
}
