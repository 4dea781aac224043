//! Which part of the map is on the screen, and which pixel belongs to which hex.

use core::ops::Range;

use super::MAP;
use super::outline::INSETS;
use super::shape::{HexShape, Scale};
use super::terrain::{TILE_HEIGHT, TILE_WIDTH};
use crate::base::hex::Hex;
use crate::media::gfx::Rect;
use crate::wargame::board::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// 13 by 10 hexes.
    Normal,
    /// The overview: the whole map, scaled to fill the view, or as much as fits at the smallest size.
    WholeFront,
}

/// Pixels from one column to the next at full size, and from one row to the next.
pub(super) const PITCH: i32 = TILE_HEIGHT;
/// How much wider and higher a map is than its columns and rows: by a hex's tip, and by the drop of
/// the odd columns.
const OVERHANG: (i32, i32) = (TILE_WIDTH - PITCH, PITCH / 2);
/// The overview stretches a hex no more than this, so a map that is a thin strip leaves a margin.
const MOST_STRETCH: i32 = 3;

/// How many columns and rows show in full.
pub(super) const fn span_at((across, down): (Scale, Scale)) -> (i16, i16) {
    let (width, height) = (across.capacity(MAP.width), down.capacity(MAP.height));
    (((width - OVERHANG.0) / PITCH) as i16, ((height - OVERHANG.1) / PITCH) as i16)
}

/// The part of the map that is in view, and its zoom. It converts between hexes and pixels.
///
/// It scrolls by whole hexes and stops at the map's edges. A map smaller than the view is centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    zoom: Zoom,
    corner: Hex,
    map_size: (i16, i16),
    /// Across and down.
    overview_scales: (Scale, Scale),
}

impl Viewport {
    pub const fn new() -> Self {
        let overview_scales = (Scale(0), Scale(0));
        Self { zoom: Zoom::Normal, corner: Hex::new(0, 0), map_size: (0, 0), overview_scales }
    }

    /// Takes the size of a new map, moving no more than it must.
    pub fn fit(&mut self, map: &Map) {
        if self.map_size != (map.width(), map.height()) {
            self.map_size = (map.width(), map.height());
            let across = Scale::to_fit(i32::from(map.width()) * PITCH + OVERHANG.0, MAP.width);
            let down = Scale::to_fit(i32::from(map.height()) * PITCH + OVERHANG.1, MAP.height);
            let least = across.0.max(down.0) / MOST_STRETCH;
            self.overview_scales = (Scale(across.0.max(least)), Scale(down.0.max(least)));
        }
        self.scroll(0, 0);
    }

    pub(super) const fn scales(&self) -> (Scale, Scale) {
        match self.zoom {
            Zoom::Normal => (Scale::FULL_SIZE, Scale::FULL_SIZE),
            Zoom::WholeFront => self.overview_scales,
        }
    }

    /// Whether each hex is 8 by 6 pixels.
    #[inline(always)]
    pub(super) fn is_smallest(&self) -> bool {
        self.scales() == (Scale::SMALLEST, Scale::SMALLEST)
    }

    /// How many columns and rows show in full.
    pub const fn span(&self) -> (i16, i16) {
        match self.zoom {
            Zoom::Normal => const { span_at((Scale::FULL_SIZE, Scale::FULL_SIZE)) },
            Zoom::WholeFront => span_at(self.overview_scales),
        }
    }

    /// About how many pixels there are from one row to the next.
    pub(super) const fn pitch(&self) -> i32 {
        self.scales().1.to_screen(PITCH)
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
        let (cols, rows) = self.span();
        Hex::new(self.corner.col + cols / 2, self.corner.row + rows / 2)
    }

    pub fn scroll(&mut self, cols: i16, rows: i16) {
        let limit = |first: i16, span: i16, size: i16| {
            if size < span { (size - span) / 2 } else { first.min(size - span).max(0) }
        };
        let (span, size) = (self.span(), self.map_size);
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
        let (cols, rows) = self.span();
        (past(hex.col - self.corner.col, cols), past(hex.row - self.corner.row, rows))
    }

    /// The box around a hex, in screen pixels. It may be outside the view.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn bounds(&self, hex: Hex) -> Rect {
        if self.zoom == Zoom::WholeFront {
            return self.shape(hex).bounds();
        }
        let (x, y) = self.full_size_corner(hex);
        Rect::new(MAP.x + x, MAP.y + y, TILE_WIDTH, TILE_HEIGHT)
    }

    /// Where a hex's box would lie in the view at full size.
    #[inline(always)]
    fn full_size_corner(&self, hex: Hex) -> (i32, i32) {
        let (cols, half_rows) = (hex.col - self.corner.col, hex.half_rows() - self.corner.row * 2);
        (i32::from(cols) * PITCH, i32::from(half_rows) * (PITCH / 2))
    }

    #[inline(never)]
    pub(super) fn shape(&self, hex: Hex) -> HexShape {
        let (origin, corner) = ((MAP.x, MAP.y), self.full_size_corner(hex));
        HexShape { origin, corner, scales: self.scales() }
    }

    /// What an area of the screen would cover of the view at full size.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub(super) fn to_full_size(self, area: Rect) -> Rect {
        let (area, (across, down)) = (area.moved(-MAP.x, -MAP.y), self.scales());
        let (x, y) = (across.to_full(area.x), down.to_full(area.y));
        let (last_x, last_y) = (across.to_full(area.right() - 1), down.to_full(area.bottom() - 1));
        Rect::new(x, y, last_x + 1 - x, last_y + 1 - y)
    }

    /// The columns and rows of the map's hexes that may reach into an area of the screen.
    pub fn hexes_near(&self, area: Rect) -> (Range<i16>, Range<i16>) {
        let span = |first: i16, from: i32, length: i32, size: i16| {
            let hexes = |pixels: i32| first + pixels.div_euclid(PITCH) as i16;
            (hexes(from) - 1).max(0)..(hexes(from + length - 1) + 1).min(size)
        };
        let (area, corner, (width, height)) = (self.to_full_size(area), self.corner, self.map_size);
        (span(corner.col, area.x, area.width, width), span(corner.row, area.y, area.height, height))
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
        let Rect { x, y, .. } = self.to_full_size(Rect::new(x, y, 1, 1));
        let in_column = |col: i16| {
            let (_, top) = self.full_size_corner(Hex::new(col, self.corner.row));
            Hex::new(col, self.corner.row + (y - top).div_euclid(PITCH) as i16)
        };
        let mut hex = in_column(self.corner.col + (x / PITCH) as i16);
        let (left, top) = self.full_size_corner(hex);
        if x - left < INSETS[(y - top) as usize].into() {
            hex = in_column(hex.col - 1);
        }
        let (width, height) = self.map_size;
        ((0..width).contains(&hex.col) && (0..height).contains(&hex.row)).then_some(hex)
    }
}
