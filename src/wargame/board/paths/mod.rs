//! Exact cheapest paths: Dijkstra's search with a bucket queue.
//!
//! A hex costs the same from every side, so the first time that the search touches a hex is by
//! a cheapest path. Each hex is therefore queued once and never revisited.

mod strikes;

use core::mem;

pub use strikes::{Obstacles, StrikeMap, Striker};

use super::{Board, CELLS, Cell, CellSet, Ground, Map, Mobility, Terrain, UnitId};

/// More than the highest cost of one step, so that the buckets can be reused as a ring.
const BUCKETS: usize = 2 * u32::BITS as usize;
const _: () = assert!(BUCKETS > 2 * Terrain::Mountain.cost() as usize + 1);
/// A mark with this bit holds the direction by which the hex was entered, or `SOURCE`.
const REACHED: u8 = 0x40;
const SOURCE: u8 = REACHED | 6;
const CLOSED: u8 = u8::MAX;

/// For each mobility and mark: the cost of stepping there less one, or `CLOSED`. One comparison
/// with the points left then rules out what is impassable, already reached or too dear.
static STEP_COSTS: [[u8; 256]; Mobility::ALL.len()] = {
    let mut table = [[CLOSED; 256]; Mobility::ALL.len()];
    let mut entry = 0;
    while entry < table.len() * Ground::COUNT {
        let (mobility, ground) = (entry / Ground::COUNT, entry % Ground::COUNT);
        if let Some(cost) = Mobility::ALL[mobility].cost(Ground(ground as u8)) {
            table[mobility][ground] = cost - 1;
        }
        entry += 1;
    }
    table
};

/// How a unit moves and how far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub mobility: Mobility,
    /// In sixths.
    pub points: u32,
}

impl Reach {
    pub const fn unlimited(mobility: Mobility) -> Self {
        Self { mobility, points: u32::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Done,
    /// Call [`PathGrid::spread`] again, or give up with [`PathGrid::stop`].
    Paused,
}

/// The cheapest paths from one or more sources.
///
/// Call [`Self::prepare`], [`Self::block`] and [`Self::add_source`], then [`Self::spread`]. The
/// answers hold once it is done or stopped.
pub struct PathGrid {
    /// A copy of the ground, overwritten as hexes are reached.
    marks: [u8; CELLS],
    /// While a hex is queued, the next in its bucket; after that, its cost.
    links: [u16; CELLS],
    buckets: [u16; BUCKETS],
    steps: [i16; 6],
    /// The search's row of `STEP_COSTS`. Having it here spares the hot loop a register.
    step_costs: [u8; 256],
    /// No path costs more.
    points: u32,
    /// The cost of the hexes being settled.
    frontier: u32,
    /// A bit for each pair of buckets that is in use, so that the empty ones are passed in one step.
    pairs: u32,
    settled: u32,
}

impl PathGrid {
    pub const fn new() -> Self {
        Self {
            marks: [0; CELLS],
            links: [0; CELLS],
            buckets: [0; BUCKETS],
            steps: [0; 6],
            step_costs: [0; 256],
            points: 0,
            frontier: 0,
            pairs: 0,
            settled: 0,
        }
    }

    pub fn prepare(&mut self, map: &Map, reach: Reach) {
        let ground = map.ground_indices();
        self.marks[..ground.len()].copy_from_slice(ground);
        self.buckets.fill(0);
        self.step_costs = STEP_COSTS[reach.mobility as usize];
        (self.steps, self.points) = (map.steps(), reach.points);
        (self.frontier, self.pairs, self.settled) = (0, 0, 0);
    }

    #[inline]
    pub fn block(&mut self, cell: Cell) {
        self.marks[cell.index()] = Ground::VOID.0;
    }

    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.marks[cell.index()] == Ground::VOID.0
    }

    /// Lets paths enter a hex of closed ground.
    pub fn open(&mut self, cell: Cell) {
        if !self.is_reached(cell) {
            self.marks[cell.index()] = Ground(self.marks[cell.index()]).opened().0;
        }
    }

    /// Starts paths at a hex of the map, whatever its terrain. Comes after every `block`.
    pub fn add_source(&mut self, cell: Cell) {
        if !self.is_reached(cell) {
            self.marks[cell.index()] = SOURCE;
            self.links[cell.index()] = mem::replace(&mut self.buckets[0], cell.0);
            (self.frontier, self.pairs) = (0, 1);
        }
    }

    /// After a search has ended, changes the ground of a cell that it could not enter, so that
    /// [`Self::spread`] can go on. The search then still shows what can be reached, but not by
    /// which path.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn admit(&mut self, cell: Cell, ground: Ground) {
        if self.is_reached(cell) || self.step_costs[ground.index()] == CLOSED {
            return;
        }
        self.marks[cell.index()] = ground.0;
        for step in self.steps {
            if self.is_reached(cell.step(step)) {
                return self.add_source(cell);
            }
        }
    }

    /// Prepares a search from a unit: enemies block it, and friends do not.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn prepare_for(&mut self, board: &Board, unit: UnitId, reach: Reach) {
        self.prepare(&board.map, reach);
        if reach.mobility != Mobility::Air || !board.allows_overflight {
            for (_, enemy) in board.army(board[unit].side.enemy()) {
                self.block(enemy.cell());
            }
        }
        self.add_source(board[unit].cell());
    }

    /// Finds every hex that a unit can pass through or stop on.
    pub fn flood(&mut self, board: &Board, unit: UnitId, reach: Reach) {
        self.prepare_for(board, unit, reach);
        self.spread(None, u32::MAX);
    }

    /// Settles up to `budget` more hexes, ending early once `goal` is reached.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn spread(&mut self, goal: Option<Cell>, budget: u32) -> Progress {
        // Cell 0 is never reached.
        let (goal, mut left) = (goal.unwrap_or(Cell(0)), budget);
        while !self.is_reached(goal) && self.find_bucket() {
            if left == 0 {
                self.settled += budget;
                return Progress::Paused;
            }
            left = self.settle_bucket(left);
        }
        self.settled += budget - left;
        self.stop();
        Progress::Done
    }

    /// Moves the frontier on to the cheapest bucket that holds a hex. Returns whether there is one.
    #[inline(always)]
    fn find_bucket(&mut self) -> bool {
        let is_empty = |cost: u32| self.buckets[cost as usize % BUCKETS] == 0;
        let mut cost = self.frontier;
        if is_empty(cost) {
            if is_empty(cost | 1) {
                let pair = cost / 2;
                self.pairs &= !1_u32.rotate_left(pair);
                if self.pairs == 0 {
                    return false;
                }
                cost = 2 * (pair + self.pairs.rotate_right(pair).trailing_zeros());
            }
            self.frontier = cost | u32::from(is_empty(cost));
        }
        true
    }

    /// The hot loop: settles the cheapest bucket, or `budget` of it. Neither may be empty. Returns
    /// the budget left.
    #[inline(always)]
    fn settle_bucket(&mut self, mut budget: u32) -> u32 {
        let room = (self.points - self.frontier).min(CLOSED.into()) as u8;
        let (frontier, cost) = (self.frontier as usize, saturate(self.frontier));
        let across = usize::from(self.steps[1] as u8);
        let mut cell = usize::from(self.buckets[frontier % BUCKETS]);
        loop {
            // The void around the map makes this so, and it spares a check for each neighbour.
            let (east, north_west) = (cell + across, cell.wrapping_sub(across + 1));
            assert!(cell != 0 && east + 1 < CELLS && north_west < CELLS - 1);
            let next = mem::replace(&mut self.links[cell], cost);
            // A macro, because a build for size would leave a closure as six calls.
            macro_rules! enter {
                ($($neighbor:expr => $direction:expr),*) => {$(
                    let neighbor = $neighbor;
                    let step = self.step_costs[usize::from(self.marks[neighbor])];
                    if step < room {
                        let bucket = (frontier + usize::from(step) + 1) % BUCKETS;
                        let earlier = mem::replace(&mut self.buckets[bucket], neighbor as u16);
                        self.links[neighbor] = earlier;
                        self.marks[neighbor] = REACHED | $direction;
                        if earlier == 0 {
                            self.pairs |= 1 << (bucket / 2);
                        }
                    }
                )*};
            }
            enter!(cell - 1 => 0, east => 1, east + 1 => 2, cell + 1 => 3, north_west + 1 => 4, north_west => 5);
            (cell, budget) = (next.into(), budget - 1);
            if cell == 0 || budget == 0 {
                break;
            }
        }
        self.buckets[frontier % BUCKETS] = cell as u16;
        budget
    }

    /// Ends the search. What was still queued keeps its path, which is already a cheapest one.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn stop(&mut self) {
        while self.find_bucket() {
            let cost = self.frontier;
            let mut cell = mem::take(&mut self.buckets[cost as usize % BUCKETS]);
            while cell != 0 {
                cell = mem::replace(&mut self.links[usize::from(cell)], saturate(cost));
            }
        }
    }

    /// How many hexes have been settled: the measure of work done.
    pub const fn settled(&self) -> u32 {
        self.settled
    }

    #[inline]
    pub fn is_reached(&self, cell: Cell) -> bool {
        self.marks[cell.index()] & REACHED != 0
    }

    /// Replaces `cells` with the cells that have been reached.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn list_reached(&self, map: &Map, cells: &mut CellSet) {
        cells.0.fill(0);
        // Any cells left over are void.
        for (place, &four) in self.marks[..map.cell_count()].as_chunks().0.iter().enumerate() {
            let flags = u32::from_le_bytes(four) >> REACHED.ilog2() & 0x0101_0101;
            if flags != 0 {
                // The product has the four flags side by side in its top byte.
                cells.0[place / 8] |= flags.wrapping_mul(0x0102_0408) >> 24 << (place % 8 * 4);
            }
        }
    }

    /// The cost of the cheapest path in sixths, capped at `u16::MAX`.
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> Option<u16> {
        if self.is_reached(cell) { Some(self.links[cell.index()]) } else { None }
    }

    /// The whole cost of the path to a reached cell, which on a maze can pass 16 bits.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn exact_cost(&self, map: &Map, mut cell: Cell) -> u32 {
        let mut beyond = 0;
        while self.links[cell.index()] == u16::MAX
            && let Some(previous) = self.previous(cell)
        {
            beyond += u32::from(self.step_costs[map.ground(cell).opened().index()]) + 1;
            cell = previous;
        }
        beyond + u32::from(self.links[cell.index()])
    }

    /// The last cell that costs at most `points` on the path to a reached cell.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn last_within(&self, mut cell: Cell, points: u16) -> Cell {
        while self.links[cell.index()] > points
            && let Some(previous) = self.previous(cell)
        {
            cell = previous;
        }
        cell
    }

    /// The cell before this one on its path; none for a source or a cell not reached.
    #[inline]
    pub fn previous(&self, cell: Cell) -> Option<Cell> {
        let direction = self.marks[cell.index()].wrapping_sub(REACHED);
        Some(cell.step(-*self.steps.get(usize::from(direction))?))
    }

    /// The cells that cost at most `points` from a search's only source, in order.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn within(&self, map: &Map, source: Cell, points: u32) -> Within<'_> {
        let (gap, limit) = (self.steps[2] as usize, map.cell_count());
        let most = saturate(points);
        let mut cells = Within { paths: self, most, next: source.index(), end: 0, gap, limit };
        // These hexes are connected, so none lies beyond a whole column that has none.
        loop {
            let known = cells.next;
            (cells.next, cells.end) = (known.saturating_sub(gap), known);
            if !cells.seek() {
                cells.next = known;
                break;
            }
        }
        cells.end = cells.next + 1;
        cells
    }

    /// The path to a reached cell, from that cell back to its source.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        core::iter::successors(Some(cell), |&cell| self.previous(cell))
    }
}

/// See [`PathGrid::within`].
pub struct Within<'a> {
    paths: &'a PathGrid,
    most: u16,
    next: usize,
    end: usize,
    gap: usize,
    limit: usize,
}

impl Within<'_> {
    /// Moves on to the next cell that belongs, and returns whether there is one before the end.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn seek(&mut self) -> bool {
        let (PathGrid { marks, links, .. }, end, mut cell) =
            (self.paths, self.end.min(CELLS), self.next);
        while cell < end {
            // Most of a column is unreached, so it is passed four cells at a time.
            while cell + 4 < end
                && let Some(&four) = marks[cell..].first_chunk()
                && u32::from_le_bytes(four) & (u32::from(REACHED) * 0x0101_0101) == 0
            {
                cell += 4;
            }
            if marks[cell] & REACHED != 0 && links[cell] <= self.most {
                break;
            }
            cell += 1;
        }
        self.next = cell;
        cell < end
    }
}

impl Iterator for Within<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let (PathGrid { marks, links, .. }, cell) = (self.paths, self.next);
        let is_next = cell < self.end && marks[cell] & REACHED != 0 && links[cell] <= self.most;
        if !is_next && !self.seek() {
            return None;
        }
        self.next += 1;
        self.end = self.limit.min(self.next + self.gap);
        Some(Cell(self.next as u16 - 1))
    }
}

fn saturate(cost: u32) -> u16 {
    cost.min(u16::MAX.into()) as u16
}

#[cfg(test)]
mod tests;
