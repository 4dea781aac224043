//! A move that was planned on what a side knows, and meets what is really there.

use arrayvec::ArrayVec;

use super::{Events, Topic, aircraft, engineering, fog, hooks, politics};
use crate::base::hex::Hex;
use crate::wargame::board::{Cell, PathGrid, UnitId};
use crate::wargame::rules::classic::can_enter_on_purpose;
use crate::wargame::rules::game::{Event, Game};

/// No unit pays for more hexes than this in one move.
pub const LONGEST_WALK: usize = 96;

/// What a move will really do. Its path was found on the side's view, and is then followed on the
/// real board, where a hidden unit or a minefield may stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoggedMove {
    unit: UnitId,
    to: Hex,
    cost: u8,
    timed_out: bool,
    /// The hex at which something unseen stopped it.
    halt: Option<Hex>,
    /// A bit for each closed country that it enters.
    trespass: u8,
    /// The first few enemies that fire on its flight.
    flak: [Option<UnitId>; 4],
}

impl FoggedMove {
    /// Follows the path to `goal` that `paths` holds, which was found on `known`.
    pub fn along(
        game: &Game,
        known: &Game,
        paths: &PathGrid,
        id: UnitId,
        goal: Hex,
        timed_out: bool,
    ) -> Self {
        let (board, map, unit) = (&game.board, &game.board.map, &game.board[id]);
        let way: ArrayVec<Cell, LONGEST_WALK> =
            paths.way_back(map.cell(goal)).take(LONGEST_WALK).collect();
        let mut walk = Self {
            unit: id,
            to: unit.hex(),
            cost: 0,
            timed_out,
            halt: None,
            trespass: 0,
            flak: [None; 4],
        };
        let mut passed = walk;
        for &cell in way.iter().rev().skip(1) {
            let (hex, is_goal) = (map.hex(cell), cell == way[0]);
            let is_on_ground = !unit.is_flying || is_goal;
            let has_enemy =
                board.occupant(cell).is_some_and(|other| board[other].side != unit.side);
            let is_changed = map.ground(cell).has_road() != known.board.map.ground(cell).has_road();
            if has_enemy && (is_on_ground || !board.allows_overflight) || is_changed && is_on_ground
            {
                walk.halt = Some(hex);
                break;
            }
            passed.trespass |= politics::trespass(game, cell);
            if unit.is_flying {
                aircraft::add_flak(game, hex, &mut passed.flak);
            }
            if can_enter_on_purpose(board, &game.rules, unit, cell) {
                walk = Self { to: hex, cost: paths.cost(cell).unwrap_or(0) as u8, ..passed };
                if is_on_ground && engineering::is_mined_against(game, unit.side, hex) {
                    break;
                }
            }
        }
        walk
    }

    pub fn apply(self, game: &mut Game, events: Events) {
        let Self { unit: id, to, cost, timed_out, .. } = self;
        let (side, from) = (game.side, game.board[id].hex());
        politics::join_enemy(game, self.trespass);
        if to != from {
            game.board.relocate(id, to);
            let unit = &mut game.board[id];
            (unit.moves, unit.has_moved, unit.has_acted) = (unit.moves - cost, true, true);
            events(Event::Moved { unit: id, from, to, cost, timed_out });
            let hits = aircraft::fire_flak(game, self.flak, events);
            hooks::hurt(&mut game.board, id, hits, events);
            engineering::trigger_mine(game, id, events);
            fog::look_from(game, to);
        }
        if let Some(hex) = self.halt {
            fog::uncover(game, side, hex, 0);
            Topic::Halted.at(side, hex).tell(events);
        }
        politics::declare_war(game, self.trespass, events);
    }
}
