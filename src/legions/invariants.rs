//! What holds in every game of Legions that play can reach.

use super::{MAX_FORMATIONS, is_fort, next_attack, strength_of};
use crate::board::{Side, Terrain};
use crate::formation::{Book, Class, Formation, MAX_STACKS, PEOPLES};
use crate::game::{Game, Phase};

/// A save's reader has already seen to it that every troop exists.
pub fn is_possible(game: &Game) -> bool {
    let Game { board, legions: state, .. } = game;
    if !game.rules.war.is_legions() {
        return game.phase != Phase::Siege;
    }
    let book = &state.book;
    let is_besieged = |[_, defender]: [_; 2]| is_fort(game, board[defender].hex());
    let is_sound = |design: &Formation| is_led(book, design) && design.check(book).is_ok();
    board.units().all(|(id, unit)| {
        let formation = &state[id].formation;
        is_led(book, formation) && unit.strength == strength_of(book, formation)
    }) && book.designs.iter().all(|design| is_sound(&design.formation))
        && state.drafts.iter().all(|draft| draft.check(book).is_ok())
        && Side::BOTH.into_iter().all(|side| board.army(side).count() <= MAX_FORMATIONS)
        && board.map.forts.iter().all(|&fort| board.map.terrain(fort) == Terrain::City)
        && game.rules.types().len() == book.designs.len() + PEOPLES.len()
        && game.rules.wave().is_empty()
        && game.rules.switches.is_empty()
        && game.rules.types().iter().all(|kind| kind.range == 1)
        && (game.phase != Phase::Siege || next_attack(game).is_some_and(is_besieged))
}

fn is_led(book: &Book, formation: &Formation) -> bool {
    formation.total(book, &|troop| (troop.class == Class::Commander).into()) == 1
        && formation.grid.count() <= MAX_STACKS
}
