//! Seeded random maps: land from noise, then rivers, towns and roads by path search.

mod land;
mod noise;
mod rivers;
mod towns;

use core::fmt::Write;

use crate::base::dice::{Random, Stream};
use crate::base::hex::{Direction, Hex};
use crate::wargame::board::{Map, PathGrid, Terrain};

/// Replaces `map` with a random one. The size must be legal. The same seed and size give the same
/// map on every machine. Roads join all of its towns, and at least half of it is land.
pub fn generate(map: &mut Map, width: u8, height: u8, seed: u32, paths: &mut PathGrid) {
    map.reset(width, height, Terrain::Clear);
    map.name.clear();
    // The longest seed fits.
    let _ = write!(map.name, "Random map {seed}");
    let mut country = Generator { map, paths, random: Random::new(seed, Stream::MapGenerator) };
    country.make_terrain();
    country.run_rivers();
    country.place_towns();
}

/// The map that is being made, with the dice and the path grid that each stage uses.
struct Generator<'a> {
    map: &'a mut Map,
    paths: &'a mut PathGrid,
    random: Random,
}

impl Generator<'_> {
    fn area(&self) -> i16 {
        self.map.width() * self.map.height()
    }

    /// A number from `least` to `most`.
    fn between(&mut self, least: i16, most: i16) -> i16 {
        least + self.random.below((most - least + 1) as u32) as i16
    }

    fn any_hex(&mut self) -> Hex {
        Hex::new(self.between(0, self.map.width() - 1), self.between(0, self.map.height() - 1))
    }

    /// Of `tries` random hexes, the one with the highest `merit`, if any is above zero.
    fn best_of(&mut self, tries: u8, merit: &dyn Fn(&Self, Hex) -> u16) -> Option<Hex> {
        let mut best = (0, None);
        for _ in 0..tries {
            let hex = self.any_hex();
            let score = merit(self, hex);
            if score > best.0 {
                best = (score, Some(hex));
            }
        }
        best.1
    }

    /// How many of a hex's neighbours on the map have this terrain.
    fn count_around(&self, hex: Hex, terrain: Terrain) -> u16 {
        let cell = self.map.cell(hex);
        let around = self.map.steps().into_iter().map(|step| self.map.ground(cell.step(step)));
        around.filter(|ground| ground.is_on_map() && ground.terrain() == terrain).count() as u16
    }
}

/// Lays a road section in each of two neighbouring hexes, so that they meet.
pub fn join(map: &mut Map, one: Hex, other: Hex) {
    if let Some(side) = Direction::ALL.into_iter().find(|&side| one.neighbor(side) == other) {
        map.add_road(one, side);
        map.add_road(other, side.opposite());
    }
}

#[cfg(test)]
mod tests;
