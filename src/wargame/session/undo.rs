//! Taking orders back, and what cannot be taken back because it has shown the player something.

use super::Session;
use crate::wargame::board::{CellSet, Side};
use crate::wargame::files::MAX_UNDO;
use crate::wargame::rules::advanced::{Verb, fog};
use crate::wargame::rules::config::Switches;
use crate::wargame::rules::game::{Action, Game, Order, Phase, Refusal};

impl Session {
    /// Takes back the last order and returns it. Queued dice stay queued.
    pub fn undo(&mut self) -> Result<Order, Refusal> {
        self.end_replay();
        let last = self.last_undoable()?;
        let logged = self.applied.remove(last).logged.into();
        self.applied[last..].iter_mut().for_each(|die| die.logged = logged as u8);
        self.log.this_turn.truncate(logged);
        let order = self.steps.remove(last).order;
        self.restore();
        Ok(order)
    }

    fn last_undoable(&self) -> Result<usize, Refusal> {
        const _: () = assert!(MAX_UNDO == 512);
        if self.game.verdict.is_some() {
            return Err(Refusal::GameOver);
        }
        if matches!(self.game.phase, Phase::Combat | Phase::Siege) {
            return Err(Refusal::Fighting);
        }
        let last =
            self.applied.iter().rposition(|applied| !matches!(applied.action, Action::QueueDie(_)));
        last.ok_or(match self.game.rules.switches.is_empty() {
            _ if self.has_overflowed => Refusal::Rule("only the latest 512 orders can be undone"),
            true if self.checkpoint.phase == Phase::Advance => Refusal::DiceRolled,
            false if !self.is_turn_start => Refusal::Discovered,
            _ => Refusal::NothingToUndo,
        })
    }

    /// Applies a human's order. Returns whether it has taught them something, or rolled a die.
    /// Looking and finding nothing teaches something too.
    #[inline(never)] // Keeps the sets of cells out of its caller's stack.
    pub(super) fn apply_and_learn(&mut self, order: Order, action: Action) -> bool {
        if !self.game.rules.switches.has_secrets() {
            return self.apply(action);
        }
        let side = self.game.side;
        let (enters_unseen_ground, before) =
            (self.enters_unseen_ground(order, action), searched(&self.game, side));
        let is_final = self.apply(action);
        let has_grown = |(before, after): (&CellSet, &CellSet)| {
            before.0.iter().zip(&after.0).any(|(before, after)| after & !before != 0)
        };
        is_final
            || enters_unseen_ground
            || before.iter().zip(&searched(&self.game, side)).any(has_grown)
    }

    /// Whether an order that is about to be applied goes where the fog could hide something. A
    /// flight always does, as guns and fighters reach it from afar.
    fn enters_unseen_ground(&self, order: Order, action: Action) -> bool {
        let (game, map) = (&self.game, &self.game.board.map);
        let is_unseen = |cell| !fog::sees(game, game.side, map.hex(cell));
        match (action, order.actor().and_then(|hex| game.board.unit_at(hex)), order.object()) {
            _ if !game.board.is_fogged => false,
            (Action::Advanced(order), ..) => matches!(order.verb, Verb::Scout | Verb::Strike),
            (Action::FoggedMove(_), Some(id), Some(to)) => {
                game.board[id].is_flying && game.rules.switches.contains(Switches::AIRCRAFT)
                    || self.paths.way_back(map.cell(to)).any(is_unseen)
            }
            _ => false,
        }
    }
}

/// What a side sees, and where its engineers stand and look for mines.
fn searched(game: &Game, side: Side) -> [CellSet; 2] {
    let mut engineers_hexes = CellSet::EMPTY;
    let has_enemy_moved = game.turn > 1 || side == Side::Red && game.phase != Phase::Deploy;
    if game.rules.switches.contains(Switches::ENGINEERING) && has_enemy_moved {
        let engineers =
            game.board.army(side).filter(|(_, unit)| game.rules[unit.kind].is_engineer());
        engineers.for_each(|(_, unit)| engineers_hexes.insert(unit.cell()));
    }
    [game.extra.knowledge(side).map_or(CellSet::EMPTY, |knowledge| knowledge.seen), engineers_hexes]
}
