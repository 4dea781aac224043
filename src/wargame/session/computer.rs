//! Lets the computer player give the session its orders.

use super::Session;
use crate::base::player::Level;
use crate::wargame::ai::Computer;
use crate::wargame::rules::game::Order;

impl Session {
    /// Gives the computer one slice of thought, and plays its order if it comes to one. The
    /// events of earlier orders must have been taken. Returns whether it did.
    pub fn let_think(&mut self, computer: &mut Computer, level: Level) -> bool {
        self.end_replay();
        let speed = self.speed();
        let (view, paths) = self.view_to_play();
        let Some(order) = computer.think(view, paths, level, speed) else { return false };
        let outcome = self.play(order);
        debug_assert_eq!(outcome, Ok(()), "the computer gave {order:?}");
        // A refused order must not stall the game, so the computer loses the rest of its phase.
        if outcome.is_err() {
            computer.forget();
            let _ = self.play(Order::End);
        }
        true
    }
}
