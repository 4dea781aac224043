//! The computer player: reads a view, returns orders.
//!
//! Each phase is planned whole, in small steps, and the plan is then given out order by order.

mod desk;
mod hunter;
mod plan;

use self::desk::{Desk, Papers};
use self::hunter::Hunter;
use crate::board::{Field, Side, UnitId};
use crate::format::{Faults, Parsed};
use crate::game::{Level, Order, Phase, Speed, View};
use crate::platform::Platform;

/// The nodes in one call of [`Computer::think`]. It sets how often the pointer moves, and
/// nothing else.
const SLICE: u32 = 1500;

/// What the computer would do with one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Order(Order),
    /// Stay put, or sit the battles out.
    Stay,
}

/// What a plan was made for.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Occasion {
    turn: u16,
    side: Side,
    phase: Phase,
    hinted: Option<UnitId>,
}

pub struct Computer {
    /// Meaningless unless `has_occasion`. An `Option` would not be all zeros.
    occasion: Occasion,
    has_occasion: bool,
    is_planned: bool,
    papers: Papers,
    hunter: Hunter,
}

impl Computer {
    pub const fn new() -> Self {
        Self {
            occasion: Occasion { turn: 0, side: Side::Blue, phase: Phase::Move, hinted: None },
            has_occasion: false,
            is_planned: false,
            papers: Papers::new(),
            hunter: Hunter::new(),
        }
    }

    /// Drops any plan, because the game has changed by other means than its orders.
    pub fn forget(&mut self) {
        self.has_occasion = false;
    }

    /// Thinks for one short slice. `field` is scratch space, which others use between calls.
    pub fn think(
        &mut self,
        view: View,
        field: &mut Field,
        level: Level,
        speed: Speed,
    ) -> Option<Order> {
        self.deliberate(view, field, level, speed, None).then(|| self.papers.plan.next_order(view))
    }

    /// Like [`Self::think`], but for one unit of the side to play, and giving no order. Call it
    /// until it answers, or else [`Self::forget`].
    pub fn hint(
        &mut self,
        view: View,
        field: &mut Field,
        speed: Speed,
        unit: UnitId,
    ) -> Option<Hint> {
        self.deliberate(view, field, Level::ALL[4], speed, Some(unit)).then(|| {
            self.forget();
            self.papers.plan.order_for(view, unit).map_or(Hint::Stay, Hint::Order)
        })
    }

    /// How much of the present phase's thinking is done, in percent.
    pub fn progress(&self) -> u8 {
        if self.is_planned { 100 } else { self.hunter.progress() }
    }

    /// The nodes searched so far, which wraps. A node is about the work of settling one hex.
    pub const fn work(&self) -> u32 {
        self.papers.work
    }

    /// Reads the network's weights, before a game.
    pub fn load_weights(&mut self, platform: &mut dyn Platform) -> Parsed {
        let mut faults = Faults::first_only();
        self.read_weights(platform, &mut faults);
        faults.into_result()
    }

    /// Like [`Self::load_weights`], adding to a list of faults.
    pub fn read_weights(&mut self, _: &mut dyn Platform, _: &mut Faults) {}

    /// Plans for one slice. Returns whether the plan is whole.
    fn deliberate(
        &mut self,
        view: View,
        field: &mut Field,
        _: Level,
        _: Speed,
        hinted: Option<UnitId>,
    ) -> bool {
        let occasion =
            Occasion { turn: view.turn(), side: view.side(), phase: view.phase(), hinted };
        let mut desk = Desk { view, field, papers: &mut self.papers, hinted };
        if !self.has_occasion || self.occasion != occasion {
            (self.occasion, self.has_occasion, self.is_planned) = (occasion, true, false);
            desk.papers.plan.reset(view);
            self.hunter.begin();
        }
        let start = desk.papers.work;
        while !self.is_planned && desk.papers.work.wrapping_sub(start) < SLICE {
            self.is_planned = self.hunter.step(&mut desk);
        }
        self.is_planned
    }
}
