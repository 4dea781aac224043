//! The troops' figures, dyed in their colours.

use super::art;
use crate::gauntlet::{DieColour, FIGURES};
use crate::gfx::colour::{BLUE, GREEN, RED, STEEL};
use crate::gfx::{Canvas, Colour, Rect, Sprite};

#[rustfmt::skip]
static SPRITES: [&Sprite; FIGURES.len()] = [
    &art::PEASANT, &art::SWORDSMAN, &art::BARBARIAN, &art::THIEF, &art::PIKEMAN, &art::ARCHER,
    &art::RANGER, &art::KNIGHT, &art::CROSSBOW, &art::WIZARD, &art::SHIELD, &art::MONK,
    &art::GOBLIN, &art::SLINGER, &art::WOLF, &art::BAT, &art::ORC, &art::SKELETON, &art::LICH,
    &art::OGRE, &art::GOLEM, &art::DRAGON,
];

/// What the cloth is drawn in, and the steps of its ramp between.
const CLOTH: Colour = RED[2];
const DYES: [[Colour; 4]; 4] = [
    [RED[2], RED[3], RED[4], RED[5]],
    [BLUE[2], BLUE[3], BLUE[4], BLUE[5]],
    [GREEN[0], GREEN[0], GREEN[1], GREEN[2]],
    [STEEL[7], STEEL[8], STEEL[9], STEEL[11]],
];

fn dyed(ink: Colour, dye: [Colour; 4]) -> Colour {
    *dye.get(usize::from(ink.wrapping_sub(CLOTH))).unwrap_or(&ink)
}

/// Draws one of [`FIGURES`], 18 pixels square, from its top left corner. It faces right unless
/// it is mirrored.
pub fn figure(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    figure: u8,
    colour: DieColour,
    mirror: bool,
) {
    let (sprite, dye) = (SPRITES[usize::from(figure)], DYES[colour as usize]);
    let (width, step) = (sprite.width(), if mirror { -1 } else { 1 });
    canvas.paint_rows(sprite.at(x, y), |row, left, top| {
        let mut at = (top - y) * width + if mirror { width - 1 - (left - x) } else { left - x };
        for pixel in row {
            let ink = sprite.pixels()[at as usize];
            if ink != 0 {
                *pixel = dyed(ink, dye);
            }
            at += step;
        }
    });
}

/// Draws a figure enlarged, standing on a point. A negative scale mirrors it.
pub fn giant(canvas: &mut Canvas, (x, y): (i32, i32), figure: u8, colour: DieColour, scale: i32) {
    let (sprite, size) = (SPRITES[usize::from(figure)], scale.abs());
    for (&ink, at) in sprite.pixels().iter().zip(0..).filter(|&(&ink, _)| ink != 0) {
        let (across, down) = (at % sprite.width() - sprite.width() / 2, at / sprite.width());
        let dot = Rect::new(x + across * scale, y + (down - sprite.height()) * size, size, size);
        canvas.fill(dot, dyed(ink, DYES[colour as usize]));
    }
}
