//! The threat map: which enemies can reach each hex in their next turn, and how hard they would
//! strike.

use arrayvec::ArrayVec;

use super::forces::{EnemyUnit, OwnUnit};
use crate::wargame::ai::context::PlanContext;
use crate::wargame::ai::scale::FRACTION_ONE;
use crate::wargame::board::{CELLS, Cell, MAX_UNITS_A_SIDE, Mobility, POINT, Reach};
use crate::wargame::rules::game::Phase;

/// The low bits of a mask are for enemies that attack from the next hex, and mark where they can
/// stand. The rest are for guns, and mark what they can hit.
const MELEE_BITS: usize = 24;
pub const MELEE: u32 = (1 << MELEE_BITS) - 1;
/// Bounds one bit's figures, so that the sums stay within their fields.
const MAX_ATTACK: i32 = 255;
const MAX_PRESSURE: i32 = 255;

/// The totals for a set of enemies, packed so that one addition sums them all: 13 bits of attack,
/// 13 of pressure and 6 of count.
#[derive(Clone, Copy)]
pub struct ThreatSum(u32);

impl ThreatSum {
    #[inline(always)]
    pub const fn attack(self) -> i32 {
        (self.0 & 0x1FFF) as i32
    }

    /// The attack that a unit can expect for each point of its appeal as a target, times
    /// `FRACTION_ONE`. It is less when the enemies have other targets.
    #[inline(always)]
    pub const fn pressure(self) -> i32 {
        (self.0 >> 13 & 0x1FFF) as i32
    }

    #[inline(always)]
    pub const fn count(self) -> i32 {
        (self.0 >> 26) as i32
    }
}

/// A mask of enemies for each hex, and tables that turn any mask into a [`ThreatSum`] in a few
/// look-ups. To build it, call [`Self::begin`], [`Self::add_enemy`] for each enemy,
/// [`Self::finish`] and [`Self::set_sums`].
pub struct ThreatMap {
    /// One bit for each enemy. In a large army, neighbours share a bit.
    masks: [u32; CELLS],
    /// The enemies that will fly, which can get almost anywhere.
    pub fliers: u32,
    pub flier_count: i32,
    /// The bits that have yet to be mapped, and those of the enemies that the side's units block.
    unmapped: u32,
    blocked: u32,
    /// The step to the next column.
    column_step: usize,
    /// The strongest attack that one side of a hex can bring.
    pub max_melee_attack: i32,
    /// For each four bits of a mask, what every set of them adds up to.
    sums: [[u32; 16]; 8],
}

impl ThreatMap {
    pub const fn new() -> Self {
        Self {
            masks: [0; CELLS],
            fliers: 0,
            flier_count: 0,
            unmapped: 0,
            blocked: 0,
            column_step: 0,
            max_melee_attack: 0,
            sums: [[0; 16]; 8],
        }
    }

    /// Clears the map, and gives each enemy its bit.
    pub fn begin(&mut self, context: &mut PlanContext, enemies: &mut [EnemyUnit]) {
        let cells = context.view.map().cell_count();
        self.masks[..cells].fill(0);
        self.column_step = context.view.map().steps()[1] as usize;
        (self.fliers, self.flier_count, self.max_melee_attack) = (0, 0, 0);
        // Units that have yet to move are not counted on to bar the way.
        self.unmapped = u32::MAX;
        self.blocked = if context.view.phase() == Phase::Move { 0 } else { u32::MAX };
        let sort_key = |enemy: &EnemyUnit| {
            let hex = context.view.map().hex(enemy.stats.origin);
            (hex.col / 5 * 128 + hex.row) * 5 + hex.col % 5
        };
        let keys: ArrayVec<_, MAX_UNITS_A_SIDE> =
            enemies.iter().map(|enemy| (enemy.stats.is_gun(), sort_key(enemy))).collect();
        let guns = keys.iter().filter(|key| key.0).count();
        for (enemy, key) in enemies.iter_mut().zip(&keys) {
            let rank = keys.iter().filter(|other| other.0 == key.0 && other.1 < key.1).count();
            enemy.bit = if key.0 {
                MELEE_BITS + rank * (32 - MELEE_BITS) / guns
            } else {
                self.max_melee_attack = self.max_melee_attack.max(enemy.stats.attack);
                rank * MELEE_BITS / (keys.len() - guns)
            } as u8;
        }
        context.spend(cells / 32 + enemies.len() * enemies.len() / 8);
    }

    /// Marks where one enemy can strike.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn add_enemy(
        &mut self,
        context: &mut PlanContext,
        enemy: &EnemyUnit,
        own_units: &[OwnUnit],
        max_hexes: u32,
    ) {
        let (reach, bit) = (enemy.reach, 1 << enemy.bit);
        if self.unmapped & bit == 0 {
            return;
        }
        if reach.mobility == Mobility::Air && !enemy.stats.is_gun() {
            self.fliers |= bit;
            self.flier_count = self.fliers.count_ones() as i32;
            return;
        }
        context.prepare(reach);
        if self.blocked & bit != 0 {
            own_units.iter().for_each(|own| context.paths.block(own.cell));
            context.spend(own_units.len() / 8);
        }
        context.paths.add_source(enemy.stats.origin);
        context.spread(max_hexes);
        if enemy.stats.is_gun() {
            let stride = context.paths.settled() as usize / 400 + 1;
            let sites: ArrayVec<Cell, 400> =
                context.reached(enemy.stats.origin).step_by(stride).take(400).collect();
            context.spend(sites.len());
            context.prepare(Reach {
                mobility: Mobility::Air,
                points: (enemy.stats.range * POINT).into(),
            });
            context.paths.add_source(enemy.stats.origin);
            sites.iter().for_each(|&site| context.paths.add_source(site));
            context.spread(u32::MAX);
        }
        for cell in context.reached(enemy.stats.origin) {
            self.masks[cell.index()] |= bit;
        }
        context.spend(60 + context.paths.settled() as usize * 2 / 3);
    }

    /// Clears the bits of the enemies that the planned units block, or did, so that they are mapped
    /// again.
    pub fn clear_blocked(&mut self, context: &mut PlanContext, own_units: &[OwnUnit]) {
        for own in own_units {
            self.blocked |= self.at(own.cell) | self.beside(own.cell);
        }
        self.unmapped = self.blocked;
        let cells = context.view.map().cell_count();
        self.masks[..cells].iter_mut().for_each(|mask| *mask &= !self.blocked);
        context.spend(cells / 16 + own_units.len());
    }

    /// Ends the mapping. A hex where a unit blocked the enemy is marked as if it were left empty.
    pub fn finish(&mut self, own_units: &[OwnUnit]) {
        let masks: ArrayVec<u32, MAX_UNITS_A_SIDE> =
            own_units.iter().map(|own| self.beside(own.cell) & self.blocked).collect();
        for (own, mask) in own_units.iter().zip(masks) {
            self.masks[own.cell.index()] |= mask;
        }
    }

    /// The enemies that can get next to a hex.
    #[inline(always)]
    fn beside(&self, cell: Cell) -> u32 {
        let (masks, cell) = (&self.masks, cell.index());
        let (west, east) = (cell - self.column_step, cell + self.column_step);
        let columns = masks[west - 1] | masks[west] | masks[east] | masks[east + 1];
        (columns | masks[cell - 1] | masks[cell + 1]) & MELEE
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u32 {
        self.masks[cell.index()]
    }

    /// Fills the tables, from each bit's attack and the summed appeal of the units that it can
    /// reach.
    pub fn set_sums(&mut self, attacks: &[i32; 32], appeals: &[i32; 32]) {
        for (bit, (&attack, &appeal)) in attacks.iter().zip(appeals).enumerate() {
            let pressure = (attack * FRACTION_ONE / (appeal + 8)).min(MAX_PRESSURE);
            let packed = attack.min(MAX_ATTACK) | pressure << 13 | i32::from(attack > 0) << 26;
            let (sums, own_bit) = (&mut self.sums[bit / 4], 1 << (bit % 4));
            for others in 0..own_bit {
                sums[own_bit + others] = sums[others] + packed as u32;
            }
        }
    }

    #[inline(always)]
    pub fn melee_sum(&self, mask: u32) -> ThreatSum {
        let sum = |part: usize| self.sums[part][(mask >> (4 * part)) as usize & 15];
        ThreatSum(sum(0) + sum(1) + sum(2) + sum(3) + sum(4) + sum(5))
    }

    #[inline(always)]
    pub fn gun_sum(&self, mask: u32) -> ThreatSum {
        ThreatSum(self.sums[6][(mask >> 24) as usize & 15] + self.sums[7][(mask >> 28) as usize])
    }

    /// The attack that can reach or shell a hex, not counting fliers.
    #[inline(always)]
    pub fn attack_at(&self, cell: Cell) -> i32 {
        match self.beside(cell) | self.at(cell) & !MELEE {
            0 => 0,
            mask => self.melee_sum(mask).attack() + self.gun_sum(mask).attack(),
        }
    }
}
