//! The route of a march on the map, with the turn in which each stop is reached.

use arrayvec::ArrayVec;

use super::map_display::MapDisplay;
use crate::base::hex::Hex;
use crate::media::gfx::Canvas;
use crate::wargame::rules::game::View;
use crate::wargame::screens::paint::{Mark, Marks};
use crate::wargame::session::MarchRoute;

/// Of a longer march, only the first stops and the goal are numbered.
const MOST_STOPS: usize = 32;

/// The hexes on which the turns of a march end, each with its turn. This turn is 1.
pub struct Stops(ArrayVec<(Hex, u16), MOST_STOPS>);

impl Stops {
    /// Marks a route's hexes, and finds its stops.
    pub fn mark(view: View, route: &MarchRoute, marks: &mut Marks) -> Self {
        let mut stops = ArrayVec::new();
        // A unit with too few points for its first step has no stop in this turn.
        let mut turn = route.turns - route.steps.iter().filter(|step| step.1).count() as u16;
        for &(cell, is_stop) in &route.steps {
            marks.add(cell, Mark::PATH);
            if is_stop {
                turn += 1;
                stops.truncate(MOST_STOPS - 1);
                stops.push((view.map().hex(cell), turn));
            }
        }
        Self(stops)
    }

    pub fn turns(&self) -> u16 {
        self.0.last().map_or(1, |stop| stop.1)
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View, map: &mut MapDisplay) {
        for &(hex, turn) in &self.0 {
            if view.board().unit_at(hex).is_none() {
                map.painter().draw_number(canvas, hex, turn);
            }
        }
    }
}
