//! The moments of a turn at which the advanced rules act. A classic game passes straight through.

use super::{Events, aircraft, engineering, fog, politics, purchase, supply};
use crate::wargame::board::{Board, PathGrid, UnitId};
use crate::wargame::rules::classic::{self, Casualty};
use crate::wargame::rules::game::{Action, Event, Game, Phase};

/// After the side's units have been given their points.
pub fn open_turn(game: &mut Game, paths: &mut PathGrid, events: Events) {
    if !game.rules.switches.is_empty() {
        politics::open_turn(game, events);
        supply::open_turn(game, paths, events);
        aircraft::open_turn(game, events);
        purchase::pay(game, events);
        fog::recompute_sight(game, game.side.enemy());
        fog::recompute_sight(game, game.side);
    }
}

pub fn open_phase(game: &mut Game) {
    politics::close_borders(game);
    if game.phase == Phase::Target {
        fog::recompute_sight(game, game.side);
    }
}

pub fn before_action(game: &mut Game, action: Action) {
    match action {
        _ if game.rules.switches.is_empty() => {}
        Action::Bridge { unit } => {
            game.board[unit].has_acted = true;
            fog::remember_roads(game, game.board[unit].hex());
        }
        Action::Walk { unit, .. } | Action::Target { unit, .. } => {
            game.board[unit].has_acted = true
        }
        _ => {}
    }
}

/// After every action and every battle.
pub fn settle(game: &mut Game, events: Events) {
    if !game.rules.switches.is_empty() {
        engineering::find_mines(game, events);
        fog::update_knowledge(game, events);
    }
}

/// Before the first battle, and after each with its casualties.
pub fn between_battles(game: &mut Game, casualties: &[Casualty], events: Events) {
    if !game.rules.switches.is_empty() {
        fog::reveal_fighters(game, casualties);
        politics::count_kills(game, casualties);
        settle(game, events);
    }
}

/// A loss outside a battle.
pub(super) fn hurt(board: &mut Board, id: UnitId, loss: u8, events: Events) {
    classic::wound(board, id, loss, &mut |casualty| events(Event::Casualty(casualty)));
}
