//! The plan under consideration, and what it is worth.

use arrayvec::ArrayVec;

use super::SearchPlanner;
use super::forces::{Choice, Place, Profile};
use super::judge::Appraisal;
use super::posts::Post;
use super::spot::Spot;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::ai::plan::Intent;
use crate::wargame::ai::weights::Weight;
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE};

/// The chance of a wave, in sixteenths, with no unit in a city, with one, and with more.
const WAVE_CHANCES: [i32; 3] = [0, 14, 16];

impl SearchPlanner {
    /// A post with its value, which is judged once a round.
    #[inline(always)]
    pub(super) fn judged(&mut self, context: &mut PlanContext, troop: usize, post: u16) -> Post {
        if !self.fresh.contains(post) {
            self.judge_post(context, troop, post);
        }
        let mut post = self.posts[usize::from(post)];
        let shrugged_off = ((i32::from(post.risk) * self.daring) >> 8) as i16;
        (post.value, post.risk) = (post.value + shrugged_off, post.risk - shrugged_off);
        post
    }

    /// Returns the part of the post's value that is for screening guns.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn judge_post(&mut self, context: &mut PlanContext, troop: usize, post: u16) -> i32 {
        let Appraisal { hope, risk, screen } =
            self.appraise(context, troop, self.posts[usize::from(post)].cell);
        self.fresh.insert(post);
        let post = &mut self.posts[usize::from(post)];
        post.value = post.position_bonus + (hope - risk + screen).clamp(-12_000, 12_000) as i16;
        post.risk = risk.min(12_000) as i16;
        screen
    }

    /// Whether a unit may plan to stop on one of its posts: nobody else does, and the moves can
    /// be made one after another, which rules out a ring of units that each wait for the next.
    #[inline(always)]
    pub(super) fn is_open(&self, context: &PlanContext, unit: &Profile, cell: Cell) -> bool {
        let (plan, board) = (&context.state.plan, context.view.board());
        if let Some(holder) = plan.occupant(cell) {
            return holder == unit.id;
        }
        let mut next = cell;
        while let Some(leaver) = board.occupant(next) {
            if leaver == unit.id {
                return next == cell;
            }
            next = plan.intent(leaver).cell;
        }
        true
    }

    /// Changes a unit's choice, whose post must be open to it.
    pub(super) fn assign(&mut self, context: &mut PlanContext, place: usize, choice: Choice) {
        self.count_in(context, place, -1);
        context.state.plan.lift(self.forces.troops[place].is.id);
        self.set_down(context, place, choice);
    }

    /// Puts a unit that is off the board and out of the sums into both.
    pub(super) fn set_down(&mut self, context: &mut PlanContext, place: usize, choice: Choice) {
        let post = self.judged(context, place, choice.post);
        let troop = &mut self.forces.troops[place];
        (troop.choice, troop.value, troop.risk) = (choice, post.value.into(), post.risk.into());
        (troop.cell, troop.spot) = (post.cell, Spot::of(context.view.map(), post.cell));
        let target = choice.target.map(|foe| self.forces.foes[usize::from(foe)].is.id);
        context.state.plan.put(troop.is.id, Intent { cell: post.cell, target });
        self.count_in(context, place, 1);
        context.spend(3);
    }

    /// Adds a unit to the plan's sums, or with a `sign` of -1 takes it out.
    pub(super) fn count_in(&mut self, context: &PlanContext, place: usize, sign: i32) {
        let troop = &self.forces.troops[place];
        self.standing += sign * troop.value;
        self.garrisons += sign * i32::from(context.is_city(troop.cell));
        if let Some(foe) = troop.choice.target {
            let foe = &mut self.forces.foes[usize::from(foe)];
            foe.force += sign * troop.is.attack_on(context, &foe.is);
            foe.risk += sign * troop.risk;
            if foe.is.is_gun() || troop.spot.distance(foe.spot) == 1 {
                foe.exposed += sign;
                foe.exposed_worth += sign * troop.is.point;
            }
        }
    }

    /// Whether a unit on a hex would have nowhere to retreat to.
    pub(super) fn is_cornered(&self, context: &PlanContext, unit: &Profile, cell: Cell) -> bool {
        let mobility = context.kind(unit.id).on_foot();
        self.steps.iter().all(|&step| {
            let side = cell.step(step);
            context.state.plan.occupant(side).is_some()
                || mobility.cost(context.view.map().ground(side)).is_none()
        })
    }

    /// The mean result of the battle that is planned against an enemy.
    pub(super) fn gain(&self, context: &mut PlanContext, foe: usize) -> i32 {
        let foe = &self.forces.foes[foe];
        if foe.force == 0 {
            return 0;
        }
        context.spend(3);
        let row = self.forecast.row(foe.force, foe.defense);
        let toll = row.toll(foe.is.strength, self.is_cornered(context, &foe.is, foe.is.home));
        let mut sixths =
            i32::from(toll.strength) * foe.is.point + i32::from(toll.deaths) * foe.bounty;
        if foe.exposed > 0 {
            sixths -= i32::from(row.attacker_loss) * foe.exposed_worth / foe.exposed;
        }
        if foe.exposed > 0 && row.repulses > 0 {
            for &step in &self.steps {
                let holder = context.state.plan.occupant(foe.is.home.step(step));
                if let Some(id) = holder
                    && let Place::Troop(place) = self.forces.place(id)
                    && context.state.plan.intent(id).target == Some(foe.is.id)
                    && let troop = &self.forces.troops[usize::from(place)]
                    && self.is_cornered(context, &troop.is, troop.cell)
                {
                    sixths -= i32::from(row.repulses) * troop.is.worth;
                }
            }
            context.spend(3);
        }
        sixths / 6 + foe.risk * self.relief(row.advance) / 256
    }

    /// The share of their risk that attackers escape by an advance, in 256ths.
    #[inline(always)]
    pub(super) fn relief(&self, advance: u16) -> i32 {
        (i32::from(advance) * self.weights[Weight::Relief] / 256).min(256)
    }

    /// What holding so many cities does for the next wave.
    pub(super) fn wave_worth(&self, garrisons: i32) -> i32 {
        let chance = WAVE_CHANCES[garrisons.clamp(0, 2) as usize];
        if self.aims.moves_to_wave == 0 { self.aims.wave * chance / 16 } else { 0 }
    }

    /// The worth of the plan, by the values that the posts had when they were chosen.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub(super) fn total(&self, context: &mut PlanContext) -> i32 {
        let mut total = self.standing + self.wave_worth(self.garrisons);
        for (number, foe) in self.forces.foes.iter().enumerate() {
            if foe.force > 0 {
                total += self.gain(context, number);
            }
        }
        context.spend(1 + self.forces.foes.len() / 10);
        total
    }

    /// The worth of the plan, with every unit judged afresh among the others.
    pub(super) fn review(&mut self, context: &mut PlanContext) -> i32 {
        self.weigh_threats(context);
        // Here a screen shows in the gun's own outlook, so it must not count twice.
        let mut screens = 0;
        for place in 0..self.forces.troops.len() {
            let choice = self.forces.troops[place].choice;
            screens += self.judge_post(context, place, choice.post);
            self.assign(context, place, choice);
        }
        self.total(context) - screens
    }

    pub(super) fn keep_as_best(&mut self) {
        self.forces.troops.iter_mut().for_each(|troop| troop.best = troop.choice);
    }

    pub(super) fn return_to_best(&mut self, context: &mut PlanContext) {
        let mut strays = ArrayVec::<u8, MAX_UNITS_A_SIDE>::new();
        for place in 0..self.forces.troops.len() {
            let troop = &self.forces.troops[place];
            if troop.choice != troop.best {
                context.state.plan.lift(troop.is.id);
                self.count_in(context, place, -1);
                strays.push(place as u8);
            }
        }
        for place in strays.into_iter().map(usize::from) {
            self.set_down(context, place, self.forces.troops[place].best);
        }
    }
}
