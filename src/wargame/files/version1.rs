//! Reads the parts of a version 1 save that differ from today's. Its state is the same, but it has
//! no header section, and each order is 32 bits with no check.

use super::opcodes::{Step, step, two_hexes};
use crate::base::hex::{Direction, Hex};
use crate::base::player::Level;
use crate::codec::{Codec, Unreadable, envelope};
use crate::wargame::battles::formation::{Square, TroopId};
use crate::wargame::battles::siege::{Machine, Order as Siege, Spell};
use crate::wargame::rules::advanced::Verb;
use crate::wargame::rules::game::Order;
use crate::wargame::rules::legions::Order as Legions;

const STATE_TAGS: [&[u8; 4]; 8] =
    [b"RULE", b"LAND", b"UNIT", b"TURN", b"DICE", b"STAT", b"ADVN", b"LEGN"];

/// The advanced rules' verbs, by their numbers in version 1.
const VERBS: [Verb; 17] = {
    use Verb::*;
    [
        Split, Merge, Blow, Clear, Place, Mine, Sell, Buy, Scout, Strike, Cover, Rebase, Scrap,
        Court, SellAll, AutoBuy, AutoPlace,
    ]
};

/// Four bits of kind, and then four numbers of 7 bits.
fn unpack(bits: u32) -> Option<Order> {
    let [first, second] = two_hexes(bits >> 4);
    let (verb, number) = (first.col as usize, first.row as u8);
    Some(match bits & 15 {
        0 => Order::Move { from: first, to: second },
        1 => Order::Bridge { at: first },
        2 => Order::Target { from: first, at: second },
        3 => Order::Advance { from: first, to: second },
        4 => Order::End,
        5 => Order::Resign,
        6 => Order::Die(first.col as u8),
        kind @ 7..12 => Order::Advanced(VERBS[kind as usize - 7].between(first, second)),
        12 => Order::Advanced(VERBS.get(verb)?.with(number, second)),
        13 => Order::Legions(unpack_legions(verb, number, second)?),
        _ => return None,
    })
}

fn unpack_legions(verb: usize, number: u8, at: Hex) -> Option<Legions> {
    let (choice, place) = (Some(number).filter(|&number| number != 127), usize::from(number));
    Some(match verb {
        0 => Legions::Face { at, facing: *Direction::ALL.get(place)? },
        1 => Legions::Draft(choice),
        2 => Legions::Enlist { at: Square::numbered(at.col as usize), troop: choice.map(TroopId) },
        3 => Legions::Equip(*Machine::ALL.get(place)?),
        4 => Legions::Hire { design: choice, at },
        5 => Legions::Siege(unpack_siege(at.col | at.row << 7)?),
        _ => return None,
    })
}

/// Four bits each of kind, column and row.
fn unpack_siege(bits: i16) -> Option<Siege> {
    let hex = Hex::new(bits >> 4 & 15, bits >> 8);
    Some(match bits & 15 {
        0 => Siege::Step(hex),
        1 => Siege::Attack(hex),
        2 => Siege::Wait,
        3 => Siege::Defend,
        4 => Siege::Withdraw,
        5 => Level::new(hex.col as u8).map_or(Siege::Auto, Siege::AutoAt),
        kind => Siege::Cast(*Spell::ALL.get(kind as usize - 6)?, hex),
    })
}

fn read_word(codec: &mut Codec) -> u32 {
    let mut word = 0;
    codec.u32(&mut word);
    word
}

fn step_of(codec: &mut Codec, word: u32) -> Step {
    let order = unpack(word);
    if order.is_none() {
        codec.reject(Unreadable::Damaged("an order"));
    }
    Step { order: order.unwrap_or(Order::End), check: 0 }
}

pub fn read_step(codec: &mut Codec) -> Step {
    let word = read_word(codec);
    step_of(codec, word)
}

/// Reads a record, and hands it on as today's saves hold it. Its last order gets `last_check`.
pub fn convert_record(codec: &mut Codec, last_check: u16, keep: &mut dyn FnMut(&[u8])) {
    Codec::write(keep, &mut |out| {
        let mut is_in_state = codec.has_more();
        while codec.has_more() {
            let mut word = read_word(codec);
            // No order has the bits of one of these tags.
            if is_in_state && STATE_TAGS.contains(&&word.to_le_bytes()) {
                let mut length = read_word(codec);
                out.u32(&mut word);
                out.u32(&mut length);
                for _ in 0..length {
                    if !codec.has_more() {
                        return codec.require(false);
                    }
                    out.byte(codec.byte(0));
                }
                continue;
            }
            if core::mem::take(&mut is_in_state) {
                envelope::end(out);
            }
            let mut next = step_of(codec, word);
            next.check = if codec.has_more() { 0 } else { last_check };
            step(out, &mut next);
        }
        if is_in_state {
            envelope::end(out);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_order_is_unpacked_and_survives_today_s_format() {
        let (from, at, nowhere) = (Hex::new(127, 3), Hex::new(5, 100), Hex::default());
        let pair = |verb: Verb| Order::Advanced(verb.between(from, at));
        let siege = |order| Order::Legions(Legions::Siege(order));
        let (square, paths) = (Square::numbered(24), Hex::new(14, 9));
        let cases = [
            ([0, 127, 3, 5, 100], Order::Move { from, to: at }),
            ([1, 127, 3, 0, 0], Order::Bridge { at: from }),
            ([2, 127, 3, 5, 100], Order::Target { from, at }),
            ([3, 127, 3, 5, 100], Order::Advance { from, to: at }),
            ([4, 0, 0, 0, 0], Order::End),
            ([5, 0, 0, 0, 0], Order::Resign),
            ([6, 5, 0, 0, 0], Order::Die(5)),
            ([7, 127, 3, 5, 100], pair(Verb::Split)),
            ([11, 127, 3, 5, 100], pair(Verb::Place)),
            ([12, 7, 31, 5, 100], Order::Advanced(Verb::Buy.with(31, at))),
            ([12, 16, 0, 0, 0], Order::Advanced(Verb::AutoPlace.with(0, nowhere))),
            ([13, 0, 0, 5, 100], Order::Legions(Legions::Face { at, facing: Direction::N })),
            ([13, 1, 127, 0, 0], Order::Legions(Legions::Draft(None))),
            (
                [13, 2, 0, 24, 0],
                Order::Legions(Legions::Enlist { at: square, troop: Some(TroopId(0)) }),
            ),
            ([13, 3, 3, 0, 0], Order::Legions(Legions::Equip(Machine::Cart))),
            ([13, 4, 27, 5, 100], Order::Legions(Legions::Hire { design: Some(27), at })),
            ([13, 5, 0, 97, 19], siege(Siege::Attack(paths))),
            ([13, 5, 0, 37, 0], siege(Siege::AutoAt(Level::ALL[1]))),
            ([13, 5, 0, 108, 19], siege(Siege::Cast(Spell::Bless, paths))),
        ];
        for ([kind, a, b, c, d], order) in cases {
            assert_eq!(unpack(kind | a << 4 | b << 11 | c << 18 | d << 25), Some(order));
            let (mut bytes, mut read) = (Vec::new(), Step::BLANK);
            Codec::write(&mut |more| bytes.extend_from_slice(more), &mut |codec| {
                step(codec, &mut Step { order, check: 0 })
            });
            Codec::read_slice(&bytes, &mut |codec| step(codec, &mut read)).unwrap();
            // No order grows, so a full record still fits once it is converted.
            assert!(read.order == order && bytes.len() <= 4, "{order:?}");
        }
    }
}
