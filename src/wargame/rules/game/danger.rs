//! Where the enemies that a side knows of could strike in their next turn, and how hard.
//!
//! It takes the worst case. Each enemy is in supply, a ghost is still where it was last seen, and
//! none stops at a neutral border or at one of its own units. Only the side's units and minefields
//! stand in the way.

use super::View;
use crate::wargame::board::{
    CELLS, Cell, CellSet, Ground, Mobility, PathGrid, Reach, StrikeMap, Striker, Terrain, Unit,
};
use crate::wargame::rules::classic::{AIR_POINTS, fresh_reach_on};

/// The summed attack at which each grade of danger starts. Against a defense of 4, the last two are
/// odds of 3:1 and 6:1.
pub const DANGER_GRADES: [u8; 3] = [1, 12, 24];
const _: () = assert!(DANGER_GRADES[2] <= StrikeMap::MOST);
const _: () = assert!(AIR_POINTS as usize <= StrikeMap::LONGEST_FLIGHT);

impl View<'_> {
    /// Gives each cell a grade from 0 to 3, as its low and its high bit in `grades`.
    #[inline(never)] // Keeps its stack out of its callers.
    pub fn grade_danger(self, paths: &mut PathGrid, grades: &mut [CellSet; 2]) {
        let (board, side) = (self.board(), self.side());
        let mut sums = [0; CELLS];
        let mut strikes = StrikeMap::new(&board.map, paths, &mut sums);
        board.army(side).for_each(|(_, unit)| strikes.block(unit.cell()));
        for mine in &self.advanced().mines[side as usize] {
            strikes.mine(board.map.cell(mine.hex));
        }
        strikes.add_walkers(&mut self.strikers(false));
        strikes.add_fliers(&mut self.strikers(true), board.allows_overflight);
        strikes.grade(DANGER_GRADES, grades);
    }

    /// The enemies and ghosts that will fly, or else those that will not.
    fn strikers(self, do_fly: bool) -> impl Iterator<Item = Striker> {
        let (map, rules, enemy) = (self.map(), self.rules(), self.side().enemy());
        let (mut seen, mut ghosts) = (self.board().army(enemy), self.ghosts());
        core::iter::from_fn(move || {
            loop {
                let (kind, strength, cell, id) = match seen.next() {
                    Some((id, unit)) => (unit.kind, unit.strength, unit.cell(), Some(id)),
                    None => {
                        ghosts.next().map(|it| (it.kind, it.strength, map.cell(it.hex), None))?
                    }
                };
                let reach = fresh_reach_on(map.ground(cell), &rules[kind]);
                if (reach.mobility == Mobility::Air) == do_fly {
                    // A formation's pace is not that of its type.
                    let formation = id.filter(|_| self.is_legions());
                    let reach = formation.map_or(reach, |id| self.fresh_reach(id));
                    return Some(self.striker(&Unit::new(enemy, kind, strength), cell, reach));
                }
            }
        })
    }

    fn striker(self, unit: &Unit, cell: Cell, reach: Reach) -> Striker {
        let (rules, kind) = (self.rules(), &self.rules()[unit.kind]);
        let on = |terrain| rules.attack_into(unit, Ground::new(terrain, false, None));
        let (attack, rough_attack) = (on(Terrain::Clear), on(Terrain::Woods));
        Striker {
            cell,
            reach,
            can_wade: kind.is_engineer(),
            range: kind.range,
            attack,
            rough_attack,
        }
    }
}
