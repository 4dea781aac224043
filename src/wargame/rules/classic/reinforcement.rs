//! The new units that a side gets every fourth turn. The `reinforce` lines of `UNITFILE.DAT` say
//! which.

use crate::base::hex::Hex;
use crate::wargame::board::{Board, MAX_UNITS_A_SIDE, Side, TypeId, Unit, UnitId};
use crate::wargame::rules::config::Rules;

pub const TURNS_BETWEEN_WAVES: u16 = 4;
/// No new unit appears farther than this from its city.
pub const ARRIVAL_RANGE: u16 = 6;

/// Reinforcements that could not be placed at their city.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnplacedUnits {
    pub city: Hex,
    pub units: u8,
    /// Whether the side had its most units. If not, there was no empty land near the city.
    pub is_army_full: bool,
}

impl UnplacedUnits {
    /// For when [`arrive`] has just failed.
    pub fn of(board: &Board, side: Side, city: Hex, units: u8) -> Self {
        Self { city, units, is_army_full: board.army(side).count() == MAX_UNITS_A_SIDE }
    }
}

/// Sets a new unit down on the empty land nearest to a city, if there is any in range.
pub fn arrive(
    board: &mut Board,
    rules: &Rules,
    side: Side,
    kind: TypeId,
    city: Hex,
) -> Option<UnitId> {
    let is_free =
        |&hex: &Hex| board.map.ground_at(hex).is_open_land() && board.unit_at(hex).is_none();
    let hex = city.spiral(ARRIVAL_RANGE).find(is_free)?;
    board.add(Unit::new(side, kind, rules[kind].strength), hex)
}

/// Brings in the side's wave, if one is due and it holds a city. Returns those that could not come.
pub fn reinforce(
    board: &mut Board,
    rules: &Rules,
    side: Side,
    turn: u16,
    arrived: &mut dyn FnMut(&Unit),
) -> Option<UnplacedUnits> {
    if !turn.is_multiple_of(TURNS_BETWEEN_WAVES) {
        return None;
    }
    let city = arrival_city(board, side)?;
    for (place, choice) in rules.wave().iter().enumerate() {
        let has_one = board.army(side).any(|(_, unit)| unit.kind == choice.if_missing);
        let kind = if has_one { choice.otherwise } else { choice.if_missing };
        match arrive(board, rules, side, kind, city) {
            Some(id) => arrived(&board[id]),
            None => {
                return Some(UnplacedUnits::of(
                    board,
                    side,
                    city,
                    (rules.wave().len() - place) as u8,
                ));
            }
        }
    }
    None
}

/// The city where reinforcements arrive: of those that the side occupies, the nearest to the army's
/// centre of mass. A neutral country's city does not count.
fn arrival_city(board: &Board, side: Side) -> Option<Hex> {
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
