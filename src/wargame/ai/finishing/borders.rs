//! Closed ground that bars the only way to the enemy: a neutral country, which the side courts or
//! else crosses, or a known minefield.

use super::{Finisher, Stage, quarry, reassign, turns_left};
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{Cell, Mobility, PathGrid, Reach};
use crate::wargame::rules::advanced::politics;
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::View;

/// The army does not wait beyond this turn for a right of passage.
const LAST_TURN_TO_WAIT: u16 = 20;
/// To cross a border it needs this many halves of the strength that it would then face.
const CROSSING_ODDS: u32 = 3;
/// About the strength of each of a country's units.
const UNIT_STRENGTH: u32 = 5;

/// The country that stands between the unit on `start` and the enemy, if there is no way round.
pub fn barring_country(view: View, paths: &mut PathGrid, start: Cell) -> Option<usize> {
    let is_closed = |&cell: &Cell| view.map().ground(cell).is_closed();
    if view.advanced().closed == 0 || has_open_way(view, paths, start) {
        return None;
    }
    search_through_closed_ground(view, paths);
    paths.spread(Some(start), u32::MAX);
    paths.way_back(start).filter(is_closed).find_map(|cell| view.map().country(cell))
}

fn has_open_way(view: View, paths: &mut PathGrid, start: Cell) -> bool {
    paths.prepare(view.map(), Reach::unlimited(Mobility::Foot));
    quarry::add_sources(view, paths, false);
    paths.spread(Some(start), u32::MAX);
    paths.is_reached(start)
}

/// Starts a search on foot from the enemy, which takes no notice of borders and mines.
fn search_through_closed_ground(view: View, paths: &mut PathGrid) {
    paths.prepare(view.map(), Reach::unlimited(Mobility::Foot));
    (0..view.map().cell_count() as u16).for_each(|cell| paths.open(Cell(cell)));
    quarry::add_sources(view, paths, true);
}

/// Whether a right of passage would come too late, and the army can afford another enemy.
fn should_cross(view: View, country: usize) -> bool {
    let tunable = |tunable| i32::from(view.rules().tuning[tunable]);
    let leaning = i32::from(view.advanced().stances[country].leaning_to(view.side()));
    let envoys = (tunable(Tunable::Passage) - leaning + tunable(Tunable::CourtTilt) - 1)
        / tunable(Tunable::CourtTilt);
    let debt = envoys * tunable(Tunable::CourtPrice) - i32::from(view.points());
    let wait = envoys.max(debt / i32::from(view.income()).max(1));
    let patience = LAST_TURN_TO_WAIT.saturating_sub(view.turn()).min(turns_left(view) / 2);
    let army = UNIT_STRENGTH * u32::from(view.map().countries[country].army);
    wait > patience.into() && quarry::outnumbers(view, CROSSING_ODDS, army)
}

impl Finisher {
    pub(super) fn trespass(&mut self, context: &mut PlanContext) {
        let (view, map) = (context.view, context.view.map());
        let has_closed_ground = view.advanced().closed != 0
            || !view.advanced().mines[view.side().enemy() as usize].is_empty();
        let waiting = self.waiting(context, self.next, |_, _| true).filter(|_| has_closed_ground);
        let Some((place, id)) = waiting else { return self.enter(Stage::Done) };
        if self.next == 0 {
            // A few stranded units are no reason to make an enemy.
            let units = &context.state.plan.units;
            let stranded = self.is_waiting[..units.len()].iter().filter(|&&waits| waits).count();
            if 2 * stranded < units.len() {
                return self.enter(Stage::Done);
            }
            search_through_closed_ground(view, context.paths);
            context.build_distance_map();
            context.spend(map.cell_count());
        }
        self.next = place + 1;
        let start = context.unit(id).cell();
        let may_enter = |&cell: &Cell| {
            map.ground(cell).is_closed()
                && map.ground(cell).is_dry()
                && context.state.distance(cell) < context.state.distance(start)
                && context.state.plan.occupant(cell).is_none()
                && politics::closed_country(view.known(), cell)
                    .is_none_or(|country| should_cross(view, country))
        };
        match map.steps().map(|step| start.step(step)).into_iter().find(may_enter) {
            Some(cell) => reassign(context, id, cell),
            None => drop(self.march(context, place)),
        }
    }
}
