//! Missions for the wings.

use super::OrderPicker;
use crate::base::hex::{Direction, Hex};
use crate::wargame::ai::scale::DIE_FACES;
use crate::wargame::board::Traits;
use crate::wargame::rules::advanced::aircraft::{self, Mission, Wing};
use crate::wargame::rules::advanced::{AdvancedOrder, Verb};
use crate::wargame::rules::classic::total_strength;
use crate::wargame::rules::config::{Odds, Switches, Tunable};

/// A wing moves its base if that brings it this many hexes nearer to the army.
const MIN_REBASE_GAIN: u16 = 5;
/// The front is under pressure if the enemies near it have one part in this many of the army's
/// strength.
const PRESSURE_RATIO: u16 = 6;
/// The strength that a strike must gain, summed over `DIE_FACES`, to draw a fighter from such a
/// front.
const MIN_STRIKE_GAIN: i32 = DIE_FACES / 2;

impl OrderPicker<'_> {
    /// The first mission that `choose` finds for a ready wing. One at half strength or less rests.
    pub(super) fn first_wing_order(
        self,
        choose: fn(Self, u8, &Wing) -> Option<AdvancedOrder>,
    ) -> Option<AdvancedOrder> {
        (0..).zip(self.view.wings()).find_map(|(number, wing)| {
            let is_fit = 2 * wing.strength > self.view.rules()[wing.kind].strength;
            if is_fit && wing.mission == Mission::Ready { choose(self, number, wing) } else { None }
        })
    }

    /// One fighter looks ahead of the army, unless it is needed for cover. So do bombers while no
    /// enemy is in sight.
    pub(super) fn scout(self, number: u8, wing: &Wing) -> Option<AdvancedOrder> {
        let view = self.view;
        let is_first = view.wings().iter().all(|wing| wing.mission != Mission::Scout);
        let is_blind = !view.known().has_units(view.side().enemy());
        if !view.switches().contains(Switches::SIGHT)
            || !(is_blind
                || is_first && self.is_fighter(wing) && self.cover_order(number).is_none())
        {
            return None;
        }
        let rings = [5, 9, 13].into_iter().flat_map(|distance| {
            (0..12).map(move |twelfth| {
                let (side, along) =
                    (Direction::ALL[twelfth / 2], distance / 2 * (twelfth as i16 % 2));
                self.centre.toward(side, distance).toward(side.turned(2), along)
            })
        });
        let missions = rings.filter_map(|hex| self.allowed(Verb::Scout.with(number, hex)));
        let (scouting_value, at) =
            missions.map(|mission| (self.scouting_value(mission.at), mission.at)).max()?;
        (scouting_value > 0).then_some(Verb::Scout.with(number, at))
    }

    /// How much there is to learn around a hex: unseen ground, and signs of the enemy.
    fn scouting_value(self, hex: Hex) -> i32 {
        let (view, map) = (self.view, self.view.map());
        let sight = u16::from(view.rules().tuning[Tunable::ScoutSight]);
        let is_unseen = |hex: &Hex| map.ground_at(*hex).is_land() && !view.sees(*hex);
        let samples = Direction::ALL.map(|side| hex.toward(side, sight as i16 / 2 + 1));
        let unseen = samples.into_iter().chain([hex]).filter(is_unseen).count() as i32;
        let ghosts =
            view.lost_contacts().filter(|ghost| ghost.hex.distance(hex) <= sight).count() as i32;
        let signs = 3 * ghosts + i32::from(self.enemy_near(hex, sight + 2)) / 2;
        // With no sign of it, the enemy is likeliest toward the middle of the map.
        let remoteness = i32::from(2 * hex.distance(self.centre) + hex.distance(map.centre()));
        unseen * (64 + 4 * signs.min(30) - remoteness.min(60)) - 200 * self.flak_near(hex)
    }

    /// Strikes where that adds most. Failing that it covers the front, or follows the army.
    pub(super) fn strike_or_cover(self, number: u8, wing: &Wing) -> Option<AdvancedOrder> {
        let view = self.view;
        let attack = u16::from(wing.attack(view.rules()));
        let strikes = view.board().army(view.side().enemy()).filter_map(|(id, enemy)| {
            self.allowed(Verb::Strike.with(number, enemy.hex()))?;
            let battle = view.battle(id);
            let result = |attack| -> i32 {
                let row = view.rules().table.row(Odds::of(attack, battle.defense));
                let outcomes =
                    row.iter().map(|&cell| battle.foresee(view.board(), view.rules(), cell));
                let capped = |loss: u8| i32::from(loss.min(enemy.strength + 1));
                outcomes
                    .map(|cell| capped(cell.defender_loss) - i32::from(cell.attacker_loss))
                    .sum()
            };
            let gain = result(battle.attack + attack) - result(battle.attack);
            Some((gain - 2 * self.flak_near(enemy.hex()), enemy.hex()))
        });
        let cover = self.cover_order(number);
        let least_gain = if cover.is_some() { MIN_STRIKE_GAIN } else { 0 };
        if let Some((_, at)) = strikes.max().filter(|&(gain, _)| gain > least_gain) {
            return Some(Verb::Strike.with(number, at));
        }
        if cover.is_some() {
            return cover;
        }
        let is_nearer = |city: &Hex| {
            city.distance(self.centre) + MIN_REBASE_GAIN <= wing.base.distance(self.centre)
        };
        match aircraft::home_city(view.known(), view.side()).filter(is_nearer) {
            Some(city) => self.allowed(Verb::Rebase.with(number, city)),
            None => self.allowed(Verb::Cover.with(number, self.centre)),
        }
    }

    /// An order to cover the foremost unit, on which the enemy's strikes will fall, if it is under
    /// pressure and no other wing covers.
    fn cover_order(self, number: u8) -> Option<AdvancedOrder> {
        let (view, wings) = (self.view, self.view.wings());
        if !self.is_fighter(&wings[usize::from(number)])
            || wings.iter().any(|wing| wing.mission == Mission::Cover)
        {
            return None;
        }
        let nearest = |side, to: Hex| {
            view.board().army(side).map(|(_, unit)| unit.hex()).min_by_key(|hex| hex.distance(to))
        };
        let front = nearest(view.side(), nearest(view.side().enemy(), self.centre)?)?;
        let pressure = self.enemy_near(front, view.rules().tuning[Tunable::CoverRange].into());
        let is_pressed = pressure * PRESSURE_RATIO >= total_strength(view.board(), view.side());
        self.allowed(Verb::Cover.with(number, front)).filter(|_| is_pressed)
    }

    fn is_fighter(self, wing: &Wing) -> bool {
        self.view.rules()[wing.kind].traits.contains(Traits::FIGHTER)
    }

    fn flak_near(self, hex: Hex) -> i32 {
        let (rules, enemies) =
            (self.view.rules(), self.view.board().army(self.view.side().enemy()));
        let flak = enemies.filter(|(_, unit)| {
            rules[unit.kind].traits.contains(Traits::FLAK)
                && unit.hex().distance(hex) <= rules.tuning[Tunable::FlakRange].into()
        });
        flak.count() as i32
    }
}
