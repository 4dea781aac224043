//! One hex of the whole-front view.

use super::outline::SMALL_INSETS;
use super::terrain::{copy_word, owner_index};
use super::tiles::{self, SmallTile};
use super::{Counter, Mark, art};
use crate::media::gfx::{Canvas, Colour, Rect, Sprite, colour, unrolled};
use crate::platform::WIDTH;
use crate::wargame::board::{Ground, Roads, Symbol, Terrain};

const COLUMNS: usize = 8;
const ROWS: usize = SMALL_INSETS.len();

/// The column and row of each pixel of the road to each side.
const SECTIONS: [[[u8; 2]; 4]; 6] = [
    [[3, 3], [3, 2], [3, 1], [3, 0]],
    [[3, 3], [4, 2], [5, 2], [6, 1]],
    [[3, 3], [4, 3], [5, 4], [6, 4]],
    [[3, 3], [3, 3], [3, 4], [3, 5]],
    [[3, 3], [3, 3], [2, 3], [1, 4]],
    [[3, 3], [3, 3], [2, 2], [1, 1]],
];

static PLATES: [[&Sprite; 2]; 2] =
    [[&art::SMALL_BLUE, &art::SMALL_BLUE_MOVED], [&art::SMALL_RED, &art::SMALL_RED_MOVED]];

/// Leaves it to the caller to `mark_dirty` the canvas.
#[inline(always)]
pub fn paint(canvas: &mut Canvas, x: i32, y: i32, ground: Ground, roads: Roads, tint: Colour) {
    let tile = match ground.terrain() {
        _ if !ground.is_on_map() => &tiles::SMALL_VOID[0],
        Terrain::Clear => &tiles::SMALL_CLEAR[0],
        Terrain::Desert => &tiles::SMALL_DESERT[0],
        Terrain::Water => &tiles::SMALL_WATER[0],
        Terrain::Woods => &tiles::SMALL_WOODS[0],
        Terrain::Mountain => &tiles::SMALL_MOUNTAIN[0],
        Terrain::City => &tiles::SMALL_TOWN[owner_index(ground)],
    };
    if roads.any() && ground.terrain() != Terrain::City {
        copy(canvas, x, y, &with_roads(tile, roads), tint);
    } else {
        copy(canvas, x, y, tile, tint);
    }
}

fn with_roads(tile: &SmallTile, roads: Roads) -> SmallTile {
    let mut with_roads = *tile;
    for (side, section) in SECTIONS.iter().enumerate() {
        if roads.0 >> side & 1 != 0 {
            for &[x, y] in section {
                with_roads[usize::from(y) * COLUMNS + usize::from(x)] = colour::ROAD[2];
            }
        }
    }
    with_roads
}

fn copy(canvas: &mut Canvas, x: i32, y: i32, tile: &SmallTile, tint: Colour) {
    let area = Rect::new(x, y, COLUMNS as i32, ROWS as i32);
    if !canvas.clip().encloses(area) {
        return copy_clipped(canvas, area, tile, tint);
    }
    let window = &mut canvas.pixels_from(x, y)[..(ROWS - 1) * WIDTH + COLUMNS];
    let tints = u32::from(tint) * 0x0101_0101;
    unrolled!(row in [0 1 2 3 4 5] {
        let inset = usize::from(SMALL_INSETS[row]);
        let (to, from) = (&mut window[row * WIDTH..], &tile[row * COLUMNS..]);
        copy_word(to, from, inset, tints);
        copy_word(to, from, COLUMNS - inset - 4, tints);
    });
}

#[inline(never)]
fn copy_clipped(canvas: &mut Canvas, area: Rect, tile: &SmallTile, tint: Colour) {
    let visible = area.intersection(canvas.clip());
    for y in visible.y..visible.bottom() {
        let row = &tile[(y - area.y) as usize * COLUMNS..];
        let pixels = canvas.pixels_from(0, y);
        for x in visible.x..visible.right() {
            let ink = row[(x - area.x) as usize];
            if ink != 0 {
                pixels[x as usize] = ink.wrapping_add(tint);
            }
        }
    }
}

/// At this size a sign only tells foot, guns and tracks apart.
pub fn draw_counter(canvas: &mut Canvas, x: i32, y: i32, counter: Counter) {
    let sign = match counter.symbol {
        Symbol::Artillery => &art::SMALL_GUN,
        Symbol::Armor | Symbol::AirAssault | Symbol::Mechanized => &art::SMALL_TRACKS,
        _ => &art::SMALL_FOOT,
    };
    canvas.sprite(PLATES[counter.side as usize][usize::from(counter.has_moved)], x, y);
    canvas.stencil(sign, x + 1, y + 1, counter.ink());
    if counter.is_cut_off {
        canvas.fill(Rect::new(x + 2, y, 2, 2), colour::FIRE[3]);
    }
}

pub fn draw_marks(canvas: &mut Canvas, x: i32, y: i32, mark: Mark, is_occupied: bool) {
    if let Some(colour) = mark.border() {
        canvas.stencil(&art::SMALL_RING, x, y, colour);
    }
    if mark.contains(Mark::PATH) && !is_occupied {
        let colour = if mark.contains(Mark::REACH) { colour::BLACK } else { colour::RED_SIDE };
        canvas.fill(Rect::new(x + 3, y + 2, 2, 2), colour);
    }
}

pub fn draw_cursor(canvas: &mut Canvas, x: i32, y: i32) {
    canvas.stencil(&art::SMALL_RING, x, y, colour::WHITE);
}
