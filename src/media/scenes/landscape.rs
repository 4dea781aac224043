//! Skies, mountains and plains.

use super::noise;
use crate::media::gfx::{Canvas, Colour, Rect};
use crate::platform::WIDTH;

/// For each quarter of the way to the next colour, which pixels of two rows already have it.
const DITHER: [[u32; 2]; 4] =
    [[0, 0], [0x0001_0001, 0], [0x0001_0001, 0x0100_0100], [0x0101_0101, 0x0100_0100]];

/// Shades `area` down through a run of neighbouring colours, brighter around the column `glow`.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn sky(canvas: &mut Canvas, area: Rect, ramp: &[Colour], glow: i32) {
    let brightest = (ramp.len() as i32 - 1) * 4;
    canvas.paint_rows(area, |row, left, y| {
        // In 256ths of a quarter of the step from one colour to the next.
        let level = (y - area.y) * brightest * 256 / area.height;
        let (words, rest) = row.as_chunks_mut();
        rest.fill(ramp[level as usize >> 10]);
        let mut away = left - glow;
        for word in words {
            let quarters = (level - level * ((away * away) >> 9).min(128) / 384) as u32 >> 8;
            let plain = (u32::from(ramp[0]) + quarters / 4) * 0x0101_0101;
            *word = (plain + DITHER[quarters as usize % 4][y as usize % 2]).to_le_bytes();
            away += 4;
        }
    });
}

/// A line of peaks that stand on the bottom of `area`, with slopes in two colours.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn mountains(canvas: &mut Canvas, area: Rect, seed: i32, [shaded, lit]: [Colour; 2]) {
    let wave = |x: i32, bits: i32| {
        let (knot, part) = ((x >> bits) + seed * bits, x & ((1 << bits) - 1));
        noise(knot) + (((noise(knot + 1) - noise(knot)) * part) >> bits)
    };
    const SLACK: usize = 64;
    let mut crest = [0; WIDTH + SLACK];
    for (top, x) in crest[..area.width as usize + SLACK].iter_mut().zip(0..) {
        let height = wave(x, 5) * 10 + wave(x, 4) * 4 + wave(x, 2);
        *top = (height * area.height / (15 * 256)) as u8;
    }
    canvas.paint_rows(area, |row, left, y| {
        let down = (y - area.y) as u8;
        let crest = &crest[(left - area.x) as usize..];
        for (pixel, ahead) in row.iter_mut().zip(crest.windows(SLACK)) {
            if let Some(depth) = down.checked_sub(ahead[0]) {
                // Looking further along as it goes down makes the ridges run aslant.
                let along = usize::from(depth) * 3 / 4 % (SLACK / 2);
                *pixel = if ahead[along + 3] < ahead[along] { lit } else { shaded };
            }
        }
    });
}

/// A board of hexes that runs back to the top of `area`. `ramp` goes from near to far.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn hex_plain(canvas: &mut Canvas, area: Rect, ramp: &[Colour], lines: &[Colour]) {
    /// The horizon is this far above the area, which keeps the farthest hexes large enough to see.
    const RISE: i32 = 28;
    /// The depth of a hex, in the units of `distance`.
    const HEX: i32 = 256;
    let distance = |row: i32| 120_000 / (row + RISE);
    let middle = area.centre().0;
    // Which hex of a column a row crosses, and where it enters and leaves it.
    let crossing = |col: i32, row: i32| {
        let depth = distance(row) + (col & 1) * HEX / 2;
        let inset = (depth % HEX - HEX / 2).abs() * 2;
        let (left, right) = (col * 3 * HEX + inset, (col * 3 + 4) * HEX - inset);
        let scale = row + RISE;
        (depth / HEX, middle + left * scale / (7 * HEX), middle + right * scale / (7 * HEX))
    };
    canvas.mark_dirty(area);
    for row in 0..area.height {
        let (y, haze) = (area.y + row, area.height - 1 - row);
        let step = |steps: usize| haze as usize * steps / area.height as usize;
        canvas.span(area.x, area.right(), y, lines[step(lines.len())]);
        let columns = area.width * 7 / (6 * (row + RISE)) + 2;
        for col in -columns..columns {
            // What changes from the row above is left as the line between hexes.
            let ((hex, left, right), above) = (crossing(col, row), crossing(col, row - 1));
            if hex == above.0 {
                let field = ramp[step(ramp.len() - 2) + noise(col * 31 + hex) as usize % 3];
                canvas.span(above.1.max(left + 1), above.2.min(right), y, field);
            }
        }
    }
}
