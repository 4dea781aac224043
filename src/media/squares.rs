//! The frame and the cursor of a grid of squares, for Gauntlet's groups and Legions' formations.

use crate::base::grid::Facing;
use crate::media::gfx::colour::{BLACK, GOLD};
use crate::media::gfx::{Canvas, Colour, Rect};

/// The thickness of a grid's frame.
pub const FRAME: i32 = 3;

/// The frame around a grid's squares, with a gold line along the edge that it faces.
pub fn grid_frame(canvas: &mut Canvas, squares: Rect, cloth: &[Colour; 8], facing: Option<Facing>) {
    let area = squares.inset(-FRAME, -FRAME);
    canvas.outline(area, BLACK);
    canvas.bevel(area.inset(1, 1), cloth[4], cloth[2]);
    canvas.bevel(area.inset(2, 2), cloth[1], cloth[3]);
    let edge = match facing {
        Some(Facing::North) => Rect { y: area.y + 1, height: 2, ..squares },
        Some(Facing::East) => Rect { x: squares.right(), width: 2, ..squares },
        Some(Facing::South) => Rect { y: squares.bottom(), height: 2, ..squares },
        Some(Facing::West) => Rect { x: area.x + 1, width: 2, ..squares },
        None => return,
    };
    canvas.bevel(edge, GOLD[7], GOLD[5]);
}

/// A bracket in each corner of a square.
pub fn cursor(canvas: &mut Canvas, area: Rect, ink: Colour) {
    for (x, arm) in [(area.x, 0), (area.right() - 1, -4)] {
        for (y, leg) in [(area.y, 0), (area.bottom() - 1, -3)] {
            canvas.fill(Rect::new(x + arm, y, 5, 1), ink);
            canvas.fill(Rect::new(x, y + leg, 1, 4), ink);
        }
    }
}
