//! The later rules on the map: fog, the supply overlay, the set-up zone, borders and badges.

use core::ops::Range;

use super::PlayScreen;
use crate::base::hex::Hex;
use crate::media::gfx::{Canvas, Rect};
use crate::wargame::board::{Cell, CellSet, Side};
use crate::wargame::rules::advanced::aircraft::Mission;
use crate::wargame::rules::game::{Phase, View};
use crate::wargame::screens::paint::{Badge, Counter, MAP, Mark, draw_borders};

/// What it would take too long to look for at every step of the cursor.
#[derive(Clone, Copy)]
pub struct Badges {
    has_ghosts: bool,
    /// Changes when the badges on the map do.
    sum: u32,
}

impl Badges {
    pub const NONE: Self = Self { has_ghosts: false, sum: 0 };

    fn of(view: View, is_fogged: bool) -> Self {
        let (board, mut sum) = (view.board(), 0_u32);
        let badges = Self { has_ghosts: is_fogged && view.ghosts().next().is_some(), ..Self::NONE };
        badges.within(view, (0..board.map.width(), 0..board.map.height()), &mut |hex, badge| {
            sum = (sum ^ u32::from(board.map.cell(hex).0) ^ badge.bits() << 14)
                .wrapping_mul(0x0100_0193);
        });
        Self { sum, ..badges }
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn within(
        &self,
        view: View,
        (cols, rows): (Range<i16>, Range<i16>),
        found: &mut dyn FnMut(Hex, Badge),
    ) {
        let (board, state) = (view.board(), view.advanced());
        let is_near = |hex: Hex| cols.contains(&hex.col) && rows.contains(&hex.row);
        if self.has_ghosts {
            for ghost in view
                .ghosts()
                .filter(|ghost| is_near(ghost.hex) && board.unit_at(ghost.hex).is_none())
            {
                let symbol = view.rules()[ghost.kind].symbol;
                found(ghost.hex, Badge::Ghost(Counter::new(view.side().enemy(), symbol, 1)));
            }
        }
        for side in Side::BOTH {
            for mine in state.mines[side as usize].iter().filter(|mine| is_near(mine.hex)) {
                found(mine.hex, Badge::Minefield(side));
            }
            for wing in &state.wings[side as usize] {
                if wing.mission != Mission::Grounded && is_near(wing.base) {
                    found(wing.base, Badge::Aircraft(side));
                }
                if wing.mission == Mission::Cover && is_near(wing.over) {
                    found(wing.over, Badge::Cover(side));
                }
            }
        }
        for &(hex, value) in board.map.objectives.iter().filter(|(hex, _)| is_near(*hex)) {
            found(
                hex,
                board.unit_at(hex).map_or(Badge::Objective(value), |_| Badge::HeldObjective),
            );
        }
        if view.is_legions() {
            for &hex in board.map.forts.iter().filter(|&&hex| is_near(hex)) {
                found(hex, Badge::Fort { is_empty: board.unit_at(hex).is_none() });
            }
            for (id, unit) in board.units().filter(|(_, unit)| is_near(unit.hex())) {
                found(unit.hex(), Badge::Facing(view.legions()[id].facing));
            }
        }
    }
}

impl PlayScreen<'_> {
    /// After the board has changed, and its marks have been cleared.
    pub(super) fn mark_overlays(&mut self) {
        let is_fogged = self.session.is_fogged();
        let (view, paths) = self.session.view_and_paths();
        if !has_overlays(view) {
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
        let mut supplied = CellSet::EMPTY;
        if self.shows_supply && view.trace_supply(paths, &mut supplied) {
            for cell in (0..map.cell_count() as u16).map(Cell) {
                if map.ground(cell).is_on_map() && !supplied.contains(cell) {
                    self.marks.add(cell, Mark::THREAT);
                }
            }
        }
        let badges = Badges::of(view, is_fogged);
        if core::mem::replace(&mut self.badges, badges).sum != badges.sum {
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
        if has_overlays(view) && !repainted.is_empty() {
            let clip = canvas.set_clip(repainted.intersection(MAP));
            draw_borders(canvas, self.map, view.map());
            let near = self.map.view.hexes_near(repainted);
            self.badges.within(view, near, &mut |hex, badge| {
                let is_away = || self.marks.get(view.map().cell(hex)).contains(Mark::HIDDEN);
                if self.map.has_repainted(hex) && (!matches!(badge, Badge::Facing(_)) || !is_away())
                {
                    badge.draw(canvas, &self.map.view, hex);
                }
            });
            canvas.set_clip(clip);
        }
    }
}

const fn has_overlays(view: View) -> bool {
    !view.switches().is_empty() || view.is_legions()
}
