//! Keeps track of the player's units that have yet to act in this phase.

use super::viewed_game::ViewedGame;
use crate::wargame::board::{UnitId, UnitSet};
use crate::wargame::rules::game::{Phase, View};
use crate::wargame::screens::paint::{Mark, Marks};

/// The units that `Tab` goes through, and that the player is warned of before a phase ends.
pub struct IdleUnits {
    /// The units that can still act.
    able: UnitSet,
    /// The units that the player has chosen to leave as they are.
    held: UnitSet,
    is_turn_done: bool,
}

impl IdleUnits {
    pub const NONE: Self = Self { able: UnitSet::EMPTY, held: UnitSet::EMPTY, is_turn_done: false };

    /// The units that can still act and are not held.
    pub fn iter(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.able.iter().filter(|&id| !self.held.contains(id))
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn hold(&mut self, id: UnitId) {
        self.held.insert(id);
    }

    pub const fn release_held(&mut self) {
        self.held = UnitSet::EMPTY;
    }

    /// Whether no unit is idle or could attack, so that ending the move phase ends the turn.
    pub const fn is_turn_done(&self) -> bool {
        self.is_turn_done
    }

    /// Finds the units that can act, and lights them in every phase but the move phase.
    pub fn update(&mut self, game: &ViewedGame, marks: &mut Marks) {
        self.able = UnitSet::EMPTY;
        if !game.is_own_turn() {
            return;
        }
        let view = game.view();
        for (id, unit) in view.board().army(game.viewer()) {
            let is_able = match view.phase() {
                Phase::Target => has_enemy_to_target(view, id),
                _ => unit.moves > 0 && !unit.has_moved,
            };
            if is_able {
                self.able.insert(id);
                if view.phase() != Phase::Move && !self.held.contains(id) {
                    marks.add(unit.cell(), Mark::CAN_ACT);
                }
            }
        }
        self.is_turn_done = self.is_empty() && count_attackers(view) == 0;
    }
}

/// How many of the side's units could still be given a target where they stand.
pub fn count_attackers(view: View) -> usize {
    view.board().army(view.side()).filter(|&(id, _)| has_enemy_to_target(view, id)).count()
}

fn has_enemy_to_target(view: View, id: UnitId) -> bool {
    let mut enemies = view.board().army(view.side().enemy());
    view.board()[id].target.is_none() && enemies.any(|(enemy, _)| view.is_in_range(id, enemy))
}
