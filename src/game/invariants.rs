//! What holds in every state that play can reach. A save that breaks any of it is refused.

use super::{Game, MAX_TURNS, Phase};
use crate::board::{MAX_STRENGTH, POINT, Side, Terrain, Unit, UnitId};
use crate::classic::{AIR_POINTS, Outcome};

impl Game {
    /// Names the first thing that is impossible, between orders.
    pub fn impossibility(&self) -> Option<&'static str> {
        let is_turn = |turn| (1..=MAX_TURNS).contains(&turn);
        let has_units = |side| self.board.army(side).next().is_some();
        let attacks = || self.attacks.iter();
        let targeting = self.board.units().filter(|(_, unit)| unit.target.is_some());
        if !is_turn(self.turn) || !self.turn_limit.is_none_or(is_turn) {
            Some("the turn")
        } else if self.phase == Phase::Combat {
            Some("the phase")
        } else if self.verdict.is_none() && !Side::BOTH.into_iter().all(has_units) {
            Some("a side with no units")
        } else if !self.board.units().all(|(id, unit)| self.is_possible(id, unit)) {
            Some("a unit")
        } else if targeting.clone().count() != attacks().count()
            || !targeting.into_iter().all(|(id, _)| attacks().any(|attacker| attacker == id))
        {
            Some("the list of attacks")
        } else {
            None
        }
    }

    fn is_possible(&self, id: UnitId, unit: &Unit) -> bool {
        let Some(kind) = self.rules.types().get(usize::from(unit.kind.0)) else { return false };
        let phase = (unit.side == self.side).then_some(self.phase);
        let most_points = match phase {
            Some(Phase::Move) if unit.is_flying => AIR_POINTS,
            Some(Phase::Move) => kind.movement,
            Some(Phase::Advance) => Outcome::MAX_MOVE as u8,
            _ => 0,
        };
        let can_hit = |enemy: UnitId| {
            let enemy = &self.board[enemy];
            enemy.is_alive()
                && enemy.side != unit.side
                && enemy.hex().distance(unit.hex()) <= kind.range.into()
        };
        let ground = self.board.map.ground_at(unit.hex());
        self.board.unit_at(unit.hex()) == Some(id)
            && unit.strength <= MAX_STRENGTH
            && unit.moves <= most_points * POINT
            && (!unit.is_flying || phase == Some(Phase::Move) && kind.is_air_mobile())
            && (!unit.has_moved || most_points > 0 || phase == Some(Phase::Move))
            && unit.target.is_none_or(|enemy| phase == Some(Phase::Target) && can_hit(enemy))
            && (ground.terrain() != Terrain::City || ground.owner() == Some(unit.side))
    }
}
