//! Where the enemies that a side knows of could strike in their next turn, and how hard.
//!
//! It takes the worst case. Each enemy is in supply, a ghost is still where it was last seen, and
//! none stops at a neutral border or at one of its own units. Only the side's units and minefields
//! stand in the way.

use super::View;
use crate::wargame::board::{
    CELLS, Cell, CellSet, Ground, Mobility, Obstacles, PathGrid, Reach, StrikeMap, Striker,
    Terrain, Unit,
};
use crate::wargame::rules::classic::{AIR_POINTS, fresh_reach_on};

/// The summed attack at which each grade of danger starts. Against a defense of 4, the last two are
/// odds of 3:1 and 6:1.
pub const DANGER_GRADES: [u8; 3] = [1, 12, 24];
const _: () = assert!(DANGER_GRADES[2] <= StrikeMap::MOST);
const _: () = assert!(AIR_POINTS as usize <= StrikeMap::LONGEST_FLIGHT);

#[derive(Clone, Copy, PartialEq)]
enum Arm {
    Air,
    Guns,
    Other,
}

impl View<'_> {
    /// Gives each cell a grade from 0 to 3, as its low and its high bit in `grades`.
    #[inline(never)] // Keeps its stack out of its callers.
    pub fn grade_danger(self, paths: &mut PathGrid, grades: &mut [CellSet; 2]) {
        let (board, side) = (self.board(), self.side());
        let mut obstacles = Obstacles { blocked: CellSet::EMPTY, mined: CellSet::EMPTY };
        board.army(side).for_each(|(_, unit)| obstacles.blocked.insert(unit.cell()));
        for mine in &self.advanced().mines[side as usize] {
            obstacles.mined.insert(board.map.cell(mine.hex));
        }
        let mut sums = [0; CELLS];
        let mut strikes = StrikeMap::new(&board.map, &obstacles, paths, &mut sums);
        strikes.add_fliers(&mut self.strikers(Arm::Air), board.allows_overflight);
        strikes.add_walkers(&mut self.strikers(Arm::Guns));
        strikes.measure_depths();
        strikes.add_walkers(&mut self.strikers(Arm::Other));
        strikes.grade(DANGER_GRADES, grades);
    }

    /// The enemies and ghosts of one arm.
    fn strikers(self, arm: Arm) -> impl Iterator<Item = Striker> {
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
                let its_arm = match reach.mobility {
                    Mobility::Air => Arm::Air,
                    _ if rules[kind].is_artillery() => Arm::Guns,
                    _ => Arm::Other,
                };
                if its_arm == arm {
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
