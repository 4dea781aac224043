//! The terrain: sea, mountain ranges, woods and desert.

use super::Generator;
use super::noise::{MIDDLE, Noise};
use crate::base::hex::Hex;
use crate::wargame::board::Terrain;

/// Each terrain with the least and most of the map that it may cover, in percent. Where two
/// want the same hex, the first has it.
const SHARES: [(Terrain, i16, i16); 4] = [
    (Terrain::Water, 8, 28),
    (Terrain::Mountain, 6, 12),
    (Terrain::Desert, 2, 18),
    (Terrain::Woods, 16, 32),
];
/// How many hexes are looked at to judge where each terrain should begin.
const SAMPLES: usize = 200;

struct Climate {
    noise: Noise,
    /// The size of the largest features, in hexes.
    span: i32,
    last: Hex,
    /// How steeply the land falls to the sea at the west, east, north and south edges.
    slopes: [i32; 4],
}

impl Generator<'_> {
    pub(super) fn make_terrain(&mut self) {
        let (width, height) = (self.map.width(), self.map.height());
        let coasts = self.between(1, 15);
        let climate = Climate {
            noise: Noise::new(&mut self.random),
            span: ((width + height) / self.between(7, 11)).clamp(3, 14).into(),
            last: Hex::new(width - 1, height - 1),
            slopes: [1, 2, 4, 8]
                .map(|edge| if coasts & edge == 0 { 0 } else { self.between(3, 7).into() }),
        };
        let mut bars = [0; SHARES.len()];
        for (bar, (terrain, least, most)) in bars.iter_mut().zip(SHARES) {
            let percent = self.between(least, most);
            *bar = self.threshold_for(&climate, terrain, percent as usize);
        }
        for hex in self.map.hexes() {
            let mut claims = SHARES.iter().map(|share| share.0).zip(bars);
            if let Some((terrain, _)) = claims.find(|&(it, bar)| climate.suitability(it, hex) > bar)
            {
                self.map.set_terrain(hex, terrain);
            }
        }
    }

    /// The suitability that about `percent` of the map exceeds.
    fn threshold_for(&mut self, climate: &Climate, terrain: Terrain, percent: usize) -> i32 {
        let mut samples = [0; SAMPLES];
        samples.fill_with(|| climate.suitability(terrain, self.any_hex()));
        let (mut low, mut high) = (-8 * MIDDLE, 8 * MIDDLE);
        while low < high {
            let bar = (low + high) >> 1;
            if samples.iter().filter(|&&suitability| suitability > bar).count() * 100
                > SAMPLES * percent
            {
                low = bar + 1;
            } else {
                high = bar;
            }
        }
        low
    }
}

impl Climate {
    /// How well a hex suits a terrain.
    fn suitability(&self, terrain: Terrain, hex: Hex) -> i32 {
        let noise = |layer, span| self.noise.at(hex, layer, span);
        match terrain {
            Terrain::Water => {
                self.coast_depth(hex) + self.remoteness(hex) - noise(0, self.span) - noise(5, 3) / 4
            }
            // A contour of the noise is a long winding line; a second layer breaks it up.
            Terrain::Mountain => {
                let off_crest = (noise(1, self.span + 4) - MIDDLE).abs();
                noise(2, self.span / 2 + 1) - off_crest * 8 - self.coast_depth(hex)
            }
            Terrain::Desert => noise(3, self.span * 2) - self.coast_depth(hex) / 2,
            _ => noise(4, (self.span / 3).max(2)) - noise(3, self.span * 2) / 2,
        }
    }

    /// How far the land has sunk toward the coasts.
    fn coast_depth(&self, hex: Hex) -> i32 {
        let (across, down) = self.place(hex);
        let inland = [across, 256 - across, down, 256 - down];
        let falls = inland.iter().zip(self.slopes).map(|(inland, slope)| (96 - inland) * slope);
        falls.fold(0, i32::max)
    }

    /// How far a hex is from the middle, which must stay dry because the armies meet there.
    fn remoteness(&self, hex: Hex) -> i32 {
        let (across, down) = self.place(hex);
        (across - 128).abs().max((down - 128).abs()).min(64) * 5
    }

    /// How far across and down the map a hex lies, in 256ths.
    fn place(&self, hex: Hex) -> (i32, i32) {
        let part = |part: i16, whole: i16| i32::from(part) * 256 / i32::from(whole);
        (part(hex.col, self.last.col), part(hex.row, self.last.row))
    }
}
