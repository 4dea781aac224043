//! Huge lettering: the heading font enlarged and smoothed, with a metallic gradient and a shadow.

use super::colour::BLACK;
use super::{Canvas, Colour, HEADING, Rect};

/// How far the letters stand out from the picture behind them.
const DEPTH: i32 = 3;
const CAPITAL_HEIGHT: i32 = 8;

/// For each horizontal band of a letter, from the top, its index into the ramp of colours.
const GRADIENT: [u8; 16] = [7, 7, 6, 6, 6, 5, 5, 4, 3, 4, 4, 5, 5, 5, 6, 6];

impl Canvas {
    /// Writes a word `scale` times the size of a heading, centred on `x`, with its top at `y`.
    /// `metal` is a ramp of colours from dark to light.
    pub fn banner(&mut self, x: i32, y: i32, word: &str, scale: i32, metal: &[Colour; 8]) {
        let (width, height) = (HEADING.width(word) * scale, CAPITAL_HEIGHT * scale);
        let area = Rect::new(x - width / 2, y, width, height);
        self.overflows += u32::from(!self.clip().encloses(area));
        self.mark_dirty(area.inset(-DEPTH - 1, -DEPTH - 1));

        let mut layer = |paint: &dyn Fn(&mut Canvas, i32, i32, i32)| {
            spans(word, scale, &mut |left, right, row| {
                paint(self, area.x + left, area.x + right, y + row)
            });
        };
        layer(&|canvas, left, right, y| {
            canvas.span(left - 1, right + 1, y - 1, BLACK);
            canvas.span(left - 1, right + DEPTH, y + 1, BLACK);
            canvas.span(left + 1, right + DEPTH, y + DEPTH, BLACK);
        });
        layer(&|canvas, left, right, y| {
            canvas.span(left + 1, right + DEPTH - 1, y + DEPTH - 1, metal[1])
        });
        layer(&|canvas, left, right, y| canvas.span(left, right + 1, y + 1, metal[2]));
        layer(&|canvas, left, right, row| {
            let band = GRADIENT[((row - y) * GRADIENT.len() as i32 / height) as usize];
            canvas.span(left, right, row, metal[usize::from(band)]);
            canvas.span(left, left + 1, row, metal[7]);
        });
    }
}

/// Calls `found` with the left, right and row of each span of the enlarged word.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn spans(word: &str, scale: i32, found: &mut dyn FnMut(i32, i32, i32)) {
    let mut x = 0;
    for glyph in word.chars().map(|character| HEADING.glyph(character)) {
        let rows = HEADING.rows(glyph);
        // Moved up a bit, so that the column to the left of the first can be tested.
        let bits = |row: i32| rows.get(row as usize).map_or(0, |&bits| u32::from(bits) << 1);
        for y in 0..CAPITAL_HEIGHT * scale {
            let (row, part) = (y / scale, y % scale);
            let beside = bits(if part < scale / 2 { row - 1 } else { row + 1 });
            let slant = scale / 2 - part.min(scale - 1 - part);
            let has = |column: i32| beside >> column & 1 != 0;
            // An end leans toward the nearer row, where that one ends a pixel further out or in.
            let lean =
                |end: i32, outward: i32| match (has(end + outward), has(end), has(end - outward)) {
                    (true, ..) => slant - 1 + scale % 2,
                    (false, false, true) => -slant,
                    _ => 0,
                };
            let mut rest = bits(row);
            while rest != 0 {
                let first = rest.trailing_zeros() as i32;
                let last = first + (rest >> first).trailing_ones() as i32 - 1;
                found(
                    x + (first - 1) * scale - lean(first, -1),
                    x + last * scale + lean(last, 1),
                    y,
                );
                rest &= !0 << (last + 1);
            }
        }
        x += HEADING.advance(glyph) * scale;
    }
}
