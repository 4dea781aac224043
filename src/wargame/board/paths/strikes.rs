//! Sums, for every hex, the attack of all the units that could move and then strike it.
//!
//! That takes a search for each unit of an army, so these searches are its own. They need no fresh
//! copy of the map for each unit, keep no paths, and add the attack as they go.

use core::mem;

use super::{PathGrid, Reach, STEP_COSTS};
use crate::wargame::board::{CELLS, Cell, CellSet, Ground, Map, Mobility, POINT, Terrain};

/// Added to a cell's ground. No path enters a ground with either.
const BLOCKED: u8 = 0x80;
const MINED: u8 = 0x40;
/// The bits of a ground for its terrain, and those for its terrain and road.
const TERRAIN_BITS: u8 = 7;
const LAND_BITS: u8 = 15;
const EACH_BYTE: u32 = 0x0101_0101;
/// A sum that has this bit grows no further, so that it stays within its byte.
const FULL: u8 = 0x80;

const fn bits_of(terrain: Terrain) -> u8 {
    Ground::new(terrain, false, None).0
}

/// A unit as it will be when its turn opens.
#[derive(Clone, Copy)]
pub struct Striker {
    pub cell: Cell,
    /// No more than 255 points.
    pub reach: Reach,
    /// Whether it may land on water.
    pub can_wade: bool,
    pub range: u8,
    pub attack: u16,
    /// Its attack into woods and mountains, which is no greater.
    pub rough_attack: u16,
}

impl Striker {
    /// Its attack and its rough attack, cut down to what a sum can take.
    #[inline(always)]
    fn additions(&self) -> (u8, u8) {
        let cut = |attack: u16| attack.min(StrikeMap::MOST.into()) as u8;
        (cut(self.attack), cut(self.rough_attack))
    }
}

/// The sums so far. Call [`Self::block`] and [`Self::mine`] first. Closed ground counts as open.
pub struct StrikeMap<'a> {
    map: &'a Map,
    /// Its marks are the ground, and its links are those of the search in progress.
    grid: &'a mut PathGrid,
    sums: &'a mut [u8; CELLS],
}

impl<'a> StrikeMap<'a> {
    /// Sums are exact up to this.
    pub const MOST: u8 = 127;
    /// In hexes. A column of a flight then fits in 64 bits.
    pub const LONGEST_FLIGHT: usize = 31;

    /// `sums` must be zeros.
    pub fn new(map: &'a Map, grid: &'a mut PathGrid, sums: &'a mut [u8; CELLS]) -> Self {
        grid.prepare(map, Reach::unlimited(Mobility::Foot));
        Self { map, grid, sums }
    }

    /// No unit may enter this cell.
    pub const fn block(&mut self, cell: Cell) {
        self.grid.marks[cell.index()] |= BLOCKED;
    }

    /// A move on the ground ends at this cell.
    pub const fn mine(&mut self, cell: Cell) {
        self.grid.marks[cell.index()] |= MINED;
    }

    /// Adds up to 255 units that move on the ground.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn add_walkers(&mut self, walkers: &mut dyn Iterator<Item = Striker>) {
        let (grid, sums) = (&mut *self.grid, &mut *self.sums);
        // For each cell, the last unit that has been added to it.
        let mut visitors = [0_u8; CELLS];
        // Lists of the cells that the unit can enter, by the points that it then has left, plus one.
        // List 0 has those that a gun can only fire into.
        let mut buckets = [0_u16; 256];
        for (unit, visitor) in walkers.zip(1..=u8::MAX) {
            let (attack, rough_attack) = unit.additions();
            let mut additions = [attack; TERRAIN_BITS as usize + 1];
            additions[0] = 0;
            additions[usize::from(bits_of(Terrain::Woods))] = rough_attack;
            additions[usize::from(bits_of(Terrain::Mountain))] = rough_attack;
            let (costs, closed) =
                (&STEP_COSTS[unit.reach.mobility as usize], Ground::CLOSED.into());
            grid.step_costs[..closed].copy_from_slice(&costs[..closed]);
            grid.step_costs[closed..Ground::COUNT]
                .copy_from_slice(&costs[..Ground::COUNT - closed]);

            let (mut cell, mut left, mut range) =
                (unit.cell.index(), unit.reach.points as u8, unit.range);
            add(&mut sums[cell], additions[usize::from(grid.marks[cell] & TERRAIN_BITS)]);
            (visitors[cell], grid.links[cell]) = (visitor, 0);
            loop {
                while cell != 0 {
                    let across = usize::from(grid.steps[1] as u8);
                    let (east, north_west) = (cell + across, cell.wrapping_sub(across + 1));
                    assert!(east + 1 < CELLS && north_west < CELLS - 1);
                    // A macro, because a build for size would leave a closure as six calls.
                    macro_rules! visit {
                        ($($neighbor:expr),*) => {$(
                            let neighbor = $neighbor;
                            if visitors[neighbor] != visitor {
                                visitors[neighbor] = visitor;
                                let mark = grid.marks[neighbor];
                                add(&mut sums[neighbor], additions[usize::from(mark & TERRAIN_BITS)]);
                                let step = grid.step_costs[usize::from(mark)];
                                let mut push = |bucket: u8| {
                                    let first = &mut buckets[usize::from(bucket)];
                                    grid.links[neighbor] = mem::replace(first, neighbor as u16);
                                };
                                if step < left {
                                    push(left - step);
                                } else if mark & MINED != 0 && grid.step_costs[usize::from(mark ^ MINED)] < left {
                                    push(1);
                                } else if range > 1 && mark != 0 {
                                    push(0);
                                }
                            }
                        )*};
                    }
                    visit!(cell - 1, east, east + 1, cell + 1, north_west + 1, north_west);
                    cell = grid.links[cell].into();
                }
                if left > 0 {
                    cell = mem::take(&mut buckets[usize::from(left)]).into();
                    left -= 1;
                } else if range > 1 {
                    // A gun's fire spreads on from there, a ring at a time.
                    (cell, range) = (mem::take(&mut buckets[0]).into(), range - 1);
                } else {
                    break;
                }
            }
        }
    }

    /// Adds units that fly. They reach thousands of cells, so these are taken many at a time.
    #[inline(never)]
    pub fn add_fliers(&mut self, fliers: &mut dyn Iterator<Item = Striker>, may_overfly: bool) {
        let Some(first) = fliers.next() else { return };
        let (marks, steps) = (&self.grid.marks[..self.map.cell_count()], self.map.steps());
        let on_map = cells_unlike(marks, TERRAIN_BITS, 0);
        let mut free = cells_unlike(marks, BLOCKED, BLOCKED);
        free.keep(&on_map);
        let dry = cells_unlike(marks, LAND_BITS, bits_of(Terrain::Water));
        for unit in core::iter::once(first).chain(fliers) {
            let mut cells = fly(&unit, if may_overfly { &on_map } else { &free }, steps[1].into());
            cells.keep(&free);
            cells.keep(if unit.can_wade { &free } else { &dry });
            for _ in 0..unit.range {
                cells.widen(steps);
                cells.keep(&on_map);
            }
            let (attack, rough_attack) = unit.additions();
            add_to_each(self.sums, &cells, rough_attack);
            if attack > rough_attack {
                cells.keep(&cells_unlike(marks, TERRAIN_BITS, bits_of(Terrain::Woods)));
                cells.keep(&cells_unlike(marks, TERRAIN_BITS, bits_of(Terrain::Mountain)));
                add_to_each(self.sums, &cells, attack - rough_attack);
            }
        }
    }

    /// Grades each cell by how many of three rising sums it reaches. `grades` gets the low and the
    /// high bit of that number.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn grade(self, [low, middle, high]: [u8; 3], grades: &mut [CellSet; 2]) {
        for (word, sums) in self.sums.as_chunks::<32>().0.iter().enumerate() {
            let (fours, mut lows, mut highs) = (sums.as_chunks::<4>().0, 0, 0);
            for place in 0..fours.len() {
                if let four @ 1.. = u32::from_le_bytes(fours[place]) {
                    let is_middle = at_least(four, middle);
                    lows |=
                        pack(at_least(four, low) ^ is_middle ^ at_least(four, high)) << (4 * place);
                    highs |= pack(is_middle) << (4 * place);
                }
            }
            (grades[0].0[word], grades[1].0[word]) = (lows, highs);
        }
        // A minefield's mark must not be taken for a path.
        self.grid.prepare(self.map, Reach::unlimited(Mobility::Foot));
    }
}

/// The cells that a unit can fly to through `open` ones.
///
/// It works on the columns around the unit, each as 64 bits. They are staggered, so that a step to
/// the north-east, which is `across` cells, keeps to the same bit.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn fly(unit: &Striker, open: &CellSet, across: i32) -> CellSet {
    const MIDDLE: usize = StrikeMap::LONGEST_FLIGHT + 1;
    // The word of the set in which a column starts, and the bit.
    let start = |column: usize| {
        let cell =
            i32::from(unit.cell.0) + (column as i32 - MIDDLE as i32) * across - MIDDLE as i32;
        ((cell >> 5) as usize, cell & 31)
    };
    let (mut reached, mut allowed) = ([0_u64; 2 * MIDDLE + 1], [0_u64; 2 * MIDDLE + 1]);
    for (column, allowed) in allowed.iter_mut().enumerate() {
        let (first, bit) = start(column);
        let word = |place| u64::from(open.0.get(first.wrapping_add(place)).copied().unwrap_or(0));
        *allowed = (word(0) | word(1) << 32) >> bit | word(2) << 32 << (32 - bit);
    }
    reached[MIDDLE] = 1 << MIDDLE;
    for step in 1..(unit.reach.points as usize / usize::from(POINT) + 1).min(MIDDLE) {
        let mut west = 0;
        for column in MIDDLE - step..MIDDLE + step + 1 {
            let (here, east) = (reached[column], reached[column + 1]);
            reached[column] =
                ((west | here) << 1 | (here | east) >> 1 | west | here | east) & allowed[column];
            west = here;
        }
    }
    let mut cells = CellSet::EMPTY;
    for (column, &bits) in reached.iter().enumerate() {
        let (first, bit) = start(column);
        let mut insert = |place, part: u64| {
            if part as u32 != 0 {
                cells.0[first.wrapping_add(place)] |= part as u32;
            }
        };
        insert(0, bits << bit);
        insert(1, bits << bit >> 32);
        insert(2, bits >> 32 >> (32 - bit));
    }
    cells
}

#[inline(always)]
const fn add(sum: &mut u8, addition: u8) {
    if *sum & FULL == 0 {
        *sum += addition;
    }
}

#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn add_to_each(sums: &mut [u8; CELLS], cells: &CellSet, addition: u8) {
    for (word, sums) in sums.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let mut bits = cells.0[word];
        for four in sums.as_chunks_mut::<4>().0 {
            if bits == 0 {
                break;
            }
            // The product has one of the four low bits at the bottom of each byte.
            let old = u32::from_le_bytes(*four);
            let growing = ((bits & 15) * 0x0020_4081) & !(old >> FULL.ilog2()) & EACH_BYTE;
            *four = (old + growing * u32::from(addition)).to_le_bytes();
            bits >>= 4;
        }
    }
}

/// The cells whose marks differ from `value` in the bits of `mask`. Any left over are void.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn cells_unlike(marks: &[u8], mask: u8, value: u8) -> CellSet {
    let (mask, value) = (u32::from(mask) * EACH_BYTE, u32::from(value) * EACH_BYTE);
    let mut cells = CellSet::EMPTY;
    for (place, &four) in marks.as_chunks().0.iter().enumerate() {
        cells.0[place / 8] |=
            pack(at_least(u32::from_le_bytes(four) & mask ^ value, 1)) << (place % 8 * 4);
    }
    cells
}

/// For each of four bytes: 1 if it is at least `least`, which is no more than 128, else 0.
#[inline(always)]
const fn at_least(four: u32, least: u8) -> u32 {
    (((four & (0x7F * EACH_BYTE)) + (128 - least as u32) * EACH_BYTE) | four) >> 7 & EACH_BYTE
}

/// Four bytes of 0 or 1 as four bits.
#[inline(always)]
const fn pack(four: u32) -> u32 {
    four.wrapping_mul(0x1020_4080) >> 28
}
