//! Lets level 5 give the orders of some of a player's units.

use arrayvec::ArrayVec;

use super::Work;
use crate::wargame::ai::Computer;
use crate::wargame::board::{MAX_UNITS_A_SIDE, Unit, UnitId, UnitSet};
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::session::Session;

impl Session {
    /// Thinks for one slice, and gives an order if it comes to one.
    pub(super) fn delegate(&mut self, units: UnitSet, computer: &mut Computer) -> Work {
        if units.is_empty() {
            return Work::Done;
        }
        let Some(order) = self.think_for(units, computer) else { return Work::Thinking };
        match order.actor().and_then(|hex| self.game.board.unit_at(hex)) {
            Some(id) if units.contains(id) => self.give(order),
            // Legions would turn every formation to face the enemy.
            Some(_) => Work::Thinking,
            None => Work::Done,
        }
    }

    /// The plan must not count on the other units. So while the computer thinks, they have no
    /// points, and those that could still name a target are off the board.
    #[inline(never)] // Keeps the list out of its caller's stack.
    fn think_for(&mut self, units: UnitSet, computer: &mut Computer) -> Option<Order> {
        let (side, speed) = (self.game.side, self.speed());
        let game = if self.prepare_fogged_copy(side) { &mut self.known } else { &mut self.game };
        let mut others = ArrayVec::<(UnitId, Unit), MAX_UNITS_A_SIDE>::new();
        for id in game.board.ids_of(side).without(units).iter() {
            let (view, unit) = (game.view(side), game.board[id]);
            let could_attack = game.phase == Phase::Target
                && unit.target.is_none()
                && game.board.army(side.enemy()).any(|(enemy, _)| view.is_in_range(id, enemy));
            others.push((id, unit));
            if could_attack { game.board.remove(id) } else { game.board[id].moves = 0 }
        }
        let order = computer.think_for(units, game.view(side), &mut self.paths, speed);
        for (id, unit) in others {
            game.board.restore(id, unit, unit.hex());
        }
        order
    }
}
