//! Spending points: envoys first, where a country costs less than its army and cities would.

use super::OrderPicker;
use crate::base::hex::Hex;
use crate::wargame::rules::advanced::{AdvancedOrder, Verb, politics};
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::MAX_TURNS;

/// About what one of a country's units, with its share of the cities, would cost to buy.
const ALLY_PRICE: i32 = 16;

impl OrderPicker<'_> {
    pub(super) fn send_envoy(self) -> Option<AdvancedOrder> {
        let envoy = |country: usize| self.allowed(Verb::Court.with(country as u8, Hex::default()));
        let open = self.countries_to_court().filter(|&(_, country)| envoy(country).is_some());
        envoy(open.max()?.1)
    }

    /// Whether nothing needs saving for the next envoy.
    pub(super) fn can_spend(self) -> bool {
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
