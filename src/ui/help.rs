//! Shows the help pages, which `F1` opens on any screen. Each game has its own pages, and enters
//! an overlay to show them.

use super::shell::{ButtonRow, Flow, Shell, Signal};
use crate::base::text::text;
use crate::media::gfx::colour::{ACCENT, TEXT, TEXT_DIM};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::platform::Key;

const INSIDE: Rect = Canvas::window_inside(Rect::SCREEN, true);
const SHEET: Rect = Rect { height: INSIDE.height - ButtonRow::HEIGHT - 1, ..INSIDE };
const KEY_WIDTH: i32 = 56;

/// One page of help. `D` is the data that the drawn pages of its set describe.
pub struct Page<D = ()> {
    pub title: &'static str,
    pub body: Body<D>,
}

/// What a page shows. A drawn page may be too long for one screen, and each screenful is a sheet.
pub enum Body<D> {
    Prose(&'static str),
    /// Keys, and what they do.
    Keys(&'static [(&'static str, &'static str)]),
    /// Draws the sheet with the given index, and returns how many sheets the page has.
    Drawn(fn(&mut Canvas, Rect, &D, usize) -> usize),
}

impl<D> Body<D> {
    /// Returns how many sheets there are.
    fn draw(&self, canvas: &mut Canvas, data: &D, sheet: usize) -> usize {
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
            Self::Drawn(draw) => return draw(canvas, SHEET, data, sheet),
        }
        1
    }
}

/// Lets the player turn the pages until they close the window, which covers the whole screen.
pub fn show<D>(shell: &mut Shell, pages: &[Page<D>], data: &D) -> Flow {
    let (mut page, mut sheet) = (0, 0);
    let mut buttons = ButtonRow::new(INSIDE.moved(0, 1), &["\tB\tack", "\tN\text", "\tC\tlose"]);
    buttons.focus = 2;
    loop {
        shell.canvas.window(Rect::SCREEN, pages[page].title);
        let sheets = pages[page].body.draw(shell.canvas, data, sheet);
        let number = text!("Page {} of {}", page + 1, pages.len());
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
            true => ((page + 1) % pages.len(), 0),
            false if sheet > 0 => (page, sheet - 1),
            false => ((page + pages.len() - 1) % pages.len(), 0),
        };
    }
}
