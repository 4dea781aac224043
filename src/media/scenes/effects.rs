//! Shots, explosions and dice.

use super::noise;
use crate::media::gfx::colour::{BLACK, CREAM, FIRE, STEEL, WHITE};
use crate::media::gfx::{Canvas, Rect};

pub const SHOT_FRAMES: u8 = 6;
pub const EXPLOSION_FRAMES: u8 = 8;

/// A shot on its way, rising by `arc` pixels. Returns what it covered: nothing before the first
/// frame or after the last.
pub fn shot(canvas: &mut Canvas, from: (i32, i32), to: (i32, i32), arc: i32, frame: i32) -> Rect {
    if !(0..SHOT_FRAMES.into()).contains(&frame) {
        return Rect::default();
    }
    let whole = 2 * i32::from(SHOT_FRAMES);
    let place = |part: i32| {
        let lift = 4 * arc * part * (whole - part) / (whole * whole);
        (from.0 + (to.0 - from.0) * part / whole, from.1 + (to.1 - from.1) * part / whole - lift)
    };
    let (tail, head) = (place(2 * frame + 1), place(2 * frame + 2));
    canvas.line(tail, head, FIRE[3]);
    canvas.ellipse(head, 2, 1 + arc.signum(), FIRE[4]);
    canvas.ellipse(head, 1, 1, WHITE);
    if frame < 2 {
        canvas.ellipse(from, 5 - 2 * frame, 3 - frame, FIRE[3]);
        canvas.ellipse(from, 3 - 2 * frame, 2 - frame, FIRE[6]);
    }
    let around = |(x, y)| Rect::new(x, y, 0, 0).inset(-5, -3);
    around(tail).union(around(head)).union(around(if frame < 2 { from } else { head }))
}

/// A flash, a ball of fire, then smoke, `size` pixels in radius. Returns what it covered.
pub fn explosion(canvas: &mut Canvas, (x, y): (i32, i32), size: i32, frame: i32) -> Rect {
    /// The puffs' spread and radius in sixteenths of the size, and their colours from the outside in.
    const STAGES: [(i32, i32, [u8; 3]); EXPLOSION_FRAMES as usize] = [
        (2, 6, [FIRE[4], FIRE[6], WHITE]),
        (6, 9, [FIRE[3], FIRE[5], WHITE]),
        (9, 10, [FIRE[2], FIRE[4], FIRE[6]]),
        (11, 10, [FIRE[1], FIRE[3], FIRE[5]]),
        (12, 9, [FIRE[0], FIRE[1], FIRE[3]]),
        (13, 8, [STEEL[2], STEEL[5], FIRE[1]]),
        (14, 6, [STEEL[5], STEEL[7], STEEL[8]]),
        (15, 4, [STEEL[7], STEEL[8], STEEL[9]]),
    ];
    const PUFFS: [(i8, i8); 6] = [(-7, 2), (7, 1), (-4, -5), (4, -7), (1, 4), (0, -1)];
    let Some(&(spread, radius, colours)) = STAGES.get(frame as usize) else {
        return Rect::default();
    };
    let y = y - frame * size / 16;
    let place =
        |across: i32, down: i32| (x + across * spread * size / 128, y + down * spread * size / 128);
    for (colour, layer) in colours.into_iter().zip(0..) {
        let radius = (radius * size * (4 - layer) / 64 - layer / 2).max(1);
        for (across, down) in PUFFS {
            let (x, y) =
                place(i32::from(across) * (6 - layer) / 6, i32::from(down) * (6 - layer) / 6);
            canvas.ellipse((x, y), radius, radius - radius / 6, colour);
        }
    }
    for spark in 0..if frame < 6 { 10 } else { 0 } {
        let (x, y) = place(noise(spark) / 8 - 16, noise(spark + 20) / 10 - 16);
        canvas.plot(x, y, FIRE[6 - frame as usize]);
    }
    Rect::new(x, y, 0, 0).inset(-2 * size, -2 * size)
}

/// A die showing 1 to 6, 13 pixels wide and 11 high.
pub fn die(canvas: &mut Canvas, x: i32, y: i32, face: u8) {
    /// A bit for each of nine places, row by row.
    const PIPS: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
    let area = Rect::new(x, y, 13, 11);
    canvas.fill(area.inset(1, 0), CREAM[1]);
    canvas.fill(area.inset(0, 1), CREAM[1]);
    canvas.fill(Rect::new(x + 1, y, 11, 10), CREAM[3]);
    canvas.fill(Rect::new(x, y + 1, 1, 9), WHITE);
    let pips = PIPS[usize::from(face.clamp(1, 6)) - 1];
    for place in (0..9).filter(|place| pips >> place & 1 != 0) {
        canvas.fill(Rect::new(x + 2 + place % 3 * 3, y + 1 + place / 3 * 3, 2, 2), BLACK);
    }
}
