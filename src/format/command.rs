//! A line of an order file.

use arrayvec::ArrayVec;

use super::{Parsed, Words};
use crate::dice::MAX_QUEUED;
use crate::game::{Order, Refusal};
use crate::hex::Hex;
use crate::message::message;

const VERBS: [&str; 12] = [
    "move", "bridge", "target", "advance", "end", "resign", "undo", "dice", "path", "odds", "show",
    "save",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Play(Order),
    Undo,
    Dice(ArrayVec<u8, MAX_QUEUED>),
    Path { from: Hex, to: Hex },
    Odds { at: Hex },
    Show,
    Save(&'a str),
}

impl<'a> Command<'a> {
    pub fn parse(mut words: Words<'a>) -> Parsed<Self> {
        let command = match VERBS[words.choice("an order", &VERBS)?] {
            "move" => Self::Play(Order::Move { from: words.hex()?, to: words.hex()? }),
            "bridge" => Self::Play(Order::Bridge { at: words.hex()? }),
            "target" => Self::Play(Order::Target { from: words.hex()?, at: words.hex()? }),
            "advance" => Self::Play(Order::Advance { from: words.hex()?, to: words.hex()? }),
            "end" => Self::Play(Order::End),
            "resign" => Self::Play(Order::Resign),
            "undo" => Self::Undo,
            "dice" => Self::Dice(read_rolls(&mut words)?),
            "path" => Self::Path { from: words.hex()?, to: words.hex()? },
            "odds" => Self::Odds { at: words.hex()? },
            "show" => Self::Show,
            _ if words.is_empty() => return Err(words.expected(format_args!("a file name"))),
            _ => Self::Save(words.rest()),
        };
        words.finish().map(|()| command)
    }
}

pub(super) fn read_rolls(words: &mut Words) -> Parsed<ArrayVec<u8, MAX_QUEUED>> {
    let mut rolls = ArrayVec::new();
    while rolls.is_empty() || !words.is_empty() {
        let roll = words.byte("a die roll", 1, 6)?;
        rolls.try_push(roll).map_err(|_| message!("{}", Refusal::TooManyDice))?;
    }
    Ok(rolls)
}
