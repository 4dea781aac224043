use super::*;
use crate::base::hex::Hex;

fn entry(kind: EntryKind, number: usize) -> Entry {
    Entry { kind, hex: Hex::new(number as i16, 0), ..Entry::BLANK }
}

fn count(log: &Log, kind: EntryKind) -> usize {
    log.this_turn.iter().filter(|entry| entry.kind == kind).count()
}

#[test]
fn in_a_full_log_the_latest_details_give_way_to_news() {
    let mut log = Log::new();
    (0..300).for_each(|number| log.add(entry(EntryKind::Moved, number), Side::Blue));
    for number in 0..120 {
        log.add(entry(EntryKind::Battle, number), Side::Blue);
        log.add(entry(EntryKind::Eliminated, number), Side::Blue);
    }
    let kinds = [EntryKind::Moved, EntryKind::Battle, EntryKind::Eliminated];
    assert_eq!(kinds.map(|kind| count(&log, kind)), [0, 80, 120]);
    assert_eq!((log.this_turn.omitted, log.this_turn[0]), (340, entry(EntryKind::Battle, 0)));
}

#[test]
fn a_mark_still_holds_after_entries_have_given_way() {
    let mut log = Log::new();
    (0..250).for_each(|number| log.add(entry(EntryKind::Moved, number), Side::Blue));
    log.add(entry(EntryKind::Eliminated, 1), Side::Blue);
    let mark = log.mark();
    (2..9).for_each(|number| log.add(entry(EntryKind::Eliminated, number), Side::Blue));
    log.rewind(mark);
    assert_eq!((count(&log, EntryKind::Eliminated), log.mark()), (1, 251));
    assert_eq!(log.this_turn.last(), Some(&entry(EntryKind::Eliminated, 1)));
}
