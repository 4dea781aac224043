//! Gives each unit of a group a goal of its own, around the place that the group is sent to.
//!
//! The line takes the hexes nearest to the place, and the guns the nearest that lie behind it.

use arrayvec::ArrayVec;

use super::queue_by;
use super::route::prepare_among_enemies;
use crate::base::hex::Hex;
use crate::wargame::board::{
    Cell, CellSet, MAX_UNITS_A_SIDE, Mobility, POINT, PathGrid, Progress, Reach, Side, Terrain,
    UnitId, UnitSet,
};
use crate::wargame::rules::game::{Refusal, View};
use crate::wargame::rules::standing::{ALONE, UnitOrder};
use crate::wargame::session::Session;

/// A group faces an enemy that is within this many hexes of its place.
const FACING_RANGE: u16 = 8;
/// The most hexes that are weighed as goals.
const MAX_SITES: usize = 512;
/// A mountain is slow to enter, so it counts as this many hexes farther from the place.
const MOUNTAIN_PENALTY: u16 = 2;
/// The same for a gun, of a hex that is not behind the line.
const EXPOSED_PENALTY: u16 = 8;

const UNSUITABLE: i32 = i32::MAX;

/// A hex that may become a goal.
#[derive(Clone, Copy)]
struct Site {
    cell: Cell,
    /// The steps from the place, with any penalty.
    distance: u16,
    /// Greater toward the enemy, or else the way that the group goes.
    advance: i16,
    /// The lowest is taken first: the nearest, then the least advanced, then the shortest walk.
    rank: i32,
}

type Goals = ArrayVec<(UnitId, Cell), MAX_UNITS_A_SIDE>;

impl Session {
    /// Opens a step of undo, and gives the units their marches.
    #[inline(never)] // Keeps the lists out of its caller's stack.
    pub(super) fn send(&mut self, units: UnitSet, to: Hex) -> Result<(), Refusal> {
        let guns = units.filter(&|id| self.is_gun(id));
        let mut taken = CellSet::EMPTY;
        for id in self.game.board.ids_of(self.game.side).without(units).iter() {
            self.standing[id].goal().into_iter().for_each(|goal| taken.insert(goal));
        }
        let (view, paths) = self.view_to_play();
        let map = view.map();
        if !map.contains(to) {
            return Err(Refusal::OffMap(to));
        }
        view.known().require_open(to)?;
        let is_dry = |&hex: &Hex| Mobility::Foot.cost(map.ground_at(hex)).is_some();
        let mut place = map.cell(map.around(to).find(is_dry).ok_or(Refusal::Water(to))?);
        // A place that enemies or water shut in gives way to the nearest that can be reached.
        if search_around(view, place, units.len(), paths) == Progress::Done
            && !units.iter().any(|id| paths.is_reached(view.board()[id].cell()))
            && let Some(id) = units.iter().next()
        {
            paths.flood(view.board(), id, Reach::unlimited(view.reach(id).mobility));
            let nearest =
                map.around(to).filter(is_dry).find(|&hex| paths.is_reached(map.cell(hex)));
            place = nearest.map_or(place, |hex| map.cell(hex));
            search_around(view, place, units.len(), paths);
        }
        let goals = choose_goals(view, [units.without(guns), guns], place, &taken, paths);
        self.open_step(units);
        for (id, goal) in goals {
            self.standing.set(id, UnitOrder::March { is_close: false, goal, place });
        }
        Ok(())
    }

    /// The units of a side that are marching to a place together.
    pub(super) fn group(&self, side: Side, place: Cell) -> UnitSet {
        self.standing.holders().filter(&|id| {
            place != ALONE && self.standing[id].place() == place && self.game.board[id].side == side
        })
    }

    pub(super) fn is_gun(&self, id: UnitId) -> bool {
        self.game.rules[self.game.board[id].kind].is_artillery()
    }
}

/// Counts the steps from a place to enough hexes for a group. It is done only if the place is shut
/// in.
fn search_around(view: View, place: Cell, count: usize, paths: &mut PathGrid) -> Progress {
    prepare_among_enemies(view, Mobility::Advancing, paths);
    paths.add_source(place);
    let progress = paths.spread(None, 3 * count as u32 + 60);
    paths.stop();
    progress
}

/// `paths` holds the search around the place, and `taken` the goals of other marches. A unit for which there is no room heads for the place
/// itself, and stops as near as it can.
fn choose_goals(
    view: View,
    [line, guns]: [UnitSet; 2],
    place: Cell,
    taken: &CellSet,
    paths: &PathGrid,
) -> Goals {
    let (board, map, at) = (view.board(), view.map(), view.map().hex(place));
    let (count, enemies) = (line.len() + guns.len(), board.army(view.side().enemy()));
    let enemy = enemies.map(|(_, unit)| unit.hex()).min_by_key(|hex| (hex.distance(at), *hex));
    let (mut cols, mut rows) = (0, 0);
    for id in line.iter().chain(guns.iter()) {
        (cols, rows) = (cols + board[id].hex().col, rows + board[id].hex().row);
    }
    let centre = Hex::new(cols / count as i16, rows / count as i16);
    let advance = |hex: Hex| match enemy {
        Some(enemy) if enemy.distance(at) <= FACING_RANGE => -(hex.distance(enemy) as i16),
        _ => hex.distance(centre) as i16,
    };

    let mut sites = ArrayVec::<Site, MAX_SITES>::new();
    for cell in paths.within(map, place, u32::MAX).filter(|&cell| !taken.contains(cell)) {
        let is_steep = Mobility::Foot.cost(map.ground(cell)) == Some(Terrain::Mountain.cost());
        let distance = paths.cost(cell).unwrap_or(0) / u16::from(POINT)
            + MOUNTAIN_PENALTY * u16::from(is_steep && cell != place);
        _ = sites.try_push(Site { cell, distance, advance: advance(map.hex(cell)), rank: 0 });
    }

    let (mut goals, mut front) = (Goals::new(), None);
    for mut units in [line, guns] {
        let rear = front.map_or(i16::MAX, |front| advance(at).min(front));
        // A hex that is held suits only its holder, so that no two units wait for each other.
        for site in &mut sites {
            let distance = site.distance + EXPOSED_PENALTY * u16::from(site.advance >= rear);
            site.rank = match board.occupant(site.cell) {
                Some(holder) if !units.contains(holder) => UNSUITABLE,
                _ => {
                    let walk = map.hex(site.cell).distance(centre);
                    (i32::from(distance) * 512 + i32::from(site.advance)) * 256 + i32::from(walk)
                }
            };
        }
        let (mut chosen, mut wanted) = (ArrayVec::<Site, MAX_UNITS_A_SIDE>::new(), units.len());
        while wanted > 0
            && let Some(best) = best_of(&sites)
        {
            let site = sites.swap_remove(best);
            (wanted, front) = (wanted - 1, front.max(Some(site.advance)));
            match board.occupant(site.cell) {
                Some(id) => {
                    units.remove(id);
                    goals.push((id, site.cell));
                }
                // Those who will come first go farthest.
                None => chosen.push(Site { rank: (-site.advance).into(), ..site }),
            }
        }
        let mut queue = queue_by(units, &|id| board[id].hex().distance(at).into());
        while let Some(id) = queue.pop() {
            goals.push((id, best_of(&chosen).map_or(place, |best| chosen.swap_remove(best).cell)));
        }
    }
    goals
}

/// The index of the suitable site with the lowest rank.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
fn best_of(sites: &[Site]) -> Option<usize> {
    let (mut best, mut lowest) = (None, UNSUITABLE);
    for (index, site) in sites.iter().enumerate() {
        if site.rank < lowest {
            (best, lowest) = (Some(index), site.rank);
        }
    }
    best
}
