//! How the land of a hex is shaded for fog, reach and danger.
//!
//! A shade is a number for each pixel, which is added to the land's colour and so picks one of the
//! palette's tinted copies of it. A pattern therefore costs no more to draw than an even wash.

use super::outline::{QUARTER_HEIGHT, QUARTER_WIDTH};
use super::{Mark, art, tiles};
use crate::media::gfx::colour::{TINT_FOG, TINT_REACH, TINT_THREAT};
use crate::media::gfx::{Colour, Stencil};

/// The pictures of `data/art/shades.txt`.
mod patterns {
    use crate::media::gfx::Stencil;

    include!(concat!(env!("OUT_DIR"), "/shades.rs"));
}

/// No danger, and its three grades.
const GRADES: usize = 4;
const HATCHES: [[&Stencil; 2]; GRADES - 1] = [
    [&patterns::LOW, &patterns::SMALL_LOW],
    [&patterns::MIDDLE, &patterns::SMALL_MIDDLE],
    [&patterns::HIGH, &patterns::SMALL_HIGH],
];

pub struct Shade {
    pub quarters: tiles::Tile,
    pub small: tiles::SmallTile,
    /// The tint between the lines of any pattern. Roads take only this.
    pub wash: Colour,
    pub has_pattern: bool,
}

/// For each mix of reach and fog: a shade for each grade of danger, and then one for the reach of
/// the enemy at the cursor.
static SHADES: [[Shade; GRADES + 1]; 4] = [
    Shade::variants(false, false),
    Shade::variants(true, false),
    Shade::variants(false, true),
    Shade::variants(true, true),
];

/// The marks that shade a hex are its lowest three bits.
const SHADING_MARKS: usize = 8;

/// For each mix of those marks, and each grade of danger.
static CHOICES: [&Shade; SHADING_MARKS * GRADES] = {
    let (mut choices, mut place) = ([&SHADES[0][0]; _], 0);
    while place < SHADING_MARKS * GRADES {
        let mark = Mark::from_bits_retain((place % SHADING_MARKS) as u8);
        let mix = mark.contains(Mark::REACH) as usize + 2 * mark.contains(Mark::FOG) as usize;
        let variant = if mark.contains(Mark::THREAT) { GRADES } else { place / SHADING_MARKS };
        choices[place] = &SHADES[mix][variant];
        place += 1;
    }
    choices
};

impl Shade {
    #[inline(always)]
    pub fn of(mark: Mark, danger: u8) -> &'static Self {
        CHOICES[usize::from(danger) % GRADES * SHADING_MARKS
            + usize::from(mark.bits()) % SHADING_MARKS]
    }

    /// Fog is never washed over. On it, reach shows as a rim.
    const fn variants(is_in_reach: bool, is_fogged: bool) -> [Self; GRADES + 1] {
        let wash = match (is_fogged, is_in_reach) {
            (true, _) => TINT_FOG,
            (false, true) => TINT_REACH,
            (false, false) => 0,
        };
        let threat_rim = if is_in_reach && is_fogged { &art::INNER_RING } else { &art::RING };
        let mut shades = [const { Self::even(0) }; GRADES + 1];
        let mut place = 0;
        while place < shades.len() {
            let shade = &mut shades[place];
            *shade = Self::even(wash);
            match place {
                0 => {}
                GRADES => shade.add([threat_rim, &patterns::SMALL_THREAT], TINT_THREAT),
                _ => shade.add(HATCHES[place - 1], TINT_THREAT),
            }
            if is_in_reach && is_fogged {
                shade.add([&art::RING, &patterns::SMALL_REACH], TINT_REACH);
            }
            place += 1;
        }
        shades
    }

    const fn even(wash: Colour) -> Self {
        Self { quarters: [[wash; _]; 4], small: [wash; _], wash, has_pattern: false }
    }

    /// Lays a pattern over the hex, repeated as often as it fits, at each of the two sizes.
    const fn add(&mut self, [large, small]: [&Stencil; 2], tint: Colour) {
        self.has_pattern = true;
        let mut pixels = [0; 4 * QUARTER_WIDTH * QUARTER_HEIGHT];
        repeat(large, &mut pixels, 2 * QUARTER_WIDTH, tint);
        let mut at = 0;
        while at < pixels.len() {
            let (x, y) = (at % (2 * QUARTER_WIDTH), at / (2 * QUARTER_WIDTH));
            if pixels[at] != 0 {
                let quarter = &mut self.quarters[y / QUARTER_HEIGHT * 2 + x / QUARTER_WIDTH];
                quarter[y % QUARTER_HEIGHT * QUARTER_WIDTH + x % QUARTER_WIDTH] = tint;
            }
            at += 1;
        }
        repeat(small, &mut self.small, 8, tint);
    }
}

/// Fills a picture that is `width` wide with copies of a pattern.
const fn repeat(pattern: &Stencil, pixels: &mut [Colour], width: usize, tint: Colour) {
    let mut dots = pattern.dots;
    while let [[left, top], rest @ ..] = dots {
        let mut y = *top as usize;
        while y < pixels.len() / width {
            let mut x = *left as usize;
            while x < width {
                pixels[y * width + x] = tint;
                x += pattern.width as usize;
            }
            y += pattern.height as usize;
        }
        dots = rest;
    }
}
