//! The orders of Legions: as a line of an order file, and packed for a save.

use super::read_troop;
use crate::format::{Parsed, Words, siege};
use crate::formation::{Book, Square, TroopId};
use crate::hex::{Direction, Hex};
use crate::legions::Order;
use crate::siege::Machine;

const VERBS: [&str; 8] = ["face", "draft", "enlist", "dismiss", "equip", "hire", "look", "preview"];
/// Stands for no design or no troop in a packed order.
const NONE: u8 = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Order),
    /// At a formation on the map, or else at the draft.
    Look(Option<Hex>),
    Preview {
        from: Hex,
        at: Hex,
    },
}

impl Command {
    /// None if the line is no order of Legions.
    pub fn parse(mut words: Words, book: &Book) -> Option<Parsed<Self>> {
        if let Some(order) = siege::read_order(&mut words) {
            return Some(order.map(|order| Self::Play(Order::Siege(order))));
        }
        words.take_any(&VERBS).map(|verb| Self::read(verb, words, book))
    }

    fn read(verb: usize, mut words: Words, book: &Book) -> Parsed<Self> {
        let words = &mut words;
        let command = match verb {
            0 => Self::Play(Order::Face {
                at: words.hex()?,
                facing: Direction::ALL[words.choice("a side", &Direction::NAMES)?],
            }),
            1 => Self::Play(Order::Draft(read_design(words, book)?)),
            2 | 3 => Self::Play(Order::Enlist {
                troop: if verb == 2 { Some(read_troop(words, book)?) } else { None },
                at: read_square(words)?,
            }),
            4 => {
                Self::Play(Order::Equip(Machine::ALL[words.choice("a machine", &Machine::NAMES)?]))
            }
            5 => Self::Play(Order::Hire { at: words.hex()?, design: read_design(words, book)? }),
            6 if words.is_empty() => Self::Look(None),
            6 => Self::Look(Some(words.hex()?)),
            _ => Self::Preview { from: words.hex()?, at: words.hex()? },
        };
        words.finish().map(|()| command)
    }
}

/// None at the end of the line.
fn read_design(words: &mut Words, book: &Book) -> Parsed<Option<u8>> {
    match book.design_named(words.peek()) {
        None if words.is_empty() => Ok(None),
        None => Err(words.expected(format_args!("a design; show lists them"))),
        Some(design) => {
            words.word();
            Ok(Some(design as u8))
        }
    }
}

fn read_square(words: &mut Words) -> Parsed<Square> {
    let before = *words;
    let square = words.hex().ok().and_then(|hex| Square::new(hex.col.into(), hex.row.into()));
    square.ok_or_else(|| before.expected(format_args!("a square, from 0,0 to 4,4")))
}

/// Four numbers below 128: the verb, a number, and a hex.
pub fn pack(order: Order) -> [Hex; 2] {
    let nowhere = Hex::default();
    let (verb, number, hex) = match order {
        Order::Face { at, facing } => (0, facing as u8, at),
        Order::Draft(design) => (1, design.unwrap_or(NONE), nowhere),
        Order::Enlist { at, troop } => {
            (2, troop.map_or(NONE, |troop| troop.0), Hex::new(at.index() as i16, 0))
        }
        Order::Equip(machine) => (3, machine as u8, nowhere),
        Order::Hire { design, at } => (4, design.unwrap_or(NONE), at),
        Order::Siege(order) => {
            let bits = order.bits();
            (5, (bits >> 14) as u8, Hex::new(bits as i16 & 127, (bits >> 7) as i16 & 127))
        }
    };
    [Hex::new(verb, number.into()), hex]
}

pub fn unpack([Hex { col: verb, row }, at]: [Hex; 2]) -> Option<Order> {
    let (number, place) = (Some(row as u8).filter(|&number| number != NONE), row as usize);
    Some(match verb {
        0 => Order::Face { at, facing: *Direction::ALL.get(place)? },
        1 => Order::Draft(number),
        2 => Order::Enlist { at: Square::numbered(at.col as usize), troop: number.map(TroopId) },
        3 => Order::Equip(*Machine::ALL.get(place)?),
        4 => Order::Hire { design: number, at },
        5 => {
            Order::Siege(crate::siege::Order::from_bits((at.col | at.row << 7 | row << 14) as u16)?)
        }
        _ => return None,
    })
}
