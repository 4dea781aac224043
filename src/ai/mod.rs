//! The computer player: reads a view, returns orders.
//!
//! Each phase is planned whole, in small steps, and the plan is then given out order by order.

mod desk;
mod general;
mod hunter;
pub mod network;
mod plan;
pub mod weights;

use self::desk::{Desk, Papers};

use self::general::{General, Skill};
use self::hunter::Hunter;
use self::weights::Weights;
use crate::advanced::Verb;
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
    level: u8,
    hinted: Option<UnitId>,
}

pub struct Computer {
    /// Meaningless unless `has_occasion`. An `Option` would not be all zeros.
    occasion: Occasion,
    has_occasion: bool,
    is_planned: bool,
    papers: Papers,
    is_hunting: bool,
    hunter: Hunter,
    general: General,
    /// Blank until they are read or first needed.
    weights: Weights,
    has_weights: bool,
}

impl Computer {
    pub const fn new() -> Self {
        Self {
            occasion: Occasion {
                turn: 0,
                side: Side::Blue,
                phase: Phase::Move,
                level: 0,
                hinted: None,
            },
            has_occasion: false,
            is_planned: false,
            papers: Papers::new(),
            is_hunting: false,
            hunter: Hunter::new(),
            general: General::new(),
            weights: Weights::ZERO,
            has_weights: false,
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
        if view.phase() == Phase::Deploy {
            let refill = Verb::AutoBuy.alone();
            return Some(match view.allows(refill) {
                Ok(()) => Order::Special(refill),
                Err(_) if view.known().has_units(view.side()) => Order::End,
                Err(_) => Order::Resign,
            });
        }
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
        match (self.is_planned, self.is_hunting) {
            (true, _) => 100,
            (false, true) => self.hunter.progress(),
            (false, false) => self.general.progress(self.papers.work),
        }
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
    pub fn read_weights(&mut self, platform: &mut dyn Platform, faults: &mut Faults) {
        self.weights.read(platform, faults);
        self.has_weights = true;
    }

    /// The weights that the top levels play by.
    pub fn weights(&mut self) -> &mut Weights {
        if !core::mem::replace(&mut self.has_weights, true) {
            self.weights.set_as_shipped();
        }
        &mut self.weights
    }

    /// Tells `seen` what the network would be told of each of the side's units, for training.
    #[cfg(feature = "internals")]
    pub fn study(
        &mut self,
        view: View,
        field: &mut Field,
        seen: &mut dyn FnMut(UnitId, network::Inputs),
    ) {
        self.forget();
        self.weights();
        self.papers.plan.reset(view);
        let mut desk = Desk { view, field, papers: &mut self.papers, hinted: None };
        self.general.begin(&mut desk, Skill::of(Level::ALL[4]), Speed::Slow, &self.weights);
        self.general.study(&mut desk, seen);
    }

    /// Plans for one slice. Returns whether the plan is whole.
    fn deliberate(
        &mut self,
        view: View,
        field: &mut Field,
        level: Level,
        speed: Speed,
        hinted: Option<UnitId>,
    ) -> bool {
        self.weights();
        let occasion = Occasion {
            turn: view.turn(),
            side: view.side(),
            phase: view.phase(),
            level: level.number(),
            hinted,
        };
        let mut desk = Desk { view, field, papers: &mut self.papers, hinted };
        let start = desk.papers.work;
        if !self.has_occasion || self.occasion != occasion {
            let has_moved = self.has_occasion
                && self.is_planned
                && occasion.phase == Phase::Target
                && self.occasion == Occasion { phase: Phase::Move, ..occasion };
            (self.occasion, self.has_occasion, self.is_planned) = (occasion, true, false);
            desk.papers.plan.reset(view);
            self.is_hunting = level.number() == 2;
            if self.is_hunting {
                self.hunter.begin();
            } else if has_moved && self.general.carry_over(&mut desk) {
                self.is_planned = true;
            } else if occasion.phase == Phase::Advance
                && view.board().army(view.side()).all(|(_, unit)| unit.moves == 0)
            {
                self.is_planned = true;
            } else {
                self.general.begin(&mut desk, Skill::of(level), speed, &self.weights);
            }
        }
        while !self.is_planned && desk.papers.work.wrapping_sub(start) < SLICE {
            self.is_planned = match self.is_hunting {
                true => self.hunter.step(&mut desk),
                false => self.general.step(&mut desk),
            };
        }
        self.is_planned
    }
}
