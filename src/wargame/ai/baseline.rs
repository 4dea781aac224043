//! Level 2: a plain player that hunts the enemy army.
//!
//! It gathers units against whichever enemy it can get the best odds on, then the next, and
//! marches the rest at the enemy in a body, with the guns behind. It is the yardstick for the other
//! levels, so its choices under the classic rules must not change.

use super::context::{NO_WAY, PlanContext};
use super::plan::Intent;
use crate::wargame::board::{Cell, CellSet, MAX_UNITS_A_SIDE, Mobility, POINT, Terrain, UnitId};
use crate::wargame::rules::classic::Odds;
use crate::wargame::rules::game::Phase;

/// It walks up to an enemy for these odds or better.
const GOOD_ODDS: u16 = 3;
/// Beyond these odds a unit is better used in another battle, unless a sure kill is to be had.
const AMPLE_ODDS: u16 = 4;
const BEST_ODDS: u16 = 7;
/// How far a unit may march ahead of the army's mean, in sixths.
const LONGEST_LEAD: i32 = 5 * POINT as i32;
/// How far behind the foremost of the line the guns keep, in sixths.
const GUNS_BEHIND: i32 = 2 * POINT as i32;
/// How many sixths of a march a unit gives up to stay in supply, and to get back into it.
const DREAD_OF_HUNGER: i32 = 2 * POINT as i32;
const DREAD_OF_STARVING: i32 = 10 * POINT as i32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Finds whom each unit can get at.
    Scout,
    /// Picks the next enemy to attack.
    Choose,
    /// Sends units against that enemy.
    Gather,
    /// Measures the way to the enemy on foot, or through water for those that have no other.
    Chart,
    /// Moves the rest of the line, and then the rest of the guns.
    March,
}

pub struct BaselinePlanner {
    stage: Stage,
    /// The place in the army that the stage has come to.
    next: usize,
    /// For each unit, one bit for each enemy that it can attack in this turn.
    prospects: [[u8; MAX_UNITS_A_SIDE / 8]; MAX_UNITS_A_SIDE],
    is_placed: [bool; MAX_UNITS_A_SIDE],
    is_dealt_with: [bool; MAX_UNITS_A_SIDE],
    quarry: usize,
    attack_wanted: u16,
    is_wading: bool,
    /// The mean distance of the army from the enemy, and the least that the line has planned.
    body: i32,
    front: i32,
    /// Where units would be in supply, if that rule applies.
    supplied: CellSet,
    needs_supply: bool,
}

impl BaselinePlanner {
    pub const fn new() -> Self {
        Self {
            stage: Stage::Scout,
            next: 0,
            prospects: [[0; MAX_UNITS_A_SIDE / 8]; MAX_UNITS_A_SIDE],
            is_placed: [false; MAX_UNITS_A_SIDE],
            is_dealt_with: [false; MAX_UNITS_A_SIDE],
            quarry: 0,
            attack_wanted: 0,
            is_wading: false,
            body: 0,
            front: 0,
            supplied: CellSet::EMPTY,
            needs_supply: false,
        }
    }

    pub fn begin(&mut self) {
        self.enter(Stage::Scout);
        self.is_placed.fill(false);
        self.is_dealt_with.fill(false);
        self.is_wading = false;
    }

    pub const fn progress(&self) -> u8 {
        [10, 40, 40, 60, 80][self.stage as usize]
    }

    /// Does a little of the planning. Returns whether it is finished.
    pub fn step(&mut self, context: &mut PlanContext) -> bool {
        let (count, phase, place) =
            (context.state.plan.units.len(), context.view.phase(), self.next);
        self.next += 1;
        context.spend(1);
        match self.stage {
            Stage::Scout if phase == Phase::Advance && place < count => consolidate(context, place),
            Stage::Scout if phase == Phase::Advance => return true,
            Stage::Scout if place < count => self.scout(context, place),
            Stage::Gather if place < 2 * count && self.attack_wanted > 0 => {
                // Guns first: they risk nothing.
                if is_gun(context, place % count) == (place < count) {
                    self.send(context, place % count);
                }
            }
            Stage::Scout | Stage::Gather => self.enter(Stage::Choose),
            Stage::Choose => match (self.choose(context), phase) {
                (true, _) => self.enter(Stage::Gather),
                (false, Phase::Move) => self.enter(Stage::Chart),
                (false, _) => {
                    self.join_battles(context);
                    return true;
                }
            },
            Stage::Chart => self.chart(context),
            Stage::March if place < 2 * count => {
                if is_gun(context, place % count) == (place >= count) {
                    self.march(context, place % count);
                }
            }
            Stage::March if self.is_wading || !self.is_placed[..count].contains(&false) => {
                return true;
            }
            Stage::March => {
                self.is_wading = true;
                self.enter(Stage::Chart);
            }
        }
        false
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.next) = (stage, 0);
    }

    fn can_attack(&self, place: usize, enemy: usize) -> bool {
        self.prospects[place][enemy / 8] & 1 << (enemy % 8) != 0
    }

    fn scout(&mut self, context: &mut PlanContext, place: usize) {
        let id = context.state.plan.units[place];
        let (unit, range, map) = (context.unit(id), context.kind(id).range, context.view.map());
        self.prospects[place].fill(0);
        self.is_placed[place] = unit.target.is_some();
        let reach = u16::from(unit.moves / 2 + range);
        let is_near = |&enemy: &UnitId| unit.hex().distance(context.unit(enemy).hex()) <= reach;
        if context.state.plan.enemies.iter().any(is_near) {
            context.flood(id);
        }
        for (number, &enemy) in context.state.plan.enemies.iter().enumerate() {
            let at = context.unit(enemy).hex();
            let is_post = |hex| {
                map.contains(hex)
                    && context.paths.is_reached(map.cell(hex))
                    && context.suits(id, map.cell(hex))
            };
            let distance = unit.hex().distance(at);
            let can_attack = distance <= range.into()
                || distance <= reach && at.spiral(range.into()).any(is_post);
            self.prospects[place][number / 8] |= u8::from(can_attack) << (number % 8);
        }
        context.spend(context.state.plan.enemies.len() * usize::from(range) * 3);
    }

    /// Picks the enemy on which the free units can get the best odds, if those are good enough.
    fn choose(&mut self, context: &mut PlanContext) -> bool {
        let plan = &context.state.plan;
        let mut best = None;
        for (number, &enemy) in plan.enemies.iter().enumerate() {
            if self.is_dealt_with[number] {
                continue;
            }
            let (attack, defense) = (self.force_against(context, number), context.defense(enemy));
            let is_worth_it = match context.view.phase() {
                Phase::Move => attack >= defense * GOOD_ODDS,
                _ => attack > 0 && pays(context, attack, defense),
            };
            self.is_dealt_with[number] = !is_worth_it;
            let appeal = ((attack / defense).min(BEST_ODDS), context.attack(enemy), number);
            best = best.max(is_worth_it.then_some(appeal));
        }
        context.spend(plan.enemies.len() * plan.units.len() / 8);
        let Some((odds, _, number)) = best else { return false };
        let wanted = if odds == BEST_ODDS { odds } else { odds.clamp(1, AMPLE_ODDS) };
        self.attack_wanted = wanted * context.defense(context.state.plan.enemies[number]);
        (self.quarry, self.is_dealt_with[number]) = (number, true);
        true
    }

    /// The attack of the free units that can get at an enemy and find room around it.
    fn force_against(&self, context: &PlanContext, number: usize) -> u16 {
        let (plan, map) = (&context.state.plan, context.view.map());
        let cell = context.unit(plan.enemies[number]).cell();
        let has_room = |step: &i16| {
            let side = cell.step(*step);
            Mobility::Foot.cost(map.ground(side)).is_some()
                && plan.occupant(side).is_none_or(|id| {
                    context.unit(id).side == context.view.side() && plan.intent(id).target.is_none()
                })
        };
        let mut room = map.steps().into_iter().filter(has_room).count();
        let mut attack = 0;
        for (place, &id) in plan.units.iter().enumerate() {
            if self.can_attack(place, number) && !self.is_placed[place] {
                let is_gun = context.kind(id).is_artillery();
                if is_gun || room > 0 {
                    room -= usize::from(!is_gun);
                    attack += context.view.attack_on(id, plan.enemies[number]);
                }
            }
        }
        attack
    }

    /// Posts a unit within range of the quarry: guns as far off as may be, and all under cover.
    fn send(&mut self, context: &mut PlanContext, place: usize) {
        if self.is_placed[place] || !self.can_attack(place, self.quarry) {
            return;
        }
        let (id, enemy) =
            (context.state.plan.units[place], context.state.plan.enemies[self.quarry]);
        let (at, range, map) =
            (context.unit(enemy).hex(), context.kind(id).range, context.view.map());
        let posts =
            at.spiral(range.into()).filter(|&hex| map.contains(hex)).map(|hex| map.cell(hex));
        if !posts.clone().any(|cell| context.is_free_for(id, cell)) {
            return;
        }
        context.flood(id);
        let mut best = None;
        for cell in posts {
            if let Some(cost) = context.paths.cost(cell).filter(|_| context.is_free_for(id, cell)) {
                let clearance = if range > 1 { clearance(context, cell) } else { 0 };
                best = best.max(Some((clearance, context.cover(cell), !cost, cell)));
            }
        }
        context.spend(usize::from(range * range) * 20);
        if let Some((.., cell)) = best {
            self.place(context, place, Intent { cell, target: Some(enemy) });
            self.attack_wanted =
                self.attack_wanted.saturating_sub(context.view.attack_on(id, enemy));
        }
    }

    /// Units left without a target add to a battle within range, and guns fire in any case.
    fn join_battles(&mut self, context: &mut PlanContext) {
        for place in 0..context.state.plan.units.len() {
            let plan = &context.state.plan;
            let is_safe = |enemy| is_gun(context, place) && !context.kind(enemy).is_artillery();
            let is_attacked =
                |enemy| plan.units.iter().any(|&id| plan.intent(id).target == Some(enemy));
            let target = (0..plan.enemies.len())
                .filter(|&number| !self.is_placed[place] && self.can_attack(place, number))
                .map(|number| plan.enemies[number])
                .filter(|&enemy| is_attacked(enemy) || is_safe(enemy))
                .max_by_key(|&enemy| (is_attacked(enemy), context.defense(enemy)));
            if target.is_some() {
                let cell = context.unit(plan.units[place]).cell();
                self.place(context, place, Intent { cell, target });
            }
        }
    }

    fn chart(&mut self, context: &mut PlanContext) {
        if !self.is_wading {
            self.needs_supply = context.trace_supply(&mut self.supplied);
        }
        context.chart_enemies(if self.is_wading { Mobility::Wading } else { Mobility::Foot });
        let (mut sum, mut count) = (0, 0);
        self.front = i32::MAX;
        for &id in &context.state.plan.units {
            let distance = context.state.distance(context.state.plan.intent(id).cell);
            if distance != NO_WAY && context.kind(id).movement > 0 {
                (sum, count) = (sum + i32::from(distance), count + 1);
                if !context.kind(id).is_artillery() {
                    self.front = self.front.min(distance.into());
                }
            }
        }
        self.body = sum / count.max(1);
        self.enter(Stage::March);
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn march(&mut self, context: &mut PlanContext, place: usize) {
        let id = context.state.plan.units[place];
        let (start, kind) = (context.unit(id).cell(), context.kind(id));
        if self.is_placed[place] || context.state.distance(start) == NO_WAY {
            return;
        }
        let mut halt = (self.body - LONGEST_LEAD).min(context.state.distance(start).into());
        if kind.is_artillery() {
            let behind = if self.front == i32::MAX { 0 } else { self.front + GUNS_BEHIND };
            halt = halt.max(behind).max(i32::from((kind.range - 1) * POINT));
        } else if self.is_wading && kind.is_engineer() {
            halt = 0;
        }
        context.flood(id);
        let dread = if context.unit(id).hunger > 0 { DREAD_OF_STARVING } else { DREAD_OF_HUNGER };
        let hunger = if self.needs_supply { dread } else { 0 };
        let mut best = (i32::MIN, start);
        for cell in context.reached(start) {
            let distance = i32::from(context.state.distance(cell));
            let appeal = -(distance - halt).abs();
            if appeal + BEST_GROUND > best.0 {
                // The cells come in order, so the last of equals is taken.
                let is_hungry =
                    hunger > 0 && !self.supplied.contains(cell) && !context.is_city(cell);
                let appeal =
                    appeal + ground_appeal(context, cell) - if is_hungry { hunger } else { 0 };
                if appeal >= best.0 && context.is_free_for(id, cell) {
                    best = (appeal, cell);
                }
            }
        }
        context.spend(context.paths.settled() as usize);
        if !kind.is_artillery() {
            self.front = self.front.min(context.state.distance(best.1).into());
        }
        self.place(context, place, Intent { cell: best.1, target: None });
    }

    fn place(&mut self, context: &mut PlanContext, place: usize, intent: Intent) {
        let plan = &mut context.state.plan;
        plan.lift(plan.units[place]);
        plan.put(plan.units[place], intent);
        self.is_placed[place] = true;
    }
}

fn is_gun(context: &PlanContext, place: usize) -> bool {
    context.kind(context.state.plan.units[place]).is_artillery()
}

/// Whether the defender stands to lose more than the attackers.
fn pays(context: &PlanContext, attack: u16, defense: u16) -> bool {
    let row = context.view.rules().table.row(Odds::of(attack, defense));
    row.iter()
        .map(|cell| i32::from(cell.defender_loss) - i32::from(cell.attacker_loss))
        .sum::<i32>()
        >= 0
}

/// The distance to the nearest enemy, in hexes.
fn clearance(context: &PlanContext, cell: Cell) -> u16 {
    let hex = context.view.map().hex(cell);
    let distance = |&enemy: &UnitId| context.unit(enemy).hex().distance(hex);
    context.state.plan.enemies.iter().map(distance).min().unwrap_or(0)
}

const COVER_APPEAL: i32 = 9;
const CAPTURE_APPEAL: i32 = 18;
const BEST_GROUND: i32 = COVER_APPEAL + CAPTURE_APPEAL;

/// How many sixths of a march a hex is worth for its own sake. Cover counts only near the enemy.
#[inline(always)]
fn ground_appeal(context: &PlanContext, cell: Cell) -> i32 {
    let ground = context.view.map().ground(cell);
    let is_capture =
        ground.terrain() == Terrain::City && ground.owner() != Some(context.view.side());
    let is_near = context.view.phase() == Phase::Advance
        || context.state.distance(cell) <= 8 * u16::from(POINT);
    i32::from(is_near && context.cover(cell) > 1) * COVER_APPEAL
        + i32::from(is_capture) * CAPTURE_APPEAL
}

/// Uses an advance to take a city or reach cover, by the shortest way.
fn consolidate(context: &mut PlanContext, place: usize) {
    let id = context.state.plan.units[place];
    let (unit, is_gun) = (context.unit(id), is_gun(context, place));
    if unit.moves == 0 {
        return;
    }
    context.flood(id);
    let least_clearance = if is_gun { clearance(context, unit.cell()) } else { 0 };
    let best = context
        .reached(unit.cell())
        .filter(|&cell| context.is_free_for(id, cell))
        .map(|cell| {
            (ground_appeal(context, cell), context.paths.cost(cell).map(|cost| !cost), cell)
        })
        .filter(|&(appeal, _, cell)| {
            appeal > ground_appeal(context, unit.cell())
                && (!is_gun || clearance(context, cell) >= least_clearance)
        })
        .max();
    context.spend(context.paths.settled() as usize * 2);
    if let Some((.., cell)) = best {
        context.state.plan.lift(id);
        context.state.plan.put(id, Intent { cell, target: None });
    }
}
