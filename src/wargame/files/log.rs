//! The log in a save. The game can be played without it, so a reader may pass over it.

use crate::codec::{Access, Codec};
use crate::wargame::board::Side;
use crate::wargame::rules::game::{Entry, EntryKind, Game, Log, MAX_ENTRIES};

/// Reads into an empty log. Of this turn, it writes only the first `count` entries.
pub fn section(codec: &mut Codec, game: &Game, log: &mut Access<Log>, count: usize) {
    codec.optional("logs", "the log", &mut |codec| {
        let mut has_last_turn = log.has_last_turn;
        codec.flag(&mut has_last_turn);
        log.store(|log| log.has_last_turn = has_last_turn);
        for (is_last, count) in [(true, log.last_turn.len()), (false, count)] {
            for place in 0..codec.count(count, 0..=MAX_ENTRIES) {
                let given = if is_last { &log.last_turn } else { &log.this_turn }.get(place);
                let read = entry(codec, given.copied().unwrap_or(Entry::BLANK));
                log.store(|log| {
                    let turn = if is_last { &mut log.last_turn } else { &mut log.this_turn };
                    turn.extend(read.filter(|entry| entry.suits(game)));
                });
            }
        }
    });
}

/// Gives none for a kind of entry that only a later release knows.
fn entry(codec: &mut Codec, mut entry: Entry) -> Option<Entry> {
    let kind = EntryKind::ALL.get(usize::from(codec.byte(entry.kind as u8)));
    codec.hex(&mut entry.hex);
    codec.pick(&mut entry.side, &Side::BOTH);
    codec.u8(&mut entry.subject);
    codec.u8(&mut entry.detail);
    codec.bytes(&mut entry.numbers);
    kind.map(|&kind| Entry { kind, ..entry })
}
