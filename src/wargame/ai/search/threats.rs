//! Which enemies can get at each hex in their next turn, and how hard they would strike.

use arrayvec::ArrayVec;

use super::forces::{Foe, Troop};
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{CELLS, Cell, MAX_UNITS_A_SIDE, Mobility, POINT, Reach};
use crate::wargame::rules::game::Phase;

/// The bits for enemies that can stand on a hex. The rest are for guns that can shell it.
const LINE_BITS: usize = 24;
pub const LINE: u32 = (1 << LINE_BITS) - 1;
/// Bounds one bit's figures, so that the sums stay within their fields.
const MOST_ATTACK: i32 = 255;
const MOST_PRESSURE: i32 = 255;

/// What some enemies add up to, packed so that one addition sums it all.
#[derive(Clone, Copy)]
pub struct Menace(u32);

impl Menace {
    #[inline(always)]
    pub const fn attack(self) -> i32 {
        (self.0 & 0x1FFF) as i32
    }

    /// The attack that would fall on a unit for each 256 of its appeal as a target.
    #[inline(always)]
    pub const fn pressure(self) -> i32 {
        (self.0 >> 13 & 0x1FFF) as i32
    }

    #[inline(always)]
    pub const fn count(self) -> i32 {
        (self.0 >> 26) as i32
    }
}

pub struct Threats {
    /// One bit for each enemy. In a large army, neighbours share a bit.
    masks: [u32; CELLS],
    /// The enemies that will fly, which can get almost anywhere.
    pub fliers: u32,
    pub flier_count: i32,
    /// The bits that are to be surveyed, and those whose way the side's units bar.
    unknown: u32,
    barred: u32,
    /// The step to the next column.
    across: usize,
    /// The strongest attack that one side of a hex can bring.
    pub hardest_blow: i32,
    /// For each four bits of a mask, what every set of them adds up to.
    sums: [[u32; 16]; 8],
}

impl Threats {
    pub const fn new() -> Self {
        Self {
            masks: [0; CELLS],
            fliers: 0,
            flier_count: 0,
            unknown: 0,
            barred: 0,
            across: 0,
            hardest_blow: 0,
            sums: [[0; 16]; 8],
        }
    }

    /// Clears the map, and gives each enemy its bit.
    pub fn begin(&mut self, context: &mut PlanContext, foes: &mut [Foe]) {
        let cells = context.view.map().cell_count();
        self.masks[..cells].fill(0);
        self.across = context.view.map().steps()[1] as usize;
        (self.fliers, self.flier_count, self.hardest_blow) = (0, 0, 0);
        // Units that have yet to move are not counted on to bar the way.
        self.unknown = u32::MAX;
        self.barred = if context.view.phase() == Phase::Move { 0 } else { u32::MAX };
        let district = |foe: &Foe| {
            let hex = context.view.map().hex(foe.is.home);
            (hex.col / 5 * 128 + hex.row) * 5 + hex.col % 5
        };
        let keys: ArrayVec<_, MAX_UNITS_A_SIDE> =
            foes.iter().map(|foe| (foe.is.is_gun(), district(foe))).collect();
        let guns = keys.iter().filter(|key| key.0).count();
        for (foe, key) in foes.iter_mut().zip(&keys) {
            let rank = keys.iter().filter(|other| other.0 == key.0 && other.1 < key.1).count();
            foe.bit = if key.0 {
                LINE_BITS + rank * (32 - LINE_BITS) / guns
            } else {
                self.hardest_blow = self.hardest_blow.max(foe.is.attack);
                rank * LINE_BITS / (keys.len() - guns)
            } as u8;
        }
        context.spend(cells / 32 + foes.len() * foes.len() / 8);
    }

    /// Marks where one enemy can strike.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn survey(&mut self, context: &mut PlanContext, foe: &Foe, troops: &[Troop], sight: u32) {
        let (reach, bit) = (foe.reach, 1 << foe.bit);
        if self.unknown & bit == 0 {
            return;
        }
        if reach.mobility == Mobility::Air && !foe.is.is_gun() {
            self.fliers |= bit;
            self.flier_count = self.fliers.count_ones() as i32;
            return;
        }
        context.prepare(reach);
        if self.barred & bit != 0 {
            troops.iter().for_each(|troop| context.paths.block(troop.cell));
            context.spend(troops.len() / 8);
        }
        context.paths.add_source(foe.is.home);
        context.spread(sight);
        if foe.is.is_gun() {
            let stride = context.paths.settled() as usize / 400 + 1;
            let sites: ArrayVec<Cell, 400> =
                context.reached(foe.is.home).step_by(stride).take(400).collect();
            context.spend(sites.len());
            context
                .prepare(Reach { mobility: Mobility::Air, points: (foe.is.range * POINT).into() });
            context.paths.add_source(foe.is.home);
            sites.iter().for_each(|&site| context.paths.add_source(site));
            context.spread(u32::MAX);
        }
        for cell in context.reached(foe.is.home) {
            self.masks[cell.index()] |= bit;
        }
        context.spend(60 + context.paths.settled() as usize * 2 / 3);
    }

    /// Wipes the marks of the enemies whose way the plan's units bar, or did, for a new survey.
    pub fn raise_barriers(&mut self, context: &mut PlanContext, troops: &[Troop]) {
        for troop in troops {
            self.barred |= self.at(troop.cell) | self.beside(troop.cell);
        }
        self.unknown = self.barred;
        let cells = context.view.map().cell_count();
        self.masks[..cells].iter_mut().for_each(|mask| *mask &= !self.barred);
        context.spend(cells / 16 + troops.len());
    }

    /// Ends a survey. A hex that barred the enemy is marked as if it were left empty.
    pub fn finish(&mut self, troops: &[Troop]) {
        let masks: ArrayVec<u32, MAX_UNITS_A_SIDE> =
            troops.iter().map(|troop| self.beside(troop.cell) & self.barred).collect();
        for (troop, mask) in troops.iter().zip(masks) {
            self.masks[troop.cell.index()] |= mask;
        }
    }

    /// The enemies that can get next to a hex.
    #[inline(always)]
    fn beside(&self, cell: Cell) -> u32 {
        let (masks, cell) = (&self.masks, cell.index());
        let (west, east) = (cell - self.across, cell + self.across);
        let columns = masks[west - 1] | masks[west] | masks[east] | masks[east + 1];
        (columns | masks[cell - 1] | masks[cell + 1]) & LINE
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u32 {
        self.masks[cell.index()]
    }

    /// Sets each bit's attack, and the summed appeal of the units that it can get at.
    pub fn weigh(&mut self, attacks: &[i32; 32], appeals: &[i32; 32]) {
        for (bit, (&attack, &appeal)) in attacks.iter().zip(appeals).enumerate() {
            let pressure = (attack * 256 / (appeal + 8)).min(MOST_PRESSURE);
            let menace = attack.min(MOST_ATTACK) | pressure << 13 | i32::from(attack > 0) << 26;
            let (sums, own) = (&mut self.sums[bit / 4], 1 << (bit % 4));
            for others in 0..own {
                sums[own + others] = sums[others] + menace as u32;
            }
        }
    }

    #[inline(always)]
    pub fn of_line(&self, mask: u32) -> Menace {
        let sum = |part: usize| self.sums[part][(mask >> (4 * part)) as usize & 15];
        Menace(sum(0) + sum(1) + sum(2) + sum(3) + sum(4) + sum(5))
    }

    #[inline(always)]
    pub fn of_guns(&self, mask: u32) -> Menace {
        Menace(self.sums[6][(mask >> 24) as usize & 15] + self.sums[7][(mask >> 28) as usize])
    }

    /// The attack that can reach or shell a hex, not counting fliers.
    #[inline(always)]
    pub fn rough(&self, cell: Cell) -> i32 {
        match self.beside(cell) | self.at(cell) & !LINE {
            0 => 0,
            mask => self.of_line(mask).attack() + self.of_guns(mask).attack(),
        }
    }
}
