//! Which hexes can be seen from which.
//!
//! A line that runs exactly between two hexes is blocked only if both would block it. The lines
//! are the same from either end, so sight is symmetric for equal ranges.

use crate::base::hex::{Direction, Hex};
use crate::wargame::board::{CellSet, Map};

pub const LONGEST_SIGHT: u8 = 7;

/// The number of hexes within a range.
const fn within(range: u8) -> usize {
    3 * range as usize * (range as usize + 1) + 1
}

#[derive(Clone, Copy)]
struct Ray {
    cols: i8,
    half_rows: i8,
    /// The hexes on the way, by their place in `RAYS`, for a line leaning either way. 0 is none.
    ways: [[u8; LONGEST_SIGHT as usize - 1]; 2],
}

/// From the middle outward, so that whatever could block a hex comes before it.
static RAYS: [Ray; within(LONGEST_SIGHT)] = {
    const MIDDLE: Hex = Hex::new(8, 8);
    let mut rays = [Ray { cols: 0, half_rows: 0, ways: [[0; _]; 2] }; within(LONGEST_SIGHT)];
    let mut places = [[0; 17]; 17];
    let (mut place, mut ring) = (1, 1);
    while place < rays.len() {
        let along = place - within(ring as u8 - 1);
        let side = Direction::ALL[along / ring];
        let hex = MIDDLE.toward(side, ring as i16).toward(side.turned(2), (along % ring) as i16);
        places[hex.col as usize][hex.row as usize] = place as u8;
        rays[place].cols = (hex.col - MIDDLE.col) as i8;
        rays[place].half_rows = (hex.half_rows() - MIDDLE.half_rows()) as i8;
        let mut step = 2;
        while step < 2 * ring {
            let passed = MIDDLE.on_line_to(hex, step as u16 / 2, step % 2 == 0);
            rays[place].ways[step % 2][step / 2 - 1] =
                places[passed.col as usize][passed.row as usize];
            step += 1;
        }
        place += 1;
        if place == within(ring as u8) {
            ring += 1;
        }
    }
    rays
};

/// Adds what can be seen from a hex. Whatever gives cover hides what lies behind it, except from
/// the air.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn look(map: &Map, from: Hex, range: u8, is_from_air: bool, seen: &mut CellSet) {
    let mut is_screen = [false; 256];
    for (place, ray) in RAYS[..within(range.min(LONGEST_SIGHT))].iter().enumerate() {
        let half_rows = from.half_rows() + i16::from(ray.half_rows);
        let hex = Hex::new(from.col + i16::from(ray.cols), half_rows >> 1);
        if map.contains(hex) {
            let cell = map.cell(hex);
            let is_clear = |way: &[u8]| {
                way.iter().take_while(|&&place| place != 0).all(|&at| !is_screen[usize::from(at)])
            };
            if !seen.contains(cell) && (is_clear(&ray.ways[0]) || is_clear(&ray.ways[1])) {
                seen.insert(cell);
            }
            is_screen[place] = !is_from_air && map.ground(cell).terrain().cover() > 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::{Random, Stream};
    use crate::wargame::board::Terrain;

    fn sees(map: &Map, from: Hex, to: Hex, range: u8) -> bool {
        let mut seen = CellSet::EMPTY;
        look(map, from, range, false, &mut seen);
        seen.contains(map.cell(to))
    }

    #[test]
    fn open_ground_is_seen_exactly_to_the_range() {
        let mut map = Map::new();
        map.reset(20, 20, Terrain::Clear);
        for (from, range) in [(Hex::new(9, 9), 7), (Hex::new(10, 9), 3), (Hex::new(0, 0), 5)] {
            for to in map.hexes() {
                assert_eq!(sees(&map, from, to, range), from.distance(to) <= range.into());
            }
        }
    }

    #[test]
    fn a_line_between_two_hexes_needs_both_to_block_it() {
        let mut map = Map::new();
        map.reset(6, 6, Terrain::Clear);
        let (from, to) = (Hex::new(0, 2), Hex::new(2, 2));
        map.set_terrain(Hex::new(1, 1), Terrain::Woods);
        assert!(sees(&map, from, to, 3));
        map.set_terrain(Hex::new(1, 2), Terrain::City);
        assert!(!sees(&map, from, to, 3) && sees(&map, from, Hex::new(1, 2), 3));
    }

    #[test]
    fn sight_is_symmetric() {
        let (mut map, mut random) = (Map::new(), Random::new(1, Stream::MapGenerator));
        map.reset(14, 14, Terrain::Clear);
        for hex in map.hexes() {
            map.set_terrain(hex, Terrain::ALL[random.below(12).saturating_sub(6) as usize]);
        }
        for (one, other) in map.hexes().flat_map(|one| map.hexes().map(move |other| (one, other))) {
            assert_eq!(sees(&map, one, other, 7), sees(&map, other, one, 7), "{one} and {other}");
        }
    }
}
