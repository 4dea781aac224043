//! Supply: a short way to an owned city, or to a road that leads to one, that the enemy does not
//! close. It is judged as a side's turn opens.

use super::{Events, Topic, hooks};
use crate::wargame::board::{CellSet, Mobility, POINT, PathGrid, Reach, Roads, Side};
use crate::wargame::rules::config::{Switches, Tunable};
use crate::wargame::rules::game::Game;

/// Makes `supplied` the cells where a unit would be in supply. Returns false if the rule does not
/// apply, as on a map with no city.
pub fn trace(game: &Game, side: Side, paths: &mut PathGrid, supplied: &mut CellSet) -> bool {
    let map = &game.board.map;
    if !game.rules.switches.contains(Switches::SUPPLY) {
        return false;
    }
    let mut has_cities = false;
    supplied.0.fill(0);
    for city in map.cities() {
        has_cities = true;
        if map.ground(city).owner() == Some(side) {
            supplied.insert(city);
        }
    }
    spread(game, side, paths, Reach::unlimited(Mobility::Road), supplied);
    // A unit would pay to enter the road or city at the end of its way. This search starts there,
    // so that cost is taken off the range first.
    let points = u32::from(game.rules.tuning[Tunable::SupplyRange] * POINT - Roads::COST);
    spread(game, side, paths, Reach { mobility: Mobility::Foot, points }, supplied);
    // A unit pays nothing for its own hex, so it is enough that a neighbour is reached.
    supplied.widen(map.steps());
    has_cities
}

/// Replaces `cells` with all that can be reached from them.
fn spread(game: &Game, side: Side, paths: &mut PathGrid, reach: Reach, cells: &mut CellSet) {
    let board = &game.board;
    paths.prepare(&board.map, reach);
    for (_, enemy) in board.army(side.enemy()) {
        paths.block(enemy.cell());
        let around = board.map.steps().into_iter().map(|step| enemy.cell().step(step));
        around.filter(|&cell| board.occupant(cell).is_none()).for_each(|cell| paths.block(cell));
    }
    for cell in cells.iter() {
        if !paths.is_blocked(cell) {
            paths.add_source(cell);
        }
    }
    paths.spread(None, u32::MAX);
    paths.list_reached(&board.map, cells);
}

pub fn open_turn(game: &mut Game, paths: &mut PathGrid, events: Events) {
    let mut supplied = CellSet::EMPTY;
    let applies = trace(game, game.side, paths, &mut supplied);
    for id in game.board.ids_of(game.side).iter() {
        let (map, cell) = (&game.board.map, game.board[id].cell());
        let (is_fed, is_in_city) = (supplied.contains(cell), map.ground(cell).owner().is_some());
        let unit = &mut game.board[id];
        let has_rested = !core::mem::take(&mut unit.has_acted) && game.turn > 1;
        if !applies || is_fed {
            unit.turns_cut_off = 0;
            let has_losses = unit.lost_strength(game.rules[unit.kind].strength) > 0;
            if applies && has_rested && is_in_city && has_losses {
                unit.strength += 1;
                Topic::Recovered.about(unit).tell(events);
            }
            continue;
        }
        (unit.turns_cut_off, unit.moves) = (unit.turns_cut_off.saturating_add(1), unit.moves / 2);
        Topic::CutOff.about(unit).of(unit.kind.0, unit.turns_cut_off.into()).tell(events);
        if unit.turns_cut_off >= game.rules.tuning[Tunable::StarvingTurn] {
            Topic::Starved.about(unit).tell(events);
            hooks::hurt(&mut game.board, id, 1, events);
        }
    }
}
