//! Turns marches into moves, one for each unit in a turn.
//!
//! A unit that marches alone moves as `move` would take it toward its goal. A group shares one
//! search, outward from its place, and each unit takes the free hex that brings it nearest.

use super::route::{Distances, is_slow, on_foot, stops_in_reach};
use super::watch::NEAR;
use super::{Queue, Work, queue_by};
use crate::base::hex::Hex;
use crate::wargame::ai::Computer;
use crate::wargame::board::{Cell, UnitId, UnitSet};
use crate::wargame::rules::game::{Action, Order, PathSearch, Phase, Refusal};
use crate::wargame::rules::standing::{ALONE, Cause, Change, UnitOrder};
use crate::wargame::session::Session;

/// In a group a unit flies at most this many times as far as it walks, so as to stay with the rest.
const GROUP_FLIGHT: u32 = 2;

/// A unit that is stuck within this many hexes of a goal that a friend holds is as near as the crowd
/// lets it come. A whole army fits in fewer.
const CROWD: u16 = 8;

/// The marches of one task.
pub(super) struct Marches {
    queue: Queue,
    /// The units that have let another go first. Each does so only once.
    deferred: UnitSet,
    /// The units that friends have kept from moving.
    stuck: UnitSet,
    /// The enemies that were in sight as the task began.
    known: UnitSet,
    /// The place whose distances are in the computer's memory.
    searched: Cell,
    ends_phase: bool,
}

/// What a marching unit does next.
enum Next {
    /// The move has been checked, and its path is in the session's grid.
    Move(Order, Action),
    /// This friend is in the way, and has yet to march.
    After(UnitId),
    Wait,
    Stop(Cause),
}

impl Session {
    pub(super) fn check_goto(&mut self, from: Hex, to: Hex) -> Result<(UnitId, Cell), Refusal> {
        let (view, paths) = self.view_to_play();
        let (game, id) = (view.known(), view.known().actor(from, Phase::Move)?);
        if to == from {
            return Err(Refusal::AlreadyThere);
        }
        game.route(id, to, &mut PathSearch::exact(paths))?;
        // Starting a war or entering a minefield takes a direct order.
        game.require_open(to)?;
        Ok((id, view.map().cell(to)))
    }

    /// The marches of those of `units` that have one. The foremost go first, and the guns of a
    /// group last.
    pub(super) fn marches(&self, units: UnitSet, ends_phase: bool) -> Marches {
        let board = &self.game.board;
        let marching = units.filter(&|id| self.standing[id].goal().is_some());
        let queue = queue_by(marching, &|id| {
            let (order, place) = (self.standing[id], self.standing[id].place());
            let end = order.goal().filter(|_| place == ALONE).unwrap_or(place);
            let distance = board[id].hex().distance(board.map.hex(end));
            let is_rear = place != ALONE && self.is_gun(id);
            u32::from(place.0) << 16 | u32::from(is_rear) << 15 | u32::from(distance)
        });
        let (none, known) = (UnitSet::EMPTY, self.enemies_in_sight());
        Marches { queue, deferred: none, stuck: none, known, searched: ALONE, ends_phase }
    }

    /// Gives the next move of some marches.
    pub(super) fn march(&mut self, marches: &mut Marches, computer: &mut Computer) -> Work {
        while let Some(id) = marches.queue.pop() {
            let (unit, Some(goal)) = (self.game.board[id], self.standing[id].goal()) else {
                continue;
            };
            // As the phase ends, a unit that has moved has had its march for this turn.
            if unit.cell() == goal || unit.moves == 0 || unit.has_moved && marches.ends_phase {
                self.check_arrival(id, goal, marches);
                continue;
            }
            match self.next_for(id, goal, marches, computer) {
                Next::Move(order, action) => {
                    self.march_by(id, goal, (order, action), marches);
                    return Work::Ordered;
                }
                Next::After(friend) => {
                    marches.deferred.insert(id);
                    marches.queue.retain(|other| *other != friend);
                    marches.queue.extend([id, friend]);
                }
                Next::Wait if unit.has_moved => {}
                Next::Wait => {
                    marches.stuck.insert(id);
                    self.tasks.waiting.insert(id);
                    self.check_arrival(id, goal, marches);
                }
                Next::Stop(cause) => self.interrupt(id, cause),
            }
        }
        if !marches.ends_phase {
            return Work::Done;
        }
        let work = self.give(Order::End);
        self.close_task();
        work
    }

    fn next_for(
        &mut self,
        id: UnitId,
        goal: Cell,
        marches: &mut Marches,
        computer: &mut Computer,
    ) -> Next {
        let (unit, place) = (self.game.board[id], self.standing[id].place());
        let (view, _) = self.view_to_play();
        let (board, is_slow) = (view.board(), is_slow(view, id));
        if board.occupant(goal).is_some_and(|holder| board[holder].side != unit.side) {
            return Next::Stop(Cause::Occupied);
        }
        if view.rules()[unit.kind].on_foot().cost(board.map.ground(goal)).is_none() {
            return Next::Stop(Cause::NoWay);
        }
        let mut farthest = goal;
        let mut checked = None;
        if place == ALONE && !unit.is_flying && !is_slow {
            match self.check_move(id, goal) {
                Ok(next) => checked = Some(next),
                Err(Refusal::GetsNowhere | Refusal::FriendHeld(_)) => {}
                Err(_) => return Next::Stop(Cause::NoWay),
            }
            farthest = self.paths.last_within(goal, unit.moves.into());
        }
        match self.game.board.occupant(farthest) {
            Some(friend) if marches.queue.contains(&friend) && !marches.deferred.contains(id) => {
                Next::After(friend)
            }
            _ => checked.unwrap_or_else(|| self.next_by_distance(id, goal, marches, computer)),
        }
    }

    /// The move to the free hex that brings a unit nearest to its goal.
    #[inline(never)] // Keeps the set of cells out of its caller's stack.
    fn next_by_distance(
        &mut self,
        id: UnitId,
        goal: Cell,
        marches: &mut Marches,
        computer: &mut Computer,
    ) -> Next {
        let (unit, order) = (self.game.board[id], self.standing[id]);
        let (place, mut escort) = (order.place(), UnitSet::EMPTY);
        if self.is_gun(id) {
            let group = self.group(unit.side, place);
            escort = group.without(marches.stuck).filter(&|other| !self.is_gun(other));
        }
        let shared = (place != ALONE).then(|| self.distances_to(place, marches, computer));
        let (view, paths) = self.view_to_play();
        let distance = |cell| shared.and_then(|shared| shared.at(cell)).map(u32::from);
        let front = escort.iter().filter_map(|other| distance(view.board()[other].cell())).min();
        let is_behind = |cell| distance(cell).is_none_or(|distance| Some(distance) > front);
        let mut reach = view.reach(id);
        if unit.is_flying && distance(unit.cell()).is_some() {
            reach.points = reach.points.min(GROUP_FLIGHT * on_foot(view, id).points);
        }
        let stops = stops_in_reach(view, id, reach, paths);
        // A unit that could overshoot its goal leaves the group's way, and never goes back to it.
        let is_far = matches!(order, UnitOrder::March { is_close: false, .. })
            && !is_slow(view, id)
            && distance(goal).is_some_and(|rest| distance(unit.cell()) > Some(rest + reach.points));
        let stop = if stops.contains(goal) && is_behind(goal) {
            Some(goal)
        } else {
            let distances = shared.filter(|_| is_far);
            let distances = distances.unwrap_or_else(|| Distances::for_unit(view, id, goal, paths));
            let stop = distances.best_stop(view, id, &stops, goal, &is_behind);
            if stop.is_none() && distances.at(unit.cell()).is_none() {
                return Next::Stop(Cause::NoWay);
            }
            stop
        };
        if place != ALONE && !is_far {
            self.standing.set(id, UnitOrder::March { is_close: true, goal, place });
        }
        stop.and_then(|stop| self.check_move(id, stop).ok()).unwrap_or(Next::Wait)
    }

    /// The search that a group shares, which is made once for all of its units.
    fn distances_to<'a>(
        &mut self,
        place: Cell,
        marches: &mut Marches,
        computer: &'a mut Computer,
    ) -> Distances<'a> {
        // The screen may have used the grid for a search of its own.
        let is_kept = computer.lent().is_some_and(|grid| grid.cost(place) == Some(0));
        if core::mem::replace(&mut marches.searched, place) == place && is_kept {
            return Distances(computer.lend());
        }
        let group = self.group(self.game.side, place);
        Distances::for_group(self.view_to_play().0, group, place, computer.lend())
    }

    fn check_move(&mut self, id: UnitId, to: Cell) -> Result<Next, Refusal> {
        let board = &self.game.board;
        let order = Order::Move { from: board[id].hex(), to: board.map.hex(to) };
        let (order, action) = self.check_order(order, u32::MAX, &mut || false)?;
        Ok(Next::Move(order, action))
    }

    /// Makes a unit's move, and ends its march if it has arrived or met an enemy.
    fn march_by(&mut self, id: UnitId, goal: Cell, checked: (Order, Action), marches: &Marches) {
        let (before, seen) = (self.game.board[id], self.enemies_in_sight());
        self.tasks.waiting.remove(id);
        self.perform(checked.0, checked.1);
        let (board, unit) = (&self.game.board, self.game.board[id]);
        let has_met = self.enemies_in_sight().iter().any(|enemy| {
            // The player knew of the others, and may mean to pass them at a distance.
            let range = if marches.known.contains(enemy) { 1 } else { NEAR };
            let is_near = |hex: Hex| hex.distance(board[enemy].hex()) <= range;
            !seen.contains(enemy) || is_near(unit.hex()) && !is_near(before.hex())
        });
        match unit.cell() == goal {
            false if unit.strength < before.strength => self.interrupt(id, Cause::Attacked),
            false if has_met => self.interrupt(id, Cause::Enemy),
            _ => self.check_arrival(id, goal, marches),
        }
    }

    /// Ends a march that is at its goal, or as near as a friend who stays there lets it come. The
    /// player has until the phase ends to move that friend.
    fn check_arrival(&mut self, id: UnitId, goal: Cell, marches: &Marches) {
        let board = &self.game.board;
        let Some(holder) = board.occupant(goal) else { return };
        if holder == id {
            return self.standing.set(id, UnitOrder::Ended(Change::Arrived));
        }
        let is_friend = |other: UnitId| board[other].side == board[id].side;
        let is_leaving = self.standing[holder].goal().is_some_and(|next| {
            board[holder].has_moved || !board.occupant(next).is_some_and(is_friend)
        });
        let nearest = if marches.stuck.contains(id) { CROWD } else { 1 };
        let is_there = board[id].hex().distance(board[holder].hex()) <= nearest;
        if marches.ends_phase && is_friend(holder) && is_there && !is_leaving {
            self.interrupt(id, Cause::Occupied);
        }
    }

    /// By their real ids.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn enemies_in_sight(&self) -> UnitSet {
        let (mut enemies, seen) = (UnitSet::EMPTY, self.game.view(self.game.side).seen());
        for (id, unit) in self.game.board.army(self.game.side.enemy()) {
            match seen {
                Some(seen) if !seen.contains(unit.cell()) => {}
                _ => enemies.insert(id),
            }
        }
        enemies
    }
}
