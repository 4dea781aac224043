//! The shortlist of hexes that each unit might go to.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::SearchPlanner;
use super::forces::Errand;
use super::spot::Spot;
use super::threats::LINE;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::ai::weights::Weight;
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE, POINT, Terrain};
use crate::wargame::rules::game::Phase;

pub const MAX_POSTS: usize = 2304;
/// A post's value until it is first judged: high enough to be looked at.
const UNJUDGED: i16 = i16::MAX;
/// What staying put is worth, so that no unit moves for a trifle.
const INERTIA: i32 = 6;
/// No march counts for more than this many sixths, or flights would outweigh all else.
const LONGEST_STRIDE: i32 = 10 * POINT as i32;
/// Hexes are sorted by their cover and by four grades of threat, and the best of each kind kept.
const KINDS: usize = 8;
pub const MAX_BREADTH: usize = 4;
const MAX_CITIES: usize = 6;
/// In 256ths of a unit's worth: cover against the unseen, and each turn out of supply.
const WARINESS_IN_FOG: i32 = 12;
const HUNGER: i32 = 32;
/// How many times more hexes are looked at for a unit in the air. Only a sample of those is priced.
const FLIGHT: u32 = 5;

#[derive(Clone, Copy)]
pub struct Post {
    pub cell: Cell,
    /// What it is worth whatever the other units do: cities, and the way made.
    pub position_bonus: i16,
    pub value: i16,
    pub risk: i16,
}

/// The posts that have been judged in this round.
pub struct Freshness([u8; MAX_POSTS / 8]);

impl Freshness {
    pub const NONE: Self = Self([0; _]);

    #[inline(always)]
    pub fn contains(&self, post: u16) -> bool {
        self.0[usize::from(post / 8)] & 1 << (post % 8) != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, post: u16) {
        self.0[usize::from(post / 8)] |= 1 << (post % 8);
    }
}

/// The best hex of some kind so far.
#[derive(Clone, Copy)]
struct Pick {
    merit: i16,
    cell: Cell,
}

impl Pick {
    const NONE: Self = Self { merit: i16::MIN, cell: Cell(0) };
}

/// Prices the hexes for one unit.
#[derive(Clone, Copy)]
struct Lures {
    troop: usize,
    /// Its distance from its goal, and the least that is of any use.
    start: i32,
    halt: i32,
    pull: i32,
    /// What ending the move out of supply would cost.
    hunger: i32,
}

impl SearchPlanner {
    /// Lists a unit's posts. The chart of its errand must be on the desk.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub(super) fn shortlist(&mut self, context: &mut PlanContext, place: usize) {
        let troop = &self.forces.troops[place];
        let (unit, first) = (troop.is, self.posts.len());
        let halt =
            if troop.errand == Errand::March { i32::from((unit.range - 1) * POINT) } else { 0 };
        let start = i32::from(context.state.distance(unit.home)).max(halt);
        let turns_hungry =
            i32::from(self.needs_supply) * (i32::from(context.unit(unit.id).hunger.min(3)) + 1);
        let hunger = if self.aims.turns_left > 0 && troop.errand != Errand::Raid {
            unit.worth * turns_hungry * HUNGER / 256
        } else {
            0
        };
        let lures = Lures { troop: place, start, halt, hunger, pull: self.pull(context, troop) };
        // Units at the front need more than their share, and those at the rear leave some over.
        let waiting = self.forces.troops.len() - self.listed;
        let share = (MAX_POSTS - first - waiting) * 3 / (2 * waiting + 1);
        let end = first + share.min(self.skill.sight as usize / 5 + 4).max(1);
        self.listed += 1;

        self.add_post(context, lures, unit.home, first..end);
        let mut first_attack_post = self.posts.len();
        if context.unit(unit.id).moves > 0 {
            let flight = if context.unit(unit.id).is_flying { FLIGHT } else { 1 };
            context.flood_near(unit.id, self.skill.sight * flight);
            let mut firing_posts = ArrayVec::new();
            if unit.is_gun() && context.view.phase() == Phase::Move {
                let reach = u16::from(context.unit(unit.id).moves / 2 + unit.range);
                let hex = context.unit(unit.id).hex();
                let near = |id| context.unit(id).hex().distance(hex) <= reach;
                let foes = self.forces.targets().iter().filter(|foe| near(foe.is.id));
                firing_posts.extend(foes.map(|foe| (foe.spot, [Pick::NONE; 2])));
            }
            self.list_quiet_posts(
                context,
                lures,
                &mut firing_posts,
                first..first + (end - first) / 2,
            );
            if !unit.is_gun() {
                self.list_screen_posts(context, lures, first..first + (end - first) * 2 / 3);
            }
            first_attack_post = self.posts.len();
            for half in 0..2 {
                for (_, picks) in &firing_posts {
                    self.add_post(context, lures, picks[half].cell, first..end);
                }
            }
            if !unit.is_gun() && context.view.phase() == Phase::Move {
                self.list_assault_posts(context, lures, first..end);
            }
        }
        let troop = &mut self.forces.troops[place];
        (troop.first_post, troop.end_post) = (first as u16, self.posts.len() as u16);
        troop.first_attack_post = first_attack_post as u16;
        troop.choice.post = first as u16;
        if context.view.phase() != Phase::Advance {
            self.find_prospects(context, place);
        }
    }

    /// Keeps the best reachable hexes of each kind, and notes a gun's best for each enemy.
    fn list_quiet_posts(
        &mut self,
        context: &mut PlanContext,
        lures: Lures,
        firing_posts: &mut ArrayVec<(Spot, [Pick; 2]), MAX_UNITS_A_SIDE>,
        room: Range<usize>,
    ) {
        let (unit, map) = (self.forces.troops[lures.troop].is, context.view.map());
        let mut picks = [[Pick::NONE; KINDS]; MAX_BREADTH];
        let mut cities = [Pick::NONE; MAX_CITIES];
        let (breadth, mut scatter) = (usize::from(self.skill.breadth), self.rng.bits());
        let sureness = 16 * 256 / i32::from(unit.strength);
        let reach = context.paths.settled();
        // In 256ths.
        let sample = (128 * self.skill.sight / reach.max(1)).min(256);
        let is_pioneer = self.forces.troops[lures.troop].is_pioneer(context);
        let is_plain = context.hinted != Some(unit.id);
        for cell in context.reached(unit.home) {
            let ground = map.ground(cell);
            scatter = scatter.wrapping_mul(69069).wrapping_add(1);
            if scatter >> 8 & 255 >= sample && ground.terrain() != Terrain::City {
                continue;
            }
            if !(is_plain && ground.is_dry() || context.suits(unit.id, cell)) {
                continue;
            }
            if is_pioneer && wades_past(context, cell) {
                continue;
            }
            let (cover, threat) = (ground.terrain().cover() - 1, self.threats.rough(cell));
            // In sixteenths.
            let odds = (threat * sureness) >> (8 + cover);
            let stride = self.stride_worth(context, lures, cell) + (scatter >> 29) as i32;
            let pick = Pick { merit: (stride - odds.min(400) / 4) as i16, cell };
            let grade = usize::from(threat > 0) + usize::from(odds >= 40) + usize::from(odds >= 96);
            let lane = (scatter >> 20) as usize & (breadth - 1);
            let best = &mut picks[lane % MAX_BREADTH][(2 * grade + usize::from(cover)) % KINDS];
            if pick.merit > best.merit {
                *best = pick;
            }
            if ground.terrain() == Terrain::City {
                let merit = (self.position_bonus(context, lures, cell) - 2 * odds.min(200)) as i16;
                if let Some(worst) = cities.iter_mut().min_by_key(|city| city.merit)
                    && merit > worst.merit
                {
                    *worst = Pick { merit, cell };
                }
            }
            if !firing_posts.is_empty() && context.view.board().occupant(cell).is_none() {
                let spot = Spot::of(map, cell);
                let merit = (i32::from(16 * cover) - odds.min(400) + (scatter >> 28) as i32) as i16;
                for (foe, picks) in firing_posts.iter_mut() {
                    if merit > picks[1].merit && (2..=unit.range).contains(&spot.distance(*foe)) {
                        picks[1] = Pick { merit, cell };
                        if merit > picks[0].merit {
                            picks.swap(0, 1);
                        }
                    }
                }
            }
        }
        context.spend(
            60 + reach as usize / 2
                + (reach * sample / 256) as usize * (10 + firing_posts.len()) / 6,
        );
        for pick in cities.iter().chain(picks.as_flattened()) {
            self.add_post(context, lures, pick.cell, room.clone());
        }
    }

    /// Adds the reachable hexes from which the enemy could attack a gun where it stands.
    fn list_screen_posts(&mut self, context: &mut PlanContext, lures: Lures, room: Range<usize>) {
        let id = self.forces.troops[lures.troop].is.id;
        for place in 0..self.forces.troops.len() {
            let gun = &self.forces.troops[place].is;
            if gun.is_gun() && context.paths.is_reached(gun.home) {
                for side in self.steps.map(|step| gun.home.step(step)) {
                    if self.threats.at(side) & LINE != 0
                        && context.paths.is_reached(side)
                        && context.suits(id, side)
                        && self.skill.breadth > 1
                    {
                        self.add_post(context, lures, side, room.clone());
                    }
                }
            }
        }
        context.spend(self.forces.troops.len() / 2);
    }

    /// Adds the reachable hexes beside enemies, starting from a different enemy for each unit.
    fn list_assault_posts(&mut self, context: &mut PlanContext, lures: Lures, room: Range<usize>) {
        let (id, count) = (self.forces.troops[lures.troop].is.id, self.forces.targets().len());
        let first = self.rng.below(count as u32) as usize;
        for foe in (first..count).chain(0..first) {
            for step in self.steps {
                let side = self.forces.foes[foe].is.home.step(step);
                if context.paths.is_reached(side) && context.suits(id, side) {
                    self.add_post(context, lures, side, room.clone());
                }
            }
        }
        context.spend(2 * count);
    }

    fn add_post(
        &mut self,
        context: &mut PlanContext,
        lures: Lures,
        cell: Cell,
        room: Range<usize>,
    ) {
        if cell == Cell(0) || self.posts.len() >= room.end {
            return;
        }
        if self.posts[room.start..].iter().all(|post| post.cell != cell) {
            let position_bonus = self.position_bonus(context, lures, cell) as i16;
            self.posts.push(Post { cell, position_bonus, value: UNJUDGED, risk: 0 });
        }
        context.spend(3);
    }

    #[inline(always)]
    fn stride_worth(&self, context: &PlanContext, lures: Lures, cell: Cell) -> i32 {
        let stride = lures.start - i32::from(context.state.distance(cell)).max(lures.halt);
        let is_hungry = lures.hunger > 0 && !self.supplied.contains(cell) && !context.is_city(cell);
        ((stride.clamp(-LONGEST_STRIDE, LONGEST_STRIDE) * lures.pull) >> 8)
            - if is_hungry { lures.hunger } else { 0 }
    }

    fn position_bonus(&self, context: &PlanContext, lures: Lures, cell: Cell) -> i32 {
        let (unit, ground) = (&self.forces.troops[lures.troop].is, context.view.map().ground(cell));
        let mut position_bonus =
            self.stride_worth(context, lures, cell) + INERTIA * i32::from(cell == unit.home);
        if ground.terrain() == Terrain::City {
            position_bonus += self.aims.capture_worth(context, cell);
            if self.threats.at(cell) & LINE != 0 && self.aims.caution > 0 {
                position_bonus +=
                    self.aims.city_worth(context, cell) * self.weights[Weight::Guard] / 256;
            }
            if self.aims.turns_left <= 1 && self.aims.caution > 0 {
                // An unseen enemy can take any objective that is left empty.
                position_bonus += self.aims.objective_worth(context, cell) / 2;
            }
            let is_resting =
                self.needs_supply && cell == unit.home && !context.unit(unit.id).has_acted;
            if is_resting && unit.strength < context.kind(unit.id).strength {
                position_bonus += unit.point;
            }
            if context.kind(unit.id).is_air_mobile() && self.aims.turns_left > 0 {
                position_bonus += self.weights[Weight::Airfield];
            }
        }
        if context.view.board().is_fogged && self.aims.caution > 0 {
            position_bonus +=
                i32::from(ground.terrain().cover() - 1) * unit.worth * (WARINESS_IN_FOG) / 256;
        }
        position_bonus.clamp(-8000, 8000)
    }

    fn find_prospects(&mut self, context: &mut PlanContext, place: usize) {
        let (troop, map) = (&self.forces.troops[place], context.view.map());
        let (hex, range) = (context.unit(troop.is.id).hex(), troop.is.range);
        let reach = u16::from(context.unit(troop.is.id).moves / 2 + range);
        let posts = &self.posts[troop.first_post.into()..troop.end_post.into()];
        let spots: ArrayVec<Spot, 256> =
            posts.iter().take(256).map(|post| Spot::of(map, post.cell)).collect();
        let (mut looks, mut prospects) = (0, troop.prospects);
        for (number, foe) in self.forces.targets().iter().enumerate() {
            let is_allowed =
                context.unit(troop.is.id).target.is_none_or(|named| named == foe.is.id);
            if is_allowed && context.unit(foe.is.id).hex().distance(hex) <= reach {
                let can_attack = spots.iter().any(|spot| spot.distance(foe.spot) <= range);
                prospects[number / 8] |= u8::from(can_attack) << (number % 8);
                looks += spots.len();
            }
        }
        self.forces.troops[place].prospects = prospects;
        context.spend((looks + 3 * spots.len()) / 8 + self.forces.foes.len() / 2);
    }
}

/// Whether the way to a cell leaves water behind it unbridged.
fn wades_past(context: &PlanContext, cell: Cell) -> bool {
    let is_wet =
        |cell| context.paths.previous(cell).is_some() && !context.view.map().ground(cell).is_dry();
    context.paths.way_back(cell).skip(1).any(is_wet)
}
