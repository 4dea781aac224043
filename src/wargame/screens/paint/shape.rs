//! The pixels of one hex of the overview, whose size depends on the map.

use core::ops::Range;

use super::outline::INSETS;
use super::terrain::{TILE_HEIGHT, TILE_WIDTH};
use crate::media::gfx::{Canvas, Colour, Rect, Stencil};

/// How many pixels of the full-size map one pixel of the screen stands for, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(pub i32);

impl Scale {
    const BITS: i32 = 12;
    pub const FULL_SIZE: Self = Self(1 << Self::BITS);
    pub const SMALLEST: Self = Self(3 << Self::BITS);

    /// The scale at which `length` fills `room`, or else the smallest.
    pub fn to_fit(length: i32, room: i32) -> Self {
        Self((((length << Self::BITS) + room - 1) / room).min(Self::SMALLEST.0))
    }

    /// How many full-size pixels fit in `room`.
    pub const fn capacity(self, room: i32) -> i32 {
        (room * self.0) >> Self::BITS
    }

    /// The full-size pixel that a pixel of the screen shows.
    #[inline(always)]
    pub const fn to_full(self, pixel: i32) -> i32 {
        (pixel * self.0 + (self.0 >> 1)) >> Self::BITS
    }

    /// The first pixel of the screen that shows this full-size pixel, or one after it.
    #[inline(always)]
    pub const fn to_screen(self, full: i32) -> i32 {
        // The bias keeps the sum above zero, where a plain division rounds down.
        const BIAS: i32 = 1 << 14;
        let sum = (full << Self::BITS) - (self.0 >> 1) + (BIAS + 1) * self.0 - 1;
        (sum as u32 / self.0 as u32) as i32 - BIAS
    }
}

/// A hex on the screen. Its drawing methods change no pixel of another hex.
#[derive(Clone, Copy)]
pub struct HexShape {
    /// Where on the screen the full-size map's pixel 0,0 lies.
    pub(super) origin: (i32, i32),
    /// The corner of the hex's box on the full-size map.
    pub(super) corner: (i32, i32),
    pub(super) scales: (Scale, Scale),
}

impl HexShape {
    pub fn bounds(&self) -> Rect {
        self.place(Rect::new(0, 0, TILE_WIDTH, TILE_HEIGHT))
    }

    /// Where a part of a full-size hex's box lies on the screen.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn place(&self, part: Rect) -> Rect {
        let (part, (across, down)) = (part.moved(self.corner.0, self.corner.1), self.scales);
        let (x, y) = (across.to_screen(part.x), down.to_screen(part.y));
        let (right, bottom) = (across.to_screen(part.right()), down.to_screen(part.bottom()));
        Rect::new(self.origin.0 + x, self.origin.1 + y, right - x, bottom - y)
    }

    /// The column of a full-size hex that a column of the screen shows.
    #[inline(always)]
    pub(super) const fn column_at(&self, x: i32) -> usize {
        (self.scales.0.to_full(x - self.origin.0) - self.corner.0) as usize
    }

    /// The row of a full-size hex that a row of the screen shows.
    #[inline(always)]
    pub(super) const fn row_at(&self, y: i32) -> usize {
        (self.scales.1.to_full(y - self.origin.1) - self.corner.1) as usize
    }

    /// The hex's pixels in a row of the screen.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub(super) fn span(&self, y: i32) -> Range<i32> {
        let Some(&inset) = INSETS.get(self.row_at(y)) else { return 0..0 };
        let at = |column| self.origin.0 + self.scales.0.to_screen(self.corner.0 + column);
        at(inset.into())..at(TILE_WIDTH - i32::from(inset))
    }

    /// Fills a part of the hex, which is given as if the hex were 8 by 6 pixels.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn fill(&self, canvas: &mut Canvas, part: Rect, colour: Colour) {
        let area = self.place(Rect::new(3 * part.x, 3 * part.y, 3 * part.width, 3 * part.height));
        canvas.mark_dirty(area);
        for y in area.y..area.bottom() {
            let span = self.span(y);
            canvas.span(span.start.max(area.x), span.end.min(area.right()), y, colour);
        }
    }

    /// Draws the edge along each side that has a bit in `sides`, clockwise from the top.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn outline(&self, canvas: &mut Canvas, sides: u8, colour: Colour) {
        let area = self.bounds();
        canvas.mark_dirty(area);
        for y in area.y..area.bottom() {
            let Range { start, end } = self.span(y);
            let is_upper = self.row_at(y) < INSETS.len() / 2;
            let (flat, left, right) = if is_upper { (0, 5, 1) } else { (3, 4, 2) };
            if sides >> flat & 1 != 0 && (y == area.y || y == area.bottom() - 1) {
                canvas.span(start, end, y, colour);
            }
            if sides >> left & 1 != 0 {
                canvas.span(start, start + 1, y, colour);
            }
            if sides >> right & 1 != 0 {
                canvas.span(end - 1, end, y, colour);
            }
        }
    }

    /// Draws a stencil in the middle of the hex.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn stencil(&self, canvas: &mut Canvas, stencil: &Stencil, colour: Colour) {
        let area = self.bounds().centred(stencil.width.into(), stencil.height.into());
        canvas.mark_dirty(area);
        for &[across, down] in stencil.dots {
            let (x, y) = (area.x + i32::from(across), area.y + i32::from(down));
            let span = self.span(y);
            canvas.span(x.max(span.start), span.end.min(x + 1), y, colour);
        }
    }
}
