//! Hiring: what the army lacks, where to raise it, and which of a few designs is best.

use super::designer::{DRAWING_WORK, Designer, Purpose};
use super::forecast::{BATTLE_WORK, Forecast, SIEGE_WORK};
use super::skill::Lessons;
use super::{LegionsPlanner, Stage};
use crate::base::hex::Hex;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::battles::formation::{Flank, Formation, Site};
use crate::wargame::battles::siege::Machine;
use crate::wargame::rules::game::Order;
use crate::wargame::rules::legions::{self, drafting, is_fort, muster_hex};

/// For each [`Purpose`], the least and the most that is spent, in sixteenths of a usual design's price.
const PURSES: [[u32; 2]; 3] = [[16, 32], [18, 32], [6, 8]];
/// An empty fort gets a garrison once the enemy is this near, in hexes.
const ALARM: i32 = 16;

/// The formation that is being hired.
pub struct Levy {
    purpose: Purpose,
    city: Hex,
    purse: u32,
    best: Formation,
    merit: i32,
}

impl Levy {
    pub const NONE: Self = Self {
        purpose: Purpose::PathGrid,
        city: Hex::new(0, 0),
        purse: 0,
        best: Formation::EMPTY,
        merit: 0,
    };
}

impl LegionsPlanner {
    /// Settles what to hire next and where. Returns whether there is the gold for it.
    pub(super) fn plan_levy(&mut self, context: &mut PlanContext) -> bool {
        let (view, map, state) = (context.view, context.view.map(), context.view.legions());
        let (mut trains, mut prices) = (0, 0);
        for (id, _) in view.board().army(view.side()) {
            trains += usize::from(state[id].formation.machines.has(Machine::Catapult));
        }
        state
            .catalog
            .designs
            .iter()
            .for_each(|design| prices += design.formation.price(&state.catalog));
        let usual = prices / state.catalog.designs.len().max(1) as u32;
        let needs_train =
            self.foes.iter().any(|foe| foe.is_in_fort) && trains <= self.troops.len() / 5;
        let mut best = (i32::MIN, Purpose::PathGrid, None);
        for cell in map.cities().filter(|&city| map.ground(city).owner() == Some(view.side())) {
            let city = map.hex(cell);
            let Ok(hex) = muster_hex(view.known(), view.side(), city) else { continue };
            let front = i32::from(self.clearance(context, city));
            let is_empty_fort = hex == city && is_fort(view.known(), city);
            let (urgency, purpose) =
                if is_empty_fort && front < ALARM && self.knows(Lessons::FORESIGHT) {
                    (2000 - front, Purpose::Garrison)
                } else {
                    (-front, if needs_train { Purpose::Siege } else { Purpose::PathGrid })
                };
            if urgency > best.0 {
                best = (urgency, purpose, Some(city));
            }
            context.spend(100);
        }
        let (_, purpose, Some(city)) = best else { return false };
        let gold = u32::from(state.gold[view.side() as usize]);
        let [least, most] = PURSES[purpose as usize].map(|share| usual * share / 16);
        self.levy = Levy { purpose, city, purse: gold.min(most), merit: i32::MIN, ..Levy::NONE };
        // Gold scores nothing at the end.
        gold >= least || self.turns_left == 0 && self.knows(Lessons::CLOCK)
    }

    /// Draws one more design, and keeps it if it is the best so far.
    pub(super) fn try_design(&mut self, context: &mut PlanContext, variant: u8) {
        let (state, Levy { purpose, purse, .. }) = (context.view.legions(), &self.levy);
        let (catalog, mut rivals) = (&state.catalog, [(i32::MIN, &Formation::EMPTY); 2]);
        // The strongest enemy, or garrison, and the nearest.
        for foe in &self.foes {
            let strength = i32::from(foe.worth)
                + 1000 * i32::from(foe.is_in_fort == (*purpose == Purpose::Siege));
            let nearness = -i32::from(context.unit(foe.id).hex().distance(self.levy.city));
            for (rival, claim) in rivals.iter_mut().zip([strength, nearness]) {
                if claim > rival.0 {
                    *rival = (claim, &state[foe.id].formation);
                }
            }
        }
        let (is_tried, whimsy) = (self.skill.drafts > 1, self.skill.whimsy);
        let rival = if is_tried { rivals[0].1 } else { &Formation::EMPTY };
        let mut designer = Designer { catalog, rival, purse: *purse, rng: &mut self.rng, whimsy };
        let draft = designer.draw(*purpose, variant);
        context.spend(DRAWING_WORK);
        let mut merit = 0;
        if is_tried && *purpose == Purpose::Siege {
            let losses = Forecast::of_siege(catalog, &draft, &mut { *rival }).losses;
            merit = losses[1] - losses[0];
            context.spend(SIEGE_WORK);
        }
        if is_tried && !draft.grid.is_empty() {
            // Each rival is attacked and attacks, once from the front and once from elsewhere.
            for (bout, flank) in
                [Flank::Front, Flank::Left, Flank::Back, Flank::Front].into_iter().enumerate()
            {
                let (own, mut pair) = (bout / 2, [draft, *rivals[bout % 2].1]);
                pair.swap(0, own);
                let losses = Forecast::of_battle(
                    catalog,
                    &pair[0],
                    &mut { pair[1] },
                    flank,
                    Site::default(),
                )
                .losses;
                merit += losses[1 - own] - losses[own];
            }
            context.spend(4 * BATTLE_WORK);
        }
        if merit > self.levy.merit && !draft.grid.is_empty() {
            (self.levy.best, self.levy.merit) = (draft, merit);
        }
    }

    pub(super) fn drafts_wanted(&self) -> u8 {
        if matches!(self.levy.purpose, Purpose::PathGrid | Purpose::Siege) {
            self.skill.drafts
        } else {
            1
        }
    }

    /// The orders that put the best design on the drawing board, and last the one that hires it.
    pub(super) fn levy_order(&mut self, context: &PlanContext, place: usize) -> Order {
        if self.levy.best.grid.is_empty() {
            return Order::End;
        }
        let order = drafting(&context.view.legions().catalog, &self.levy.best).get(place).copied();
        Order::Legions(order.unwrap_or_else(|| {
            self.enter(Stage::Levy);
            legions::Order::Hire { design: None, at: self.levy.city }
        }))
    }
}
