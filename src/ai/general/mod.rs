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

use self::aims::Aims;
use self::forces::{Choice, Errand, Forces};
use self::forecast::Forecast;
use self::posts::{MAX_POSTS, Post, UNJUDGED};
pub use self::skill::Skill;
use self::threats::Threats;
use super::desk::Desk;
use super::plan::Intent;
use super::weights::Weights;
use crate::board::UnitId;
use crate::dice::Random;
use crate::game::{Phase, Speed};

pub fn knob(_n: usize) -> i32 {
    #[cfg(feature = "internals")]
    return KNOBS[_n].load(core::sync::atomic::Ordering::Relaxed);
    #[cfg(not(feature = "internals"))]
    0
}
#[cfg(feature = "internals")]
pub static KNOBS: [core::sync::atomic::AtomicI32; 16] =
    [const { core::sync::atomic::AtomicI32::new(0) }; 16];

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
    Review,
}

pub struct General {
    stage: Stage,
    /// The unit or enemy that the stage has come to.
    next: usize,
    /// Where in the army the stage started, so that no unit always has first pick.
    offset: usize,
    round: u8,
    /// The work count at which the phase began, and how much it may spend.
    start: u32,
    budget: u32,
    skill: Skill,
    weights: Weights,
    aims: Aims,
    whims: Random,
    steps: [i16; 6],
    forecast: Forecast,
    forces: Forces,
    threats: Threats,
    flier_count: i32,
    posts: ArrayVec<Post, MAX_POSTS>,
    /// How many units have their posts.
    listed: usize,
    /// How much risk counts in this round, in 256ths. A bold round finds the attacks that are
    /// only safe when everyone joins in.
    nerves: i32,
    /// The sum of the chosen posts' values, and how many of them are cities.
    standing: i32,
    garrisons: i32,
    best_total: i32,
}

impl General {
    pub const fn new() -> Self {
        Self {
            stage: Stage::Survey,
            next: 0,
            offset: 0,
            round: 0,
            start: 0,
            budget: 0,
            skill: Skill::NONE,
            weights: Weights::ZERO,
            aims: Aims::NONE,
            whims: Random(0),
            steps: [0; 6],
            forecast: Forecast::new(),
            forces: Forces::new(),
            threats: Threats::new(),
            flier_count: 0,
            posts: ArrayVec::new_const(),
            listed: 0,
            nerves: 0,
            standing: 0,
            garrisons: 0,
            best_total: 0,
        }
    }

    pub fn begin(&mut self, desk: &mut Desk, skill: Skill, speed: Speed, trained: &Weights) {
        let view = desk.view;
        if skill.is_trained {
            self.weights.clone_from(trained)
        } else {
            self.weights.set_by_hand()
        }
        self.skill = skill;
        self.skill.rounds = skill.rounds.saturating_mul(speed.work() as u8);
        self.aims = Aims::of(view, &self.weights, skill);
        (self.whims, self.steps) = (view.whims(), view.map().steps());
        self.forecast.study(&view.rules().table);
        self.forces.muster(desk, &self.aims);
        let size = self.forces.troops.len().max(30) as u32;
        let share = [32, 6, 0, 6][view.phase() as usize];
        self.budget = skill.budget / 32 * share * size / 30 * speed.work();
        self.start = desk.papers.work;
        self.posts.clear();
        (self.listed, self.round, self.nerves) = (0, 0, 256);
        self.threats.begin(desk, &mut self.forces.foes);
        desk.spend(600 + view.map().cell_count() / 4);
        self.enter(Stage::Survey);
    }

    /// Copies the battles of the movement phase's plan to a fresh one, if all went as planned.
    pub fn carry_over(&mut self, desk: &mut Desk) -> bool {
        let (Forces { troops, foes, .. }, plan) = (&self.forces, &mut desk.papers.plan);
        let is_at = |id: &UnitId, cell| desk.view.board().occupant(cell) == Some(*id);
        let is_as_planned = (troops.len(), foes.len()) == (plan.units.len(), plan.enemies.len())
            && troops.iter().all(|troop| is_at(&troop.is.id, troop.cell))
            && foes.iter().all(|foe| is_at(&foe.is.id, foe.is.home));
        if is_as_planned {
            for troop in troops {
                let target = troop.choice.target.map(|foe| foes[usize::from(foe)].is.id);
                plan.put(troop.is.id, Intent { cell: troop.cell, target });
            }
            self.order_battles(desk);
        }
        is_as_planned
    }

    /// Has cornered enemies named first, before other battles can open a way out for them.
    fn order_battles(&self, desk: &mut Desk) {
        let mut first = 0;
        for (place, troop) in self.forces.troops.iter().enumerate() {
            let enemy = troop.choice.target.map(|foe| &self.forces.foes[usize::from(foe)].is);
            if enemy.is_some_and(|enemy| self.is_cornered(desk, enemy, enemy.home)) {
                desk.papers.plan.units.swap(first, place);
                first += 1;
            }
        }
    }

    /// In percent.
    pub fn progress(&self, work: u32) -> u8 {
        (work.wrapping_sub(self.start) / (self.budget / 100 + 1)).min(99) as u8
    }

    /// Does a little of the planning. Returns whether it is finished.
    pub fn step(&mut self, desk: &mut Desk) -> bool {
        let (troops, foes) = (self.forces.troops.len(), self.forces.foes.len());
        let (phase, next) = (desk.view.phase(), self.next);
        let is_spent = self.round > 0 && desk.papers.work.wrapping_sub(self.start) > self.budget;
        self.next += 1;
        desk.spend(1);
        match self.stage {
            Stage::Survey if next == 0 && !self.can_act(desk) => return true,
            Stage::Survey if next < foes => self.threats.survey(desk, &self.forces.foes[next]),
            Stage::Survey => {
                self.finish_survey(desk);
                self.enter(Stage::Chart(Errand::Raid));
            }
            Stage::Chart(errand) => {
                if phase == Phase::Move {
                    self.chart(desk, errand);
                }
                self.enter(Stage::Shortlist(errand));
            }
            Stage::Shortlist(errand) if next < troops => {
                if self.forces.troops[next].errand == errand {
                    self.shortlist(desk, next);
                }
            }
            Stage::Shortlist(Errand::Raid) => self.enter(Stage::Chart(Errand::March)),
            Stage::Shortlist(Errand::March) => self.enter(Stage::Chart(Errand::Ford)),
            Stage::Shortlist(Errand::Ford) => self.open_search(desk),
            Stage::Settle | Stage::Assault | Stage::Resettle if is_spent => {
                self.enter(Stage::Review)
            }
            Stage::Settle | Stage::Resettle if next < troops => {
                self.settle(desk, (next + self.offset) % troops);
            }
            Stage::Settle if phase == Phase::Advance => self.enter(Stage::Review),
            Stage::Settle => self.enter(Stage::Assault),
            Stage::Assault if next < foes => {
                self.assault(desk, ((next + self.offset) % foes) as u8)
            }
            Stage::Assault => self.enter(Stage::Resettle),
            Stage::Resettle => self.enter(Stage::Review),
            Stage::Review => return self.close_round(desk, is_spent),
        }
        false
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.next, self.offset) = (stage, 0, self.whims.below(1 << 12) as usize);
    }

    fn can_act(&self, desk: &Desk) -> bool {
        desk.view.phase() != Phase::Advance
            || self.forces.troops.iter().any(|troop| desk.unit(troop.is.id).moves > 0)
    }

    fn finish_survey(&mut self, desk: &mut Desk) {
        self.flier_count = self.threats.fliers.count_ones() as i32;
        self.weigh_threats(desk);
    }

    /// Starts from the plan of doing nothing.
    fn open_search(&mut self, desk: &mut Desk) {
        (self.standing, self.garrisons) = (0, 0);
        for place in 0..self.forces.troops.len() {
            let post = self.forces.troops[place].first_post;
            self.set_down(desk, place, Choice { post, target: None });
        }
        self.best_total = self.total(desk);
        self.keep_as_best();
        self.open_round(desk);
    }

    fn open_round(&mut self, desk: &mut Desk) {
        let is_bold =
            desk.view.phase() == Phase::Move && self.skill.rounds > 1 && self.round % 4 == 0;
        self.nerves = if is_bold { 128 + knob(0) } else { 256 };
        self.posts.iter_mut().for_each(|post| post.value = UNJUDGED);
        desk.spend(self.posts.len() / 16);
        self.review(desk);
        self.enter(Stage::Settle);
    }

    fn close_round(&mut self, desk: &mut Desk, is_spent: bool) -> bool {
        self.nerves = 256;
        let total = self.review(desk);
        if total > self.best_total || self.round == 0 {
            self.best_total = total;
            self.keep_as_best();
        }
        self.round += 1;
        if is_spent || self.round == self.skill.rounds {
            self.return_to_best(desk);
            self.order_battles(desk);
            return true;
        }
        self.open_round(desk);
        false
    }

    /// Describes each of the side's units where it stands.
    #[cfg(feature = "internals")]
    pub fn study(&mut self, desk: &mut Desk, seen: &mut dyn FnMut(UnitId, super::network::Inputs)) {
        for foe in &self.forces.foes {
            self.threats.survey(desk, foe);
        }
        self.finish_survey(desk);
        for (place, troop) in self.forces.troops.iter().enumerate() {
            seen(troop.is.id, self.describe(desk, place, troop.cell).0);
        }
    }
}
