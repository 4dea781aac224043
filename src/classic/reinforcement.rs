//! The new units that a side gets every fourth turn.

use super::Rules;
use crate::board::{Board, Side, Unit};
use crate::hex::Hex;

pub const TURNS_BETWEEN_WAVES: u16 = 4;

/// Brings in the side's wave, if one is due and it holds a city.
pub fn reinforce(
    board: &mut Board,
    rules: &Rules,
    side: Side,
    turn: u16,
    arrived: &mut dyn FnMut(&Unit),
) {
    if !turn.is_multiple_of(TURNS_BETWEEN_WAVES) {
        return;
    }
    let Some(city) = muster_city(board, side) else { return };
    for choice in rules.wave() {
        let has_one = board.army(side).any(|(_, unit)| unit.kind == choice.if_missing);
        let kind = if has_one { choice.otherwise } else { choice.if_missing };
        let is_free =
            |&hex: &Hex| board.map.ground_at(hex).is_open_land() && board.unit_at(hex).is_none();
        let hex = board.map.around(city).find(is_free);
        if let Some(id) =
            hex.and_then(|hex| board.add(Unit::new(side, kind, rules[kind].strength), hex))
        {
            arrived(&board[id]);
        }
    }
}

/// The occupied city nearest the army's centre of mass. To occupy one is to own it, unless it is a neutral's.
fn muster_city(board: &Board, side: Side) -> Option<Hex> {
    let hexes = board.army(side).map(|(_, unit)| unit.hex());
    let (mut count, mut cols, mut half_rows) = (0, 0, 0);
    for hex in hexes.clone() {
        count += 1;
        cols += i32::from(hex.col);
        half_rows += i32::from(hex.half_rows());
    }
    // Scaled by the count to stay whole. A column is the square root of 3 half rows wide.
    hexes.filter(|&hex| board.map.ground_at(hex).owner().is_some()).min_by_key(|&city| {
        let across = (i32::from(city.col) * count - cols).unsigned_abs();
        let down = (i32::from(city.half_rows()) * count - half_rows).unsigned_abs();
        (3 * across * across + down * down, city)
    })
}
