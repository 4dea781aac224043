//! Works out the marks on the map. Each of the three layers is redone only when it must be:
//! the board's, the selection's, and the cursor's.

use super::PlayScreen;
use crate::base::hex::Hex;
use crate::ui::shell::Shell;
use crate::wargame::board::{Cell, Progress, Reach, Side, UnitId, UnitSet};
use crate::wargame::rules::game::Phase;
use crate::wargame::screens::paint::Mark;

/// Of a longer path, only the ends are marked, which keeps a cursor step quick.
const LONGEST_MARKED_PATH: usize = 200;

impl PlayScreen<'_> {
    /// After the terrain may have changed.
    pub(super) fn take_stock_of_map(&mut self) {
        self.minimap.rebuild(self.session.view().map());
        self.selected = None;
        self.cover();
        self.take_stock();
    }

    /// After the board has changed.
    pub(super) fn take_stock(&mut self) {
        self.marks.clear(Mark::all());
        self.mark_overlays();
        let view = self.session.view();
        self.standings = Side::BOTH.map(|side| view.standing(side));
        self.shown.minimap = None;
        self.idle = UnitSet::EMPTY;
        if !self.is_own_turn() {
            return self.select(None);
        }
        for (id, unit) in view.board().army(self.viewer) {
            let mut enemies = view.board().army(self.viewer.enemy());
            let is_idle = match view.phase() {
                Phase::Target => {
                    unit.target.is_none() && enemies.any(|(enemy, _)| view.is_in_range(id, enemy))
                }
                _ => unit.moves > 0 && !unit.has_moved,
            };
            if is_idle {
                self.idle.insert(id);
                if view.phase() != Phase::Move && !self.held.contains(id) {
                    self.marks.add(unit.cell(), Mark::LIT);
                }
            }
        }
        self.mark_lesson();
        self.select(self.selected.filter(|&id| self.view().board()[id].is_alive()));
    }

    pub(super) fn select(&mut self, unit: Option<UnitId>) {
        self.selected = unit;
        self.is_turning &= unit.is_some();
        (self.is_stuck, self.has_paths_to_find) = (false, false);
        self.marks.clear(Mark::SELECTED | Mark::REACH);
        if let Some(id) = unit {
            self.marks.add(self.view().board()[id].cell(), Mark::SELECTED);
            match self.view().phase() {
                _ if self.is_turning => self.shade_range(id),
                _ if self.obstacle(id).is_some() || self.aim.is_some() => {}
                Phase::Deploy => {}
                Phase::Target => self.shade_range(id),
                _ => self.shade_reach(id, self.session.speed().path_budget()),
            }
        }
        match self.aim {
            Some(order) => self.shade_aim(order),
            None => self.shade_zone(),
        }
        self.shade_cursor();
    }

    pub(super) fn point_at(&mut self, hex: Hex) {
        if core::mem::replace(&mut self.cursor, hex) != hex {
            self.shade_cursor();
        }
    }

    fn shade_range(&mut self, id: UnitId) {
        let view = self.session.view();
        let (unit, map) = (&view.board()[id], view.map());
        let within = unit.hex().spiral(view.rules()[unit.kind].range.into());
        for hex in within.filter(|&hex| map.contains(hex)) {
            self.marks.add(map.cell(hex), Mark::REACH);
        }
    }

    /// On a large map a selection is shown first, and its other paths are found once no key waits.
    pub(super) fn find_far_paths(&mut self, shell: &mut Shell) {
        if let Some(id) = self.selected.filter(|_| self.has_paths_to_find && !shell.pause(0)) {
            self.shade_reach(id, u32::MAX);
            self.shade_cursor();
            self.refresh(shell);
        }
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn shade_reach(&mut self, id: UnitId, budget: u32) {
        let view = self.session.view();
        let (board, reach) = (view.board(), view.reach(id));
        // Every path is found now, so that a cursor step needs no search. It is the same search
        // as the order's, so the preview shows the path that will be taken.
        let routes = self.computer.lend();
        routes.prepare_for(board, id, Reach::unlimited(reach.mobility));
        self.has_paths_to_find = routes.spread(None, budget) == Progress::Paused;
        routes.stop();
        let can_wade = view.rules()[board[id].kind].is_engineer();
        let can_stop = |&cell: &Cell| {
            can_wade || board.map.ground(cell).is_dry() || board.occupant(cell).is_some()
        };
        let stops = || routes.within(&board.map, board[id].cell(), reach.points).filter(can_stop);
        self.is_stuck = stops().all(|cell| board.occupant(cell).is_some());
        self.marks.add_each(stops(), Mark::REACH);
    }

    fn shade_cursor(&mut self) {
        // The supply overlay takes the place of the enemy's reach.
        self.marks.clear(if self.shows_supply { Mark::PATH } else { Mark::PATH | Mark::THREAT });
        let has_forecast = self.forecast().is_some();
        let has_path = self.path_cost().is_some();
        let (view, paths) = self.session.view_and_paths();
        let (board, cell) = (view.board(), view.map().cell(self.cursor));
        match board.occupant(cell) {
            Some(id) if board[id].side != self.viewer && !has_forecast && !self.shows_supply => {
                let reach = view.fresh_reach(id);
                paths.flood(board, id, reach);
                self.marks.add_each(paths.within(&board.map, cell, reach.points), Mark::THREAT);
            }
            None if has_path && let Some(routes) = self.computer.lent() => {
                for cell in routes.way_back(cell).take(LONGEST_MARKED_PATH) {
                    self.marks.add(cell, Mark::PATH);
                }
            }
            _ => {}
        }
    }

    /// What it would cost the selected unit to reach the cursor, if that is an empty hex.
    pub(super) fn path_cost(&self) -> Option<u16> {
        let (view, id) = (self.view(), self.selected?);
        let cell = view.map().cell(self.cursor);
        let is_walking = matches!(view.phase(), Phase::Move | Phase::Advance)
            && self.obstacle(id).is_none()
            && self.aim.is_none()
            && !self.is_turning;
        self.computer.lent()?.cost(cell).filter(|_| is_walking && view.can_stop(id, cell))
    }
}
