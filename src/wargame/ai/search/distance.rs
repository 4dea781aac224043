//! Short distances, by one subtraction and one look-up.

use crate::wargame::board::{Cell, Map, UnitType};

/// Distances from here up are all given as this.
pub const FAR: u8 = UnitType::MAX_RANGE + 1;
/// The half rows of the tallest map, and a gap that keeps the columns apart.
const COLUMN: usize = 288;

static DISTANCES: [u8; COLUMN * (FAR as usize - 1) + 2 * FAR as usize] = {
    let mut table = [FAR; _];
    let mut offset = 0;
    while offset < table.len() {
        let across = (offset + COLUMN / 2) / COLUMN;
        let distance = across + offset.abs_diff(across * COLUMN).saturating_sub(across) / 2;
        if distance < FAR as usize {
            table[offset] = distance as u8;
        }
        offset += 1;
    }
    table
};

/// A hex packed into one number, so that the difference of two is an index into a table of
/// distances. The search measures short distances in its inner loops, where this is much faster
/// than `Hex`.
#[derive(Clone, Copy)]
pub struct PackedHex(u16);

impl PackedHex {
    #[inline(always)]
    pub fn of(map: &Map, cell: Cell) -> Self {
        let hex = map.hex(cell);
        Self(hex.col as u16 * COLUMN as u16 + hex.half_rows() as u16)
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        let offset = (i32::from(self.0) - i32::from(other.0)).unsigned_abs() as usize;
        if offset < DISTANCES.len() { DISTANCES[offset] } else { FAR }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wargame::board::Terrain;

    #[test]
    fn distances_agree_with_those_of_hexes() {
        let mut map = Map::new();
        for (width, height) in [(64, 128), (128, 64), (4, 4)] {
            map.reset(width, height, Terrain::Clear);
            let packed_hex = |hex| PackedHex::of(&map, map.cell(hex));
            for (from, to) in
                map.hexes().step_by(127).flat_map(|a| map.hexes().map(move |b| (a, b)))
            {
                let expected = from.distance(to).min(FAR.into());
                assert_eq!(
                    u16::from(packed_hex(from).distance(packed_hex(to))),
                    expected,
                    "{from} to {to}"
                );
            }
        }
    }
}
