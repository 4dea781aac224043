//! Splitting, merging, and the engineers' work.

use super::Staff;
use crate::advanced::engineering::is_mined_against;
use crate::advanced::{Special, Switches, Verb};
use crate::board::Unit;
use crate::hex::{Direction, Hex};

/// An enemy within this many hexes is a danger.
const NEAR: u16 = 7;

impl Staff<'_> {
    /// The first order that `choose` finds for a unit with points left.
    pub(super) fn direct(self, choose: fn(Self, &Unit) -> Option<Special>) -> Option<Special> {
        let army = self.view.board().army(self.view.side());
        army.filter(|(_, unit)| unit.moves > 0).find_map(|(_, unit)| choose(self, unit))
    }

    /// Near the enemy, remnants merge. Far from it, a unit that is about to fly splits, if there
    /// are free cities for both halves.
    pub(super) fn regroup(self, unit: &Unit) -> Option<Special> {
        let (view, full) = (self.view, self.view.rules()[unit.kind].strength);
        if !view.switches().contains(Switches::SPLIT) || unit.has_acted {
            return None;
        }
        let (board, map) = (view.board(), view.map());
        if unit.strength < full && map.ground(unit.cell()).owner().is_none() {
            let fits = |hex| {
                board.unit_at(hex).is_some_and(|id| board[id].strength + unit.strength <= full)
            };
            let merger = self.beside(unit, Verb::Merge, &fits);
            return merger.filter(|_| self.enemy_near(unit.hex(), NEAR) > 0);
        }
        if !unit.is_flying || unit.strength < full || self.enemy_near(unit.hex(), NEAR) > 0 {
            return None;
        }
        let fliers = board.army(view.side()).filter(|(_, unit)| unit.is_flying).count();
        let is_free = |&city: &_| map.ground(city).owner().is_none() && map.country(city).is_none();
        let has_room = map.cities().filter(is_free).count() > 2 * fliers;
        self.beside(unit, Verb::Split, &|_| has_room)
    }

    /// Clears the enemy's mines. Faced by a stronger enemy, blows the bridge that leads from it;
    /// faced by any, mines the ground.
    pub(super) fn engineer(self, unit: &Unit) -> Option<Special> {
        let (view, hex) = (self.view, unit.hex());
        if !view.rules()[unit.kind].is_engineer() {
            return None;
        }
        let is_mined = |hex| is_mined_against(view.known(), view.side(), hex);
        self.beside(unit, Verb::Clear, &is_mined).or_else(|| {
            let enemies = view.board().army(view.side().enemy()).map(|(_, enemy)| enemy.hex());
            let enemy = enemies.min_by_key(|enemy| enemy.distance(hex))?;
            let is_outnumbered = 2 * self.enemy_near(hex, 2 * NEAR)
                > 3 * self.strength_near(view.side(), hex, 2 * NEAR);
            let is_between =
                |bridge: Hex| is_outnumbered && bridge.distance(enemy) < hex.distance(enemy);
            let is_threatened = enemy.distance(hex) <= NEAR;
            self.beside(unit, Verb::Blow, &is_between)
                .or_else(|| self.allowed(Verb::Mine.with(0, hex)).filter(|_| is_threatened))
        })
    }

    /// An order toward the first neighbouring hex that suits it.
    fn beside(self, unit: &Unit, verb: Verb, suits: &dyn Fn(Hex) -> bool) -> Option<Special> {
        let hexes = Direction::ALL.into_iter().map(|side| unit.hex().neighbor(side));
        hexes.filter(|&hex| suits(hex)).find_map(|hex| self.allowed(verb.between(unit.hex(), hex)))
    }
}
