//! Keeps track of the player's units that have yet to act in this phase.

use super::viewed_game::ViewedGame;
use crate::wargame::board::{UnitId, UnitSet};
use crate::wargame::rules::game::Phase;
use crate::wargame::screens::paint::{Mark, Marks};

/// The units that `Tab` goes through, and that the player is warned of before a phase ends.
pub struct IdleUnits {
    /// The units that can still act.
    able: UnitSet,
    /// The units that the player has chosen to leave as they are.
    held: UnitSet,
    /// Whether the player's last key was answered with the warning.
    has_warned: bool,
}

impl IdleUnits {
    pub const NONE: Self = Self { able: UnitSet::EMPTY, held: UnitSet::EMPTY, has_warned: false };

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

    /// Returns whether the warning is due. It is not if it has just been given.
    pub const fn warn_once(&mut self) -> bool {
        !core::mem::replace(&mut self.has_warned, true)
    }

    pub const fn forget_warning(&mut self) {
        self.has_warned = false;
    }

    /// Finds the units that can act, and lights them in every phase but the move phase.
    pub fn update(&mut self, game: &ViewedGame, marks: &mut Marks) {
        self.able = UnitSet::EMPTY;
        if !game.is_own_turn() {
            return;
        }
        let view = game.view();
        for (id, unit) in view.board().army(game.viewer()) {
            let mut enemies = view.board().army(game.viewer().enemy());
            let is_able = match view.phase() {
                Phase::Target => {
                    unit.target.is_none() && enemies.any(|(enemy, _)| view.is_in_range(id, enemy))
                }
                _ => unit.moves > 0 && !unit.has_moved,
            };
            if is_able {
                self.able.insert(id);
                if view.phase() != Phase::Move && !self.held.contains(id) {
                    marks.add(unit.cell(), Mark::CAN_ACT);
                }
            }
        }
    }
}
