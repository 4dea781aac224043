//! What each attack that a formation could make would gain.

use super::LegionsPlanner;
use super::forecast::{BATTLE_WORK, Forecast, SIEGE_WORK};
use super::skill::Lessons;
use crate::base::hex::{Direction, Hex};
use crate::wargame::ai::context::PlanContext;
use crate::wargame::battles::formation::{Flank, Formation, Site};
use crate::wargame::board::UnitId;
use crate::wargame::rules::legions;

impl LegionsPlanner {
    /// Notes the sides of each enemy that a formation can get to in this phase.
    pub(super) fn find_approaches(&mut self, context: &mut PlanContext, id: UnitId) {
        context.flood(id);
        for foe in &mut self.foes {
            for (gain, step) in foe.gains.iter_mut().zip(context.view.map().steps()) {
                let cell = context.unit(foe.id).cell().step(step);
                let is_free = context.view.board().occupant(cell).is_none_or(|holder| holder == id);
                *gain = i16::from(context.paths.is_reached(cell) && is_free);
            }
        }
        context.spend(5 * self.foes.len());
    }

    /// Puts its gain in place of each approach to an enemy, as the attacks already planned
    /// will leave that enemy.
    pub(super) fn weigh_attacks(&mut self, context: &mut PlanContext, id: UnitId, number: usize) {
        let (view, foe) = (context.view, self.foes[number]);
        let (mut left, mut is_ousted) = (view.legions()[foe.id].formation, false);
        for &[attacker, _] in self.attacks.iter().filter(|attack| attack[1] == foe.id) {
            let (flank, site) = self.approach(context, foe.id, context.unit(attacker).hex());
            is_ousted |=
                self.foresee(context, attacker, foe.is_in_fort, &mut left, flank, site).is_ousted;
        }
        let (at, mut known) = (context.unit(foe.id).hex(), [None; 4]);
        let prize = self.capture_worth(context, context.unit(foe.id).cell());
        for side in Direction::ALL.into_iter().filter(|&side| foe.gains[side as usize] != 0) {
            let (flank, site) = self.approach(context, foe.id, at.neighbor(side));
            let known = &mut known[if foe.is_in_fort { 0 } else { flank as usize }];
            let forecast = match *known {
                _ if left.grid.is_empty() => Forecast::default(),
                Some((ground, forecast)) if ground == site => forecast,
                _ => self.foresee(context, id, foe.is_in_fort, &mut { left }, flank, site),
            };
            *known = Some((site, forecast));
            let [loss, toll] = forecast.losses;
            let spoils = match forecast.is_ousted {
                _ if is_ousted => 0,
                // One of several assaults, which together will take the fort.
                _ if foe.is_in_fort && foe.near_toll >= foe.worth => {
                    2 * prize * toll / i32::from(foe.worth)
                }
                true => prize,
                false => 0,
            };
            let gain = toll + spoils - loss * self.thrift / 16;
            let gain = match (view.phase() == crate::wargame::rules::game::Phase::Target, is_ousted)
            {
                // It costs nothing to stand by, in case the dice fail the others.
                (true, _) if left.grid.is_empty() => 1,
                (false, true) => 0,
                _ => gain,
            };
            self.foes[number].gains[side as usize] = gain.clamp(0, 8000) as i16;
        }
    }

    /// Where an attack from a hex would fall, as far as the level can tell.
    fn approach(&self, context: &PlanContext, defender: UnitId, from: Hex) -> (Flank, Site) {
        let (at, facing) = (context.unit(defender).hex(), context.view.legions()[defender].facing);
        let flank = Flank::met_through(at.direction_to(from), facing);
        let site = legions::site(context.view.known(), from, at);
        (if self.knows(Lessons::FLANKS) { flank } else { Flank::Front }, site)
    }

    pub(super) fn foresee(
        &self,
        context: &mut PlanContext,
        attacker: UnitId,
        is_siege: bool,
        defender: &mut Formation,
        flank: Flank,
        site: Site,
    ) -> Forecast {
        let (catalog, attacker) =
            (&context.view.legions().catalog, &context.view.legions()[attacker].formation);
        if is_siege {
            context.spend(SIEGE_WORK);
            Forecast::of_siege(catalog, attacker, defender)
        } else if self.knows(Lessons::FORESIGHT) && self.has_time(context) {
            context.spend(BATTLE_WORK);
            Forecast::of_battle(catalog, attacker, defender, flank, site)
        } else {
            context.spend(20);
            Forecast::by_eye(
                [attacker.worth(catalog) as i32, defender.worth(catalog) as i32],
                flank,
            )
        }
    }

    /// The best attack from a hex: its gain, its target, and the way that it leaves one facing.
    pub(super) fn best_attack(
        &self,
        context: &PlanContext,
        from: Hex,
    ) -> Option<(i32, UnitId, Direction)> {
        let (mut best, board) = (None::<(i32, _, _)>, context.view.board());
        let cell = board.map.cell(from);
        for (&side, &step) in Direction::ALL.iter().zip(&board.map.steps()) {
            let Some(id) = board.occupant(cell.step(step)) else { continue };
            let Some(foe) = self.foes.iter().find(|foe| foe.id == id) else { continue };
            let gain = i32::from(foe.gains[side.opposite() as usize]);
            if gain > best.map_or(0, |(gain, ..)| gain) {
                best = Some((gain, id, side));
            }
        }
        best
    }
}
