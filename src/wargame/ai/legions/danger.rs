//! What the enemy's reply could do to a formation, by where it stands and how it faces.
//!
//! The desk's chart holds, for each hex, a bit for each enemy that can get there.

use super::LegionsPlanner;
use super::skill::Lessons;
use crate::base::hex::Direction;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::battles::formation::{Flank, Site};
use crate::wargame::board::Cell;
use crate::wargame::rules::legions::is_fort;

/// Enemies beyond this many share a bit.
pub const BITS: usize = u16::BITS as usize;
/// How many hexes of an enemy's reach are marked, the nearest first.
const REACH: u32 = 300;

impl LegionsPlanner {
    /// Marks where one enemy can go. Once the side has moved, its own formations bar the way.
    pub(super) fn survey(&mut self, context: &mut PlanContext, number: usize, is_barred: bool) {
        let (foe, bit) = (&self.foes[number], number % BITS);
        let home = context.unit(foe.id).cell();
        context.prepare(context.view.fresh_reach(foe.id));
        for troop in self.troops.iter().filter(|_| is_barred) {
            context.paths.block(context.unit(troop.id).cell());
        }
        context.paths.add_source(home);
        context.spread(REACH);
        context.mark_reached(home, 1 << bit);
        self.menaces[bit] = self.menaces[bit].max(foe.worth);
    }

    /// Tries the nearest of the strong enemies against each edge of a formation.
    pub(super) fn weigh_frailty(&mut self, context: &mut PlanContext, place: usize) {
        let (id, mut worst) = (self.troops[place].id, (0, None));
        for foe in &self.foes {
            let menace = 64 * foe.worth.min(1000) as u16
                / (4 + context.unit(foe.id).hex().distance(context.unit(id).hex()));
            if menace >= worst.0 {
                worst = (menace, Some(foe));
            }
        }
        let Some(&foe) = worst.1.filter(|_| self.skill.caution > 0) else { return };
        for flank in Flank::ALL {
            let formation = &mut { context.view.legions()[id].formation };
            let [loss, toll] =
                self.foresee(context, foe.id, false, formation, flank, Site::default()).losses;
            self.troops[place].frailty[flank as usize] =
                (64 * (toll - loss / 2) / i32::from(foe.worth)).clamp(2, 255) as u8;
        }
    }

    /// The worth that a formation stands to lose on a hex, with the best of the facings that it
    /// may take, and that facing. Of two that are as good, it takes the one nearer to `wish`.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub(super) fn danger(
        &self,
        context: &mut PlanContext,
        place: usize,
        cell: Cell,
        wish: Direction,
        may_turn: bool,
    ) -> (i32, Direction) {
        let (troop, board) = (&self.troops[place], context.view.board());
        let (mut open, mut enemies) = (0_u8, 0);
        for (side, step) in board.map.steps().into_iter().enumerate() {
            let (beside, holder) = (cell.step(step), board.occupant(cell.step(step)));
            if context.state.marks(beside) != 0
                && holder.is_none_or(|id| id == troop.id || board[id].side != context.view.side())
            {
                (open, enemies) = (open | 1 << side, enemies | context.state.marks(beside));
            }
        }
        context.spend(3);
        if open == 0 || self.caution == 0 {
            return (0, wish);
        }
        let (mut force, mut strongest, sides) = (0, 0, open.count_ones() as i32);
        for (bit, &worth) in self.menaces.iter().enumerate() {
            if enemies >> bit & 1 != 0 {
                (force, strongest) = (force + i32::from(worth), strongest.max(worth.into()));
            }
        }
        // The others have other marks, and the first may drive it out of their reach.
        let followers = (force - strongest).min((sides - 1) * strongest) / 3;
        let mut best = (i32::MAX, wish);
        for turn in [0, 1, 5, 2, 4, 3].into_iter().take(if may_turn { 6 } else { 1 }) {
            let (facing, mut worst, mut sum) = (wish.turned(turn), 0, 0);
            for side in Direction::ALL.into_iter().filter(|&side| open >> side as u8 & 1 != 0) {
                let frailty = i32::from(troop.frailty[Flank::met_through(side, facing) as usize]);
                (worst, sum) = (worst.max(frailty), sum + frailty);
            }
            let loss = (strongest * worst + followers * sum / sides) / 64;
            if loss < best.0 {
                best = (loss, facing);
            }
            context.spend(3);
        }
        let (ground, mut loss) = (board.map.ground(cell), best.0);
        if ground.terrain().cover() > 1 {
            loss = if is_fort(context.view.known(), board.map.hex(cell)) {
                loss / 4
            } else {
                loss * 3 / 4
            };
        }
        (loss.min(troop.worth.into()), best.1)
    }

    /// What a formation on a hex would spare its neighbours, by closing one of their sides.
    pub(super) fn shelter(&self, context: &PlanContext, place: usize, cell: Cell) -> i32 {
        if context.state.marks(cell) == 0 || !self.knows(Lessons::FLANKS) {
            return 0;
        }
        let (board, mut shelter) = (context.view.board(), 0);
        for (side, step) in Direction::ALL.into_iter().zip(board.map.steps()) {
            let Some(id) = board.occupant(cell.step(step)) else { continue };
            if let Some(friend) = self.troops[..place].iter().find(|troop| troop.id == id) {
                let flank = Flank::met_through(side.opposite(), context.view.legions()[id].facing);
                shelter += i32::from(friend.frailty[flank as usize]) / 4;
            }
        }
        shelter
    }
}
