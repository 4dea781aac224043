//! Panels, buttons, windows and gauges, in the look that every screen shares.

use super::colour::{BLACK, BLUE, GOLD, HIGHLIGHT, PANEL, STEEL, TEXT, TEXT_OFF, WELL, WHITE};
use super::icon::RIVET;
use super::{Canvas, Colour, Rect, Style};
use crate::platform::WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonState {
    Normal,
    /// Under the pointer, or what Enter would press.
    Focused,
    Disabled,
}

/// One long row of brushed metal. Each row of the screen starts somewhere else in it.
static BRUSHED: [Colour; WIDTH + 256] = {
    let mut row = [PANEL; WIDTH + 256];
    let (mut at, mut noise) = (0, 1u32);
    while at < row.len() {
        if at % 3 == 0 {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        if noise >> 30 == 0 {
            row[at] = STEEL[3];
        }
        at += 1;
    }
    row
};

const TITLE_BAR: i32 = 13;

impl Canvas {
    /// The brushed metal of a panel or window. Its texture depends only on the position on the
    /// screen, so drawing it again erases what was on top.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn metal(&mut self, area: Rect) {
        self.paint_rows(area, |row, x, y| {
            let start = (x + ((y * (y + 90)) & 255)) as usize;
            row.copy_from_slice(&BRUSHED[start..start + row.len()]);
        });
    }

    /// A raised plate of metal, with an edge one pixel wide.
    pub fn panel(&mut self, area: Rect) {
        self.rim(area);
        self.metal(area.inset(1, 1));
    }

    /// Only a panel's edge, for one that its contents will cover.
    pub fn rim(&mut self, area: Rect) {
        self.bevel(area, STEEL[8], STEEL[0]);
    }

    /// A dark, sunken box for numbers and lists. Its edge is one pixel wide.
    pub fn well(&mut self, area: Rect) {
        self.bevel(area, BLACK, STEEL[7]);
        self.fill(area.inset(1, 1), WELL);
    }

    /// The bar behind the chosen row of a menu or list.
    pub fn highlight(&mut self, area: Rect) {
        self.fill(area, HIGHLIGHT);
        self.bevel(area, BLUE[4], BLUE[1]);
    }

    /// A button with its label. It looks best 11 to 13 pixels high, and needs 9.
    pub fn button(&mut self, area: Rect, label: &str, state: ButtonState) {
        let (upper, face, lower, ink) = match state {
            ButtonState::Normal => (STEEL[9], STEEL[7], STEEL[0], TEXT),
            ButtonState::Focused => (GOLD[6], BLUE[2], GOLD[3], WHITE),
            ButtonState::Disabled => (STEEL[7], STEEL[4], STEEL[1], TEXT_OFF),
        };
        self.bevel(area, upper, lower);
        let inside = area.inset(1, 1);
        let shaded = if state == ButtonState::Disabled { 0 } else { inside.height / 2 };
        self.fill(Rect { height: inside.height - shaded, ..inside }, face);
        self.fill(Rect { y: inside.bottom() - shaded, height: shaded, ..inside }, face - 1);
        let style = Style::new(ink).centred();
        let style = if state == ButtonState::Disabled { style.unaccented() } else { style };
        self.text_in(inside.moved(0, 1 - area.height % 2), label, style);
    }

    /// Where the contents of a window go: 6 pixels in from each edge, and 14 more below a title.
    pub const fn window_inside(area: Rect, titled: bool) -> Rect {
        let inside = area.inset(6, 6);
        let bar = if titled { TITLE_BAR + 1 } else { 0 };
        Rect { y: inside.y + bar, height: inside.height - bar, ..inside }
    }

    /// A brass-edged window, with a title bar unless `title` is empty. Returns its inside.
    pub fn window(&mut self, area: Rect, title: &str) -> Rect {
        self.outline(area, BLACK);
        self.bevel(area.inset(1, 1), GOLD[5], GOLD[2]);
        self.bevel(area.inset(2, 2), GOLD[1], GOLD[3]);
        let plate = area.inset(3, 3);
        self.metal(plate);
        if !title.is_empty() {
            let bar = plate.row(0, TITLE_BAR);
            self.fill(bar, STEEL[1]);
            self.fill(bar.row(0, 4), STEEL[2]);
            self.fill(bar.row(TITLE_BAR, 1), GOLD[3]);
            self.text_in(bar.inset(6, 0), title, Style::TITLE);
            self.sprite(&RIVET, bar.x + 2, bar.y + 5);
            self.sprite(&RIVET, bar.right() - 4, bar.y + 5);
        }
        Self::window_inside(area, !title.is_empty())
    }

    /// The shadow that `area` casts below and to the right. Drawn again, it grows darker.
    pub fn drop_shadow(&mut self, area: Rect) {
        self.darken(Rect::new(area.right(), area.y + 3, 4, area.height - 3));
        self.darken(Rect::new(area.x + 4, area.bottom(), area.width, 3));
    }

    /// A well that is filled from the left by `part` of `whole`.
    pub fn gauge(&mut self, area: Rect, part: i32, whole: i32, colour: Colour) {
        self.well(area);
        let inside = area.inset(1, 1);
        let width = inside.width * part.min(whole).max(0) / whole.max(1);
        self.fill(Rect { width, ..inside }, colour);
    }
}
