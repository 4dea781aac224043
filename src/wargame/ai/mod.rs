//! The computer player: reads a view, returns orders.
//!
//! Each phase is planned whole, in small steps, and the plan is then given out order by order.

mod advanced_orders;
mod arena;
mod baseline;
mod context;
mod legions;
pub mod network;
mod plan;
mod search;
pub mod weights;

use self::arena::PlannerArena;
use self::context::{PlanContext, PlanState};
use self::legions::LegionsPlanner;
use self::search::Skill;
use self::weights::Weights;
use crate::base::overlay;
use crate::base::player::{Level, Speed};
use crate::codec::{Faults, Parsed};
use crate::platform::Platform;
use crate::wargame::battles::siege;
use crate::wargame::board::{PathGrid, Side, UnitId};
use crate::wargame::rules::advanced::Verb;
use crate::wargame::rules::game::{Order, Phase, View};
use crate::wargame::rules::legions::Order as LegionsOrder;

/// The nodes in one call of [`Computer::think`]. It sets how often the pointer moves, and
/// nothing else.
const SLICE: u32 = 1500;

/// How often each level may plan a movement phase under fog. Level 2's plans are cheap.
const MOST_PLANS: [u8; 5] = [1, 2, 1, 3, 3];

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    /// The staff gives its orders, and then a plan is begun.
    Briefing,
    /// Targeting has opened, and the movement phase's plan may still hold.
    Following,
    /// The plan is to be made again.
    Surprised,
    Planning,
    Ordering,
    /// The marshal, who plays Legions, plans and gives orders by turns.
    Marshalling,
}

pub struct Computer {
    stage: Stage,
    /// Meaningless while idle. An `Option` would not be all zeros.
    occasion: Occasion,
    /// How many plans have been made for it, and the work count before the first.
    plans: u8,
    start: u32,
    state: PlanState,
    arena: PlannerArena,
    marshal: LegionsPlanner,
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
            stage: Stage::Idle,
            plans: 0,
            start: 0,
            state: PlanState::new(),
            arena: PlannerArena::Vacant,
            marshal: LegionsPlanner::new(),
            weights: Weights::ZERO,
            has_weights: false,
        }
    }

    /// Drops any plan, because the game has changed by other means than its orders.
    pub fn forget(&mut self) {
        self.stage = Stage::Idle;
    }

    /// Drops any plan, and lends its memory as a field until the computer next thinks.
    pub fn lend(&mut self) -> &mut PathGrid {
        self.forget();
        self.arena.paths()
    }

    /// The field, while the loan lasts.
    pub const fn lent(&self) -> Option<&PathGrid> {
        if let PlannerArena::Lent(paths) = &self.arena { Some(paths) } else { None }
    }

    /// Thinks for one short slice. `paths` is scratch space, which others use between calls.
    pub fn think(
        &mut self,
        view: View,
        paths: &mut PathGrid,
        level: Level,
        speed: Speed,
    ) -> Option<Order> {
        if view.phase() == Phase::Siege {
            return Some(Order::Legions(LegionsOrder::Siege(siege::Order::AutoAt(level))));
        }
        self.attend(view, level, None);
        if view.is_legions() {
            return overlay::legions_ai(|| self.marshal(view, paths, level, speed));
        }
        overlay::classic(|| self.think_classic(view, paths, level, speed))
    }

    fn think_classic(
        &mut self,
        view: View,
        paths: &mut PathGrid,
        level: Level,
        speed: Speed,
    ) -> Option<Order> {
        if self.stage == Stage::Briefing {
            if let Some(order) = advanced_orders::brief(view, paths, level) {
                return Some(order);
            }
            if view.phase() == Phase::Deploy {
                self.stage = Stage::Ordering;
                return Some(Order::Advanced(Verb::AutoPlace.alone()));
            }
        }
        if view.phase() == Phase::Deploy {
            let has_units = view.known().has_units(view.side());
            return Some(if has_units { Order::End } else { Order::Resign });
        }
        if self.stage == Stage::Ordering && self.is_surprised(view, level) {
            self.stage = Stage::Surprised;
        }
        self.deliberate(view, paths, level, speed).then(|| {
            let order = self.state.plan.next_order(view, paths);
            order.or_else(|| advanced_orders::debrief(view, level)).unwrap_or(Order::End)
        })
    }

    /// Like [`Self::think`], but for one unit of the side to play, and giving no order. Call it
    /// until it answers, or else [`Self::forget`].
    pub fn hint(
        &mut self,
        view: View,
        paths: &mut PathGrid,
        speed: Speed,
        unit: UnitId,
    ) -> Option<Hint> {
        if view.phase() == Phase::Deploy {
            return Some(Hint::Stay);
        }
        self.attend(view, Level::ALL[4], Some(unit));
        if view.is_legions() {
            let order = overlay::legions_ai(|| self.marshal(view, paths, Level::ALL[4], speed))?;
            self.forget();
            return Some(if order == Order::End { Hint::Stay } else { Hint::Order(order) });
        }
        overlay::classic(|| self.deliberate(view, paths, Level::ALL[4], speed)).then(|| {
            self.forget();
            self.state.plan.order_for(view, unit).map_or(Hint::Stay, Hint::Order)
        })
    }

    /// How much of the present phase's thinking is done, in percent.
    pub fn progress(&self) -> u8 {
        match (self.stage, &self.arena) {
            (Stage::Ordering, _) => 100,
            (Stage::Marshalling, _) => self.marshal.progress(),
            (_, PlannerArena::BaselinePlanner(hunter)) => hunter.progress(),
            (_, PlannerArena::SearchPlanner(general)) => general.progress(self.state.work),
            _ => 0,
        }
    }

    /// The nodes searched so far, which wraps. A node is about the work of settling one hex.
    #[cfg(feature = "internals")]
    pub const fn work(&self) -> u32 {
        self.state.work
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
        paths: &mut PathGrid,
        seen: &mut dyn FnMut(UnitId, network::Inputs),
    ) {
        self.forget();
        self.weights();
        self.state.plan.reset(view);
        let mut context = PlanContext { view, paths, state: &mut self.state, hinted: None };
        let general = self.arena.general();
        general.begin(&mut context, Skill::of(Level::ALL[4], view), Speed::Slow, &self.weights, 0);
        general.study(&mut context, seen);
    }

    /// Starts afresh if this is not what the plan was made for.
    fn attend(&mut self, view: View, level: Level, hinted: Option<UnitId>) {
        let (turn, side, phase) = (view.turn(), view.side(), view.phase());
        let occasion = Occasion { turn, side, phase, level: level.number(), hinted };
        if self.stage == Stage::Idle || self.occasion != occasion {
            let has_moved = self.stage == Stage::Ordering
                && phase == Phase::Target
                && self.occasion == Occasion { phase: Phase::Move, ..occasion };
            self.stage = if has_moved { Stage::Following } else { Stage::Briefing };
            (self.occasion, self.plans, self.start) = (occasion, 0, self.state.work);
        }
    }

    /// Whether the moves so far have shown enough new enemies to be worth a new plan. The scouts,
    /// who go first, are all heard before that.
    fn is_surprised(&self, view: View, level: Level) -> bool {
        let (plan, most_plans) = (&self.state.plan, MOST_PLANS[usize::from(level.number()) - 1]);
        let has_time = match &self.arena {
            PlannerArena::SearchPlanner(general) => general.can_plan_again(self.state.work),
            _ => true,
        };
        view.board().is_fogged
            && view.phase() == Phase::Move
            && self.plans < most_plans
            && has_time
            && view.board().army(view.side().enemy()).count() > plan.enemies.len() * 5 / 4
            && !plan.has_scouts_to_move(view)
    }

    /// Thinks about Legions for one slice, or up to the next order.
    fn marshal(
        &mut self,
        view: View,
        paths: &mut PathGrid,
        level: Level,
        speed: Speed,
    ) -> Option<Order> {
        let mut context =
            PlanContext { view, paths, state: &mut self.state, hinted: self.occasion.hinted };
        let (start, mut order) = (context.state.work, None);
        if core::mem::replace(&mut self.stage, Stage::Marshalling) != Stage::Marshalling {
            self.marshal.begin(&mut context, level, speed);
        }
        while order.is_none() && context.state.work.wrapping_sub(start) < SLICE {
            order = self.marshal.step(&mut context);
        }
        order
    }

    /// Plans for one slice. Returns whether the plan is whole.
    fn deliberate(&mut self, view: View, paths: &mut PathGrid, level: Level, speed: Speed) -> bool {
        self.weights();
        let mut context =
            PlanContext { view, paths, state: &mut self.state, hinted: self.occasion.hinted };
        let (start, is_hunting) = (context.state.work, level.number() == 2);
        if !matches!(self.stage, Stage::Planning | Stage::Ordering) {
            let is_following = self.stage == Stage::Following;
            let can_move = view.board().army(view.side()).any(|(_, unit)| unit.moves > 0);
            (self.stage, self.plans) = (Stage::Planning, self.plans + 1);
            context.state.plan.reset(view);
            if is_hunting {
                self.arena.hunter().begin();
            } else if is_following && self.arena.general().carry_over(&mut context)
                || view.phase() != Phase::Target && !can_move
            {
                self.stage = Stage::Ordering;
            } else {
                let (skill, spent) = (Skill::of(level, view), start.wrapping_sub(self.start));
                self.arena.general().begin(&mut context, skill, speed, &self.weights, spent);
            }
        }
        while self.stage == Stage::Planning && context.state.work.wrapping_sub(start) < SLICE {
            let is_whole = if is_hunting {
                self.arena.hunter().step(&mut context)
            } else {
                self.arena.general().step(&mut context)
            };
            if is_whole {
                self.stage = Stage::Ordering;
            }
        }
        self.stage == Stage::Ordering
    }
}
