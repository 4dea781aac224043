//! How far units move, where they may stop, and bridges.

use crate::base::hex::{Direction, Hex};
use crate::wargame::board::{
    Board, Cell, Ground, Map, Mobility, POINT, Reach, Roads, Terrain, Unit, UnitType,
};
use crate::wargame::rules::config::Rules;

/// The points of an air-mobile unit that starts its phase in a city.
pub const AIR_POINTS: u8 = 30;

/// What a unit would be given if its movement phase opened now.
pub fn fresh_reach(map: &Map, rules: &Rules, unit: &Unit) -> Reach {
    fresh_reach_on(map.ground(unit.cell()), &rules[unit.kind])
}

pub fn fresh_reach_on(ground: Ground, kind: &UnitType) -> Reach {
    let flies = kind.is_air_mobile() && ground.terrain() == Terrain::City;
    let (mobility, points) =
        if flies { (Mobility::Air, AIR_POINTS) } else { (kind.on_foot(), kind.movement) };
    Reach { mobility, points: u32::from(points) * u32::from(POINT) }
}

/// What a unit has left in this phase.
pub fn remaining_reach(rules: &Rules, unit: &Unit, is_advancing: bool) -> Reach {
    let mobility = match rules[unit.kind].on_foot() {
        _ if unit.is_flying => Mobility::Air,
        Mobility::Wading if is_advancing => Mobility::AdvancingWading,
        _ if is_advancing => Mobility::Advancing,
        on_foot => on_foot,
    };
    Reach { mobility, points: unit.moves.into() }
}

/// Whether a hex is empty and one that the unit could enter on foot.
pub fn can_stop(board: &Board, rules: &Rules, unit: &Unit, cell: Cell) -> bool {
    board.occupant(cell).is_none()
        && rules[unit.kind].on_foot().cost(board.map.ground(cell)).is_some()
}

/// Like [`can_stop`], for a unit whose order sends it into closed ground.
pub fn can_enter_on_purpose(board: &Board, rules: &Rules, unit: &Unit, cell: Cell) -> bool {
    board.occupant(cell).is_none()
        && rules[unit.kind].on_foot().cost(board.map.ground(cell).opened()).is_some()
}

/// The sections of a new bridge: along the line that best joins roads and banks. They only
/// decide how it is drawn, since a road hex is entered from any side.
pub fn bridge_sections(map: &Map, hex: Hex) -> Roads {
    let appeal = |side: Direction| {
        let end = hex.neighbor(side);
        let ground = map.ground_at(end);
        u8::from(ground.is_land() || ground.has_road()) * 4
            + u8::from(ground.has_road())
            + u8::from(map.roads(end).has(side.opposite()))
    };
    let line =
        Direction::ALL.into_iter().max_by_key(|&side| appeal(side) + appeal(side.opposite()));
    line.map_or(Roads::NONE, |side| Roads::NONE.with(side).with(side.opposite()))
}
