//! Every level but the second: a search for the best plan for the whole army.
//!
//! It maps where the enemy can strike, shortlists hexes for each unit, and then betters the plan
//! round by round. A plan is worth the mean result of its battles, plus what the network makes of
//! where each unit stands, plus cities taken and way made.

mod aims;
mod campaign;
mod forces;
mod forecast;
mod judge;
mod posts;
mod scheme;
mod skill;
mod spot;
mod tactics;
mod threats;

use arrayvec::ArrayVec;
pub use skill::Skill;

use self::aims::Aims;
use self::forces::{Choice, Errand, Forces, Troop};
use self::forecast::Forecast;
use self::posts::{Freshness, MAX_BREADTH, MAX_POSTS, Post};
use self::threats::Threats;
use super::context::PlanContext;
use super::plan::Intent;
use super::weights::Weights;
use crate::base::dice::Random;
use crate::base::player::Speed;
use crate::wargame::board::{CellSet, MAX_UNITS_A_SIDE, UnitId};
use crate::wargame::rules::game::Phase;

/// Any level has the time to look widely for this many units.
const SMALL_ARMY: usize = 10;
/// In hexes.
const NEARBY: u8 = 7;
/// How large reinforcements make an army of 30, and how large purchases and allies make it.
const GROWN_ARMY: u32 = 55;
const GROWN_ADVANCED_ARMY: u32 = 80;
/// In 32nds of a level's budget.
const ONE_PLAN_IN_FOG: u32 = 19;
const ALL_PLANS_IN_FOG: u32 = 42;
const LATER_PHASE: u32 = 6;

/// The time for an army, in 25ths. One that has only grown gets no more; the largest gets 90.
fn allowance(size: u32, grown: u32) -> u32 {
    25 + size.saturating_sub(grown) * 65 / (MAX_UNITS_A_SIDE as u32 - grown)
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    /// Maps the threats, enemy by enemy.
    Survey,
    Chart(Errand),
    /// Lists the posts of the units on that errand.
    Shortlist(Errand),
    /// A round: each unit finds its place, each battle is mounted, and each unit looks again.
    Settle,
    Assault,
    Resettle,
    /// Maps the threats again, with the units where the plan has them, and judges the whole.
    Resurvey,
}

pub struct SearchPlanner {
    stage: Stage,
    /// The unit or enemy that the stage has come to.
    next: usize,
    /// Where in the army the stage started, so that no unit always has first pick.
    offset: usize,
    round: u8,
    /// The work count at which the phase began, and how much it may spend.
    start: u32,
    budget: u32,
    /// Under fog: what is left for this plan and any later ones, and the least that a plan takes.
    reserve: u32,
    groundwork: u32,
    skill: Skill,
    weights: Weights,
    aims: Aims,
    rng: Random,
    steps: [i16; 6],
    forecast: Forecast,
    forces: Forces,
    threats: Threats,

    posts: ArrayVec<Post, MAX_POSTS>,

    fresh: Freshness,
    /// Where units would be in supply, if that rule applies.
    supplied: CellSet,
    needs_supply: bool,
    /// How many units have their posts.
    listed: usize,
    /// How much risk is ignored in this round, in 256ths. A bold round finds the attacks that are
    /// only safe when everyone joins in.
    daring: i32,
    /// The sum of the chosen posts' values, and how many of them are cities.
    standing: i32,
    garrisons: i32,
    best_total: i32,
}

impl SearchPlanner {
    pub const fn new() -> Self {
        Self {
            stage: Stage::Survey,
            next: 0,
            offset: 0,
            round: 0,
            start: 0,
            budget: 0,
            reserve: 0,
            groundwork: 0,
            skill: Skill::NONE,
            weights: Weights::ZERO,
            aims: Aims::NONE,
            rng: Random(0),
            steps: [0; 6],
            forecast: Forecast::new(),
            forces: Forces::new(),
            threats: Threats::new(),

            posts: ArrayVec::new_const(),
            fresh: Freshness::NONE,
            supplied: CellSet::EMPTY,
            needs_supply: false,
            listed: 0,
            daring: 0,
            standing: 0,
            garrisons: 0,
            best_total: 0,
        }
    }

    /// `spent` is the work that has gone on earlier plans for this phase.
    pub fn begin(
        &mut self,
        context: &mut PlanContext,
        skill: Skill,
        speed: Speed,
        trained: &Weights,
        spent: u32,
    ) {
        let view = context.view;
        if skill.is_trained {
            self.weights.clone_from(trained)
        } else {
            self.weights.set_by_hand()
        }
        self.skill = skill;
        self.skill.rounds = skill.rounds.saturating_mul(speed.work() as u8);
        self.aims = Aims::of(view, &self.weights, skill);
        (self.rng, self.steps) = (view.rng(), view.map().steps());
        self.forecast.study(&view.rules().table);
        self.forces.muster(context, &self.aims);
        let size = self.forces.troops.len().max(self.forces.foes.len()).max(30) as u32;
        self.skill.sight =
            skill.sight * speed.work() * allowance(size, GROWN_ARMY) * 30 / (25 * size);
        if self.forces.troops.len() <= SMALL_ARMY {
            self.skill.breadth = MAX_BREADTH as u8;
        }
        let grown = if view.switches().is_empty() { GROWN_ARMY } else { GROWN_ADVANCED_ARMY };
        let nodes = |share| skill.budget / 32 * share * allowance(size, grown) / 25 * speed.work();
        self.reserve = nodes(ALL_PLANS_IN_FOG).saturating_sub(spent);
        self.budget = match view.phase() {
            Phase::Move if view.board().is_fogged => nodes(ONE_PLAN_IN_FOG).min(self.reserve),
            Phase::Move => nodes(32),
            _ => nodes(LATER_PHASE),
        };
        self.start = context.state.work;
        self.posts.clear();
        (self.listed, self.round, self.daring) = (0, 0, 0);
        self.fresh = Freshness::NONE;
        self.threats.begin(context, &mut self.forces.foes);
        context.spend(600 + view.map().cell_count() / 4);
        self.enter(Stage::Survey);
    }

    /// Copies the battles of the movement phase's plan to a fresh one, if all went as planned.
    pub fn carry_over(&mut self, context: &mut PlanContext) -> bool {
        let (troops, foes, plan) =
            (&self.forces.troops, self.forces.targets(), &mut context.state.plan);
        let is_at = |id: &UnitId, cell| context.view.board().occupant(cell) == Some(*id);
        let is_as_planned = (troops.len(), foes.len()) == (plan.units.len(), plan.enemies.len())
            && troops.iter().all(|troop| is_at(&troop.is.id, troop.cell))
            && foes.iter().all(|foe| is_at(&foe.is.id, foe.is.home));
        if is_as_planned {
            for troop in troops {
                let target = troop.choice.target.map(|foe| foes[usize::from(foe)].is.id);
                plan.put(troop.is.id, Intent { cell: troop.cell, target });
            }
            self.order_battles(context);
        }
        is_as_planned
    }

    /// Has cornered enemies named first, before other battles can open a way out for them.
    fn order_battles(&self, context: &mut PlanContext) {
        let mut first = 0;
        for (place, troop) in self.forces.troops.iter().enumerate() {
            let enemy = troop.choice.target.map(|foe| &self.forces.foes[usize::from(foe)].is);
            if enemy.is_some_and(|enemy| self.is_cornered(context, enemy, enemy.home)) {
                context.state.plan.units.swap(first, place);
                first += 1;
            }
        }
    }

    /// Whether the phase has the time for another plan.
    pub fn can_plan_again(&self, work: u32) -> bool {
        work.wrapping_sub(self.start) + self.groundwork <= self.reserve
    }

    /// In percent.
    pub fn progress(&self, work: u32) -> u8 {
        (work.wrapping_sub(self.start) / (self.budget / 100 + 1)).min(99) as u8
    }

    /// Does a little of the planning. Returns whether it is finished.
    pub fn step(&mut self, context: &mut PlanContext) -> bool {
        let (troops, foes) = (self.forces.troops.len(), self.forces.foes.len());
        let (phase, next) = (context.view.phase(), self.next);
        // Every unit gets its first look, whatever that costs.
        let is_spent =
            self.spent(context) > self.budget && (self.round, self.stage) != (0, Stage::Settle);
        self.next += 1;
        context.spend(1);
        match self.stage {
            Stage::Survey if next < foes => self.survey(context, next),
            Stage::Survey => {
                self.threats.finish(&self.forces.troops);
                self.weigh_threats(context);
                self.needs_supply =
                    phase != Phase::Target && context.trace_supply(&mut self.supplied);
                self.enter(Stage::Chart(if self.needs_supply {
                    Errand::Forage
                } else {
                    Errand::Raid
                }));
            }
            Stage::Chart(errand) => {
                if phase == Phase::Move {
                    self.chart(context, errand);
                }
                self.enter(Stage::Shortlist(errand));
            }
            Stage::Shortlist(errand) if next < troops => {
                if self.forces.troops[next].errand == errand {
                    self.shortlist(context, next);
                }
            }
            Stage::Shortlist(Errand::Forage) => self.enter(Stage::Chart(Errand::Raid)),
            Stage::Shortlist(Errand::Raid) => self.enter(Stage::Chart(Errand::March)),
            Stage::Shortlist(Errand::March) => self.enter(Stage::Chart(Errand::Ford)),
            Stage::Shortlist(Errand::Ford) => self.open_search(context),
            Stage::Settle if next == troops && self.round == 0 && phase != Phase::Advance => {
                // However dear the groundwork was, there must be time left to attack.
                self.groundwork = self.spent(context) + self.budget / 4;
                self.budget = self.budget.max(self.groundwork);
                self.enter(Stage::Assault);
            }
            _ if is_spent => return self.finish(context),
            Stage::Settle | Stage::Resettle if next < troops => {
                self.settle(context, (next + self.offset) % troops);
            }
            Stage::Settle if phase != Phase::Advance => self.enter(Stage::Assault),
            Stage::Assault if next < foes => {
                self.assault(context, ((next + self.offset) % foes) as u8)
            }
            Stage::Assault => self.enter(Stage::Resettle),
            Stage::Settle | Stage::Resettle if self.skill.rounds == 1 => {
                return self.finish(context);
            }
            Stage::Settle | Stage::Resettle => {
                self.threats.raise_barriers(context, &self.forces.troops);
                self.enter(Stage::Resurvey);
            }
            Stage::Resurvey if next < foes => self.survey(context, next),
            Stage::Resurvey => return self.close_round(context),
        }
        false
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.next, self.offset) = (stage, 0, self.rng.below(1 << 12) as usize);
    }

    fn spent(&self, context: &PlanContext) -> u32 {
        context.state.work.wrapping_sub(self.start)
    }

    fn survey(&mut self, context: &mut PlanContext, foe: usize) {
        let (foe, troops) = (&self.forces.foes[foe], &self.forces.troops);
        // The lower levels save time by advancing with only the nearest enemies in mind.
        let is_hasty = !self.skill.is_trained && context.view.phase() == Phase::Advance;
        let is_near = |troop: &Troop| {
            context.unit(troop.is.id).moves > 0 && troop.spot.distance(foe.spot) <= NEARBY
        };
        if !is_hasty || troops.iter().any(is_near) {
            self.threats.survey(context, foe, troops, self.skill.sight);
        }
    }

    /// Starts from the plan of doing nothing.
    fn open_search(&mut self, context: &mut PlanContext) {
        (self.standing, self.garrisons) = (0, 0);
        for place in 0..self.forces.troops.len() {
            let post = self.forces.troops[place].first_post;
            self.set_down(context, place, Choice { post, target: None });
        }
        self.open_round(context);
    }

    fn open_round(&mut self, context: &mut PlanContext) {
        let is_bold = context.view.phase() == Phase::Move && self.round % 4 == 2;
        self.daring = if is_bold { 128 } else { 0 };
        self.fresh = Freshness::NONE;
        for place in 0..self.forces.troops.len() {
            let choice = self.forces.troops[place].choice;
            // It has only just been judged.
            self.fresh.insert(choice.post);
            self.assign(context, place, choice);
        }
        self.enter(Stage::Settle);
    }

    fn close_round(&mut self, context: &mut PlanContext) -> bool {
        self.threats.finish(&self.forces.troops);
        self.daring = 0;
        let total = self.review(context);
        if total > self.best_total || self.round == 0 {
            self.best_total = total;
            self.keep_as_best();
        }
        self.round += 1;
        if self.round == self.skill.rounds {
            return self.finish(context);
        }
        self.open_round(context);
        false
    }

    /// Leaves the best plan on the desk.
    fn finish(&mut self, context: &mut PlanContext) -> bool {
        if self.round > 0 {
            self.return_to_best(context);
        }
        self.order_battles(context);
        true
    }

    /// Describes each of the side's units where it stands.
    #[cfg(feature = "internals")]
    pub fn study(
        &mut self,
        context: &mut PlanContext,
        seen: &mut dyn FnMut(UnitId, super::network::Inputs),
    ) {
        (0..self.forces.foes.len()).for_each(|foe| self.survey(context, foe));
        self.threats.finish(&self.forces.troops);
        self.weigh_threats(context);
        for (place, troop) in self.forces.troops.iter().enumerate() {
            seen(troop.is.id, self.describe(context, place, troop.cell).0);
        }
    }
}
