//! The long view: who goes for cities, who marches on the enemy, and who bridges the way.

use arrayvec::ArrayVec;

use super::SearchPlanner;
use super::forces::{Errand, Troop};
use super::spot::FAR;
use crate::wargame::ai::context::{NO_WAY, PlanContext};
use crate::wargame::ai::weights::Weight;
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE, Mobility, POINT, Reach};
use crate::wargame::rules::advanced::Tunable;

/// A bridge is worth building if it saves a march of this many sixths.
const BRIDGE_SAVING: u16 = 8 * POINT as u16;
/// With this share of all strength, in 256ths, the army hunts stragglers too.
const MOPPING_UP: i32 = 176;

impl SearchPlanner {
    /// Charts the way for one errand, and gives that errand to the units that should have it.
    pub(super) fn chart(&mut self, context: &mut PlanContext, errand: Errand) {
        match errand {
            Errand::Forage => self.send_foragers(context),
            Errand::Raid if self.skill.raids => self.send_raiders(context),
            Errand::Raid => {}
            Errand::March => self.chart_march(context),
            Errand::Ford if self.forces.troops.iter().any(|troop| troop.errand == errand) => {
                self.aim_at_enemy(context, Mobility::Wading);
                context.chart();
            }
            Errand::Ford => {}
        }
    }

    /// Sends the units that would soon starve toward supply, or a city that would give it.
    fn send_foragers(&mut self, context: &mut PlanContext) {
        let (view, mut is_any) = (context.view, false);
        let patience = view.rules().tuning[Tunable::StarvingTurn].saturating_sub(2).max(1);
        for troop in &mut self.forces.troops {
            if context.unit(troop.is.id).hunger >= patience {
                (troop.errand, is_any) = (Errand::Forage, true);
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
            context.chart();
            context.spend(view.map().cell_count() / 2);
        }
    }

    /// Sends to each city the unit that gains most by going, of those to which it is the nearest.
    fn send_raiders(&mut self, context: &mut PlanContext) {
        let (map, board) = (context.view.map(), context.view.board());
        let is_in_city = |troop: &Troop| context.is_city(troop.is.home);
        let needs_city = self.aims.wave > 0 && !self.forces.troops.iter().any(is_in_city);
        context.prepare(Reach::unlimited(Mobility::Foot));
        for city in map.cities() {
            let is_safe = self.threats.rough(city) <= self.weights[Weight::Daring] / 4;
            let is_wanted = self.aims.capture_worth(context, city) > 0
                || needs_city && self.aims.moves_to_wave == 1;
            if is_safe && is_wanted && board.occupant(city).is_none() {
                context.paths.add_source(city);
            }
        }
        context.chart();
        let mut raids = ArrayVec::<(Cell, i32, u8), MAX_UNITS_A_SIDE>::new();
        for (troop, place) in self.forces.troops.iter().zip(0..) {
            let (unit, distance) = (&troop.is, context.state.distance(troop.is.home));
            if distance == NO_WAY
                || troop.errand == Errand::Forage
                || unit.movement == 0
                || context.unit(unit.id).is_flying
            {
                continue;
            }
            let day = i32::from(unit.movement * POINT);
            let city = context.paths.way_back(unit.home).last().unwrap_or(unit.home);
            let cost = self.weights[Weight::Absence] * unit.worth / 256 * i32::from(distance) / day;
            let gain = self.aims.capture_worth(context, city) - cost;
            if i32::from(distance) <= day * (self.aims.turns_left + 1) {
                match raids.iter_mut().find(|raid| raid.0 == city) {
                    Some(raid) if raid.1 < gain => *raid = (city, gain, place),
                    Some(_) => {}
                    None => raids.push((city, gain, place)),
                }
            }
        }
        if needs_city && let Some(best) = raids.iter_mut().max_by_key(|raid| raid.1) {
            best.1 += self.aims.wave;
            self.forces.troops[usize::from(best.2)].is_keeper = true;
        }
        for &(.., place) in raids.iter().filter(|raid| raid.1 > 0) {
            self.forces.troops[usize::from(place)].errand = Errand::Raid;
        }
        context.spend(map.cell_count() / 10 + 10 * self.forces.troops.len());
    }

    fn chart_march(&mut self, context: &mut PlanContext) {
        self.aim_at_enemy(context, Mobility::Foot);
        context.chart();
        self.aim_at_enemy(context, Mobility::Wading);

        for troop in self.forces.troops.iter_mut().filter(|troop| troop.errand == Errand::March) {
            let (home, on_foot) = (troop.is.home, context.state.distance(troop.is.home));
            let is_fording = if context.kind(troop.is.id).is_engineer() {
                context.paths.spread(Some(home), u32::MAX);
                context.paths.is_reached(home)
                    && context.paths.exact_cost(context.view.map(), home) + u32::from(BRIDGE_SAVING)
                        < on_foot.into()
            } else {
                on_foot == NO_WAY && !context.unit(troop.is.id).is_flying
            };
            if is_fording {
                troop.errand = Errand::Ford;
            }
        }
        context.spend(context.paths.settled() as usize);
    }

    /// Starts a search from the enemy's main body, so that a lone raider cannot lead the army off.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn aim_at_enemy(&self, context: &mut PlanContext, mobility: Mobility) {
        let foes = &self.forces.foes;
        let masses: ArrayVec<i32, MAX_UNITS_A_SIDE> = foes
            .iter()
            .map(|foe| {
                let near = foes.iter().filter(|other| foe.spot.distance(other.spot) < FAR);
                near.map(|other| other.is.attack).sum()
            })
            .collect();
        let greatest = masses.iter().copied().max().unwrap_or(0);
        context.prepare(Reach::unlimited(mobility));
        for (foe, mass) in foes.iter().zip(masses) {
            if 3 * mass >= greatest || self.aims.edge >= MOPPING_UP {
                context.paths.add_source(foe.is.home);
            }
        }
        if foes.is_empty() {
            context.add_leads();
        } else if self.aims.turns_left <= self.skill.last_push && self.skill.is_provident {
            context.add_objectives();
        }
        context.spend(foes.len() * foes.len() / 5);
    }

    /// What a sixth of a point along its errand is worth to a unit, in 256ths.
    pub(super) fn pull(&self, context: &PlanContext, troop: &Troop) -> i32 {
        let day = match troop.errand {
            _ if self.aims.march == 0 => 0,
            Errand::Forage => troop.is.worth / 2,
            Errand::Raid if troop.is_keeper => self.aims.wave / 8,
            Errand::Raid => {
                self.aims.march
                    + self.weights[Weight::Raid] * (self.aims.city + self.aims.income) / 200
            }
            _ if troop.is_pioneer(context) => 3 * self.aims.march,
            _ => self.aims.march * troop.is.worth / 320,
        };
        day * 256 / (4 * i32::from(POINT))
    }
}
