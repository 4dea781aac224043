//! What things are worth in this turn: the doctrine, bent by the balance of forces and the clock.

use super::skill::Skill;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::ai::weights::{Weight, Weights};
use crate::wargame::board::{Cell, Side, UnitType};
use crate::wargame::rules::advanced::Tunable;
use crate::wargame::rules::classic::{CITY_SCORE, TURNS_BETWEEN_WAVES};
use crate::wargame::rules::game::{MAX_TURNS, Phase, View};

/// The worth of a point of score. Every value in the search is in these units.
pub const SCORE: i32 = 64;
/// A share of all strength, in 256ths, from which the side presses on to finish the game.
const WINNING_EDGE: i32 = 160;
/// With no limit in sight, the side starts to lose patience in this turn.
const PATIENCE: i32 = 12;

/// What a point for buying is worth, and for how many turns a city is trusted to pay.
const POINT_WORTH: i32 = SCORE / 2;
const INCOME_TURNS: i32 = 4;

pub struct Aims {
    /// The side's share of all strength, in 256ths.
    pub edge: i32,
    /// How many more turns the side will have.
    pub turns_left: i32,
    pub caution: i32,
    pub ambition: i32,
    pub bounty: i32,
    pub march: i32,
    /// Owning a city: for its score, and for the points that it will pay.
    pub city: i32,
    pub income: i32,
    /// The next wave of reinforcements, and how many moves the side has after this one to get to a
    /// city for it.
    pub wave: i32,
    pub moves_to_wave: i32,
    gunnery: i32,
    wings: i32,
    /// How much a unit's fighting power still counts beside its score, in 256ths.
    future: i32,
}

impl Aims {
    pub const NONE: Self = Self {
        edge: 0,
        turns_left: 0,
        caution: 0,
        ambition: 0,
        bounty: 0,
        march: 0,
        city: 0,
        income: 0,
        wave: 0,
        moves_to_wave: 0,
        gunnery: 0,
        wings: 0,
        future: 0,
    };

    pub fn of(view: View, weights: &Weights, skill: Skill) -> Self {
        let [own, enemy] = [view.side(), view.side().enemy()].map(|side| view.standing(side));
        let (turn, strength) = (i32::from(view.turn()), i32::from(own.strength));
        let mut opposition = i32::from(enemy.strength);
        if view.board().is_fogged {
            // The armies are taken to be equal at first. As the game goes on, what is seen is believed.
            opposition += view.lost_contacts().map(|ghost| i32::from(ghost.strength)).sum::<i32>();
            opposition = opposition.max(strength * (40 - turn).max(8) / 40);
        }
        let edge = 256 * strength / (strength + opposition).max(1);
        let turns_left = (i32::from(view.turn_limit().unwrap_or(MAX_TURNS)) - turn).max(0);
        let lateness = (256 - 2560 * turns_left / (weights[Weight::Endgame] + 10)).max(0);
        let future = 64 * turns_left.min(4);

        let is_behind = own.score() <= enemy.score();
        let mastery = (edge - WINNING_EDGE).clamp(0, 64);
        let impatience = if turns_left > 30 { (turn - PATIENCE).clamp(0, 32) } else { 0 };
        let boldness = (2 * mastery + 4 * impatience).min(176);
        let urgency = if is_behind { weights[Weight::Urgency] * lateness / 256 } else { 0 };
        let has_reply = turns_left > 0 || view.side() == Side::Blue;
        let caution = weights[Weight::Caution] * skill.wariness / 256 * (256 - boldness) / 256;

        let moves_to_wave = i32::from(TURNS_BETWEEN_WAVES - 1 - view.turn() % TURNS_BETWEEN_WAVES);
        let rules = view.rules();
        let wave = rules.wave().iter().map(|unit| i32::from(rules[unit.otherwise].strength));
        let (early, late) = (weights[Weight::City], CITY_SCORE as i32 * SCORE);
        let is_marching = view.phase() == Phase::Move && turns_left > 0;
        let march = weights[Weight::March] * skill.haste / 256;
        let is_heedless = !skill.is_provident && !view.switches().is_empty();
        Self {
            edge,
            turns_left,
            caution: if has_reply { caution } else { 0 },
            ambition: if turns_left > 0 { weights[Weight::Ambition] } else { 0 },
            bounty: weights[Weight::Bounty] * future / 256,
            march: if is_marching { march + urgency + boldness } else { 0 },
            city: (early + (late - early) * lateness / 256) / if is_heedless { 8 } else { 1 },
            wave: if moves_to_wave < turns_left { wave.sum::<i32>() * SCORE } else { 0 },
            moves_to_wave,
            income: i32::from(rules.tuning[Tunable::CityIncome])
                * i32::from(view.switches().has_points() && skill.is_provident)
                * turns_left.min(INCOME_TURNS)
                * POINT_WORTH,
            gunnery: weights[Weight::Gunnery],
            wings: weights[Weight::Wings],
            future,
        }
    }

    /// What owning a city is worth.
    pub fn city_worth(&self, context: &PlanContext, city: Cell) -> i32 {
        let score = if context.view.map().objectives.is_empty() {
            self.city
        } else {
            self.objective_worth(context, city)
        };
        (score + self.income).min(4000)
    }

    /// Nothing, for a city that is not an objective.
    pub fn objective_worth(&self, context: &PlanContext, city: Cell) -> i32 {
        let map = context.view.map();
        let objective = map.objectives.iter().find(|&&(hex, _)| map.cell(hex) == city);
        objective.map_or(0, |&(_, value)| self.city * i32::from(value) / CITY_SCORE as i32)
    }

    /// What stopping in a city gains, counting the enemy's loss.
    pub fn capture_worth(&self, context: &PlanContext, city: Cell) -> i32 {
        let is_enemys = context.view.map().ground(city).owner().is_some();
        if context.lacks(city) { self.city_worth(context, city) << u8::from(is_enemys) } else { 0 }
    }

    /// The worth of one point of a type's strength, from its numbers alone.
    pub fn point_worth(&self, kind: &UnitType) -> i32 {
        let power = (i32::from(kind.attack) - 1) * SCORE / 2
            + (i32::from(kind.range) - 1) * self.gunnery / 3
            + (i32::from(kind.movement.min(12)) - 4) * 3
            + i32::from(kind.is_air_mobile()) * self.wings;
        SCORE + power.min(4 * SCORE) * self.future / 256
    }
}
