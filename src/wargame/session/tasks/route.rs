//! The ways that marches take.

use arrayvec::ArrayVec;

use crate::base::hex::Hex;
use crate::wargame::board::{
    Cell, CellSet, Ground, Mobility, PathGrid, Progress, Reach, Terrain, UnitId, UnitSet,
};
use crate::wargame::rules::classic::fresh_reach_on;
use crate::wargame::rules::game::View;
use crate::wargame::session::Session;

/// A route keeps this many hexes, the nearest to the unit.
const MAX_STEPS: usize = 256;
/// How many hexes are settled between looks at whether every unit has been reached.
const SLICE: u32 = 128;

/// The way that a march would take as the board stands, for drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarchRoute {
    /// The hexes after the unit's own, each with whether a turn's move ends on it. A flight has
    /// only the hex where it lands.
    pub steps: ArrayVec<(Cell, bool), MAX_STEPS>,
    /// In how many turns the unit reaches the last of them, counting this one.
    pub turns: u16,
}

impl MarchRoute {
    /// The route to `goal`, from a search that began at the unit and has reached it.
    pub fn along(view: View, id: UnitId, paths: &PathGrid, goal: Cell) -> Self {
        let mut route = Self { steps: ArrayVec::new(), turns: 1 };
        route.follow(view, id, paths, goal, view.reach(id));
        route
    }

    fn follow(&mut self, view: View, id: UnitId, paths: &PathGrid, goal: Cell, mut left: Reach) {
        let (start, count) = (self.steps.len(), paths.way_back(goal).count() - 1);
        let beyond = count.saturating_sub(self.steps.remaining_capacity());
        for cell in paths.way_back(goal).take(count).skip(beyond) {
            self.steps.insert(start, (cell, false));
        }
        for place in start..self.steps.len() {
            let ground = view.map().ground(self.steps[place].0);
            let cost = |reach: Reach| u32::from(reach.mobility.cost(ground).unwrap_or(0));
            if cost(left) > left.points {
                (left, self.turns) = (on_foot(view, id), self.turns + 1);
                self.end_turn_before(place);
            }
            left.points = left.points.saturating_sub(cost(left));
        }
        self.end_turn_before(self.steps.len());
    }

    fn end_turn_before(&mut self, place: usize) {
        if let Some(last) = place.checked_sub(1) {
            self.steps[last].1 = true;
        }
    }
}

impl Session {
    /// The route of one of the viewer's units to a hex, if it has one.
    pub fn march_route(&mut self, id: UnitId, goal: Hex) -> Option<MarchRoute> {
        let (view, paths) = self.view_and_paths();
        let (map, unit) = (view.map(), &view.board()[id]);
        let goal = (map.contains(goal) && unit.is_alive()).then(|| map.cell(goal))?;
        let (mut route, mut start) = (MarchRoute { steps: ArrayVec::new(), turns: 1 }, unit.cell());
        let mut left = Reach { points: unit.moves.into(), ..on_foot(view, id) };
        if unit.is_flying {
            let stops = stops_in_reach(view, id, view.reach(id), paths);
            let distances = Distances::for_unit(view, id, goal, paths);
            start = distances.best_stop(view, id, &stops, goal, &|_| true).unwrap_or(start);
            route.steps.extend((start != unit.cell()).then_some((start, true)));
            left.points = 0;
        }
        prepare_on_foot(view, id, start, paths);
        paths.spread(Some(goal), u32::MAX);
        paths.is_reached(goal).then(|| route.follow(view, id, paths, goal, left))?;
        Some(route)
    }
}

/// How a unit moves in a turn in which it does not fly.
pub(super) fn on_foot(view: View, id: UnitId) -> Reach {
    let (kind, fresh) = (&view.rules()[view.board()[id].kind], view.fresh_reach(id));
    if fresh.mobility == Mobility::Air {
        fresh_reach_on(Ground::new(Terrain::Clear, false, None), kind)
    } else {
        fresh
    }
}

/// Whether some ground costs more than a unit has in a whole turn. A cheapest path may then be
/// one that it can never take.
pub(super) fn is_slow(view: View, id: UnitId) -> bool {
    let Reach { mobility, points } = on_foot(view, id);
    let dearest = mobility.cost(Ground::new(Terrain::Mountain, false, None));
    dearest.is_some_and(|cost| u32::from(cost) > points)
}

/// Prepares a search from any cell, which keeps out of the hexes that a unit can never enter.
fn prepare_on_foot(view: View, id: UnitId, source: Cell, paths: &mut PathGrid) {
    let (map, reach, own) = (view.map(), on_foot(view, id), view.board()[id].cell());
    prepare_among_enemies(view, reach.mobility, paths);
    for cell in (0..if is_slow(view, id) { map.cell_count() as u16 } else { 0 }).map(Cell) {
        let cost = reach.mobility.cost(map.ground(cell)).unwrap_or(0);
        if u32::from(cost) > reach.points && cell != own {
            paths.block(cell);
        }
    }
    paths.open(own);
    paths.add_source(source);
}

/// Prepares a search of any length, to which the caller adds a source.
pub(super) fn prepare_among_enemies(view: View, mobility: Mobility, paths: &mut PathGrid) {
    paths.prepare(view.map(), Reach::unlimited(mobility));
    for (_, enemy) in view.board().army(view.side().enemy()) {
        paths.block(enemy.cell());
    }
}

/// The empty hexes on which a unit could end a move now.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub(super) fn stops_in_reach(
    view: View,
    id: UnitId,
    reach: Reach,
    paths: &mut PathGrid,
) -> CellSet {
    let (board, unit) = (view.board(), &view.board()[id]);
    let (mut stops, can_wade) = (CellSet::EMPTY, view.rules()[unit.kind].is_engineer());
    paths.flood(board, id, reach);
    for cell in paths.within(&board.map, unit.cell(), u32::MAX) {
        if board.occupant(cell).is_none() && (can_wade || board.map.ground(cell).is_dry()) {
            stops.insert(cell);
        }
    }
    stops
}

/// How far each hex is from one place, by a search outward from there.
#[derive(Clone, Copy)]
pub(super) struct Distances<'a>(pub &'a PathGrid);

impl<'a> Distances<'a> {
    /// Searches as far as a unit, in the way that it moves on foot.
    pub fn for_unit(view: View, id: UnitId, goal: Cell, paths: &'a mut PathGrid) -> Self {
        prepare_on_foot(view, id, goal, paths);
        paths.spread(Some(view.board()[id].cell()), u32::MAX);
        Self(paths)
    }

    /// Searches as far as every unit of a group. All go the way of the infantry, and so keep
    /// together.
    pub fn for_group(view: View, mut units: UnitSet, place: Cell, paths: &'a mut PathGrid) -> Self {
        prepare_among_enemies(view, Mobility::Foot, paths);
        paths.add_source(place);
        while let Some(id) = units.iter().next() {
            if paths.is_reached(view.board()[id].cell()) {
                units.remove(id);
            } else if paths.spread(None, SLICE) == Progress::Done {
                break;
            }
        }
        paths.stop();
        Self(paths)
    }

    /// It falls with each step toward the place. The search paid for entering this hex, which a
    /// unit that leaves it does not, so it is the cost of the next hex on the way.
    #[inline(always)]
    pub fn at(self, cell: Cell) -> Option<u16> {
        match self.0.previous(cell) {
            Some(next) => Some(self.0.cost(next)?.saturating_add(1)),
            None => self.0.cost(cell),
        }
    }

    /// The stop that is nearest to the place, if it is nearer than the unit. Of equals it is the
    /// nearest to the unit's own goal in a straight line, so that a group keeps abreast.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn best_stop(
        self,
        view: View,
        id: UnitId,
        stops: &CellSet,
        goal: Cell,
        is_allowed: &dyn Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let (map, mut best) = (view.map(), None);
        let mut least = (self.at(view.board()[id].cell()).unwrap_or(u16::MAX), 0);
        let mut cell = Cell(0);
        while let Some(next) = stops.after(cell) {
            cell = next;
            if let Some(distance) = self.at(cell)
                && distance <= least.0
            {
                let key = (distance, squared_distance(map.hex(cell), map.hex(goal)));
                if key < least && is_allowed(cell) {
                    (least, best) = (key, Some(cell));
                }
            }
        }
        best
    }
}

/// In units of half a row.
fn squared_distance(one: Hex, other: Hex) -> i32 {
    let (cols, half_rows) = (one.col - other.col, one.half_rows() - other.half_rows());
    3 * i32::from(cols).pow(2) + i32::from(half_rows).pow(2)
}
