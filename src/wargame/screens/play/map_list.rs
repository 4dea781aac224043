//! A list over the map, whose lines each lead to a hex.

use super::map_screen::MapScreen;
use super::viewed_game::ViewedGame;
use super::{Command, controls};
use crate::base::hex::Hex;
use crate::base::text::Text;
use crate::media::gfx::colour::TEXT;
use crate::media::gfx::{Canvas, LINE, Rect};
use crate::platform::Key;
use crate::ui::shell::{Flow, List, ListAction, Shell, Signal};
use crate::wargame::screens::paint::{MAP, Zoom};

const MAX_ROWS: usize = 7;
const HEADING_HEIGHT: i32 = LINE + 1;
const ADVICE: &str = "\tUp\t and \tDown\t look, \tEnter\t stays there, \tEsc\t goes back.";

/// The map follows the chosen line. Any key or click that the list has no use for closes it and
/// then does its usual job, so that the list need never cost an input.
pub struct MapList<'a> {
    pub heading: &'a str,
    /// At least 1.
    pub count: usize,
    /// The line that is chosen at first, and afterwards the last that was.
    pub chosen: usize,
    /// The command that opens the list, and so only closes it.
    pub command: Command,
    pub hex_of: &'a dyn Fn(&ViewedGame, usize) -> Hex,
    pub draw_line: &'a dyn Fn(&mut Canvas, Rect, &ViewedGame, usize),
}

impl MapList<'_> {
    /// Returns whether the player picked the chosen line.
    pub fn run(&mut self, screen: &mut MapScreen, shell: &mut Shell) -> Flow<bool> {
        let (viewport, cursor) = (*screen.map.viewport(), screen.selection.cursor());
        let notice = screen.top_line.notice().clone();
        if notice.is_empty() {
            screen.top_line.notify(Text::from(ADVICE));
        }
        screen.select(None);
        let (first, signal) = (self.chosen, self.browse(screen, shell)?);
        screen.top_line.notify(notice);
        // A player who has only passed over the list gets their own view back.
        let goes_back = match signal {
            Some(Signal::Key(Key::Escape)) => true,
            Some(Signal::Press(x, y)) if MAP.contains(x, y) => false,
            _ => signal.is_some() && self.chosen == first,
        };
        if goes_back {
            *screen.map.viewport_mut() = viewport;
            screen.selection.set_cursor(cursor);
        }
        if let Some(signal) = signal.filter(|&signal| signal != Signal::Key(Key::Escape)) {
            let command = controls::interpret(screen, signal);
            screen.game.playback.defer(command.filter(|&command| command != self.command));
        }
        Ok(signal.is_none())
    }

    /// Returns the input that closed the list, or none if a line was picked.
    fn browse(&mut self, screen: &mut MapScreen, shell: &mut Shell) -> Flow<Option<Signal>> {
        let rows = Rect { height: self.count.min(MAX_ROWS) as i32 * List::ROW + 2, ..MAP };
        let (mut list, height) = (List::new(rows, self.count), rows.height + HEADING_HEIGHT + 12);
        // Coming from the end puts the line at the top.
        list.choose(self.count);
        list.choose(self.chosen);
        loop {
            self.chosen = list.chosen();
            let window = show_hex(screen, shell, (self.hex_of)(&screen.game, self.chosen), height);
            let inside = shell.canvas.window(window, "");
            shell.canvas.text_in(Rect { height: LINE, ..inside }.inset(2, 0), self.heading, TEXT);
            let rows = Rect { y: inside.y + HEADING_HEIGHT, height: rows.height, ..inside };
            list.move_to(rows);
            list.draw(shell.canvas, &mut |canvas, row, index| {
                (self.draw_line)(canvas, row, &screen.game, index);
            });
            screen.map.invalidate(window);
            while let Some(signal) = shell.wait_over(screen)? {
                match (list.handle(signal), signal) {
                    (Some(ListAction::Moved), _) => break,
                    (Some(ListAction::Clicked), _) | (_, Signal::Key(Key::Enter)) => {
                        return Ok(None);
                    }
                    (_, Signal::Press(x, y)) if window.contains(x, y) => {}
                    (_, Signal::Key(_) | Signal::Press(..)) => return Ok(Some(signal)),
                    _ => {}
                }
            }
        }
    }
}

/// Draws the map with the cursor on a hex. Returns a place for a window that leaves it in view.
fn show_hex(screen: &mut MapScreen, shell: &mut Shell, hex: Hex, height: i32) -> Rect {
    screen.selection.set_cursor(hex);
    // High on the screen, to leave room for the window.
    let rows_down = if screen.map.viewport().zoom() == Zoom::Normal { 2 } else { 6 };
    screen.map.viewport_mut().centre_on(Hex::new(hex.col, hex.row + rows_down));
    screen.refresh(shell.canvas);
    let is_high = screen.map.viewport().middle(hex).1 < MAP.bottom() - height - 10;
    let y = if is_high { MAP.bottom() - height - 1 } else { MAP.y + 1 };
    Rect { y, height, ..MAP.inset(1, 0) }
}
