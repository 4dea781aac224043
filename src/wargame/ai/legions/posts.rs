//! Where one formation ends its move.

use super::LegionsPlanner;
use super::skill::Lessons;
use crate::base::hex::Direction;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{Cell, CellSet, Mobility, POINT, Reach};
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::rules::legions;

/// What staying put is worth, so that no formation moves for a trifle. Values here are in
/// sixteenths of a gold piece.
const INERTIA: i32 = 12;
/// How many hexes of a formation's reach are looked at, the nearest first.
const REACH: u32 = 250;
/// A fort keeps its garrison while an enemy is this near, in hexes.
const WATCH: u16 = 12;

impl LegionsPlanner {
    /// Moves a formation to its best hex, and notes the attack that it will make from there.
    pub(super) fn choose_post(&mut self, context: &mut PlanContext, place: usize) -> Option<Order> {
        let (view, map, troop) = (context.view, context.view.map(), self.troops[place]);
        let (unit, mut posts) = (context.unit(troop.id), CellSet::EMPTY);
        let (home, is_moving) = (unit.cell(), view.phase() == Phase::Move);
        context.flood_near(troop.id, REACH);
        for cell in context.reached(home) {
            if cell == home || view.board().occupant(cell).is_none() {
                posts.insert(cell);
            }
        }
        context.prepare(Reach::unlimited(Mobility::Foot));
        if troop.goal != Cell(0) {
            context.paths.add_source(troop.goal);
            context.paths.spread(Some(home), u32::MAX);
        }
        context.spread(0);
        let start = i32::from(context.paths.cost(home).unwrap_or(0));
        let day = view.fresh_reach(troop.id).points.max(1) as i32;
        let pull = (self.zeal * i32::from(troop.position_bonus) / (2 + start / day)).max(3 * day);
        let mut best = (i32::MIN, home, None);
        for cell in posts.iter() {
            let way = context.paths.cost(cell).map_or(start + i32::from(POINT), i32::from);
            let attack = self.best_attack(context, map.hex(cell)).filter(|_| is_moving);
            let mut value = (start - way) * pull / day + INERTIA * i32::from(cell == home);
            value += 16
                * (self.ground_worth(context, place, cell) + attack.map_or(0, |(gain, ..)| gain));
            value += self.caution * self.shelter(context, place, cell);
            if value > best.0 {
                let facing = attack.map_or(Direction::N, |(.., facing)| facing);
                value -=
                    self.caution * self.danger(context, place, cell, facing, attack.is_none()).0;
            }
            if value > best.0 {
                best = (value, cell, attack);
            }
            context.spend(10);
        }
        let (from, to) = (unit.hex(), map.hex(best.1));
        if let Some((_, enemy, _)) = best.2 {
            self.attacks.push([troop.id, enemy]);
        }
        (from != to).then_some(if is_moving {
            Order::Move { from, to }
        } else {
            Order::Advance { from, to }
        })
    }

    /// What standing in a city gains: taking it, holding it, and rest.
    fn ground_worth(&self, context: &PlanContext, place: usize, cell: Cell) -> i32 {
        if context.view.map().ground(cell).terrain() != crate::wargame::board::Terrain::City {
            return 0;
        }
        let hex = context.view.map().hex(cell);
        let is_manned =
            legions::is_fort(context.view.known(), hex) && self.clearance(context, hex) <= WATCH;
        let guard = self.skill.guard * u8::from(context.state.marks(cell) != 0);
        let guard = i32::from(guard.max(self.skill.garrison * u8::from(is_manned)));
        self.capture_worth(context, cell)
            + self.city_worth(context, cell) * guard / 16
            + self.rest_worth(place) / 2
    }

    /// Turns a formation that is not to attack, if another facing is safer. Where that makes no
    /// difference it faces the nearest enemy, once that could reach it.
    pub(super) fn choose_facing(&self, context: &mut PlanContext, place: usize) -> Option<Order> {
        let (view, id) = (context.view, self.troops[place].id);
        let (unit, present) = (context.unit(id), view.legions()[id].facing);
        let (at, cell) = (unit.hex(), unit.cell());
        let is_exposed =
            view.map().steps().iter().any(|&step| context.state.marks(cell.step(step)) != 0);
        let may_turn = view.phase() == Phase::Move || unit.moves > 0 || unit.has_moved;
        let is_attacking =
            view.phase() == Phase::Move && self.attacks.iter().any(|attack| attack[0] == id);
        if !(is_exposed && may_turn && self.knows(Lessons::FORESIGHT)) || is_attacking {
            return None;
        }
        let wish = at.direction_to(self.nearest_enemy(context, at));
        let facing = self.danger(context, place, cell, wish, true).1;
        (facing != present).then_some(Order::Legions(legions::Order::Face { at, facing }))
    }
}
