//! Split and merge. Whatever changes hex pays to enter it, and no part ends with more points than
//! it had. Both come before targeting, so each point of strength still attacks once.

use super::{Events, Ruling, Special, Topic, Verb, engineering, fog, require};
use crate::board::{MAX_UNITS_A_SIDE, Unit, UnitId};
use crate::game::{Game, Phase, Refusal};

/// Returns the unit that gives strength, and the points that what it gives will have left.
pub fn check(game: &Game, Special { verb, from, at, .. }: Special) -> Ruling<(UnitId, u8)> {
    let (board, id) = (&game.board, game.actor(from, Phase::Move)?);
    let (unit, kind) = (&board[id], &game.rules[board[id].kind]);
    require(from.distance(at) == 1, "the two hexes must be next to each other")?;
    if verb == Verb::Split {
        require(unit.strength >= 2, "a unit needs strength 2 to split")?;
        require(board.unit_at(at).is_none(), "that hex is taken")?;
        require(board.army(unit.side).count() < MAX_UNITS_A_SIDE, "a side has at most 120 units")?;
    } else {
        let other = &board[game.actor(at, Phase::Move)?];
        require(other.kind == unit.kind, "only units of one type can merge")?;
        require(other.strength < kind.strength, "that unit is at full strength")?;
    }
    game.require_open(at)?;
    let cost = kind.on_foot().cost(board.map.ground_at(at)).ok_or(Refusal::Water(at))?;
    let left = unit.moves.checked_sub(cost);
    require(left.is_some(), "too few points left to enter that hex")?;
    Ok((id, left.unwrap_or(0)))
}

pub fn apply(game: &mut Game, order: Special, events: Events) {
    let Ok((id, moves)) = check(game, order) else { return };
    let board = &mut game.board;
    board[id].has_acted = true;
    let giver = board[id];
    let (given, taker) = match board.unit_at(order.at) {
        Some(other) => {
            let taker = &mut board[other];
            let given = giver.strength.min(game.rules[giver.kind].strength - taker.strength);
            (taker.strength, taker.moves) = (taker.strength + given, taker.moves.min(moves));
            (taker.hunger, taker.has_acted) = (taker.hunger.max(giver.hunger), true);
            taker.is_flying &= giver.is_flying;
            (given, Some(other))
        }
        None => {
            let mut half: Unit = giver;
            (half.strength, half.moves, half.has_moved) = (giver.strength / 2, moves, true);
            (half.strength, board.add(half, order.at))
        }
    };
    board[id].strength -= given;
    if given == giver.strength {
        board.remove(id);
    }
    let Some(taker) = taker else { return };
    let topic = if order.verb == Verb::Split { Topic::Split } else { Topic::Merged };
    topic.about(&board[taker]).tell(events);
    if order.verb == Verb::Split {
        engineering::spring_mine(game, taker, events);
        fog::look_from(game, order.at);
    }
}
