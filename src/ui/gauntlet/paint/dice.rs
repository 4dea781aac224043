//! Dice, and the badges that match them. Each colour has a shape of its own.

use crate::gauntlet::DieColour;
use crate::gfx::colour::{BLACK, BLUE, GOLD, GREEN, RED, STEEL, WHITE};
use crate::gfx::{Canvas, Colour, Rect};

pub const DIE: Rect = Rect::new(0, 0, 18, 15);

struct Cut {
    /// How far each of the rows from the top is cut in, and each of those from the bottom.
    corners: [[u8; 4]; 2],
    /// Its lit edge, its face and its shaded edge.
    shades: [Colour; 3],
    ink: Colour,
}

/// A square, a disc, a cross and a shield.
const CUTS: [Cut; 4] = [
    Cut { corners: [[0; 4]; 2], shades: [RED[5], RED[4], RED[2]], ink: WHITE },
    Cut { corners: [[4, 2, 1, 1]; 2], shades: [BLUE[5], BLUE[3], BLUE[2]], ink: WHITE },
    Cut { corners: [[3, 3, 0, 0]; 2], shades: [GREEN[3], GREEN[2], GREEN[1]], ink: BLACK },
    Cut { corners: [[0; 4], [6, 3, 1, 0]], shades: [WHITE, STEEL[11], STEEL[9]], ink: BLACK },
];

/// Fills `area` with a colour's shape. Returns the ink that shows on it.
pub fn token(canvas: &mut Canvas, area: Rect, colour: DieColour) -> Colour {
    let Cut { corners: [top, bottom], shades, ink } = &CUTS[colour as usize];
    let is_small = area.height < DIE.height;
    for (layer, has_face) in [(area, false), (area.inset(1, 1), true)] {
        canvas.paint_rows(layer, |row, left, y| {
            let (down, up) = ((y - layer.y) as usize, (layer.bottom() - 1 - y) as usize);
            let cut = i32::from(*top.get(down).or(bottom.get(up)).unwrap_or(&0));
            let cut = if is_small { (cut * 2 + 1) / 3 } else { cut };
            let shade = shades[usize::from(down > 0) + usize::from(up == 0)];
            let (from, to) = (layer.x + cut - left, layer.right() - cut - left);
            let span = from.max(0) as usize..(to.max(0) as usize).min(row.len());
            if let Some(span) = row.get_mut(span) {
                span.fill(if has_face { shade } else { BLACK });
            }
        });
    }
    *ink
}

/// A die from its top left corner. Face 0 is blank.
pub fn die(canvas: &mut Canvas, (x, y): (i32, i32), colour: DieColour, face: u8) {
    /// A bit for each of nine places, row by row.
    const PIPS: [u16; 7] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
    let ink = token(canvas, DIE.moved(x, y), colour);
    for place in (0..9).filter(|place| PIPS[usize::from(face)] >> place & 1 != 0) {
        canvas.fill(Rect::new(x + 4 + place % 3 * 4, y + 3 + place / 3 * 3, 2, 2), ink);
    }
}

/// The place in the tray of a die that has been spent.
pub fn hollow(canvas: &mut Canvas, area: Rect) {
    canvas.bevel(area.inset(2, 2), BLACK, GOLD[2]);
}
