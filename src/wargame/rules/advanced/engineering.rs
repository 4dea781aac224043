//! Engineers blow bridges, and lay and clear minefields. Each job takes all the points they have.

use tinyvec::ArrayVec;

use super::{AdvancedOrder, Checked, Events, Topic, Verb, fog, hooks, require};
use crate::base::hex::Hex;
use crate::wargame::board::{Roads, Side, Terrain, UnitId};
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::{Game, Phase, Refusal};

pub const MAX_MINES: usize = 32;

/// A minefield, which does its own side no harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mine {
    pub hex: Hex,
    /// Whether the enemy knows of it.
    pub is_found: bool,
}

pub type Mines = ArrayVec<[Mine; MAX_MINES]>;

pub const NO_MINES: Mines =
    ArrayVec::from_array_empty([Mine { hex: Hex::new(0, 0), is_found: false }; MAX_MINES]);

pub fn is_mined_against(game: &Game, side: Side, hex: Hex) -> bool {
    game.advanced().mines[side.enemy() as usize].iter().any(|mine| mine.hex == hex)
}

fn engineers_hex(order: AdvancedOrder) -> Hex {
    if order.verb == Verb::Mine { order.at } else { order.from }
}

pub fn check(game: &Game, order: AdvancedOrder) -> Checked {
    let (at, unit) = (order.at, &game.board[game.actor(engineers_hex(order), Phase::Move)?]);
    let ground = game.board.map.ground_at(at);
    let is_mined = Side::BOTH.into_iter().any(|side| is_mined_against(game, side, at));
    require(game.rules[unit.kind].is_engineer(), "only engineers can do that")?;
    if unit.moves == 0 {
        return Err(Refusal::NoMovesLeft);
    }
    require(unit.hex().distance(at) <= 1, "the engineers must be next to it")?;
    match order.verb {
        Verb::Mine => {
            require(
                ground.is_land() && ground.terrain() != Terrain::City,
                "mines go on land, and not in a city",
            )?;
            require(!is_mined, "there is a minefield here already")?;
            require(
                game.advanced().mines[game.side as usize].len() < MAX_MINES,
                "a side has at most 32 minefields",
            )
        }
        Verb::Clear => require(is_mined, "no minefield is known there"),
        _ => {
            require(!ground.is_land() && ground.has_road(), "there is no bridge there")?;
            require(game.board.unit_at(at).is_none(), "a bridge must be empty to be blown")
        }
    }
}

pub fn apply(game: &mut Game, order: AdvancedOrder, events: Events) {
    let (side, at) = (game.side, order.at);
    if let Some(id) = game.board.unit_at(engineers_hex(order)) {
        let unit = &mut game.board[id];
        (unit.moves, unit.has_moved, unit.has_acted) = (0, true, true);
    }
    let topic = match order.verb {
        Verb::Mine => {
            game.extra.advanced_mut().mines[side as usize].push(Mine { hex: at, is_found: false });
            Topic::Mined
        }
        Verb::Clear => {
            game.extra
                .advanced_mut()
                .mines
                .iter_mut()
                .for_each(|mines| mines.retain(|mine| mine.hex != at));
            Topic::Cleared
        }
        _ => {
            fog::remember_roads(game, at);
            game.board.map.set_roads(at, Roads::NONE);
            Topic::Blown
        }
    };
    topic.at(side, at).tell(events);
}

/// For a unit that has just walked onto its hex.
pub fn trigger_mine(game: &mut Game, id: UnitId, events: Events) {
    let unit = game.board[id];
    let mines = &mut game.extra.advanced_mut().mines[unit.side.enemy() as usize];
    if let Some(mine) = mines.iter_mut().find(|mine| mine.hex == unit.hex() && unit.is_alive()) {
        (mine.is_found, game.board[id].moves) = (true, 0);
        Topic::MineHit.about(&unit).tell(events);
        hooks::hurt(&mut game.board, id, game.rules.tuning[Tunable::MineLoss], events);
    }
}

/// Engineers find what is next to them, and any unit what it comes to stand on by other means.
pub fn find_mines(game: &mut Game, events: Events) {
    for side in Side::BOTH {
        let mines = &mut game.extra.advanced_mut().mines[side.enemy() as usize];
        for mine in mines.iter_mut().filter(|mine| !mine.is_found) {
            let (board, cell) = (&game.board, game.board.map.cell(mine.hex));
            let own =
                |cell| board.occupant(cell).map(|id| &board[id]).filter(|unit| unit.side == side);
            let has_engineers =
                |step| own(cell.step(step)).is_some_and(|unit| game.rules[unit.kind].is_engineer());
            if own(cell).is_some() || board.map.steps().into_iter().any(has_engineers) {
                mine.is_found = true;
                Topic::MineFound.at(side, mine.hex).tell(events);
            }
        }
    }
}
