//! Packs everything that is visible in one hex into a number, and paints a hex from that number.

use super::shade::Shade;
use super::{Counter, Mark, Scene, Tile, Viewport, small, terrain};
use crate::base::hex::Hex;
use crate::media::gfx::{Canvas, Rect};
use crate::wargame::board::{Cell, Ground, Map, Roads, Terrain, UnitId};

/// A hex's ground, roads, marks, counter and cursor as bit fields. A hex needs repainting only when
/// this changes. The bits are stored inverted, so that zeroed memory means [`STALE`].
pub type HexAppearance = u32;
/// Equal to no real appearance, so a hex that has it is always repainted.
pub const STALE: HexAppearance = 0;
/// A hex that is off the map.
pub const VOID: HexAppearance = !0;
pub const TERRAIN_BITS: HexAppearance = 7;
const ROAD_BIT: HexAppearance = (Ground::new(Terrain::Clear, true, None).index()
    ^ Ground::new(Terrain::Clear, false, None).index())
    as HexAppearance;
const ROADS_SHIFT: u32 = 6;
const MARK_SHIFT: u32 = 12;
const COUNTER_SHIFT: u32 = 20;
const COUNTER_BITS: HexAppearance = 0x7FF << COUNTER_SHIFT;
const CURSOR_BIT: HexAppearance = 1 << 31;

/// Where a hex is, on the map and on the screen.
#[derive(Clone, Copy)]
pub struct HexPosition {
    x: i32,
    pub y: i32,
    /// Picks among a terrain's pictures. It depends only on the column and row, so a hex keeps its
    /// picture when the map is resized.
    seed: u32,
    cell: Cell,
}

impl HexPosition {
    const ROW_SEED: u32 = 0x85eb_ca6b;

    /// The hex may be off the map.
    pub fn of(map: &Map, hex: Hex, Rect { x, y, .. }: Rect) -> Self {
        let seed = (hex.col as u32).wrapping_mul(0x9e37_79b1);
        let seed = seed.wrapping_add((hex.row as u32).wrapping_mul(Self::ROW_SEED));
        let col = hex.col.max(0).min(map.width());
        Self { x, y, seed, cell: map.cell(Hex::new(col, 0)).step(hex.row) }
    }

    #[inline(always)]
    pub const fn step_down(&mut self, pitch: i32) {
        self.y += pitch;
        self.seed = self.seed.wrapping_add(Self::ROW_SEED);
        self.cell = self.cell.step(1);
    }

    /// Off the map it is cell 0, which is void and has no unit.
    #[inline(always)]
    const fn cell(&self, bits: HexAppearance) -> Cell {
        if bits == !VOID { Cell(0) } else { self.cell }
    }
}

/// Fills `appearances` for the hexes from `first` downward. This runs for every hex in view at
/// every step of the cursor, so it must be fast.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn column_appearances(scene: &Scene, first: Hex, appearances: &mut [HexAppearance]) {
    let (board, map) = (scene.board, &scene.board.map);
    let top = Hex::new(first.col, first.row.max(0));
    let (skipped, below) = ((top.row - first.row) as usize, (map.height() - top.row) as usize);
    if !map.contains(top) || skipped >= appearances.len() {
        return appearances.fill(VOID);
    }
    let count = below.min(appearances.len() - skipped);
    if count < appearances.len() {
        appearances.fill(VOID);
    }
    let (appearances, start) = (&mut appearances[skipped..][..count], map.cell(top).index());
    let grounds = &map.ground_indices()[start..][..count];
    let marks = &scene.marks.bits()[start..][..count];
    let occupants = &board.occupants()[start..][..count];
    for row in 0..count {
        let mut appearance =
            HexAppearance::from(grounds[row]) | HexAppearance::from(marks[row]) << MARK_SHIFT;
        if appearance & ROAD_BIT != 0 || occupants[row].is_some() {
            appearance |= road_and_counter_bits(
                scene,
                Cell((start + row) as u16),
                occupants[row],
                appearance,
            );
        }
        appearances[row] = !appearance;
    }
    if let Some(cursor) = scene.cursor.filter(|cursor| cursor.col == top.col)
        && let Some(appearance) = appearances.get_mut((cursor.row - top.row) as usize)
    {
        *appearance ^= CURSOR_BIT;
    }
}

/// Kept out of the main loop, since most hexes have neither a road nor a counter.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn road_and_counter_bits(
    scene: &Scene,
    cell: Cell,
    occupant: Option<UnitId>,
    bits: HexAppearance,
) -> HexAppearance {
    let roads = scene.board.map.roads_in(cell);
    let counter = match occupant {
        Some(id) if !mark_in(bits).contains(Mark::HIDDEN) => {
            Counter::of(&scene.board[id], scene.rules).bits()
        }
        _ => 0,
    };
    HexAppearance::from(roads.0) << ROADS_SHIFT | counter << COUNTER_SHIFT
}

#[inline(always)]
const fn mark_in(bits: HexAppearance) -> Mark {
    Mark::from_bits_retain((bits >> MARK_SHIFT) as u8)
}

/// Whether a hex has a border, a path dot, a counter or the cursor to draw over its terrain.
#[inline(always)]
const fn is_decorated(bits: HexAppearance) -> bool {
    const SHADES: Mark = Mark::REACH.union(Mark::THREAT).union(Mark::FOG);
    (bits >> MARK_SHIFT) & !(SHADES.bits() as HexAppearance) != 0
}

#[inline(always)]
const fn roads_in(bits: HexAppearance) -> Roads {
    Roads((bits >> ROADS_SHIFT) as u8 & 63)
}

#[inline(always)]
fn counter_in(scene: &Scene, cell: Cell, bits: HexAppearance) -> Option<Counter> {
    match scene.board.occupant(cell) {
        Some(id) if bits & COUNTER_BITS != 0 => Some(Counter::of(&scene.board[id], scene.rules)),
        _ => None,
    }
}

/// Empty water is left plain, and so is the void.
#[inline(always)]
fn lacks_supply(scene: &Scene, cell: Cell, bits: HexAppearance) -> bool {
    let zones = &scene.marks.zones;
    zones.shows_supply
        && !zones.supplied.contains(cell)
        && (bits & COUNTER_BITS != 0 || scene.board.map.ground(cell).is_dry())
}

/// Whether the only change is a path dot added or removed, which [`toggle_dot`] can draw.
#[inline(always)]
pub const fn differs_by_dot(old: HexAppearance, new: HexAppearance) -> bool {
    old != STALE && old ^ new == (Mark::PATH.bits() as HexAppearance) << MARK_SHIFT
}

/// Draws or erases a path dot. Only the dot's pixels are copied to the screen.
#[inline(never)]
pub fn toggle_dot(canvas: &mut Canvas, scene: &Scene, place: &HexPosition, bits: HexAppearance) {
    if mark_in(bits).contains(Mark::PATH) {
        decorate(canvas, scene, place.cell(bits), bits, (place.x, place.y));
        if lacks_supply(scene, place.cell(bits), bits) {
            terrain::draw_no_supply(canvas, place.x, place.y, bits & COUNTER_BITS != 0);
        }
    } else if !canvas.mark_dirty(terrain::dot_area(place.x, place.y)).is_empty() {
        paint_large(canvas, scene, place, bits);
    }
}

/// Paints a hex at full size. `bits` is its appearance with the inversion undone.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn paint_large(canvas: &mut Canvas, scene: &Scene, place: &HexPosition, bits: HexAppearance) {
    let (HexPosition { x, y, seed, .. }, cell, mark) = (*place, place.cell(bits), mark_in(bits));
    let tile = Tile::on_map(&scene.board.map, cell, roads_in(bits), seed);
    let zones = &scene.marks.zones;
    tile.paint(canvas, x, y, Shade::of(mark, zones.danger_at(cell)), bits & COUNTER_BITS != 0);
    if is_decorated(bits) {
        decorate(canvas, scene, cell, bits, (x, y));
    }
    if lacks_supply(scene, cell, bits) {
        terrain::draw_no_supply(canvas, x, y, bits & COUNTER_BITS != 0);
    }
}

#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn decorate(
    canvas: &mut Canvas,
    scene: &Scene,
    cell: Cell,
    bits: HexAppearance,
    (x, y): (i32, i32),
) {
    let (mark, counter) = (mark_in(bits), counter_in(scene, cell, bits));
    terrain::draw_marks(canvas, x, y, mark, counter.is_some());
    if bits & CURSOR_BIT != 0 {
        terrain::draw_cursor(canvas, x, y, mark);
    }
    if let Some(counter) = counter {
        counter.paint(canvas, x + terrain::COUNTER.x, y + terrain::COUNTER.y);
    }
}

/// Paints a hex of the overview.
#[inline(never)]
pub fn paint_small(
    canvas: &mut Canvas,
    scene: &Scene,
    (view, hex): (&Viewport, Hex),
    place: &HexPosition,
    bits: HexAppearance,
) {
    let (map, zones) = (&scene.board.map, &scene.marks.zones);
    let (cell, mark, roads) = (place.cell(bits), mark_in(bits), roads_in(bits));
    let shade = Shade::of(mark, zones.danger_at(cell));
    if view.is_smallest() {
        small::paint(canvas, place.x, place.y, map.ground(cell), roads, shade);
    } else {
        let tile = Tile::on_map(map, cell, roads, place.seed);
        small::paint_scaled(canvas, &view.shape(hex), tile, shade);
    }
    if is_decorated(bits) {
        let (shape, counter) = (&view.shape(hex), counter_in(scene, cell, bits));
        if let Some(counter) = counter {
            small::draw_counter(canvas, shape, counter);
        }
        small::draw_marks(canvas, shape, mark, counter.is_some());
        if bits & CURSOR_BIT != 0 {
            small::draw_cursor(canvas, shape);
        }
    }
    if lacks_supply(scene, cell, bits) {
        small::draw_no_supply(canvas, &view.shape(hex));
    }
}
