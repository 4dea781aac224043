//! What every level works with: the view, the plan, and the path searches that they share.

use super::plan::Plan;
use crate::base::dice::Random;
use crate::base::player::Speed;
use crate::wargame::board::{
    CELLS, Cell, CellSet, Mobility, PathGrid, Reach, Terrain, Unit, UnitId, UnitType, Within,
};
use crate::wargame::rules::game::View;

/// The distance of a hex from which there is no way to the goal.
pub const NO_WAY: u16 = u16::MAX;

/// How long a search with no leads keeps to the same hexes.
const TURNS_A_SWEEP: u16 = 6;

/// What is kept from one slice to the next.
pub struct PlanState {
    pub plan: Plan,
    /// From each hex to the nearest goal, in sixths. All units that move alike share it. Legions
    /// keeps marks here instead.
    distances: [u16; CELLS],
    pub work: u32,
}

impl PlanState {
    pub const fn new() -> Self {
        Self { plan: Plan::new(), distances: [0; CELLS], work: 0 }
    }

    #[inline(always)]
    pub fn distance(&self, cell: Cell) -> u16 {
        self.distances[cell.index()]
    }

    #[inline(always)]
    pub fn marks(&self, cell: Cell) -> u16 {
        self.distances[cell.index()]
    }
}

pub struct PlanContext<'a> {
    pub view: View<'a>,
    pub paths: &'a mut PathGrid,
    pub state: &'a mut PlanState,
    /// The unit of a hint. It must be able to move first, so it cannot take a friend's place.
    pub hinted: Option<UnitId>,
}

impl<'a> PlanContext<'a> {
    #[inline(always)]
    pub fn unit(&self, id: UnitId) -> &'a Unit {
        &self.view.board()[id]
    }

    #[inline(always)]
    pub fn kind(&self, id: UnitId) -> &'a UnitType {
        &self.view.rules()[self.unit(id).kind]
    }

    pub fn attack(&self, id: UnitId) -> u16 {
        self.view.rules().attack(self.unit(id))
    }

    #[inline(always)]
    pub fn cover(&self, cell: Cell) -> u8 {
        self.view.map().ground(cell).terrain().cover()
    }

    #[inline(always)]
    pub fn is_city(&self, cell: Cell) -> bool {
        self.view.map().ground(cell).terrain() == Terrain::City
    }

    pub fn defense(&self, id: UnitId) -> u16 {
        u16::from(self.unit(id).strength * self.cover(self.unit(id).cell()))
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: usize) {
        self.state.work = self.state.work.wrapping_add(nodes as u32);
    }

    /// Starts a search in the field.
    pub fn prepare(&mut self, reach: Reach) {
        self.paths.prepare(self.view.map(), reach);
        self.spend(20 + self.view.map().cell_count() / 256);
    }

    /// Runs the search in the field to its end, or through `most` hexes.
    pub fn spread(&mut self, most: u32) {
        self.paths.spread(None, most);
        self.paths.stop();
        self.spend(self.paths.settled() as usize);
    }

    /// Measures the way from every hex to the nearest enemy.
    pub fn chart_enemies(&mut self, mobility: Mobility) {
        self.prepare(Reach::unlimited(mobility));
        for &enemy in &self.state.plan.enemies {
            self.paths.add_source(self.view.board()[enemy].cell());
        }
        if self.state.plan.enemies.is_empty() {
            self.add_leads();
        }
        self.chart();
    }

    /// Starts the field's search from where an unseen enemy may be: at its ghosts, else in the
    /// cities that the side lacks, else at a few unseen hexes that change now and then.
    pub fn add_leads(&mut self) {
        let (view, map) = (self.view, self.view.map());
        let mut has_leads = false;
        for ghost in view.lost_contacts() {
            self.paths.add_source(map.cell(ghost.hex));
            has_leads = true;
        }
        if has_leads || self.add_objectives() {
            return;
        }
        for city in map.cities() {
            if self.lacks(city) && !view.sees(map.hex(city)) {
                self.paths.add_source(city);
                has_leads = true;
            }
        }
        let mut random = Random((view.turn() / TURNS_A_SWEEP).into());
        for _ in 0..if has_leads { 0 } else { 8 } {
            let cell = Cell(random.below(map.cell_count() as u32) as u16);
            if map.ground(cell).is_open_land() && !view.sees(map.hex(cell)) {
                self.paths.add_source(cell);
            }
        }
        self.spend(map.cell_count() / 10);
    }

    /// Starts the field's search from the objectives that the side lacks, if there are any.
    pub fn add_objectives(&mut self) -> bool {
        let (map, mut is_any) = (self.view.map(), false);
        for &(hex, _) in map.objectives.iter() {
            if self.lacks(map.cell(hex)) {
                self.paths.add_source(map.cell(hex));
                is_any = true;
            }
        }
        is_any
    }

    /// Whether a city could be the side's, and is not.
    pub fn lacks(&self, city: Cell) -> bool {
        let map = self.view.map();
        map.ground(city).owner() != Some(self.view.side()) && map.country(city).is_none()
    }

    /// Measures the way from every hex to the nearest of the field's sources.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn chart(&mut self) {
        self.spread(u32::MAX);
        let cells = self.view.map().cell_count();
        for (cell, distance) in self.state.distances[..cells].iter_mut().enumerate() {
            *distance = self.paths.cost(Cell(cell as u16)).unwrap_or(NO_WAY);
        }
        self.spend(cells / 6);
    }

    /// Makes `supplied` the cells where a unit would be in supply. Returns whether the rule applies.
    pub fn trace_supply(&mut self, supplied: &mut CellSet) -> bool {
        let applies = self.view.trace_supply(self.paths, supplied);
        if applies {
            self.spend(self.paths.settled() as usize + self.view.map().cell_count() / 3);
        }
        applies
    }

    pub fn clear_marks(&mut self) {
        self.state.distances[..self.view.map().cell_count()].fill(0);
        self.spend(self.view.map().cell_count() / 64);
    }

    /// Sets bits on each hex that the search from `source` has reached.
    pub fn mark_reached(&mut self, source: Cell, bits: u16) {
        for cell in self.paths.within(self.view.map(), source, u32::MAX) {
            self.state.distances[cell.index()] |= bits;
        }
        self.spend(self.paths.settled() as usize);
    }

    /// Fills the field with where one of the side's units can go in this phase. It looks no
    /// farther than the game will when it checks the move.
    pub fn flood(&mut self, id: UnitId) {
        self.flood_near(id, u32::MAX);
    }

    /// The same, through at most `most` hexes.
    pub fn flood_near(&mut self, id: UnitId, most: u32) {
        self.prepare(self.view.reach(id));
        for &enemy in &self.state.plan.enemies {
            self.paths.block(self.view.board()[enemy].cell());
        }
        self.paths.add_source(self.unit(id).cell());
        self.spread(most.min(Speed::Slow.path_budget() * 3 / 4));
    }

    /// The cells that a search from `source` has reached.
    pub fn reached(&self, source: Cell) -> Within<'_> {
        self.paths.within(self.view.map(), source, u32::MAX)
    }

    /// Whether a unit that can reach a cell could stop there, if no friend stood in the way.
    #[inline]
    pub fn suits(&self, id: UnitId, cell: Cell) -> bool {
        let ground = self.view.map().ground(cell);
        cell == self.unit(id).cell()
            || (ground.is_land() || ground.has_road() || self.kind(id).is_engineer())
                && (self.hinted != Some(id) || self.view.board().occupant(cell).is_none())
    }

    /// Whether a unit that can reach a cell may plan to stop there.
    pub fn is_free_for(&self, id: UnitId, cell: Cell) -> bool {
        self.state.plan.occupant(cell).is_none_or(|holder| holder == id) && self.suits(id, cell)
    }
}
