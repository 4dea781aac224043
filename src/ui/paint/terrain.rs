//! One hex of terrain at full size. This is the inner loop of every redraw.
//!
//! A hex is four quarters, each chosen by the neighbours on its own side, so a shore costs no more
//! than open water. A shade is a number added to four pixels at a time.

use super::{
    Mark, art,
    outline::{FIRST_SIDES, INSETS, QUARTER_HEIGHT, QUARTER_WIDTH},
    tiles::{self, Quarter},
};
use crate::board::{Ground, Map, Roads, Side, Terrain};
use crate::gfx::{Canvas, Colour, Rect, colour, unrolled};
use crate::hex::Hex;
use crate::platform::WIDTH;

pub const TILE_WIDTH: i32 = 2 * QUARTER_WIDTH as i32;
pub const TILE_HEIGHT: i32 = 2 * QUARTER_HEIGHT as i32;

/// The part of the frame under a quarter.
type Window = [Colour; (QUARTER_HEIGHT - 1) * WIDTH + QUARTER_WIDTH];

/// All that decides how a hex looks, but for its marks and its counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    ground: Ground,
    roads: Roads,
    /// A bit for each side on which water has a shore, or desert gives way to grass.
    fringes: u8,
    /// Chooses among the pictures of a terrain.
    variety: u8,
}

impl Tile {
    /// A hex by itself, for a legend or a palette. Water with roads is a bridge.
    pub const fn new(terrain: Terrain, roads: Roads, owner: Option<Side>) -> Self {
        Self { ground: Ground::new(terrain, roads.any(), owner), roads, fringes: 0, variety: 0 }
    }

    #[inline(always)]
    pub(super) fn on_map(map: &Map, hex: Hex, ground: Ground, roads: Roads) -> Self {
        let terrain = ground.terrain();
        let mut fringes = 0;
        if matches!(terrain, Terrain::Water | Terrain::Desert) && ground.is_on_map() {
            let (cell, steps) = (map.cell(hex), map.steps());
            unrolled!(side in [0 1 2 3 4 5] {
                let beside = map.ground(cell.step(steps[side])).terrain();
                fringes |= u8::from(beside != terrain && beside != Terrain::Water) << side;
            });
        }
        let seed =
            (hex.col as u32).wrapping_mul(0x9e37_79b1) ^ (hex.row as u32).wrapping_mul(0x85eb_ca6b);
        Self { ground, roads, fringes, variety: (seed.wrapping_mul(0x2c1b_3c6d) >> 24) as u8 }
    }

    /// Draws it with the top left corner of its box at a pixel.
    pub fn draw(self, canvas: &mut Canvas, x: i32, y: i32, mark: Mark) {
        canvas.touch(Rect::new(x, y, TILE_WIDTH, TILE_HEIGHT));
        self.paint(canvas, x, y, mark.tint());
        draw_marks(canvas, x, y, mark, false);
    }

    /// Leaves it to the caller to `touch` the canvas.
    pub(super) fn paint(self, canvas: &mut Canvas, x: i32, y: i32, tint: Colour) {
        let quarters = self.quarters();
        if self.roads.any() {
            paint_with_roads(canvas, x, y, quarters, self, tint);
        } else {
            paint_quarters(canvas, x, y, quarters, tint);
        }
    }

    #[inline(always)]
    fn quarters(self) -> [&'static Quarter; 4] {
        let one_of = |all: &'static [tiles::Tile]| &all[usize::from(self.variety) % all.len()];
        let (plain, fringed) = match self.ground.terrain() {
            _ if !self.ground.is_on_map() => (&tiles::VOID[0], None),
            Terrain::Clear => (one_of(&tiles::CLEAR), None),
            Terrain::Desert => (one_of(&tiles::DESERT), Some(&tiles::SCRUB)),
            Terrain::Water => (one_of(&tiles::WATER), Some(&tiles::SHORE)),
            Terrain::Woods => (one_of(&tiles::WOODS), None),
            Terrain::Mountain => (one_of(&tiles::MOUNTAIN), None),
            Terrain::City => (&tiles::TOWN[owner_index(self.ground)], None),
        };
        let mut quarters = [&plain[0], &plain[1], &plain[2], &plain[3]];
        if let Some(fringed) = fringed {
            let twice_round = usize::from(self.fringes) * 0b100_0001;
            unrolled!(quarter in [0 1 2 3] {
                if let Some(sides) = (twice_round >> FIRST_SIDES[quarter] & 7).checked_sub(1) {
                    quarters[quarter] = &fringed[sides][quarter];
                }
            });
        }
        quarters
    }
}

/// Which of a town's three pictures to use.
pub(super) fn owner_index(ground: Ground) -> usize {
    ground.owner().map_or(0, |side| side as usize + 1)
}

/// Borders and path dots. They stay inside the hex, so repainting it erases them.
pub(super) fn draw_marks(canvas: &mut Canvas, x: i32, y: i32, mark: Mark, is_occupied: bool) {
    if let Some(colour) = mark.border() {
        canvas.stencil(&art::RING, x, y, colour);
        canvas.stencil(&art::INNER_RING, x, y, colour);
    }
    if mark.contains(Mark::PATH) && !is_occupied {
        let dot = if mark.contains(Mark::REACH) { &art::STEP } else { &art::LATER_STEP };
        canvas.sprite_in(Rect::new(x, y, TILE_WIDTH, TILE_HEIGHT), dot);
    }
}

pub(super) fn draw_cursor(canvas: &mut Canvas, x: i32, y: i32, mark: Mark) {
    canvas.stencil(&art::RING, x, y, colour::WHITE);
    if mark.border().is_none() {
        canvas.stencil(&art::INNER_RING, x, y, colour::BLACK);
    }
}

#[inline(never)]
fn paint_with_roads(
    canvas: &mut Canvas,
    x: i32,
    y: i32,
    plain: [&Quarter; 4],
    tile: Tile,
    tint: Colour,
) {
    let mut paved = [*plain[0], *plain[1], *plain[2], *plain[3]];
    let pixels = paved.as_flattened_mut();
    let sections = if tile.ground.is_land() { &tiles::ROAD } else { &tiles::BRIDGE };
    for (side, section) in sections.iter().enumerate() {
        if tile.roads.0 >> side & 1 != 0 {
            // The palette's order puts a road above its own verge, and houses above both.
            for &(at, colour) in *section {
                let pixel = &mut pixels[usize::from(at)];
                if *pixel < colour {
                    *pixel = colour;
                }
            }
        }
    }
    paint_quarters(canvas, x, y, [&paved[0], &paved[1], &paved[2], &paved[3]], tint);
}

#[inline(never)]
fn paint_quarters(canvas: &mut Canvas, x: i32, y: i32, quarters: [&Quarter; 4], tint: Colour) {
    let clip = canvas.clip();
    let is_whole = clip.encloses(Rect::new(x, y, TILE_WIDTH, TILE_HEIGHT));
    let four_tints = u32::from(tint) * 0x0101_0101;
    unrolled!(which in [0 1 2 3] {
        let (width, height) = (QUARTER_WIDTH as i32, QUARTER_HEIGHT as i32);
        let area = Rect::new(x + which as i32 % 2 * width, y + which as i32 / 2 * height, width, height);
        if is_whole || clip.encloses(area) {
            if let Some(window) = canvas.pixels_from(area.x, area.y).first_chunk_mut() {
                copy_quarter::<which>(window, quarters[which], four_tints);
            }
        } else {
            copy_clipped_quarter(canvas, area, which, quarters[which], tint);
        }
    });
}

/// The columns of one of a quarter's rows that belong to its hex.
#[inline(always)]
const fn span(quarter: usize, row: usize) -> (usize, usize) {
    let inset = INSETS[quarter / 2 * QUARTER_HEIGHT + row] as usize;
    if quarter.is_multiple_of(2) { (inset, QUARTER_WIDTH) } else { (0, QUARTER_WIDTH - inset) }
}

/// Compiles to straight-line code: each row is two or three words, which may overlap.
#[inline(always)]
fn copy_quarter<const WHICH: usize>(window: &mut Window, quarter: &Quarter, tints: u32) {
    unrolled!(row in [0 1 2 3 4 5 6 7 8] {
        let (start, end) = const { span(WHICH, row) };
        let (to, from) = (&mut window[row * WIDTH..], &quarter[row * QUARTER_WIDTH..]);
        copy_word(to, from, start, tints);
        if end - start > 8 {
            copy_word(to, from, start + 4, tints);
        }
        copy_word(to, from, end - 4, tints);
    });
}

#[inline(always)]
pub(super) fn copy_word(to: &mut [Colour], from: &[Colour], at: usize, tints: u32) {
    let word = u32::from_ne_bytes([from[at], from[at + 1], from[at + 2], from[at + 3]]);
    to[at..at + 4].copy_from_slice(&word.wrapping_add(tints).to_ne_bytes());
}

#[inline(never)]
fn copy_clipped_quarter(
    canvas: &mut Canvas,
    area: Rect,
    which: usize,
    quarter: &Quarter,
    tint: Colour,
) {
    let visible = area.intersection(canvas.clip());
    if visible.is_empty() {
        return;
    }
    let inside = visible.moved(-area.x, -area.y);
    let (left, right) = (inside.x as usize, inside.right() as usize);
    let pixels = canvas.pixels_from(visible.x, visible.y);
    let mut line = 0;
    for row in inside.y as usize..inside.bottom() as usize {
        let (start, end) = span(which, row);
        for column in start.max(left)..end.min(right) {
            pixels[line + column - left] = quarter[row * QUARTER_WIDTH + column].wrapping_add(tint);
        }
        line += WIDTH;
    }
}
