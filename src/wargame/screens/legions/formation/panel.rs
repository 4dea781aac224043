//! The prompt, panels and buttons around the grids.

use crate::media::gfx::colour::TEXT;
use crate::media::gfx::{ButtonState, Canvas, Rect};
use crate::platform::Key;
use crate::ui::PROMPT;
use crate::ui::shell::{Signal, hot_key};

/// Beside the grids.
pub const PANEL: Rect = Rect::new(242, 11, 78, 106);
/// Under the grids, beside the card.
pub const BOTTOM_PANEL: Rect = Rect::new(0, 117, 200, 83);

pub fn prompt(canvas: &mut Canvas, words: &str) {
    canvas.panel(PROMPT);
    canvas.text_in(PROMPT.inset(3, 0), words, TEXT);
}

/// Buttons in pairs, at the foot of the panel.
pub struct Buttons<'a>(pub &'a [&'a str]);

impl Buttons<'_> {
    fn area(&self, index: usize) -> Rect {
        let above = (self.0.len() as i32 + 1) / 2 - index as i32 / 2;
        Rect::new(PANEL.x + 2 + index as i32 % 2 * 37, PANEL.bottom() - 1 - above * 12, 37, 11)
    }

    /// Enter presses the `focus`.
    pub fn draw(&self, canvas: &mut Canvas, focus: Option<usize>) {
        for (index, label) in self.0.iter().enumerate() {
            let state =
                if focus == Some(index) { ButtonState::Focused } else { ButtonState::Normal };
            canvas.button(self.area(index), label, state);
        }
    }

    /// By a click or its hot key.
    pub fn pressed(&self, signal: Signal) -> Option<usize> {
        (0..self.0.len()).find(|&index| match signal {
            Signal::Press(x, y) => self.area(index).contains(x, y),
            Signal::Key(Key::Char(key)) => hot_key(self.0[index]) == Some(key.to_ascii_lowercase()),
            _ => false,
        })
    }
}
