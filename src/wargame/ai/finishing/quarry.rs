//! Where the enemy is, or may be.

use crate::wargame::board::{Cell, CellSet, PathGrid};
use crate::wargame::rules::classic::total_strength;
use crate::wargame::rules::game::View;

/// Adds a source at each enemy in sight, or else at each ghost, or else at all the land that has
/// not been searched. `is_opened` says that the search may enter closed ground.
pub fn add_sources(view: View, paths: &mut PathGrid, is_opened: bool) {
    let mut is_any = false;
    for (_, enemy) in view.board().army(view.side().enemy()) {
        paths.add_source(enemy.cell());
        is_any = true;
    }
    if is_any {
        return;
    }
    for ghost in view.lost_contacts() {
        paths.add_source(view.map().cell(ghost.hex));
        is_any = true;
    }
    if let Some(searched) = view.searched().filter(|_| !is_any) {
        add_unsearched(view, paths, searched, is_opened);
    }
}

/// Adds a source at each hex of land that is not in `searched` and that a path may enter.
#[inline(never)]
#[cfg_attr(feature = "dos", optimize(speed))]
pub fn add_unsearched(view: View, paths: &mut PathGrid, searched: &CellSet, is_opened: bool) {
    for cell in (0..view.map().cell_count() as u16).map(Cell) {
        let ground = view.map().ground(cell);
        if ground.is_dry() && !searched.contains(cell) && (is_opened || !ground.is_closed()) {
            paths.add_source(cell);
        }
    }
}

/// Whether the side has twice the strength that the enemy is known to have.
pub fn is_far_weaker(view: View) -> bool {
    outnumbers(view, 4, 0)
}

/// Whether the side has this many halves of the enemy's known strength, and of `more`.
pub fn outnumbers(view: View, halves: u32, more: u32) -> bool {
    let [own, seen] = [view.side(), view.side().enemy()]
        .map(|side| u32::from(total_strength(view.board(), side)));
    let ghosts: u32 = view.lost_contacts().map(|ghost| u32::from(ghost.strength)).sum();
    2 * own >= halves * (seen + ghosts + more)
}
