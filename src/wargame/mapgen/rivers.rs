//! Rivers: the cheapest ways from high ground to the sea. Being branches of one search, they
//! run together as tributaries.

use super::Generator;
use crate::base::hex::Hex;
use crate::wargame::board::{Mobility, Reach, Terrain};

const HEXES_A_RIVER: i16 = 900;
/// A map smaller than this has no land to spare.
const LEAST_AREA: i16 = 200;
const SHORTEST: usize = 4;
const LONG_ENOUGH: usize = 28;

impl Generator<'_> {
    pub(super) fn run_rivers(&mut self) {
        if self.area() < LEAST_AREA {
            return;
        }
        self.find_ways_to_the_sea();
        for _ in 0..self.area() / HEXES_A_RIVER + self.between(1, 2) {
            if let Some(spring) = self.best_of(30, &Self::merit_as_spring) {
                self.run_river(spring);
            }
        }
    }

    fn find_ways_to_the_sea(&mut self) {
        self.paths.prepare(self.map, Reach::unlimited(Mobility::Foot));
        // Scattered obstacles make the ways meander.
        for _ in 0..self.area() * 2 / 5 {
            let hex = self.any_hex();
            self.paths.block(self.map.cell(hex));
        }
        for hex in self.map.hexes() {
            if self.map.terrain(hex) == Terrain::Water && self.count_around(hex, Terrain::Water) > 3
            {
                self.paths.add_source(self.map.cell(hex));
            }
        }
        self.paths.spread(None, u32::MAX);
    }

    /// The best spring is in the hills of the interior, with a long way to run.
    fn merit_as_spring(&self, spring: Hex) -> u16 {
        let course = || self.paths.way_back(self.map.cell(spring)).map(|cell| self.map.hex(cell));
        let length =
            course().take_while(|&hex| self.count_around(hex, Terrain::Water) == 0).count();
        let is_water = |hex| self.map.contains(hex) && self.map.terrain(hex) == Terrain::Water;
        let has_own_valley = |hex: Hex| !hex.spiral(length.min(9) as u16 / 3).any(is_water);
        if length < SHORTEST || !course().nth(length / 2).is_some_and(has_own_valley) {
            return 0;
        }
        let is_in_hills = self.count_around(spring, Terrain::Mountain) > 0;
        let is_central = spring.distance(self.map.centre()) < length as u16;
        length.min(LONG_ENOUGH) as u16 * (1 + u16::from(is_in_hills) + u16::from(is_central))
    }

    fn run_river(&mut self, spring: Hex) {
        for cell in self.paths.way_back(self.map.cell(spring)) {
            let hex = self.map.hex(cell);
            self.map.set_terrain(hex, Terrain::Water);
            // One neighbour is the river itself; a second is where it ends.
            if self.count_around(hex, Terrain::Water) > 1 {
                break;
            }
        }
        if self.count_around(spring, Terrain::Mountain) == 0 {
            self.fill_lake(spring);
        }
    }

    fn fill_lake(&mut self, middle: Hex) {
        for hex in middle.spiral(1) {
            if self.between(0, 3) > 0 {
                self.map.set_terrain(hex, Terrain::Water);
            }
        }
    }
}
