//! The two ways of bettering a plan: moving one unit, and mounting one battle afresh.

use arrayvec::ArrayVec;

use super::SearchPlanner;
use super::forces::Choice;
use super::posts::Post;
use super::spot::Spot;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::MAX_UNITS_A_SIDE;

const BEST_ODDS: i32 = 7;
/// A post that was worse than another by this much, in 256ths of the unit's worth, is not judged
/// again.
const DOUBT: i32 = 16;
const MAX_BIDS: usize = 160;

/// The changes made so far, each with what it replaced.
type Journal = ArrayVec<(u8, Choice), 96>;

/// A unit's offer to attack from one post.
struct Bid {
    troop: u8,
    post: u16,
    /// What the plan loses by it, apart from the battle.
    cost: i32,
    /// The cost for each point of attack, blurred. The lowest is taken first.
    rank: i32,
}

impl SearchPlanner {
    /// Gives one unit its best post, and the best of the battles that it can join from there.
    pub(super) fn settle(&mut self, context: &mut PlanContext, place: usize) {
        let troop = &self.forces.troops[place];
        let (unit, old, posts) = (troop.is, troop.choice, troop.first_post..troop.end_post);
        if posts.len() == 1 && troop.prospects == [0; _] {
            return;
        }
        let is_battle = |&foe: &u8| {
            self.forces.foes[usize::from(foe)].force > 0 && troop.can_attack(foe.into())
        };
        let battles: ArrayVec<u8, MAX_UNITS_A_SIDE> =
            (0..self.forces.foes.len() as u8).filter(is_battle).collect();
        let mut best = (self.total(context), old);
        let quiet = self.refuge(context, place);
        self.assign(context, place, quiet);
        self.consider(context, &mut best, quiet);
        for foe in battles {
            // Posts differ little but for their value, so only the best is tried in full.
            let (spot, mut choice) = (self.forces.foes[usize::from(foe)].spot, None);
            for post in posts.clone() {
                let cell = self.posts[usize::from(post)].cell;
                if Spot::of(context.view.map(), cell).distance(spot) <= unit.range
                    && self.is_open(context, &unit, cell)
                {
                    choice = choice.max(Some((self.judged(context, place, post).value, post)));
                }
            }
            context.spend(posts.len() / 2);
            if let Some((_, post)) = choice {
                let choice = Choice { post, target: Some(foe) };
                self.assign(context, place, choice);
                self.consider(context, &mut best, choice);
            }
        }
        self.assign(context, place, best.1);
    }

    fn consider(&self, context: &mut PlanContext, best: &mut (i32, Choice), choice: Choice) {
        let is_overcrowded = choice.target.is_some_and(|foe| self.is_overcrowded(foe, 0));
        let total = self.total(context);
        if total > best.0 && !is_overcrowded {
            *best = (total, choice);
        }
    }

    /// Whether a battle with `more` attackers would be more than the level can manage.
    fn is_overcrowded(&self, foe: u8, more: usize) -> bool {
        let gang = self.forces.troops.iter().filter(|troop| troop.choice.target == Some(foe));
        self.skill.largest_gang < u8::MAX && gang.count() + more > self.skill.largest_gang.into()
    }

    /// A unit's best choice if it attacks nobody.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn refuge(&mut self, context: &mut PlanContext, place: usize) -> Choice {
        let troop = &self.forces.troops[place];
        let (unit, posts) = (troop.is, troop.first_post..troop.first_attack_post);
        let others = self.garrisons - i32::from(context.is_city(troop.cell));
        let garrison = self.wave_worth(others + 1) - self.wave_worth(others);
        let mut best = (i32::MIN, troop.choice.post);
        let doubt = unit.worth * DOUBT / 256;
        context.spend(1 + posts.len() / 3);
        for post in core::iter::once(best.1).chain(posts) {
            let Post { cell, value, .. } = self.posts[usize::from(post)];
            let extra = if garrison > 0 && context.is_city(cell) { garrison } else { 0 };
            if i32::from(value) + extra + doubt > best.0 && self.is_open(context, &unit, cell) {
                let value = i32::from(self.judged(context, place, post).value) + extra;
                if value > best.0 {
                    best = (value, post);
                }
            }
        }
        Choice { post: best.1, target: None }
    }

    /// Mounts the battle against one enemy afresh, with units from other battles if need be, and
    /// then mends those. Keeps the result if the plan is the better for it.
    pub(super) fn assault(&mut self, context: &mut PlanContext, foe: u8) {
        context.spend(1 + self.forces.troops.len() / 8);
        if self.potential(foe) * 2 < self.forces.foes[usize::from(foe)].defense {
            return;
        }
        let (before, mut journal) = (self.total(context), Journal::new());
        let stinginess = self.rng.below(5) as i32;
        self.mount(context, foe, Some(stinginess), &mut journal);
        let mut robbed = ArrayVec::<u8, 3>::new();
        for other in journal.iter().filter_map(|(_, choice)| choice.target) {
            if other != foe && !robbed.contains(&other) && !robbed.is_full() {
                robbed.push(other);
            }
        }
        for other in robbed {
            self.mount(context, other, None, &mut journal);
        }
        if self.total(context) <= before {
            self.take_back(context, &mut journal, 0);
        }
    }

    /// The attack of all the units that can get at an enemy.
    fn potential(&self, foe: u8) -> i32 {
        let able = self.forces.troops.iter().filter(|troop| troop.can_attack(foe.into()));
        able.map(|troop| troop.is.attack).sum()
    }

    /// Calls a battle off, takes bids for it from the cheapest up, and stops where that pays best.
    /// A unit in another battle asks `stinginess` quarters of its share there, or does not bid.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn mount(
        &mut self,
        context: &mut PlanContext,
        foe: u8,
        stinginess: Option<i32>,
        journal: &mut Journal,
    ) {
        for place in 0..self.forces.troops.len() {
            if self.forces.troops[place].choice.target == Some(foe) {
                let refuge = self.refuge(context, place);
                self.change(context, place, refuge, journal);
            }
        }
        let mut bids = ArrayVec::new();
        self.gather_bids(context, foe, stinginess, &mut bids);
        let (mut spent, mut best) = (0, (0, journal.len()));
        let wanted = BEST_ODDS * self.forces.foes[usize::from(foe)].defense;
        while self.forces.foes[usize::from(foe)].force < wanted && !self.is_overcrowded(foe, 1) {
            context.spend(1 + bids.len() / 4);
            let mut lowest: Option<&Bid> = None;
            for bid in &bids {
                if lowest.is_none_or(|lowest| bid.rank < lowest.rank)
                    && let troop = &self.forces.troops[usize::from(bid.troop)]
                    && troop.choice.target != Some(foe)
                    && self.is_open(context, &troop.is, self.posts[usize::from(bid.post)].cell)
                {
                    lowest = Some(bid);
                }
            }
            let Some(bid) = lowest.filter(|_| !journal.is_full()) else { break };
            let choice = Choice { post: bid.post, target: Some(foe) };
            self.change(context, bid.troop.into(), choice, journal);
            spent += bid.cost;
            let profit = self.gain(context, foe.into()) - spent;
            if profit > best.0 {
                best = (profit, journal.len());
            }
        }
        self.take_back(context, journal, best.1);
    }

    fn gather_bids(
        &mut self,
        context: &mut PlanContext,
        foe: u8,
        stinginess: Option<i32>,
        bids: &mut ArrayVec<Bid, MAX_BIDS>,
    ) {
        let enemy = &self.forces.foes[usize::from(foe)];
        let spot = enemy.spot;
        let relief = self.relief(self.forecast.row(self.potential(foe), enemy.defense).advance);
        // A price on each unit favours the strong, and one on guns favours surrounding the enemy.
        let mut luck = self.rng.bits();
        let (fee, gun_fee) = (8 + (luck & 63) as i32, if luck & 0x300 == 0 { 400 } else { 0 });
        for place in 0..self.forces.troops.len() {
            let troop = &self.forces.troops[place];
            if !troop.can_attack(foe.into()) {
                continue;
            }
            let (unit, posts) = (troop.is, troop.first_post..troop.end_post);
            let share = match (troop.choice.target.map(usize::from), stinginess) {
                (None, _) => 0,
                (Some(other), Some(quarters)) => {
                    let gain = self.gain(context, other).max(0);
                    gain * unit.attack / self.forces.foes[other].force * quarters / 4
                }
                (Some(_), None) => continue,
            };
            luck = luck.wrapping_mul(69069).wrapping_add(1);
            let fee = fee + (luck >> 27) as i32 + if unit.is_gun() { gun_fee } else { 0 };
            let attack = unit.attack_on(context, &self.forces.foes[usize::from(foe)].is);
            let (price, mut room) = (troop.value + share, 2 * i32::from(self.skill.breadth));
            context.spend(1 + posts.len() / 2);
            for post in posts.rev() {
                let cell = self.posts[usize::from(post)].cell;
                let distance = Spot::of(context.view.map(), cell).distance(spot);
                if distance <= unit.range
                    && self.is_open(context, &unit, cell)
                    && (room > 0 || self.fresh.contains(post))
                    && !bids.is_full()
                {
                    room -= 1;
                    let judged = self.judged(context, place, post);
                    let cost = price - i32::from(judged.value);
                    let peril =
                        if distance == 1 { unit.point * i32::from(unit.is_gun()) } else { 0 };
                    let rank =
                        (cost - i32::from(judged.risk) * relief / 256 + fee + peril) * 8 / attack;
                    bids.push(Bid { troop: place as u8, post, cost, rank });
                }
            }
        }
        context.spend(bids.len() + self.forces.troops.len() / 3);
    }

    /// Does nothing if the journal is full.
    fn change(
        &mut self,
        context: &mut PlanContext,
        place: usize,
        choice: Choice,
        journal: &mut Journal,
    ) {
        if journal.try_push((place as u8, self.forces.troops[place].choice)).is_ok() {
            self.assign(context, place, choice);
        }
    }

    fn take_back(&mut self, context: &mut PlanContext, journal: &mut Journal, kept: usize) {
        while journal.len() > kept
            && let Some((place, choice)) = journal.pop()
        {
            self.assign(context, place.into(), choice);
        }
    }
}
