//! Spending points: envoys first, where a country bars the way to the enemy or costs less than its
//! army and cities would.

use super::OrderPicker;
use crate::base::hex::Hex;
use crate::wargame::ai::finishing::borders::barring_country;
use crate::wargame::board::PathGrid;
use crate::wargame::rules::advanced::{AdvancedOrder, Verb, politics, purchase};
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::MAX_TURNS;

/// About what one of a country's units, with its share of the cities, would cost to buy.
const ALLY_PRICE: i32 = 16;

impl OrderPicker<'_> {
    pub(super) fn spend(self, paths: &mut PathGrid) -> Option<AdvancedOrder> {
        let envoy = |country: usize| self.allowed(Verb::Court.with(country as u8, Hex::default()));
        let open = self.countries_to_court().filter(|&(_, country)| envoy(country).is_some());
        let usual = (open.max().and_then(|(_, country)| envoy(country)))
            .or_else(|| self.allowed(Verb::AutoBuy.alone()).filter(|_| self.can_spend()));
        // The search for a way costs time, so it is left out when there is nothing to decide.
        if usual.is_none() && politics::neutrals(self.view.known()).all(|it| envoy(it).is_none()) {
            return None;
        }
        let army = self.view.board().army(self.view.side());
        let (_, middle) = army.min_by_key(|(_, unit)| unit.hex().distance(self.centre))?;
        barring_country(self.view, paths, middle.cell()).map_or(usual, envoy)
    }

    /// The standard army has flak even in a game without aircraft.
    pub(super) fn sell_idle_flak(self) -> Option<AdvancedOrder> {
        let view = self.view;
        view.board().army(view.side()).find_map(|(_, unit)| {
            let is_idle = purchase::is_idle_flak(view.known(), &view.rules()[unit.kind]);
            self.allowed(Verb::Sell.with(0, unit.hex())).filter(|_| is_idle)
        })
    }

    /// Whether nothing needs saving for the next envoy.
    fn can_spend(self) -> bool {
        self.countries_to_court().next().is_none()
            || self.view.income() >= self.view.rules().tuning[Tunable::CourtPrice].into()
    }

    /// The profit and the index of each country that is worth winning and can be won in time.
    fn countries_to_court(self) -> impl Iterator<Item = (i32, usize)> {
        let view = self.view;
        let tunable = move |tunable| i32::from(view.rules().tuning[tunable]);
        let turns_left = i32::from(view.turn_limit().unwrap_or(MAX_TURNS)) - i32::from(view.turn());
        politics::neutrals(view.known()).filter_map(move |country| {
            let leaning = view.advanced().stances[country].leaning_to(view.side());
            let envoys = (tunable(Tunable::Alliance) - i32::from(leaning) - 1)
                / tunable(Tunable::CourtTilt)
                + 1;
            let army = i32::from(view.map().countries[country].army) + 1;
            let profit = army * ALLY_PRICE - envoys * tunable(Tunable::CourtPrice);
            (profit > 0 && (1..turns_left).contains(&envoys)).then_some((profit, country))
        })
    }
}
