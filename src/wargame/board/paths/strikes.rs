//! Sums, for every hex, the attack of all the units that could move and then strike it.
//!
//! This takes a search for each unit of an army, so it has one of its own. It needs no fresh copy of
//! the map for each unit, keeps no paths, and adds the attack as it goes.

use core::mem;

use super::{CLOSED, PathGrid, Reach, STEP_COSTS};
use crate::wargame::board::cell_set::widen;
use crate::wargame::board::{CELLS, Cell, CellSet, Ground, Map, POINT, Terrain};

/// The two low bits of a cell's mark. The sum of the attacks lies above them.
const BLOCKED: u8 = 1;
const MINED: u8 = 2;
const SUM_SHIFT: u32 = 2;
/// The bits of a ground for its terrain and road. Without the others, closed ground is open.
const LAND_BITS: u8 = 15;
const EACH_BYTE: u32 = 0x0101_0101;

/// A unit as it will be when its turn opens.
#[derive(Clone, Copy)]
pub struct Striker {
    pub cell: Cell,
    /// No more than 255 points.
    pub reach: Reach,
    /// Whether it may land on water.
    pub can_wade: bool,
    pub range: u8,
    /// Its attack on each of [`Terrain::ALL`].
    pub attacks: [u16; 6],
}

impl Striker {
    /// What it adds to a cell's mark, by the [`LAND_BITS`] of the ground.
    #[inline(always)]
    fn additions(&self) -> [u8; 16] {
        let mut additions = [0; 16];
        for (place, attack) in self.attacks.into_iter().enumerate() {
            let addition = (attack.min(StrikeMap::MOST.into()) as u8) << SUM_SHIFT;
            for has_road in [false, true] {
                additions[Ground::new(Terrain::ALL[place], has_road, None).index()] = addition;
            }
        }
        additions
    }
}

/// The sums so far, kept in a borrowed [`PathGrid`]. Call [`Self::block`] and [`Self::mine`] first.
pub struct StrikeMap<'a> {
    map: &'a Map,
    grid: &'a mut PathGrid,
}

impl<'a> StrikeMap<'a> {
    /// Sums are exact up to this.
    pub const MOST: u8 = 31;

    pub fn new(map: &'a Map, grid: &'a mut PathGrid) -> Self {
        grid.marks[..map.cell_count()].fill(0);
        Self { map, grid }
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
        let (ground, across) = (self.map.ground_indices(), usize::from(self.map.steps()[1] as u8));
        let PathGrid { marks, links, .. } = &mut *self.grid;
        assert!(ground.len() <= CELLS);
        // For each cell, the last unit that has been added to it.
        let mut visitors = [0_u8; CELLS];
        // Lists of the cells that the unit can enter, by the points that it then has left, plus one.
        // List 0 has those that it can only fire into.
        let mut buckets = [0_u16; 257];
        for (unit, visitor) in walkers.zip(1..=u8::MAX) {
            let (additions, start) = (unit.additions(), unit.cell.index());
            let costs: [u8; 16] =
                *STEP_COSTS[unit.reach.mobility as usize].first_chunk().unwrap_or(&[CLOSED; 16]);
            add(&mut marks[start], additions[usize::from(ground[start] & LAND_BITS)]);
            (visitors[start], links[start]) = (visitor, 0);
            let (mut cell, mut left, mut range) = (start, unit.reach.points as u8, unit.range);
            loop {
                while cell != 0 {
                    let (east, north_west) = (cell + across, cell.wrapping_sub(across + 1));
                    assert!(east + 1 < ground.len() && north_west < ground.len() - 1);
                    let next = links[cell];
                    // A macro, because a build for size would leave a closure as six calls.
                    macro_rules! visit {
                        ($($neighbor:expr),*) => {$(
                            let neighbor = $neighbor;
                            if visitors[neighbor] != visitor {
                                visitors[neighbor] = visitor;
                                let land = usize::from(ground[neighbor] & LAND_BITS);
                                let mark = marks[neighbor];
                                add(&mut marks[neighbor], additions[land]);
                                let mut bucket = left.saturating_sub(costs[land]);
                                if mark & (BLOCKED | MINED) != 0 {
                                    bucket = bucket.min(!mark & BLOCKED);
                                }
                                if land != 0 {
                                    let first = &mut buckets[usize::from(bucket)];
                                    links[neighbor] = mem::replace(first, neighbor as u16);
                                }
                            }
                        )*};
                    }
                    visit!(cell - 1, east, east + 1, cell + 1, north_west + 1, north_west);
                    cell = next.into();
                }
                if left > 0 {
                    cell = mem::take(&mut buckets[usize::from(left)]).into();
                    left -= 1;
                } else {
                    // A gun's fire spreads on from there, a ring at a time.
                    (cell, range) = (mem::take(&mut buckets[0]).into(), range - 1);
                    if range == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Adds units that fly. They reach thousands of cells, so these are taken 32 at a time.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn add_fliers(&mut self, fliers: &mut dyn Iterator<Item = Striker>, may_overfly: bool) {
        const WATER: u32 = Ground::new(Terrain::Water, false, None).index() as u32 * EACH_BYTE;
        let Some(first) = fliers.next() else { return };
        let (ground, across) = (self.map.ground_indices(), self.map.steps()[1] as usize);
        let marks = &mut self.grid.marks[..ground.len()];
        let land = |four: u32| four & (u32::from(LAND_BITS) * EACH_BYTE);
        let on_map = gather(ground, |four| at_least(land(four), 1));
        let dry = gather(ground, |four| at_least(land(four) ^ WATER, 1));
        let mut free = gather(marks, |four| !four & EACH_BYTE);
        keep(&mut free.0, &on_map.0);
        for unit in core::iter::once(first).chain(fliers) {
            let (mut cells, start) = (CellSet::EMPTY, unit.cell.index());
            cells.insert(unit.cell);
            let (hexes, mut words) = (unit.reach.points as usize / usize::from(POINT), 0..0);
            for step in 1..=hexes + usize::from(unit.range) {
                if step == hexes + 1 {
                    keep(&mut cells.0, &free.0);
                    keep(&mut cells.0, if unit.can_wade { &free.0 } else { &dry.0 });
                }
                let spread = step * (across + 1);
                words = start.saturating_sub(spread) / 32
                    ..(start + spread).min(ground.len() - 1) / 32 + 1;
                let open = if step > hexes || may_overfly { &on_map } else { &free };
                widen(&mut cells.0[words.clone()], across);
                keep(&mut cells.0[words.clone()], &open.0[words.start..]);
            }
            let additions = unit.additions();
            for word in words {
                let (mut bits, mut cell) = (cells.0[word], 32 * word);
                while bits != 0 {
                    if bits & 1 != 0 {
                        add(&mut marks[cell], additions[usize::from(ground[cell] & LAND_BITS)]);
                    }
                    (bits, cell) = (bits >> 1, cell + 1);
                }
            }
        }
    }

    /// Grades each cell by how many of three rising sums it reaches. `grades` gets the low and the
    /// high bit of that number.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn grade(self, [low, middle, high]: [u8; 3], grades: &mut [CellSet; 2]) {
        let marks = &self.grid.marks[..self.map.cell_count()];
        let reaches = |four: u32, sum| at_least(four >> SUM_SHIFT & (0x3F * EACH_BYTE), sum);
        grades[0] = gather(marks, |four| match four {
            0 => 0,
            _ => reaches(four, low) ^ reaches(four, middle) ^ reaches(four, high),
        });
        grades[1] = gather(marks, |four| reaches(four, middle));
        // The sums must not be taken for paths.
        self.grid.marks[..self.map.cell_count()].fill(0);
    }
}

#[inline(always)]
const fn add(mark: &mut u8, addition: u8) {
    if *mark < StrikeMap::MOST << SUM_SHIFT {
        *mark += addition;
    }
}

/// For each of four bytes below 128: 1 if it is at least `least`, else 0.
#[inline(always)]
const fn at_least(four: u32, least: u8) -> u32 {
    (four + (128 - least as u32) * EACH_BYTE) >> 7 & EACH_BYTE
}

/// The cells that pass a test, which takes four of their bytes and makes each 0 or 1. Any cells
/// left over are void.
#[inline(always)]
fn gather(bytes: &[u8], test: impl Fn(u32) -> u32) -> CellSet {
    let mut cells = CellSet::EMPTY;
    for (word, fours) in cells.0.iter_mut().zip(bytes.as_chunks::<4>().0.chunks(8)) {
        for &four in fours.iter().rev() {
            // The product has the four results side by side in its top four bits.
            *word = *word << 4 | test(u32::from_le_bytes(four)).wrapping_mul(0x1020_4080) >> 28;
        }
    }
    cells
}

/// Clears each bit that `allowed` lacks.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn keep(words: &mut [u32], allowed: &[u32]) {
    words.iter_mut().zip(allowed).for_each(|(word, allowed)| *word &= allowed);
}
