//! The log in a save. The game can be played without it, so a reader may pass over it.

use crate::codec::{Access, Codec};
use crate::wargame::board::Side;
use crate::wargame::rules::game::{Entry, EntryKind, Game, Log, MAX_ENTRIES};

/// Reads into an empty log. Of this turn, it writes only what came before `mark`.
pub fn section(codec: &mut Codec, game: &Game, log: &mut Access<Log>, mark: u16) {
    codec.optional("logs", "the log", &mut |codec| {
        let (mut has_last_turn, earlier) = (log.has_last_turn, log.count_before(mark));
        codec.flag(&mut has_last_turn);
        for (is_last, count) in [(true, log.last_turn.len()), (false, earlier)] {
            for place in 0..codec.count(count, 0..=MAX_ENTRIES) {
                let given = if is_last { &log.last_turn } else { &log.this_turn }.get(place);
                let read = entry(codec, given.copied().unwrap_or(Entry::BLANK));
                log.store(|log| match read.filter(|entry| entry.suits(game)) {
                    Some(entry) if !is_last => log.add(entry, game.side.enemy()),
                    read => log.last_turn.entries.extend(read),
                });
            }
        }
        let mut omitted = [log.last_turn.omitted, mark - earlier as u16];
        omitted.iter_mut().for_each(|count| codec.u16(count));
        let (mut has_losses, mut since, mut losses) =
            (true, log.losses_since, log.checkpoint_losses);
        codec.flag(&mut has_losses);
        codec.u16(&mut since);
        for losses in &mut losses {
            codec.u32(&mut losses.units);
            codec.u32(&mut losses.strength);
        }
        log.store(|log| {
            log.has_last_turn = has_last_turn;
            [log.last_turn.omitted, log.this_turn.omitted] = omitted;
            log.losses_since = if has_losses { since } else { game.turn };
            (log.losses, log.checkpoint_losses) = (losses, losses);
        });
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
