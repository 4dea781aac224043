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
/// A sum that has reached this grows no further, and its cell is called full.
const FULL: u8 = StrikeMap::MOST;
/// After [`StrikeMap::measure_depths`], a full cell holds this plus its depth in place of its sum.
const DEPTH: u8 = 0x80;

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
        let cut = |attack: u16| attack.min(FULL.into()) as u8;
        (cut(self.attack), cut(self.rough_attack))
    }
}

/// The sums so far. Closed ground counts as open.
pub struct StrikeMap<'a> {
    map: &'a Map,
    /// Its marks are the ground, and its links are those of the search in progress.
    grid: &'a mut PathGrid,
    sums: &'a mut [u8; CELLS],
    obstacles: &'a Obstacles,
}

pub struct Obstacles {
    /// No unit may stop on these cells, or walk through them.
    pub blocked: CellSet,
    /// A move on the ground ends at these.
    pub mined: CellSet,
}

impl<'a> StrikeMap<'a> {
    /// Sums are exact up to this.
    pub const MOST: u8 = 24;
    /// In hexes. A column of a flight then fits in 64 bits.
    pub const LONGEST_FLIGHT: usize = 31;

    /// `sums` must be zeros.
    pub fn new(
        map: &'a Map,
        obstacles: &'a Obstacles,
        grid: &'a mut PathGrid,
        sums: &'a mut [u8; CELLS],
    ) -> Self {
        let mut strikes = Self { map, grid, sums, obstacles };
        strikes.mark_ground();
        strikes
    }

    fn mark_ground(&mut self) {
        self.grid.prepare(self.map, Reach::unlimited(Mobility::Foot));
        for (cells, bit) in [(&self.obstacles.blocked, BLOCKED), (&self.obstacles.mined, MINED)] {
            cells.iter().for_each(|cell| self.grid.marks[cell.index()] |= bit);
        }
    }

    /// Finds the depth of each full cell: the least that it costs to enter it and go on until next
    /// to a cell that is not full. A search with fewer points left can stop there, as it would add
    /// nothing. Most of a large army is then passed over at once.
    ///
    /// Only walkers with a range of 1 may be added after this.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn measure_depths(&mut self) {
        let (grid, sums, ground) = (&mut *self.grid, &mut *self.sums, self.map.ground_indices());
        let mut full = CellSet::EMPTY;
        // No way of walking is cheaper than wading.
        grid.prepare(self.map, Reach::unlimited(Mobility::Wading));
        grid.marks[..ground.len()].fill(Ground::VOID.0);
        let (marks, fours) = (grid.marks.as_chunks_mut().0, sums.as_chunks().0);
        for (place, &four) in ground.as_chunks().0.iter().enumerate().take(fours.len()) {
            if let four_sums @ 1.. = u32::from_le_bytes(fours[place]) {
                let are_full = at_least(four_sums, FULL);
                marks[place] =
                    (u32::from_le_bytes(four) & (are_full * u32::from(LAND_BITS))).to_le_bytes();
                full.0[place / 8] |= pack(are_full) << (place % 8 * 4);
            }
        }
        let mut edge = full;
        edge.widen(grid.steps);
        for word in 0..edge.0.len() {
            let mut bits = edge.0[word] & !full.0[word];
            while bits != 0 {
                let cell = Cell((32 * word) as u16 + bits.trailing_zeros() as u16);
                if self.map.ground(cell).is_on_map() {
                    grid.add_source(cell);
                }
                bits &= bits - 1;
            }
        }
        grid.spread(None, u32::MAX);
        for word in 0..full.0.len() {
            let (mut bits, mut cell) = (full.0[word], 32 * word);
            while bits != 0 {
                if bits & 1 != 0 {
                    let depth = grid.cost(Cell(cell as u16)).unwrap_or(u16::MAX);
                    sums[cell] = DEPTH + depth.min((!DEPTH).into()) as u8;
                }
                (bits, cell) = (bits >> 1, cell + 1);
            }
        }
        self.mark_ground();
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
            if sums[cell] < FULL {
                sums[cell] += additions[usize::from(grid.marks[cell] & TERRAIN_BITS)];
            }
            (visitors[cell], grid.links[cell]) = (visitor, 0);
            loop {
                let deepest = DEPTH.saturating_add(left);
                while cell != 0 {
                    let across = usize::from(grid.steps[1] as u8);
                    let (east, north_west) = (cell + across, cell.wrapping_sub(across + 1));
                    assert!(east + 1 < CELLS && north_west < CELLS - 1);
                    // A macro, because a build for size would leave a closure as six calls.
                    macro_rules! visit {
                        ($($neighbor:expr),*) => {$(
                            let neighbor = $neighbor;
                            'visit: {
                                if visitors[neighbor] == visitor {
                                    break 'visit;
                                }
                                visitors[neighbor] = visitor;
                                let (mark, sum) = (grid.marks[neighbor], sums[neighbor]);
                                if sum < FULL {
                                    sums[neighbor] = sum + additions[usize::from(mark & TERRAIN_BITS)];
                                } else if sum > deepest {
                                    break 'visit;
                                }
                                let cost = |mark: u8| grid.step_costs[usize::from(mark)];
                                let bucket = match () {
                                    () if cost(mark) < left => left - cost(mark),
                                    () if mark & MINED != 0 && cost(mark ^ MINED) < left => 1,
                                    () if range > 1 && mark != 0 => 0,
                                    () => break 'visit,
                                };
                                let first = &mut buckets[usize::from(bucket)];
                                grid.links[neighbor] = mem::replace(first, neighbor as u16);
                            }
                        )*};
                    }
                    visit!(cell - 1, east, east + 1, cell + 1, north_west + 1, north_west);
                    cell = grid.links[cell].into();
                }
                while left > 0 && buckets[usize::from(left)] == 0 {
                    left -= 1;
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
        // Marks beyond the map are stale, but no flight crosses the void to them.
        let marks = &self.grid.marks[..self.map.cell_count().next_multiple_of(32)];
        let steps = self.map.steps();
        let on_map = cells_unlike(marks, TERRAIN_BITS, 0);
        let mut free = on_map;
        self.obstacles.blocked.iter().for_each(|cell| free.remove(cell));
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
            for (place, &four) in fours.iter().enumerate() {
                if let four @ 1.. = u32::from_le_bytes(four) {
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
            let growing = ((bits & 15) * 0x0020_4081) & !at_least(old, FULL) & EACH_BYTE;
            *four = (old + growing * u32::from(addition)).to_le_bytes();
            bits >>= 4;
        }
    }
}

/// The cells whose marks differ from `value` in the bits of `mask`, which is below 128.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn cells_unlike(marks: &[u8], mask: u8, value: u8) -> CellSet {
    let (mask, value) = (u32::from(mask) * EACH_BYTE, u32::from(value) * EACH_BYTE);
    let mut cells = CellSet::EMPTY;
    for (word, marks) in marks.as_chunks::<32>().0.iter().enumerate() {
        let fours = marks.as_chunks::<4>().0;
        macro_rules! packed {
            ($($place:literal)*) => {
                $(pack(((u32::from_le_bytes(fours[$place]) & mask ^ value) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE) << (4 * $place))|*
            };
        }
        cells.0[word] = packed!(0 1 2 3 4 5 6 7);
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
