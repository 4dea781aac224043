//! Draws a hex with roads or a bridge. Simple roads are drawn over the terrain from prepared
//! patches of four pixels. Crossroads, bridges and roads in towns are drawn pixel by pixel into a
//! copy of the hex.

use super::outline::QUARTER_WIDTH;
use super::shade::Shade;
use super::terrain::{TILE_HEIGHT, TILE_WIDTH, TIP, WINDOW, paint_quarters};
use super::tiles::{self, Patch, Quarter};
use crate::media::gfx::{Canvas, Colour, Rect, unrolled};
use crate::platform::WIDTH;
use crate::wargame::board::{Ground, Roads, Terrain};

#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub(super) fn paint_with_roads(
    canvas: &mut Canvas,
    x: i32,
    y: i32,
    plain: &[&Quarter; 4],
    (ground, roads): (Ground, Roads),
    shade: &Shade,
    has_counter: bool,
) {
    let visible = Rect::new(x, y, TILE_WIDTH, TILE_HEIGHT).intersection(canvas.clip());
    let patches = tiles::PLAIN_ROADS[usize::from(roads.0) % 64];
    if !patches.is_empty()
        && !matches!(ground.terrain(), Terrain::Water | Terrain::City)
        && visible.width == TILE_WIDTH
        && visible.height > 0
    {
        if has_counter {
            paint_quarters::<true>(canvas, x, y, plain, &shade.quarters);
        } else {
            paint_quarters::<false>(canvas, x, y, plain, &shade.quarters);
        }
        let length = (visible.height - 1) as usize * WIDTH + 2 * QUARTER_WIDTH;
        let window = &mut canvas.pixels_from(x, visible.y)[..length];
        return match window.first_chunk_mut() {
            Some(whole) => patch_whole(whole, patches, shade.wash),
            None => patch_part(window, (visible.y - y) as usize * WIDTH, patches, shade.wash),
        };
    }
    // If only the hex's left or right tip is visible, only the roads to two sides can show.
    let sides = match visible.width as usize {
        ..=TIP if visible.x == x => roads.0 & 0b11_0000,
        ..=TIP if visible.right() == x + TILE_WIDTH => roads.0 & 0b00_0110,
        _ => roads.0,
    };
    let mut copy = [*plain[0], *plain[1], *plain[2], *plain[3]];
    add_roads(&mut copy, ground, sides);
    let quarters = &[&copy[0], &copy[1], &copy[2], &copy[3]];
    if shade.has_pattern {
        paint_quarters::<false>(canvas, x, y, quarters, &sparing_roads(shade, ground, sides));
    } else {
        paint_quarters::<false>(canvas, x, y, quarters, &shade.quarters);
    }
}

/// A shade whose pattern passes under the roads, as it does under the patches.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn sparing_roads(shade: &Shade, ground: Ground, sides: u8) -> tiles::Tile {
    let mut tints = shade.quarters;
    for (side, section) in sections(ground).iter().enumerate() {
        if sides >> side & 1 != 0 {
            section
                .iter()
                .for_each(|&(at, _)| tints.as_flattened_mut()[usize::from(at)] = shade.wash);
        }
    }
    tints
}

#[inline(always)]
const fn sections(ground: Ground) -> &'static [&'static [(u16, Colour)]; 6] {
    if ground.is_land() { &tiles::ROAD } else { &tiles::BRIDGE }
}

/// Draws into a copy of a hex a road or a bridge to each side that has a bit in `sides`.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub(super) fn add_roads(tile: &mut tiles::Tile, ground: Ground, sides: u8) {
    let pixels = tile.as_flattened_mut();
    for (side, section) in sections(ground).iter().enumerate() {
        if sides >> side & 1 != 0 {
            draw_section(pixels, section);
        }
    }
}

/// The higher colour number wins. The palette is ordered so that a road covers its own verge, and
/// houses cover both.
#[inline(always)]
fn draw_section(pixels: &mut [Colour], section: &[(u16, Colour)]) {
    let mut lay = |(at, colour): (u16, Colour)| {
        let pixel = &mut pixels[usize::from(at)];
        if *pixel < colour {
            *pixel = colour;
        }
    };
    let (eights, rest) = section.as_chunks::<8>();
    for eight in eights {
        unrolled!(place in [0 1 2 3 4 5 6 7] {
            lay(eight[place]);
        });
    }
    rest.iter().copied().for_each(lay);
}

#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn patch_whole(window: &mut [Colour; WINDOW], patches: &[Patch], tint: Colour) {
    patch(window, 0, patches, tint);
}

#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn patch_part(window: &mut [Colour], skipped: usize, patches: &[Patch], tint: Colour) {
    patch(window, skipped, patches, tint);
}

/// `window` is the visible rows of a hex, and starts `skipped` pixels after its corner.
#[inline(always)]
fn patch(window: &mut [Colour], skipped: usize, patches: &[Patch], tint: Colour) {
    let tints = u32::from(tint) * 0x0101_0101;
    let Some(last) = window.len().checked_sub(4) else { return };
    for &(at, number) in patches {
        let [cover, ink] = tiles::PATCH_INKS[usize::from(number)];
        let (at, ink) = (usize::from(at).wrapping_sub(skipped), ink.wrapping_add(tints));
        if at <= last {
            let word = &mut window[at..][..4];
            let old = u32::from_le_bytes([word[0], word[1], word[2], word[3]]);
            word.copy_from_slice(&(old ^ ((old ^ ink) & cover)).to_le_bytes());
        }
    }
}
