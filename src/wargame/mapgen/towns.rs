//! Towns, and the roads that join them.

use arrayvec::ArrayVec;

use super::{Generator, join};
use crate::base::hex::Hex;
use crate::wargame::board::{Cell, MAX_HEXES, Mobility, Reach, Terrain};

const HEXES_A_TOWN: usize = 190;
const FEWEST_TOWNS: usize = 3;

type Towns = ArrayVec<Hex, { FEWEST_TOWNS + MAX_HEXES / HEXES_A_TOWN }>;
/// The rim of all water too wide to bridge.
type Shores = ArrayVec<Cell, 2048>;

impl Generator<'_> {
    pub(super) fn place_towns(&mut self) {
        let mut shores = Shores::new();
        for hex in self.map.hexes().filter(|&hex| self.map.terrain(hex) == Terrain::Water) {
            let is_inside =
                hex.col > 0 && hex.row > 0 && self.map.contains(Hex::new(hex.col + 1, hex.row + 1));
            if !is_inside || (3..6).contains(&self.count_around(hex, Terrain::Water)) {
                // If the list ever filled up, the only harm would be a road across wide water.
                let _ = shores.try_push(self.map.cell(hex));
            }
        }
        self.flood_mainland(&shores);
        let mut towns = Towns::new();
        for _ in 0..FEWEST_TOWNS + self.area() as usize / HEXES_A_TOWN {
            if let Some(hex) = self.best_of(40, &|country, hex| country.merit_as_town(hex, &towns))
            {
                self.map.set_terrain(hex, Terrain::City);
                towns.push(hex);
            }
        }
        for (place, &from) in towns.iter().enumerate() {
            for &to in towns[..place].iter().filter(|&&to| are_neighbours(from, to, &towns)) {
                self.build_road(from, to, &shores);
            }
        }
    }

    fn prepare_search(&mut self, shores: &[Cell]) {
        self.paths.prepare(self.map, Reach::unlimited(Mobility::Wading));
        shores.iter().for_each(|&cell| self.paths.block(cell));
    }

    /// Leaves in the path grid what roads can reach of the first large stretch of land near the
    /// middle.
    fn flood_mainland(&mut self, shores: &[Cell]) {
        for hex in self.map.around(self.map.centre()) {
            if self.map.terrain(hex) == Terrain::Water {
                continue;
            }
            self.prepare_search(shores);
            self.paths.add_source(self.map.cell(hex));
            self.paths.spread(None, u32::MAX);
            if self.paths.settled() * 4 > self.area() as u32 {
                break;
            }
        }
    }

    /// A good site is far from other towns and from the map's edge, near water, and on open ground.
    fn merit_as_town(&self, hex: Hex, towns: &[Hex]) -> u16 {
        let terrain = self.map.terrain(hex);
        let room = towns.iter().map(|town| town.distance(hex)).fold(10, u16::min);
        let is_habitable = !matches!(terrain, Terrain::Water | Terrain::Mountain);
        if room < 2 || !is_habitable || !self.paths.is_reached(self.map.cell(hex)) {
            return 0;
        }
        let (east, south) = (self.map.width() - 1 - hex.col, self.map.height() - 1 - hex.row);
        let margin = hex.col.min(hex.row).min(east).min(south).min(5) as u16;
        let has_water = self.count_around(hex, Terrain::Water) > 0;
        room + margin + 2 * u16::from(has_water) + u16::from(terrain == Terrain::Clear)
    }

    /// Follows roads already there where it can, bridges rivers, and cuts passes through ranges.
    fn build_road(&mut self, from: Hex, to: Hex, shores: &[Cell]) {
        let goal = self.map.cell(to);
        // Obstacles make the road wind, unless they bar it or push it down a river.
        for obstacles in [from.distance(to).pow(2) / 4, 0] {
            self.prepare_search(shores);
            for _ in 0..obstacles {
                let col = self.between(from.col.min(to.col) - 2, from.col.max(to.col) + 2);
                let row = self.between(from.row.min(to.row) - 2, from.row.max(to.row) + 2);
                let ground = self.map.ground_at(Hex::new(col, row));
                if ground.is_on_map() && !ground.has_road() && ground.terrain() != Terrain::City {
                    self.paths.block(self.map.cell(Hex::new(col, row)));
                }
            }
            self.paths.add_source(self.map.cell(from));
            self.paths.spread(Some(goal), u32::MAX);
            if self.paths.is_reached(goal) && !self.wades(goal) {
                break;
            }
        }
        let mut last = to;
        for cell in self.paths.way_back(goal) {
            let hex = self.map.hex(cell);
            if self.map.terrain(hex) == Terrain::Mountain {
                self.map.set_terrain(hex, Terrain::Clear);
            }
            join(self.map, last, hex);
            last = hex;
        }
    }

    /// Whether the way found to `goal` runs through two water hexes in a row.
    fn wades(&self, goal: Cell) -> bool {
        let is_wet = |cell| !self.map.ground(cell).is_land();
        self.paths
            .way_back(goal)
            .any(|cell| is_wet(cell) && self.paths.previous(cell).is_some_and(is_wet))
    }
}

/// Whether no third town is nearer to both. Such pairs join every town, with a few loops.
fn are_neighbours(one: Hex, other: Hex, towns: &[Hex]) -> bool {
    let apart = one.distance(other);
    !towns.iter().any(|town| town.distance(one) < apart && town.distance(other) < apart)
}
