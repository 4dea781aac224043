//! A game between two humans whose record grows fast: every unit steps back and forth each turn.

use super::TestMachine;
use super::std::boxed::Box;
use super::std::format;
use super::std::string::String;
use crate::base::hex::Hex;
use crate::wargame::rules::game::Order;
use crate::wargame::session::Session;

const UNITS_A_SIDE: i16 = 25;
/// By side.
const ROWS: [i16; 2] = [0, 6];

pub fn map() -> String {
    format!("size {UNITS_A_SIDE} 8\nterrain\n")
        + &(".".repeat(UNITS_A_SIDE as usize) + "\n").repeat(8)
}

pub fn army() -> String {
    let [blue, red] = ROWS;
    (0..UNITS_A_SIDE)
        .map(|col| format!("blue armor {col},{blue}\nred armor {col},{red}\n"))
        .collect()
}

pub fn start() -> Box<Session> {
    super::session(&map(), &army(), 1)
}

/// Both sides' orders for one turn: about 800 bytes of record.
fn turn() -> impl Iterator<Item = Order> {
    ROWS.into_iter().flat_map(|row| {
        let step = move |number: i16| {
            let (col, down) = (number / 4, number % 2);
            Order::Move { from: Hex::new(col, row + down), to: Hex::new(col, row + 1 - down) }
        };
        (0..4 * UNITS_A_SIDE).map(step).chain([Order::End; 3])
    })
}

/// Plays some turns, and keeps the record as the screen and the batch mode do.
pub fn play(session: &mut Session, machine: &mut TestMachine, turns: u16) {
    for order in (0..turns).flat_map(|_| turn()) {
        session.keep_record(machine);
        session.play(order).expect("the order is legal");
        while session.next_event().is_some() {}
    }
}

/// The same as the lines of an order file.
pub fn orders(turns: u16) -> String {
    let line = |order| match order {
        Order::Move { from, to } => format!("move {from} {to}\n"),
        _ => "end\n".into(),
    };
    turn().map(line).collect::<String>().repeat(turns.into())
}
