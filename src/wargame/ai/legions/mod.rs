//! The computer player of Legions.
//!
//! It takes its formations one at a time, those nearest the enemy first, and gives each its order
//! at once, so that the next one plans on the board as it has become. Every value is in gold.

mod attacks;
mod danger;
mod designer;
mod forecast;
mod goals;
mod muster;
mod posts;
mod skill;

use arrayvec::ArrayVec;

use self::muster::Levy;
use self::skill::{Lessons, Skill};
use super::context::PlanContext;
use crate::base::dice::Random;
use crate::base::hex::Hex;
use crate::base::player::{Level, Speed};
use crate::wargame::battles::formation::Number;
use crate::wargame::board::{Cell, UnitId};
use crate::wargame::rules::game::{MAX_TURNS, Order, Phase};
use crate::wargame::rules::legions::{MAX_FORMATIONS, is_fort};

/// The nodes after which a movement phase fights no more battles in its head, at `slow`.
const BUDGET: u32 = 110_000;
/// With no limit in sight, the side starts to lose patience in this turn.
const PATIENCE: i32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    /// Maps the threats, enemy by enemy.
    Survey,
    /// For each formation in turn: its goal, its frailty, its attacks on each enemy, and its order.
    Aim,
    Weigh,
    Act,
    /// Maps the threats again, now that the side has moved, and turns formations to meet them.
    Resurvey,
    Face,
    /// For each new formation: what it is for, its design, and the orders that hire it.
    Levy,
    Design,
    Enlist,
}

/// One of the side's formations.
#[derive(Clone, Copy)]
struct Troop {
    id: UnitId,
    worth: i16,
    /// The worth that rest would restore.
    wounds: i16,
    goal: Cell,
    position_bonus: i16,
    /// What an attack on each edge would cost it, in 64ths of the attacker's worth.
    frailty: [u8; 4],
}

#[derive(Clone, Copy)]
struct Foe {
    id: UnitId,
    is_in_fort: bool,
    worth: i16,
    /// The worth that assaults on its fort would destroy: by those at hand, and by the whole army.
    near_toll: i16,
    army_toll: i16,
    /// For the formation in hand, what an attack through each side would gain.
    gains: [i16; 6],
}

pub struct LegionsPlanner {
    stage: Stage,
    /// The formation in hand, and how far the stage has come.
    place: usize,
    next: usize,
    /// The work count at which the phase began, and how much it may spend.
    start: u32,
    budget: u32,
    skill: Skill,
    rng: Random,
    troops: ArrayVec<Troop, MAX_FORMATIONS>,
    foes: ArrayVec<Foe, MAX_FORMATIONS>,
    /// The attacks so far, in order: who, and on whom.
    attacks: ArrayVec<[UnitId; 2], MAX_FORMATIONS>,
    /// The worth of the enemy behind each bit of the chart.
    menaces: [i16; danger::BITS],
    levy: Levy,

    /// How many more turns the side will have.
    turns_left: i32,
    /// Of an open city, and of a fort.
    city_worths: [i32; 2],
    /// In sixteenths: how much the enemy's reply counts, its own losses in an attack, and its goals.
    caution: i32,
    thrift: i32,
    zeal: i32,
}

impl LegionsPlanner {
    pub const fn new() -> Self {
        Self {
            stage: Stage::Survey,
            place: 0,
            next: 0,
            start: 0,
            budget: 0,
            skill: Skill::NONE,
            rng: Random(0),
            troops: ArrayVec::new_const(),
            foes: ArrayVec::new_const(),
            attacks: ArrayVec::new_const(),
            menaces: [0; _],
            levy: Levy::NONE,
            turns_left: 0,
            city_worths: [0; 2],
            caution: 0,
            thrift: 0,
            zeal: 0,
        }
    }

    pub fn begin(&mut self, context: &mut PlanContext, level: Level, speed: Speed) {
        let (view, state) = (context.view, context.view.legions());
        let share = if view.phase() == Phase::Move { 1 } else { 6 };
        (self.start, self.budget) = (context.state.work, BUDGET / share * speed.work());
        (self.skill, self.rng, self.place) = (Skill::of(level), view.rng(), 0);
        context.state.plan.reset(view);
        self.troops.clear();
        self.foes.clear();
        self.attacks.clear();
        let mut worths = [0; 2];
        for (id, unit) in view.board().units() {
            let (mut formation, is_own) = (state[id].formation, unit.side == view.side());
            let worth = formation.worth(&state.catalog) as i16;
            worths[usize::from(is_own)] += i32::from(worth);
            formation.change_lives(&state.catalog, &|_, full| full);
            let wounds = formation.worth(&state.catalog) as i16 - worth;
            if !is_own {
                let is_in_fort = is_fort(view.known(), unit.hex());
                self.foes.push(Foe {
                    id,
                    is_in_fort,
                    worth,
                    near_toll: 0,
                    army_toll: 0,
                    gains: [0; 6],
                });
            } else {
                self.troops.push(Troop {
                    id,
                    worth,
                    wounds,
                    goal: Cell(0),
                    position_bonus: 0,
                    frailty: [0; 4],
                });
            }
            self.attacks.extend(unit.target.filter(|_| is_own).map(|target| [id, target]));
            context.spend(40);
        }
        self.take_stock(context, worths);
        self.line_up(context);
        self.enter(Stage::Survey);
    }

    /// Bends the level's weights by the balance of forces and the clock.
    fn take_stock(&mut self, context: &PlanContext, [theirs, ours]: [i32; 2]) {
        let (view, catalog) = (context.view, &context.view.legions().catalog);
        let turn = i32::from(view.turn());
        self.turns_left = (i32::from(view.turn_limit().unwrap_or(MAX_TURNS)) - turn).max(0);
        self.city_worths = [Number::CityIncome, Number::FortIncome]
            .map(|income| i32::from(catalog[income]).max(4) * i32::from(self.skill.greed));
        // In sixteenths. It grows with a lead, and as a game with no limit drags on.
        let mastery = (32 * ours / (ours + theirs).max(1) - 18).max(0);
        let impatience = if self.turns_left > 30 { (turn - PATIENCE).max(0) / 3 } else { 0 };
        let boldness = (mastery + impatience).min(12);
        self.caution = (i32::from(self.skill.caution) * (16 - boldness) + 15) / 16;
        (self.thrift, self.zeal) = (16 - boldness, 16 + boldness);
    }

    /// Puts the formation of a hint first, and else those nearest the enemy.
    fn line_up(&mut self, context: &mut PlanContext) {
        let mut keys = [0; MAX_FORMATIONS];
        for place in 0..self.troops.len() {
            let (id, mut place) = (self.troops[place].id, place);
            keys[place] = if context.hinted == Some(id) {
                0
            } else {
                self.clearance(context, context.unit(id).hex())
            };
            while place > 0 && keys[place] < keys[place - 1] {
                keys.swap(place, place - 1);
                self.troops.swap(place, place - 1);
                place -= 1;
            }
            context.spend(self.foes.len());
        }
    }

    /// In percent.
    pub fn progress(&self) -> u8 {
        (95 * self.place / self.troops.len().max(1)) as u8
    }

    /// Does a little of the thinking, which may come to an order. For a hint that is the first
    /// order to its formation, or else the end of the phase.
    pub fn step(&mut self, context: &mut PlanContext) -> Option<Order> {
        let (phase, place, next) = (context.view.phase(), self.place, self.next);
        let count = if context.hinted.is_some() { 1 } else { self.troops.len() };
        self.next += 1;
        context.spend(1);
        match self.stage {
            Stage::Survey | Stage::Resurvey if next < self.foes.len() => {
                if next == 0 {
                    self.menaces.fill(0);
                    context.clear_marks();
                }
                if phase != Phase::Target {
                    self.survey(context, next, self.stage == Stage::Resurvey);
                }
                if self.stage == Stage::Survey && phase != Phase::Advance {
                    self.weigh_siege(context, next);
                }
            }
            Stage::Survey => self.enter(Stage::Aim),
            Stage::Aim if place < count => self.aim(context, next),
            Stage::Aim if phase == Phase::Target => return Some(Order::End),
            Stage::Aim => self.enter(Stage::Resurvey),
            Stage::Weigh if next < self.foes.len() => {
                if self.foes[next].gains != [0; 6] {
                    self.weigh_attacks(context, self.troops[place].id, next);
                }
            }
            Stage::Weigh => self.enter(Stage::Act),
            Stage::Act => {
                self.place += 1;
                self.enter(Stage::Aim);
                return if phase == Phase::Target {
                    self.choose_target(context, place)
                } else {
                    self.choose_post(context, place)
                };
            }
            Stage::Resurvey => self.enter(Stage::Face),
            Stage::Face if next < count => return self.choose_facing(context, next),
            Stage::Face | Stage::Levy => {
                if phase != Phase::Move || context.hinted.is_some() || !self.plan_levy(context) {
                    return Some(Order::End);
                }
                self.enter(Stage::Design);
            }
            Stage::Design if next < self.drafts_wanted().into() => {
                self.try_design(context, next as u8)
            }
            Stage::Design => self.enter(Stage::Enlist),
            Stage::Enlist => return Some(self.levy_order(context, next)),
        }
        None
    }

    /// The groundwork for the formation in hand, in three steps. Passes over one that cannot act.
    fn aim(&mut self, context: &mut PlanContext, step: usize) {
        let (place, phase) = (self.place, context.view.phase());
        let (id, unit) = (self.troops[place].id, context.unit(self.troops[place].id));
        let can_act = match phase {
            Phase::Target => unit.target.is_none() && self.clearance(context, unit.hex()) == 1,
            _ => unit.moves > 0,
        };
        match (step, phase) {
            _ if !can_act => (self.place, self.next) = (place + 1, 0),
            (0, Phase::Move) => self.choose_goal(context, place),
            (1, Phase::Move | Phase::Advance) => self.weigh_frailty(context, place),
            (0 | 1, _) => {}
            (_, Phase::Advance) => self.enter(Stage::Act),
            _ => {
                self.find_approaches(context, id);
                self.enter(Stage::Weigh);
            }
        }
    }

    fn choose_target(&mut self, context: &PlanContext, place: usize) -> Option<Order> {
        let id = self.troops[place].id;
        let (_, enemy, _) = self.best_attack(context, context.unit(id).hex())?;
        self.attacks.push([id, enemy]);
        Some(Order::Target { from: context.unit(id).hex(), at: context.unit(enemy).hex() })
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.next) = (stage, 0);
    }

    fn knows(&self, lesson: Lessons) -> bool {
        self.skill.lessons.contains(lesson)
    }

    /// Whether the work so far is within the share of the formations up to the one in hand. The
    /// first few, which are in the thick of it, may borrow from the rest.
    fn has_time(&self, context: &PlanContext) -> bool {
        let share = self.budget / (self.troops.len() as u32 + 3) * (self.place as u32 + 4);
        context.state.work.wrapping_sub(self.start) < share
    }

    fn nearest_enemy(&self, context: &PlanContext, hex: Hex) -> Hex {
        let enemies = self.foes.iter().map(|foe| context.unit(foe.id).hex());
        enemies.min_by_key(|enemy| enemy.distance(hex)).unwrap_or(hex)
    }

    /// The distance to the nearest enemy, in hexes.
    fn clearance(&self, context: &PlanContext, hex: Hex) -> u16 {
        self.nearest_enemy(context, hex).distance(hex)
    }
}
