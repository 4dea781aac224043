//! Counts how often the advanced rules come into play for one player.

use std::collections::BTreeMap;

use board_warfare::internals::board::Side;
use board_warfare::internals::game::Event;

/// By the word of the event's output line.
#[derive(Default)]
pub struct Usage(pub BTreeMap<&'static str, u32>);

impl Usage {
    pub fn count(&mut self, event: Event, side: Side) {
        if let Event::News(news) = event
            && news.side == side
        {
            *self.0.entry(news.topic.line().0).or_default() += 1;
        }
    }

    pub fn for_each_game(&self, games: usize) -> String {
        let means = self
            .0
            .iter()
            .map(|(word, &count)| format!("{word} {:.1}", f64::from(count) / games as f64));
        means.collect::<Vec<_>>().join(", ")
    }
}
