//! Which part of the map is on the screen, and which pixel belongs to which hex.

use core::ops::Range;

use super::MAP;
use super::outline::{INSETS, SMALL_INSETS};
use crate::base::hex::Hex;
use crate::media::gfx::Rect;
use crate::wargame::board::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// 13 by 10 hexes.
    Normal,
    /// 39 by 31 small hexes.
    WholeFront,
}

impl Zoom {
    const fn insets(self) -> &'static [u8] {
        match self {
            Self::Normal => &INSETS,
            Self::WholeFront => &SMALL_INSETS,
        }
    }

    /// Pixels from one column to the next, and from one row to the next.
    pub const fn pitch(self) -> i32 {
        self.insets().len() as i32
    }

    /// How many columns and rows show in full.
    pub const fn span(self) -> (i16, i16) {
        match self {
            Self::Normal => (13, 10),
            Self::WholeFront => (39, 31),
        }
    }
}

/// The part of the map that is in view, and its zoom. It converts between hexes and pixels.
///
/// It scrolls by whole hexes and stops at the map's edges. A map smaller than the view is centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    zoom: Zoom,
    corner: Hex,
    map_size: (i16, i16),
}

impl Viewport {
    pub const fn new() -> Self {
        Self { zoom: Zoom::Normal, corner: Hex::new(0, 0), map_size: (0, 0) }
    }

    /// Takes the size of a new map, moving no more than it must.
    pub fn fit(&mut self, map: &Map) {
        self.map_size = (map.width(), map.height());
        self.scroll(0, 0);
    }

    pub const fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// Swaps between the two sizes of hex, with `focus` in the middle.
    pub fn toggle_zoom(&mut self, focus: Hex) {
        self.zoom = if self.zoom == Zoom::Normal { Zoom::WholeFront } else { Zoom::Normal };
        self.centre_on(focus);
    }

    /// The top left hex of those that show in full. It is off a map that is smaller than the view.
    pub const fn corner(&self) -> Hex {
        self.corner
    }

    /// The hex in the middle of the view.
    pub const fn centre(&self) -> Hex {
        let (cols, rows) = self.zoom.span();
        Hex::new(self.corner.col + cols / 2, self.corner.row + rows / 2)
    }

    pub fn scroll(&mut self, cols: i16, rows: i16) {
        let limit = |first: i16, span: i16, size: i16| {
            if size < span { (size - span) / 2 } else { first.min(size - span).max(0) }
        };
        let (span, size) = (self.zoom.span(), self.map_size);
        self.corner.col = limit(self.corner.col + cols, span.0, size.0);
        self.corner.row = limit(self.corner.row + rows, span.1, size.1);
    }

    pub fn centre_on(&mut self, hex: Hex) {
        let centre = self.centre();
        self.scroll(hex.col - centre.col, hex.row - centre.row);
    }

    /// Scrolls as little as it can to show `hex` with `margin` hexes around it.
    pub fn reveal(&mut self, hex: Hex, margin: i16) {
        let (cols, rows) = self.beyond(hex, margin);
        self.scroll(cols, rows);
    }

    /// Whether all of `hex` is in view.
    pub fn shows(&self, hex: Hex) -> bool {
        self.beyond(hex, 0) == (0, 0)
    }

    /// By how many columns and rows `hex` lies outside the view less a margin.
    fn beyond(&self, hex: Hex, margin: i16) -> (i16, i16) {
        let past = |at: i16, span: i16| at - at.min(span - 1 - margin).max(margin);
        let (cols, rows) = self.zoom.span();
        (past(hex.col - self.corner.col, cols), past(hex.row - self.corner.row, rows))
    }

    /// The box around a hex, in screen pixels. It may be outside the view.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn bounds(&self, hex: Hex) -> Rect {
        let pitch = self.zoom.pitch();
        let x = MAP.x + i32::from(hex.col - self.corner.col) * pitch;
        let y = MAP.y + i32::from(hex.half_rows() - self.corner.row * 2) * (pitch / 2);
        Rect::new(x, y, pitch * 4 / 3, pitch)
    }

    /// The columns and rows of the map's hexes that may reach into an area of the screen.
    pub fn hexes_near(&self, area: Rect) -> (Range<i16>, Range<i16>) {
        let span = |first: i16, from: i32, length: i32, size: i16| {
            let hexes = |pixels: i32| first + pixels.div_euclid(self.zoom.pitch()) as i16;
            (hexes(from) - 1).max(0)..(hexes(from + length - 1) + 1).min(size)
        };
        let (corner, (width, height)) = (self.corner, self.map_size);
        (
            span(corner.col, area.x - MAP.x, area.width, width),
            span(corner.row, area.y - MAP.y, area.height, height),
        )
    }

    /// The pixel in the middle of a hex.
    pub fn middle(&self, hex: Hex) -> (i32, i32) {
        self.bounds(hex).centre()
    }

    /// The hex of the map that is drawn at a pixel, if any is.
    pub fn hex_at(&self, x: i32, y: i32) -> Option<Hex> {
        if !MAP.contains(x, y) {
            return None;
        }
        let pitch = self.zoom.pitch();
        let in_column = |col: i16| {
            let top = self.bounds(Hex::new(col, self.corner.row)).y;
            Hex::new(col, self.corner.row + (y - top).div_euclid(pitch) as i16)
        };
        let mut hex = in_column(self.corner.col + ((x - MAP.x) / pitch) as i16);
        let bounds = self.bounds(hex);
        if x - bounds.x < self.zoom.insets()[(y - bounds.y) as usize].into() {
            hex = in_column(hex.col - 1);
        }
        let (width, height) = self.map_size;
        ((0..width).contains(&hex.col) && (0..height).contains(&hex.row)).then_some(hex)
    }
}
