//! The advanced rules on the map: fog, the supply overlay, the set-up zone, borders and badges.

use super::Table;
use crate::advanced::aircraft::Mission;
use crate::advanced::supply;
use crate::board::{Cell, Side};
use crate::game::{Phase, View};
use crate::gfx::{Canvas, Rect};
use crate::hex::Hex;
use crate::ui::paint::{Badge, Counter, MAP, Mark, draw_borders};

fn badges(view: View, is_fogged: bool, found: &mut dyn FnMut(Hex, Badge)) {
    let (board, state) = (view.board(), view.advanced());
    for ghost in view.ghosts().filter(|ghost| is_fogged && board.unit_at(ghost.hex).is_none()) {
        let symbol = view.rules()[ghost.kind].symbol;
        found(ghost.hex, Badge::Ghost(Counter::new(view.side().enemy(), symbol, 1)));
    }
    for side in Side::BOTH {
        state.mines[side as usize].iter().for_each(|mine| found(mine.hex, Badge::Minefield(side)));
        for wing in
            state.wings[side as usize].iter().filter(|wing| wing.mission != Mission::Grounded)
        {
            found(wing.base, Badge::Aircraft(side));
            if wing.mission == Mission::Cover {
                found(wing.over, Badge::Cover(side));
            }
        }
    }
    for &(hex, value) in &board.map.objectives {
        found(hex, board.unit_at(hex).map_or(Badge::Objective(value), |_| Badge::HeldObjective));
    }
    board
        .units()
        .filter(|(_, unit)| unit.hunger > 0)
        .for_each(|(_, unit)| found(unit.hex(), Badge::CutOff));
}

impl Table<'_> {
    /// After the board has changed, and its marks have been cleared.
    pub(super) fn mark_overlays(&mut self) {
        let is_fogged = self.session.is_fogged();
        let (view, field) = self.session.view_and_field();
        if view.switches().is_empty() {
            return;
        }
        let (map, state) = (view.map(), view.advanced());
        if is_fogged {
            self.marks.add_outside(
                &state.knowledge[view.side() as usize].seen,
                map.cell_count(),
                Mark::FOG,
            );
        }
        if self.shows_supply && view.trace_supply(field) {
            for cell in (0..map.cell_count() as u16).map(Cell) {
                if map.ground(cell).is_on_map() && !supply::is_supplied(map, field, cell) {
                    self.marks.add(cell, Mark::THREAT);
                }
            }
        }
        let mut sum = 0_u32;
        badges(view, is_fogged, &mut |hex, badge| {
            sum = (sum ^ u32::from(map.cell(hex).0) ^ badge.bits() << 14).wrapping_mul(0x0100_0193);
        });
        if core::mem::replace(&mut self.badges, sum) != sum {
            self.map.invalidate(MAP);
        }
    }

    pub(super) fn shade_zone(&mut self) {
        let view = self.session.view();
        if view.phase() == Phase::Deploy && self.is_own_turn() {
            for hex in view.advanced().zones[view.side() as usize].hexes(view.map()) {
                self.marks.add(view.map().cell(hex), Mark::REACH);
            }
        }
    }

    /// Draws over the part of the map that has just been repainted.
    pub(super) fn draw_overlays(&self, canvas: &mut Canvas, repainted: Rect) {
        let view = self.view();
        if !view.switches().is_empty() && !repainted.is_empty() {
            let clip = canvas.set_clip(repainted.intersection(MAP));
            draw_borders(canvas, &self.map.view, view.map());
            let (cols, rows) = self.map.view.hexes_near(repainted);
            badges(view, self.session.is_fogged(), &mut |hex, badge| {
                if cols.contains(&hex.col) && rows.contains(&hex.row) {
                    badge.draw(canvas, &self.map.view, hex);
                }
            });
            canvas.set_clip(clip);
        }
    }
}
