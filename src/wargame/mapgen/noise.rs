//! Smooth random hills, in integers.

use crate::base::dice::Random;
use crate::base::hex::Hex;

const SIDE: usize = 32;
/// The middle of the range of [`Noise::at`].
pub const MIDDLE: i32 = 512;

/// Value noise: random heights on a lattice that wraps around, blended in between.
pub struct Noise([[u8; SIDE]; SIDE]);

impl Noise {
    pub fn new(random: &mut Random) -> Self {
        let mut noise = Self([[0; SIDE]; SIDE]);
        noise.0.as_flattened_mut().fill_with(|| random.bits() as u8);
        noise
    }

    /// Hills about `span` hexes apart with smaller ones on them, from 0 to twice [`MIDDLE`].
    /// Each `layer` is another landscape.
    pub fn at(&self, hex: Hex, layer: i32, span: i32) -> i32 {
        let x = i32::from(hex.col) * 222 / span + layer * 1900;
        let y = i32::from(hex.half_rows()) * 128 / span + layer * 2900;
        // The two lattices are turned against the map and each other, so that neither shows.
        self.blend(x + y / 3, y - x / 3) * 3 + self.blend(2 * (x - y), 2 * (x + y))
    }

    /// Takes 256ths of a lattice square.
    fn blend(&self, x: i32, y: i32) -> i32 {
        let (col, row) = (x as usize >> 8, y as usize >> 8);
        let along = |row: &[u8; SIDE]| mix(row[col % SIDE].into(), row[(col + 1) % SIDE].into(), x);
        mix(along(&self.0[row % SIDE]), along(&self.0[(row + 1) % SIDE]), y)
    }
}

const fn mix(from: i32, to: i32, place: i32) -> i32 {
    from + (((to - from) * (place & 255)) >> 8)
}
