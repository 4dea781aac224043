//! Goals beyond this turn: which units go for supply or cities, which march on the enemy, and which
//! bridge the way.

use arrayvec::ArrayVec;

use super::SearchPlanner;
use super::distance::FAR;
use super::forces::{Goal, OwnUnit};
use crate::wargame::ai::context::{PlanContext, UNREACHABLE};
use crate::wargame::ai::scale::FRACTION_ONE;
use crate::wargame::ai::weights::Weight;
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE, Mobility, POINT, Reach};
use crate::wargame::rules::config::Tunable;

/// A bridge is worth building if it saves this much path cost.
const BRIDGE_SAVING: u16 = 8 * POINT as u16;
/// With this fraction of all strength (scale `FRACTION_ONE`) the army also chases lone enemies.
const CHASING_SHARE: i32 = 176;

impl SearchPlanner {
    /// Gives a goal to the units that should have it, and builds its distance map.
    pub(super) fn assign_goal(&mut self, context: &mut PlanContext, goal: Goal) {
        match goal {
            Goal::Resupply => self.assign_resupply(context),
            Goal::Raid if self.settings.raids => self.assign_raids(context),
            Goal::Raid => {}
            Goal::March => self.assign_march(context),
            Goal::CrossWater if self.forces.own_units.iter().any(|own| own.goal == goal) => {
                self.search_from_enemy(context, Mobility::Wading);
                context.build_distance_map();
            }
            Goal::CrossWater => {}
        }
    }

    /// Sends the units that would soon starve toward supply, or a city that would give it.
    fn assign_resupply(&mut self, context: &mut PlanContext) {
        let (view, mut is_any) = (context.view, false);
        let max_hunger = view.rules().tuning[Tunable::StarvingTurn].saturating_sub(2).max(1);
        for own in &mut self.forces.own_units {
            if context.unit(own.stats.id).turns_cut_off >= max_hunger {
                (own.goal, is_any) = (Goal::Resupply, true);
            }
        }
        if is_any {
            context.prepare(Reach::unlimited(Mobility::Foot));
            let is_free = |&city: &Cell| {
                view.board().occupant(city).is_none() && view.map().country(city).is_none()
            };
            let is_dry = |&cell: &Cell| view.map().ground(cell).is_dry();
            for cell in
                view.map().cities().filter(is_free).chain(self.supplied.iter().filter(is_dry))
            {
                context.paths.add_source(cell);
            }
            context.build_distance_map();
            context.spend(view.map().cell_count() / 2);
        }
    }

    /// Sends to each city the unit that gains most by going, of those to which it is the nearest.
    fn assign_raids(&mut self, context: &mut PlanContext) {
        let (map, board) = (context.view.map(), context.view.board());
        let is_in_city = |own: &OwnUnit| context.is_city(own.stats.origin);
        let needs_city = self.valuation.wave > 0 && !self.forces.own_units.iter().any(is_in_city);
        context.prepare(Reach::unlimited(Mobility::Foot));
        for city in map.cities() {
            let is_safe = self.threats.attack_at(city) <= self.weights[Weight::MaxRaidThreat] / 4;
            let is_wanted = self.valuation.capture_worth(context, city) > 0
                || needs_city && self.valuation.moves_to_wave == 1;
            if is_safe && is_wanted && board.occupant(city).is_none() {
                context.paths.add_source(city);
            }
        }
        context.build_distance_map();
        let mut raids = ArrayVec::<(Cell, i32, u8), MAX_UNITS_A_SIDE>::new();
        for (own, index) in self.forces.own_units.iter().zip(0..) {
            let (unit, distance) = (&own.stats, context.state.distance(own.stats.origin));
            if distance == UNREACHABLE
                || own.goal == Goal::Resupply
                || unit.movement == 0
                || context.unit(unit.id).is_flying
            {
                continue;
            }
            let turn_move = i32::from(unit.movement * POINT);
            let city = context.paths.way_back(unit.origin).last().unwrap_or(unit.origin);
            let cost = self.weights[Weight::RaidCost] * unit.worth / FRACTION_ONE
                * i32::from(distance)
                / turn_move;
            let gain = self.valuation.capture_worth(context, city) - cost;
            if i32::from(distance) <= turn_move * (self.valuation.turns_left + 1) {
                match raids.iter_mut().find(|raid| raid.0 == city) {
                    Some(raid) if raid.1 < gain => *raid = (city, gain, index),
                    Some(_) => {}
                    None => raids.push((city, gain, index)),
                }
            }
        }
        if needs_city && let Some(best) = raids.iter_mut().max_by_key(|raid| raid.1) {
            best.1 += self.valuation.wave;
            self.forces.own_units[usize::from(best.2)].secures_wave = true;
        }
        for &(.., index) in raids.iter().filter(|raid| raid.1 > 0) {
            self.forces.own_units[usize::from(index)].goal = Goal::Raid;
        }
        context.spend(map.cell_count() / 10 + 10 * self.forces.own_units.len());
    }

    /// Builds the distance map to the enemy over land, and picks out the units that must cross
    /// water.
    fn assign_march(&mut self, context: &mut PlanContext) {
        self.search_from_enemy(context, Mobility::Foot);
        context.build_distance_map();
        self.search_from_enemy(context, Mobility::Wading);

        for own in self.forces.own_units.iter_mut().filter(|own| own.goal == Goal::March) {
            let (origin, on_foot) = (own.stats.origin, context.state.distance(own.stats.origin));
            let must_cross = if context.kind(own.stats.id).is_engineer() {
                context.paths.spread(Some(origin), u32::MAX);
                context.paths.is_reached(origin)
                    && context.paths.exact_cost(context.view.map(), origin)
                        + u32::from(BRIDGE_SAVING)
                        < on_foot.into()
            } else {
                on_foot == UNREACHABLE && !context.unit(own.stats.id).is_flying
            };
            if must_cross {
                own.goal = Goal::CrossWater;
            }
        }
        context.spend(context.paths.settled() as usize);
    }

    /// Starts a path search from the enemy's main body, so that a lone raider cannot lead the army
    /// off.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn search_from_enemy(&self, context: &mut PlanContext, mobility: Mobility) {
        let enemies = &self.forces.enemies;
        let masses: ArrayVec<i32, MAX_UNITS_A_SIDE> = enemies
            .iter()
            .map(|enemy| {
                let near = enemies
                    .iter()
                    .filter(|other| enemy.packed_hex.distance(other.packed_hex) < FAR);
                near.map(|other| other.stats.attack).sum()
            })
            .collect();
        let greatest = masses.iter().copied().max().unwrap_or(0);
        context.prepare(Reach::unlimited(mobility));
        for (enemy, mass) in enemies.iter().zip(masses) {
            if 3 * mass >= greatest || self.valuation.strength_share >= CHASING_SHARE {
                context.paths.add_source(enemy.stats.origin);
            }
        }
        if enemies.is_empty() {
            context.add_likely_enemy_sources();
        } else if self.valuation.turns_left <= self.settings.objective_turns
            && self.settings.values_economy
        {
            context.add_objective_sources();
        }
        context.spend(enemies.len() * enemies.len() / 5);
    }

    /// What a unit of path cost toward its goal is worth to a unit, times `FRACTION_ONE`. A turn's
    /// march is taken to be four movement points.
    pub(super) fn progress_weight(&self, context: &PlanContext, own: &OwnUnit) -> i32 {
        let per_turn = match own.goal {
            _ if self.valuation.march == 0 => 0,
            Goal::Resupply => own.stats.worth / 2,
            Goal::Raid if own.secures_wave => self.valuation.wave / 8,
            Goal::Raid => {
                self.valuation.march
                    + self.weights[Weight::Raid] * (self.valuation.city + self.valuation.income)
                        / 200
            }
            _ if own.is_bridging(context) => 3 * self.valuation.march,
            _ => self.valuation.march * own.stats.worth / 320,
        };
        per_turn * FRACTION_ONE / (4 * i32::from(POINT))
    }
}
