//! Lends a spare `Game` and the path grid to the editor, previews and checks, as there is no
//! memory for them to have their own.

use core::ops::{Deref, DerefMut};

use super::Session;
use crate::base::player::Player;
use crate::wargame::board::PathGrid;
use crate::wargame::rules::game::Game;

/// A `Game` to use as scratch space. It starts with whatever was last left in it.
///
/// Its memory is that of the session's fogged copy, which is made again when the loan is dropped.
/// The game in play is never touched, so ending a loan runs none of the rules.
pub struct Loan<'a>(&'a mut Session);

impl Session {
    pub const fn lend(&mut self) -> Loan<'_> {
        self.known_by = None;
        Loan(self)
    }
}

impl Loan<'_> {
    pub const fn game_and_paths(&mut self) -> (&mut Game, &mut PathGrid) {
        (&mut self.0.known, &mut self.0.paths)
    }

    /// Makes the game that was started in this memory the game in play.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn adopt(self, players: [Player; 2]) {
        self.0.game = self.0.known;
        self.0.begin_game(players);
    }
}

impl Deref for Loan<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0.known
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0.known
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.observe();
    }
}
