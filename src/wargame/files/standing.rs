//! Standing orders in a save, and in the output.

use super::{MAX_UNDO, Output};
use crate::base::hex::Hex;
use crate::codec::{Access, Codec, Pair};
use crate::wargame::board::{Cell, Map, Side, Unit, UnitId};
use crate::wargame::rules::standing::{
    ALONE, Cause, Change, JournalEntry, MAX_JOURNAL, Notice, Overflow, StandingOrder,
    StandingOrders, UnitOrder,
};

const LONE_MARCH: UnitOrder = UnitOrder::March { is_close: false, goal: ALONE, place: ALONE };

/// Each kind of order, as a save numbers them.
static KINDS: [UnitOrder; 10] = [
    UnitOrder::None,
    UnitOrder::Asleep,
    LONE_MARCH,
    UnitOrder::Ended(Change::Arrived),
    UnitOrder::Ended(Change::Stopped(Cause::Attacked)),
    UnitOrder::Ended(Change::Stopped(Cause::Enemy)),
    UnitOrder::Ended(Change::Stopped(Cause::NoWay)),
    UnitOrder::Ended(Change::Stopped(Cause::Occupied)),
    UnitOrder::Ended(Change::Woke(Cause::Attacked)),
    UnitOrder::Ended(Change::Woke(Cause::Enemy)),
];

/// Reads into an empty `standing`. The orders are those of the present, and the journal leads back
/// from there to the saved state.
pub fn section(codec: &mut Codec, map: &Map, standing: &mut Access<StandingOrders>) {
    codec.optional("STND", "a standing order", &mut |codec| {
        let mut overflow = standing.overflow;
        codec.pick(&mut overflow, &[Overflow::None, Overflow::Orders, Overflow::Journal]);
        standing.store(|standing| standing.overflow = overflow);

        let mut holders = standing.holders().iter();
        while let Some(id) = unit(codec, holders.next()) {
            let order = order(codec, map, standing[id]);
            standing.store(|standing| standing.set_for_good(id, order));
        }

        let (mut length, mut end) = (standing.journal.len() as u16, None);
        codec.u16(&mut length);
        codec.require(usize::from(length) <= MAX_JOURNAL);
        for place in 0..usize::from(length).min(MAX_JOURNAL) {
            let entry = entry(codec, map, standing.journal.get(place).copied());
            if let JournalEntry::Step { first, count } = entry {
                codec.require(Some(usize::from(first)) >= end);
                end = Some(usize::from(first) + usize::from(count));
            }
            codec.require(end.is_some_and(|end| end <= MAX_UNDO));
            standing.store(|standing| standing.journal.push(entry));
        }
    });
}

fn unit(codec: &mut Codec, id: Option<UnitId>) -> Option<UnitId> {
    UnitId::new(codec.byte(id.map_or(0, UnitId::index) as u8))
}

fn entry(codec: &mut Codec, map: &Map, given: Option<JournalEntry>) -> JournalEntry {
    let (id, before, [mut first, mut count]) = match given {
        Some(JournalEntry::Before(id, before)) => (Some(id), before, [0; 2]),
        Some(JournalEntry::Step { first, count }) => (None, UnitOrder::None, [first, count]),
        None => (None, UnitOrder::None, [0; 2]),
    };
    if let Some(id) = unit(codec, id) {
        return JournalEntry::Before(id, order(codec, map, before));
    }
    codec.u16(&mut first);
    codec.u16(&mut count);
    JournalEntry::Step { first, count }
}

fn order(codec: &mut Codec, map: &Map, given: UnitOrder) -> UnitOrder {
    let mut kind = if given.goal().is_some() { LONE_MARCH } else { given };
    codec.pick(&mut kind, &KINDS);
    if kind != LONE_MARCH {
        return kind;
    }
    let mut is_close = matches!(given, UnitOrder::March { is_close: true, .. });
    let mut is_in_group = given.place() != ALONE;
    let goal = cell(codec, map, given.goal().unwrap_or(ALONE));
    codec.flag(&mut is_in_group);
    let place = if is_in_group { cell(codec, map, given.place()) } else { ALONE };
    codec.flag(&mut is_close);
    UnitOrder::March { is_close, goal, place }
}

fn cell(codec: &mut Codec, map: &Map, given: Cell) -> Cell {
    let mut hex = if codec.is_reading() { Hex::default() } else { map.hex(given) };
    codec.hex(&mut hex);
    codec.require(map.contains(hex));
    if map.contains(hex) { map.cell(hex) } else { ALONE }
}

impl Output<'_> {
    /// Confirms the order that a unit has just been given.
    pub fn standing_order(&mut self, unit: &Unit, order: StandingOrder) {
        let (word, goal) = match order {
            StandingOrder::None => ("awake", None),
            StandingOrder::Asleep => ("asleep", None),
            StandingOrder::March { goal } => ("marching", Some(goal)),
        };
        let pairs: [Pair; 3] =
            [("at", &unit.hex()), ("side", &unit.side.name()), ("goal", &goal.unwrap_or_default())];
        self.line(word, &pairs[..2 + usize::from(goal.is_some())]);
    }

    pub fn notice(&mut self, side: Side, Notice { at, change, .. }: Notice) {
        let (word, cause) = match change {
            Change::Arrived => ("arrived", None),
            Change::Waiting => ("waiting", None),
            Change::Stopped(cause) => ("interrupted", Some(cause)),
            Change::Woke(cause) => ("woke", Some(cause)),
        };
        let pairs: [Pair; 3] =
            [("at", &at), ("side", &side.name()), ("cause", &cause.map_or("", Cause::name))];
        self.line(word, &pairs[..2 + usize::from(cause.is_some())]);
    }
}
