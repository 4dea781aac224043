//! A unit's counter: a plate in its side's colours, a sign, and a strength bar.

use super::art;
use crate::board::{Side, Symbol, Unit};
use crate::classic::Rules;
use crate::gfx::{Canvas, Colour, Rect, Sprite, Stencil, colour, unrolled};
use crate::platform::WIDTH;

const COLUMNS: usize = 16;
const ROWS: usize = 14;
type Face = [Colour; COLUMNS * ROWS];

/// In the order of [`Symbol`].
static SIGNS: [&Stencil; 13] = {
    use art::*;
    [
        &INFANTRY,
        &MARINES,
        &ARTILLERY,
        &ARMOR,
        &ENGINEERS,
        &AIRBORNE,
        &AIR_ASSAULT,
        &MECHANIZED,
        &RECON,
        &ANTI_TANK,
        &ANTI_AIR,
        &FIGHTER,
        &BOMBER,
    ]
};
static PLATES: [[&Sprite; 2]; 2] =
    [[&art::BLUE_PLATE, &art::BLUE_PLATE_MOVED], [&art::RED_PLATE, &art::RED_PLATE_MOVED]];

/// The column of each point of strength. They come in pairs, to be counted at a glance.
const PIPS: [u8; 9] = [1, 2, 4, 5, 7, 8, 10, 11, 13];
const BAR_ROW: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub side: Side,
    pub symbol: Symbol,
    pub strength: u8,
    /// Dims the plate, and adds a grey tab.
    pub has_moved: bool,
    /// Adds a yellow tab.
    pub has_target: bool,
}

impl Counter {
    pub const WIDTH: i32 = COLUMNS as i32;
    pub const HEIGHT: i32 = ROWS as i32;

    pub const fn new(side: Side, symbol: Symbol, strength: u8) -> Self {
        Self { side, symbol, strength, has_moved: false, has_target: false }
    }

    #[inline]
    pub fn of(unit: &Unit, rules: &Rules) -> Self {
        let plain = Self::new(unit.side, rules[unit.kind].symbol, unit.strength);
        Self { has_moved: unit.has_moved, has_target: unit.target.is_some(), ..plain }
    }

    /// Draws it with its top left corner at a pixel.
    pub fn draw(self, canvas: &mut Canvas, x: i32, y: i32) {
        let area = Rect::new(x, y, Self::WIDTH, Self::HEIGHT);
        let visible = canvas.touch(area);
        if visible.is_empty() {
            return;
        }
        let mut face = [0; COLUMNS * ROWS];
        self.compose(&mut face);
        if visible == area {
            let window = &mut canvas.pixels_from(x, y)[..(ROWS - 1) * WIDTH + COLUMNS];
            unrolled!(row in [0 1 2 3 4 5 6 7 8 9 10 11 12 13] {
                window[row * WIDTH..][..COLUMNS].copy_from_slice(&face[row * COLUMNS..][..COLUMNS]);
            });
        } else {
            canvas.picture(area, &face);
        }
    }

    pub(super) fn sign(self) -> &'static Stencil {
        SIGNS[self.symbol as usize]
    }

    /// The colour of the sign.
    pub(super) const fn ink(self) -> Colour {
        match (self.side, self.has_moved) {
            (Side::Blue, _) => colour::BLUE[0],
            (Side::Red, false) => colour::WHITE,
            (Side::Red, true) => colour::RED[6],
        }
    }

    fn compose(self, face: &mut Face) {
        face.copy_from_slice(PLATES[self.side as usize][usize::from(self.has_moved)].pixels());
        let ink = self.ink();
        for &[x, y] in SIGNS[self.symbol as usize].dots {
            face[usize::from(y) * COLUMNS + usize::from(x) + COLUMNS + 1] = ink;
        }

        let health = match self.strength {
            0 | 1 => colour::FIRE[2],
            2 | 3 => colour::FIRE[5],
            _ => colour::GOOD,
        };
        for &column in PIPS.iter().take(self.strength.into()) {
            face[BAR_ROW * COLUMNS + usize::from(column)] = health;
            face[(BAR_ROW + 1) * COLUMNS + usize::from(column)] = health;
        }

        if self.has_target || self.has_moved {
            let tab = if self.has_target { &art::HAS_TARGET } else { &art::HAS_MOVED };
            let (width, left) = (tab.width() as usize, (COLUMNS - tab.width() as usize) / 2);
            for (row, inks) in face.chunks_exact_mut(COLUMNS).zip(tab.pixels().chunks(width)) {
                for (pixel, &ink) in row[left..].iter_mut().zip(inks).filter(|(_, ink)| **ink != 0)
                {
                    *pixel = ink;
                }
            }
        }
    }

    /// Eleven bits that differ whenever the pictures do, and are never all zero.
    #[inline(always)]
    pub(super) const fn bits(self) -> u32 {
        let marks = (self.has_moved as u32) << 1 | self.has_target as u32;
        (self.strength as u32 & 15) << 7
            | (self.symbol as u32) << 3
            | (self.side as u32) << 2
            | marks
    }
}
