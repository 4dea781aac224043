//! What things are worth in this turn: the weights, adjusted for the balance of forces and the
//! turns that are left.

use super::settings::LevelSettings;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::ai::scale::{FRACTION_ONE, SCORE_ONE};
use crate::wargame::ai::weights::{Weight, Weights};
use crate::wargame::board::{Cell, Side, UnitType};
use crate::wargame::rules::classic::{CITY_SCORE, TURNS_BETWEEN_WAVES};
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::{MAX_TURNS, Phase, View};

/// The fraction of all strength (scale `FRACTION_ONE`) from which the side presses on to finish the
/// game.
const WINNING_SHARE: i32 = 160;
/// With the turn limit far off, the side grows bolder from this turn on.
const STALEMATE_TURN: i32 = 12;

/// What a point to buy units with is worth, and how many turns of a city's income are counted.
const PURCHASE_POINT_WORTH: i32 = SCORE_ONE / 2;
const INCOME_TURNS: i32 = 4;

/// The prices that the search uses, worked out once for each plan. They are on the scale of
/// `SCORE_ONE` unless they say otherwise.
pub struct Valuation {
    /// The side's fraction of all strength (scale `FRACTION_ONE`).
    pub strength_share: i32,
    /// How many more turns the side will have.
    pub turns_left: i32,
    /// How much the network's expected loss and expected gain count (scale `FRACTION_ONE`).
    pub loss_weight: i32,
    pub gain_weight: i32,
    /// Destroying a unit, beyond its strength.
    pub kill_bonus: i32,
    /// A turn's march toward the enemy.
    pub march: i32,
    /// Owning a city: for its score, and for the points that it will pay.
    pub city: i32,
    pub income: i32,
    /// The next wave of reinforcements, and how many moves the side has after this one to get to a
    /// city for it.
    pub wave: i32,
    pub moves_to_wave: i32,
    range_bonus: i32,
    air_bonus: i32,
    /// How much a unit's fighting power still counts beside its score (scale `FRACTION_ONE`). It
    /// falls to nothing over the last four turns.
    power_weight: i32,
}

impl Valuation {
    pub const NONE: Self = Self {
        strength_share: 0,
        turns_left: 0,
        loss_weight: 0,
        gain_weight: 0,
        kill_bonus: 0,
        march: 0,
        city: 0,
        income: 0,
        wave: 0,
        moves_to_wave: 0,
        range_bonus: 0,
        air_bonus: 0,
        power_weight: 0,
    };

    pub fn of(view: View, weights: &Weights, settings: LevelSettings) -> Self {
        let [own, enemy] = [view.side(), view.side().enemy()].map(|side| view.standing(side));
        let (turn, strength) = (i32::from(view.turn()), i32::from(own.strength));
        let mut enemy_strength = i32::from(enemy.strength);
        if view.board().is_fogged {
            // Under fog the armies are assumed to be equal at first. That assumption fades over
            // the turns.
            enemy_strength +=
                view.lost_contacts().map(|ghost| i32::from(ghost.strength)).sum::<i32>();
            enemy_strength = enemy_strength.max(strength * (40 - turn).max(8) / 40);
        }
        let strength_share = FRACTION_ONE * strength / (strength + enemy_strength).max(1);
        let turns_left = (i32::from(view.turn_limit().unwrap_or(MAX_TURNS)) - turn).max(0);
        // These are fractions. Lateness rises to 1 at the turn limit, and boldness discounts the
        // enemy's reply.
        let lateness = (FRACTION_ONE
            - 10 * FRACTION_ONE * turns_left / (weights[Weight::Endgame] + 10))
            .max(0);
        let power_weight = FRACTION_ONE / 4 * turns_left.min(4);

        let is_behind = own.score() <= enemy.score();
        let lead = (strength_share - WINNING_SHARE).clamp(0, FRACTION_ONE / 4);
        let stalemate = if turns_left > 30 { (turn - STALEMATE_TURN).clamp(0, 32) } else { 0 };
        let boldness = (2 * lead + 4 * stalemate).min(176);
        let urgency =
            if is_behind { weights[Weight::Urgency] * lateness / FRACTION_ONE } else { 0 };
        let has_reply = turns_left > 0 || view.side() == Side::Blue;
        let loss_weight = weights[Weight::Loss] * settings.caution_factor / FRACTION_ONE
            * (FRACTION_ONE - boldness)
            / FRACTION_ONE;

        let moves_to_wave = i32::from(TURNS_BETWEEN_WAVES - 1 - view.turn() % TURNS_BETWEEN_WAVES);
        let rules = view.rules();
        let wave = rules.wave().iter().map(|unit| i32::from(rules[unit.otherwise].strength));
        let (early, late) = (weights[Weight::City], CITY_SCORE as i32 * SCORE_ONE);
        let is_marching = view.phase() == Phase::Move && turns_left > 0;
        let march = weights[Weight::March] * settings.march_factor / FRACTION_ONE;
        let ignores_economy = !settings.values_economy && !view.switches().is_empty();
        Self {
            strength_share,
            turns_left,
            loss_weight: if has_reply { loss_weight } else { 0 },
            gain_weight: if turns_left > 0 { weights[Weight::Gain] } else { 0 },
            kill_bonus: weights[Weight::KillBonus] * power_weight / FRACTION_ONE,
            march: if is_marching { march + urgency + boldness } else { 0 },
            city: (early + (late - early) * lateness / FRACTION_ONE)
                / if ignores_economy { 8 } else { 1 },
            wave: if moves_to_wave < turns_left { wave.sum::<i32>() * SCORE_ONE } else { 0 },
            moves_to_wave,
            income: i32::from(rules.tuning[Tunable::CityIncome])
                * i32::from(view.switches().has_points() && settings.values_economy)
                * turns_left.min(INCOME_TURNS)
                * PURCHASE_POINT_WORTH,
            range_bonus: weights[Weight::RangeBonus],
            air_bonus: weights[Weight::AirBonus],
            power_weight,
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
        if context.can_capture(city) {
            self.city_worth(context, city) << u8::from(is_enemys)
        } else {
            0
        }
    }

    /// The worth of one point of a type's strength, from its numbers alone.
    pub fn point_worth(&self, kind: &UnitType) -> i32 {
        let power = (i32::from(kind.attack) - 1) * SCORE_ONE / 2
            + (i32::from(kind.range) - 1) * self.range_bonus / 3
            + (i32::from(kind.movement.min(12)) - 4) * 3
            + i32::from(kind.is_air_mobile()) * self.air_bonus;
        SCORE_ONE + power.min(4 * SCORE_ONE) * self.power_weight / FRACTION_ONE
    }
}
