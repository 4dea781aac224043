//! The save file: a state, the orders given since, and the record of what came before.

use arrayvec::ArrayVec;

use super::envelope::Envelope;
use super::{Parsed, Source, legions, read_state, write_state};
use crate::advanced::{Shape, Verb};
use crate::game::{Game, Order, Player, Speed};
use crate::hex::Hex;
use crate::platform::{FileError, Files};

const ENVELOPE: Envelope =
    Envelope { signature: "Board Warfare save\r\n\x1A", game: "Board Warfare", version: 1 };

/// The most orders that can be undone in a row.
pub const MAX_UNDO: usize = 512;

/// An order in 32 bits: its kind, then four numbers of 7 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedOrder(pub u32);

impl PackedOrder {
    pub const SIZE: usize = 4;

    /// The order's hexes must be on a map.
    pub fn new(order: Order) -> Self {
        let nowhere = Hex::default();
        let (kind, first, second) = match order {
            Order::Move { from, to } => (0, from, to),
            Order::Bridge { at } => (1, at, nowhere),
            Order::Target { from, at } => (2, from, at),
            Order::Advance { from, to } => (3, from, to),
            Order::End => (4, nowhere, nowhere),
            Order::Resign => (5, nowhere, nowhere),
            Order::Die(roll) => (6, Hex::new(roll.into(), 0), nowhere),
            Order::Special(order) if order.verb.shape() == Shape::TwoHexes => {
                (7 + order.verb as u32, order.from, order.at)
            }
            Order::Special(order) => {
                (12, Hex::new(order.verb as i16, order.number.into()), order.at)
            }
            Order::Legions(order) => {
                let [first, second] = legions::pack(order);
                (13, first, second)
            }
        };
        let bits = |hex: Hex| hex.col as u32 | (hex.row as u32) << 7;
        Self(kind | bits(first) << 4 | bits(second) << 18)
    }

    pub fn unpack(self) -> Option<Order> {
        let hex = |bits: u32| Hex::new(bits as i16 & 127, (bits >> 7) as i16 & 127);
        let (first, second) = (hex(self.0 >> 4), hex(self.0 >> 18));
        Some(match self.0 & 15 {
            0 => Order::Move { from: first, to: second },
            1 => Order::Bridge { at: first },
            2 => Order::Target { from: first, at: second },
            3 => Order::Advance { from: first, to: second },
            4 => Order::End,
            5 => Order::Resign,
            6 => Order::Die(first.col as u8),
            kind @ 7..12 => Order::Special(Verb::ALL[kind as usize - 7].between(first, second)),
            12 => Order::Special(Verb::ALL.get(first.col as usize)?.with(first.row as u8, second)),
            13 => Order::Legions(legions::unpack([first, second])?),
            _ => return None,
        })
    }
}

/// Who plays, and how hard the machine works. No part of the game's state or hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub players: [Player; 2],
    pub speed: Speed,
}

impl Seating {
    pub const HUMANS: Self = Self { players: [Player::Human; 2], speed: Speed::Slow };
}

/// What a save holds besides its state and its records.
pub struct Save {
    pub seating: Seating,
    /// Whether the state is that of a turn's opening.
    pub is_turn_start: bool,
    /// Given since the state. They have not been checked against it.
    pub orders: ArrayVec<PackedOrder, MAX_UNDO>,
}

impl Save {
    pub const fn new(seating: Seating) -> Self {
        Self { seating, is_turn_start: false, orders: ArrayVec::new_const() }
    }
}

/// Takes each byte of the whole game's record, numbered 0, and of the last turn's, numbered 1.
pub type Records<'a> = &'a mut dyn FnMut(usize, u8);

const RECORD_TAGS: [&str; 2] = ["PAST", "LAST"];

pub fn write_save(
    files: &mut dyn Files,
    name: &[u8],
    save: &Save,
    state: &Game,
    records: [&[u8]; 2],
) -> Result<(), FileError> {
    ENVELOPE.write(files, name, &|sink| {
        sink.section("SEAT", &|sink| {
            sink.bytes(&save.seating.players.map(Player::number));
            sink.bytes(&[save.seating.speed as u8, save.is_turn_start.into()]);
        });
        write_state(state, sink);
        sink.section("UNDO", &|sink| save.orders.iter().for_each(|order| sink.u32(order.0)));
        for (tag, record) in RECORD_TAGS.into_iter().zip(records) {
            sink.section(tag, &|sink| sink.bytes(record));
        }
    })
}

/// Reads a save into `save` and `state`, and hands on its records.
pub fn read_save(
    files: &mut dyn Files,
    name: &[u8],
    save: &mut Save,
    state: &mut Game,
    records: Records,
) -> Parsed {
    ENVELOPE.read(files, name, &mut |source| read_sections(source, save, state, records))
}

fn read_sections(source: &mut Source, save: &mut Save, state: &mut Game, records: Records) {
    source.section("SEAT", "the players", &mut |source, _| {
        for player in &mut save.seating.players {
            *player = Player::numbered(source.within(0..=5));
        }
        save.seating.speed = source.pick(&[Speed::Slow, Speed::Fast]);
        save.is_turn_start = source.flag();
    });
    read_state(source, state);
    source.section("UNDO", "an order", &mut |source, length| {
        let count = (length as usize / PackedOrder::SIZE).min(MAX_UNDO);
        save.orders.clear();
        save.orders.extend((0..count).map(|_| PackedOrder(source.u32())));
    });
    for (place, tag) in RECORD_TAGS.into_iter().enumerate() {
        source.section(tag, "the replay", &mut |source, length| {
            for _ in 0..length {
                let byte = source.u8();
                if source.outcome().is_err() {
                    break;
                }
                records(place, byte);
            }
        });
    }
}
