//! Dice, and the badges that match them. Each colour has a shape of its own.

use crate::gauntlet::rules::DieColour;
use crate::media::gfx::colour::{BLACK, BLUE, GOLD, GREEN, RED, STEEL, WHITE};
use crate::media::gfx::{Canvas, Colour, Rect};
use crate::platform::WIDTH;

pub const DIE: Rect = Rect::new(0, 0, 18, 15);

/// How far each of the rows from the top is cut in, and each of those from the bottom.
type Corners = [[u8; 4]; 2];

/// The outline and colours of one colour's dice and badges.
struct Shape {
    die: Corners,
    badge: Corners,
    /// Its lit edge, its face and its shaded edge.
    shades: [Colour; 3],
    ink: Colour,
}

/// A square, a disc, a cross and a shield.
#[rustfmt::skip]
static SHAPES: [Shape; 4] = [
    Shape { die: [[0; 4]; 2], badge: [[0; 4]; 2], shades: [RED[5], RED[4], RED[2]], ink: WHITE },
    Shape {
        die: [[4, 2, 1, 1]; 2], badge: [[2, 1, 0, 0]; 2],
        shades: [BLUE[5], BLUE[3], BLUE[2]], ink: WHITE,
    },
    Shape {
        die: [[3, 3, 0, 0]; 2], badge: [[2, 0, 0, 0]; 2],
        shades: [GREEN[3], GREEN[2], GREEN[2]], ink: BLACK,
    },
    Shape {
        die: [[0; 4], [6, 3, 1, 0]], badge: [[0; 4], [3, 0, 0, 0]],
        shades: [WHITE, STEEL[11], STEEL[11]], ink: BLACK,
    },
];

/// Fills `area`, which must lie inside the clip, with a colour's shape. Returns the ink that
/// shows on it.
pub fn fill_shape(canvas: &mut Canvas, area: Rect, colour: DieColour) -> Colour {
    let shape = &SHAPES[colour as usize];
    let [top, bottom] = if area.height < DIE.height { &shape.badge } else { &shape.die };
    if canvas.mark_dirty(area) != area {
        return shape.ink;
    }
    let (width, last) = (area.width as usize, area.height as usize - 1);
    let inset =
        |down: usize, up: usize| usize::from(*top.get(down).or(bottom.get(up)).unwrap_or(&0));
    let pixels = canvas.pixels_from(area.x, area.y);
    for down in 0..last + 1 {
        let row = &mut pixels[down * WIDTH..][..width];
        let edge = inset(down, last - down);
        if down == 0 || down == last {
            row[edge..width - edge].fill(BLACK);
            continue;
        }
        let face = 1 + inset(down - 1, last - down - 1);
        for at in edge..face {
            (row[at], row[width - 1 - at]) = (BLACK, BLACK);
        }
        let shade = shape.shades[usize::from(down > 1) + usize::from(down + 1 == last)];
        row[face..width - face].fill(shade);
    }
    shape.ink
}

/// A die from its top left corner, wholly on the screen. Face 0 is blank.
pub fn die(canvas: &mut Canvas, (x, y): (i32, i32), colour: DieColour, face: u8) {
    /// A bit for each of nine places, row by row.
    const PIPS: [u16; 7] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
    let ink = fill_shape(canvas, DIE.moved(x, y), colour);
    for place in (0..9).filter(|place| PIPS[usize::from(face)] >> place & 1 != 0) {
        let pip = canvas.pixels_from(x + 4 + place % 3 * 4, y + 3 + place / 3 * 3);
        (pip[0], pip[1], pip[WIDTH], pip[WIDTH + 1]) = (ink, ink, ink, ink);
    }
}

/// Draws the empty slot of a die that has been spent.
pub fn empty_slot(canvas: &mut Canvas, area: Rect) {
    canvas.bevel(area.inset(2, 2), BLACK, GOLD[2]);
}
