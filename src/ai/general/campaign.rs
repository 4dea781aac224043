//! The long view: who goes for cities, who marches on the enemy, and who bridges the way.

use arrayvec::ArrayVec;

use super::General;
use super::forces::{Errand, Troop};
use super::spot::FAR;
use crate::advanced::Knob;
use crate::ai::desk::{Desk, NO_WAY};
use crate::ai::weights::Tenet;
use crate::board::{Cell, MAX_UNITS_A_SIDE, Mobility, POINT, Reach};

/// A bridge is worth building if it saves a march of this many sixths.
const BRIDGE_SAVING: u16 = 8 * POINT as u16;
/// With this share of all strength, in 256ths, the army hunts stragglers too.
const MOPPING_UP: i32 = 176;

impl General {
    /// Charts the way for one errand, and gives that errand to the units that should have it.
    pub(super) fn chart(&mut self, desk: &mut Desk, errand: Errand) {
        match errand {
            Errand::Forage => self.send_foragers(desk),
            Errand::Raid if self.skill.raids => self.send_raiders(desk),
            Errand::Raid => {}
            Errand::March => self.chart_march(desk),
            Errand::Ford if self.forces.troops.iter().any(|troop| troop.errand == errand) => {
                self.aim_at_enemy(desk, Mobility::Wading);
                desk.chart();
            }
            Errand::Ford => {}
        }
    }

    /// Sends the units that would soon starve toward supply, or a city that would give it.
    fn send_foragers(&mut self, desk: &mut Desk) {
        let (view, mut is_any) = (desk.view, false);
        let patience = view.rules().tuning[Knob::StarvingTurn].saturating_sub(2).max(1);
        for troop in &mut self.forces.troops {
            if desk.unit(troop.is.id).hunger >= patience {
                (troop.errand, is_any) = (Errand::Forage, true);
            }
        }
        if is_any {
            desk.prepare(Reach::unlimited(Mobility::Foot));
            let is_free = |&city: &Cell| {
                view.board().occupant(city).is_none() && view.map().country(city).is_none()
            };
            let is_dry = |&cell: &Cell| view.map().ground(cell).is_dry();
            for cell in
                view.map().cities().filter(is_free).chain(self.supplied.iter().filter(is_dry))
            {
                desk.field.add_source(cell);
            }
            desk.chart();
            desk.spend(view.map().cell_count() / 2);
        }
    }

    /// Sends to each city the unit that gains most by going, of those to which it is the nearest.
    fn send_raiders(&mut self, desk: &mut Desk) {
        let (map, board) = (desk.view.map(), desk.view.board());
        let is_in_city = |troop: &Troop| desk.is_city(troop.is.home);
        let needs_city = self.aims.wave > 0 && !self.forces.troops.iter().any(is_in_city);
        desk.prepare(Reach::unlimited(Mobility::Foot));
        for city in map.cities() {
            let is_safe = self.threats.rough(city) <= self.weights[Tenet::Daring] / 4;
            let is_wanted = self.aims.capture_worth(desk, city) > 0
                || needs_city && self.aims.moves_to_wave == 1;
            if is_safe && is_wanted && board.occupant(city).is_none() {
                desk.field.add_source(city);
            }
        }
        desk.chart();
        let mut raids = ArrayVec::<(Cell, i32, u8), MAX_UNITS_A_SIDE>::new();
        for (troop, place) in self.forces.troops.iter().zip(0..) {
            let (unit, distance) = (&troop.is, desk.papers.distance(troop.is.home));
            if distance == NO_WAY
                || troop.errand == Errand::Forage
                || unit.movement == 0
                || desk.unit(unit.id).is_flying
            {
                continue;
            }
            let day = i32::from(unit.movement * POINT);
            let city = desk.field.way_back(unit.home).last().unwrap_or(unit.home);
            let cost = self.weights[Tenet::Absence] * unit.worth / 256 * i32::from(distance) / day;
            let gain = self.aims.capture_worth(desk, city) - cost;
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
        desk.spend(map.cell_count() / 10 + 10 * self.forces.troops.len());
    }

    fn chart_march(&mut self, desk: &mut Desk) {
        self.aim_at_enemy(desk, Mobility::Foot);
        desk.chart();
        self.aim_at_enemy(desk, Mobility::Wading);

        for troop in self.forces.troops.iter_mut().filter(|troop| troop.errand == Errand::March) {
            let (home, on_foot) = (troop.is.home, desk.papers.distance(troop.is.home));
            let is_fording = if desk.kind(troop.is.id).is_engineer() {
                desk.field.spread(Some(home), u32::MAX);
                desk.field.is_reached(home)
                    && desk.field.exact_cost(desk.view.map(), home) + u32::from(BRIDGE_SAVING)
                        < on_foot.into()
            } else {
                on_foot == NO_WAY && !desk.unit(troop.is.id).is_flying
            };
            if is_fording {
                troop.errand = Errand::Ford;
            }
        }
        desk.spend(desk.field.settled() as usize);
    }

    /// Starts a search from the enemy's main body, so that a lone raider cannot lead the army off.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn aim_at_enemy(&self, desk: &mut Desk, mobility: Mobility) {
        let foes = &self.forces.foes;
        let masses: ArrayVec<i32, MAX_UNITS_A_SIDE> = foes
            .iter()
            .map(|foe| {
                let near = foes.iter().filter(|other| foe.spot.distance(other.spot) < FAR);
                near.map(|other| other.is.attack).sum()
            })
            .collect();
        let greatest = masses.iter().copied().max().unwrap_or(0);
        desk.prepare(Reach::unlimited(mobility));
        for (foe, mass) in foes.iter().zip(masses) {
            if 3 * mass >= greatest || self.aims.edge >= MOPPING_UP {
                desk.field.add_source(foe.is.home);
            }
        }
        if foes.is_empty() {
            desk.add_leads();
        } else if self.aims.turns_left <= self.skill.last_push && self.skill.is_provident {
            desk.add_objectives();
        }
        desk.spend(foes.len() * foes.len() / 5);
    }

    /// What a sixth of a point along its errand is worth to a unit, in 256ths.
    pub(super) fn pull(&self, desk: &Desk, troop: &Troop) -> i32 {
        let day = match troop.errand {
            _ if self.aims.march == 0 => 0,
            Errand::Forage => troop.is.worth / 2,
            Errand::Raid if troop.is_keeper => self.aims.wave / 8,
            Errand::Raid => {
                self.aims.march
                    + self.weights[Tenet::Raid] * (self.aims.city + self.aims.income) / 200
            }
            _ if troop.is_pioneer(desk) => 3 * self.aims.march,
            _ => self.aims.march * troop.is.worth / 320,
        };
        day * 256 / (4 * i32::from(POINT))
    }
}
