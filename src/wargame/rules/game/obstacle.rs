//! What keeps a unit from a hex, so that a refusal can name it.

use core::fmt;

use super::{Game, Refusal};
use crate::base::hex::Hex;
use crate::wargame::board::{Cell, CountryName, MAX_COUNTRIES, PathGrid, Side};
use crate::wargame::rules::advanced::politics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Water,
    Enemies,
    Mines,
    Border(CountryName),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Water => out.write_str("water"),
            Self::Enemies => out.write_str("enemies"),
            Self::Mines => out.write_str("enemy mines"),
            Self::Border(country) => write!(out, "{country}'s border"),
        }
    }
}

impl Game {
    /// Why a side's search, which `paths` holds, ended without reaching `goal`.
    ///
    /// It removes one kind of obstacle after another, and lets the search go on each time. The
    /// answer is the kind whose removal lets it through.
    pub(super) fn obstacle_before(&self, side: Side, goal: Cell, paths: &mut PathGrid) -> Obstacle {
        let map = &self.board.map;
        let opens_way = |paths: &mut PathGrid| {
            paths.spread(Some(goal), u32::MAX);
            paths.is_reached(goal)
        };
        for (_, enemy) in self.board.army(side.enemy()) {
            // The search was let into the goal's own country.
            let (cell, ground) = (enemy.cell(), map.ground(enemy.cell()));
            let is_let_in = map.country(goal).is_some() && map.country(cell) == map.country(goal);
            paths.admit(cell, if is_let_in { ground.opened() } else { ground });
        }
        if opens_way(paths) {
            return Obstacle::Enemies;
        }
        for mine in &self.advanced().mines[side.enemy() as usize] {
            let cell = map.cell(mine.hex);
            if politics::closed_country(self, cell).is_none() {
                paths.admit(cell, map.ground(cell).opened());
            }
        }
        if opens_way(paths) {
            return Obstacle::Mines;
        }
        for country in
            (0..MAX_COUNTRIES).filter(|country| self.advanced().closed >> country & 1 != 0)
        {
            map.land_of(country).for_each(|cell| paths.admit(cell, map.ground(cell).opened()));
            if opens_way(paths) {
                return Obstacle::Border(map.countries[country].name);
            }
        }
        Obstacle::Water
    }

    /// Refuses a hex that is closed to the side to play, for an order that is not a move.
    pub fn require_open(&self, hex: Hex) -> Result<(), Refusal> {
        let (map, cell) = (&self.board.map, self.board.map.cell(hex));
        match politics::closed_country(self, cell) {
            Some(country) => {
                Err(Refusal::WalledOff(hex, Obstacle::Border(map.countries[country].name)))
            }
            None if map.ground(cell).is_closed() => Err(Refusal::Mined(hex)),
            None => Ok(()),
        }
    }
}
