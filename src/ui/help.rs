//! The help pages, which `F1` opens on any screen.

pub use Book::Classic as CLASSIC;

use super::shell::{ButtonRow, Flow, Shell, Signal};
use crate::base::overlay;
use crate::base::text::text;
use crate::gauntlet::screens::help;
use crate::media::gfx::colour::{ACCENT, TEXT, TEXT_DIM};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::platform::Key;
use crate::wargame::rules::classic::Rules;
use crate::wargame::screens::help::{classic, editor, legions, siege};

const INSIDE: Rect = Canvas::window_inside(Rect::SCREEN, true);
const SHEET: Rect = Rect { height: INSIDE.height - ButtonRow::HEIGHT - 1, ..INSIDE };
const KEY_WIDTH: i32 = 56;

/// A set of pages. Only its name is kept outside this module, since the pages are in an overlay.
#[derive(Clone, Copy)]
pub enum Book {
    Classic,
    Legions,
    Formations,
    Siege,
    Editor,
    Gauntlet,
}

impl Book {
    const fn pages(self) -> &'static [Page] {
        match self {
            Self::Classic => classic::BOOK,
            Self::Legions => legions::BOOK,
            Self::Formations => legions::FORMATIONS,
            Self::Siege => siege::BOOK,
            Self::Editor => editor::BOOK,
            Self::Gauntlet => help::BOOK,
        }
    }
}

pub struct Page {
    pub title: &'static str,
    pub body: Body,
}

pub enum Body {
    Prose(&'static str),
    /// Keys, and what they do.
    Keys(&'static [(&'static str, &'static str)]),
    /// Draws one of as many sheets as it returns.
    Drawn(fn(&mut Canvas, Rect, &Rules, usize) -> usize),
}

impl Body {
    /// Returns how many sheets there are.
    fn draw(&self, canvas: &mut Canvas, rules: &Rules, sheet: usize) -> usize {
        match *self {
            Self::Prose(prose) => _ = canvas.paragraph(SHEET, prose, TEXT),
            Self::Keys(keys) => {
                let pitch = (SHEET.height / keys.len() as i32).min(LINE + 2);
                for (index, (key, meaning)) in (0..).zip(keys) {
                    let row = SHEET.row(index, pitch);
                    canvas.text(row.x + KEY_WIDTH, row.y, key, Style::new(ACCENT).right());
                    canvas.text(row.x + KEY_WIDTH + 8, row.y, meaning, TEXT);
                }
            }
            Self::Drawn(draw) => return draw(canvas, SHEET, rules, sheet),
        }
        1
    }
}

/// Leafs through the shell's book. It covers the whole screen.
pub fn show(shell: &mut Shell) -> Flow {
    overlay::help(|| turn_pages(shell))
}

fn turn_pages(shell: &mut Shell) -> Flow {
    let (book, mut page, mut sheet) = (shell.book.pages(), 0, 0);
    let mut buttons = ButtonRow::new(INSIDE.moved(0, 1), &["\tB\tack", "\tN\text", "\tC\tlose"]);
    buttons.focus = 2;
    loop {
        shell.canvas.window(Rect::SCREEN, book[page].title);
        let sheets = book[page].body.draw(shell.canvas, shell.rules, sheet);
        let number = text!("Page {} of {}", page + 1, book.len());
        shell.canvas.text(INSIDE.x, INSIDE.bottom() - LINE, &number, TEXT_DIM);
        buttons.draw(shell.canvas);
        let is_forward = loop {
            let button = match shell.wait()? {
                Signal::Key(Key::Left | Key::Up | Key::PageUp) => Some(0),
                Signal::Key(Key::Right | Key::Down | Key::PageDown | Key::Char(b' ')) => Some(1),
                Signal::Key(Key::Escape | Key::Function(1)) => Some(2),
                signal => buttons.handle(shell.canvas, signal),
            };
            match button {
                Some(2) => return Ok(()),
                Some(button) => break button == 1,
                None => {}
            }
        };
        (page, sheet) = match is_forward {
            true if sheet + 1 < sheets => (page, sheet + 1),
            true => ((page + 1) % book.len(), 0),
            false if sheet > 0 => (page, sheet - 1),
            false => ((page + book.len() - 1) % book.len(), 0),
        };
    }
}
