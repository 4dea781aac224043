//! A row of buttons of equal width.

use super::Signal;
use crate::media::gfx::{BODY, ButtonState, Canvas, Rect};
use crate::platform::Key;

const GAP: i32 = 4;

/// The letter between the tabs of a label such as `"\tN\tew game"`, in lower case.
pub fn hot_key(label: &str) -> Option<u8> {
    label.bytes().skip_while(|&byte| byte != b'\t').nth(1).map(|byte| byte.to_ascii_lowercase())
}

/// The buttons along the bottom of a window. The window passes its input to [`Self::handle`].
pub struct ButtonRow<'a> {
    first: Rect,
    labels: &'a [&'a str],
    /// The button that Enter presses.
    pub focus: usize,
}

impl<'a> ButtonRow<'a> {
    pub const HEIGHT: i32 = 13;

    /// Centred along the bottom of `area`.
    pub fn new(area: Rect, labels: &'a [&'a str]) -> Self {
        let count = labels.len() as i32;
        let widest = labels.iter().fold(32, |widest, label| widest.max(BODY.width(label)));
        let width = (widest + 12).min((area.width + GAP) / count.max(1) - GAP);
        let x = area.x + (area.width + GAP - count * (width + GAP)) / 2;
        let first = Rect::new(x, area.bottom() - Self::HEIGHT, width, Self::HEIGHT);
        Self { first, labels, focus: 0 }
    }

    fn area(&self, index: usize) -> Rect {
        self.first.moved(index as i32 * (self.first.width + GAP), 0)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, label) in self.labels.iter().enumerate() {
            let state =
                if index == self.focus { ButtonState::Focused } else { ButtonState::Normal };
            canvas.button(self.area(index), label, state);
        }
    }

    /// Follows Left, Right, Tab and the pointer. Returns the button that was pressed.
    pub fn handle(&mut self, canvas: &mut Canvas, signal: Signal) -> Option<usize> {
        let count = self.labels.len();
        let under = |x, y| (0..count).find(|&index| self.area(index).contains(x, y));
        let focus = match signal {
            Signal::Press(x, y) => return under(x, y),
            Signal::Key(Key::Enter) => return Some(self.focus),
            Signal::Key(Key::Char(letter)) => {
                let letter = Some(letter.to_ascii_lowercase());
                return self.labels.iter().position(|label| hot_key(label) == letter);
            }
            Signal::Point(x, y) => under(x, y)?,
            Signal::Key(Key::Left | Key::BackTab) => (self.focus + count - 1) % count,
            Signal::Key(Key::Right | Key::Tab) => (self.focus + 1) % count,
            _ => return None,
        };
        if focus != self.focus {
            self.focus = focus;
            self.draw(canvas);
        }
        None
    }
}
