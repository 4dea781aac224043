//! `/ORDERS`: feeds the lines of a file to a game, and reports those that it refuses.

use crate::base::text::{Bytes, text};
use crate::codec::{Faults, Lines, Parsed, TextError, Words, print_pairs};
use crate::platform::{Exit, Handle, Platform, storage};

/// A game that is played with no screen. After each call it has played on until a human must.
pub trait BatchGame {
    fn platform(&mut self) -> &mut dyn Platform;

    /// Called once the order file is known to be there.
    fn begin(&mut self) -> Parsed;

    fn run_line(&mut self, words: Words) -> Parsed;
}

/// Starts the game, and carries out the orders in a file. The name `-` is standard input.
pub fn run_orders(game: &mut dyn BatchGame, name: &[u8]) -> Parsed<Exit> {
    if name == b"-" {
        return run_open_orders(game, name, Handle::STANDARD_INPUT);
    }
    let file =
        storage::open(game.platform(), name).map_err(|error| text!("{}: {error}", Bytes(name)))?;
    let exit = run_open_orders(game, name, file);
    let _ = game.platform().close(file);
    exit
}

fn run_open_orders(game: &mut dyn BatchGame, name: &[u8], file: Handle) -> Parsed<Exit> {
    game.begin()?;
    let (mut lines, mut exit) = (Lines::new(file, u32::MAX), Exit::Done);
    loop {
        let outcome = match lines.advance(game.platform()) {
            Ok(true) => {
                if lines.has_stray_byte {
                    Faults::for_batch().note(
                        game.platform(),
                        name,
                        lines.number(),
                        Lines::STRAY_BYTE,
                    );
                }
                game.run_line(Words(lines.text()))
            }
            Ok(false) => return Ok(exit),
            Err(error @ TextError::LineTooLong) => Err(text!("{error}")),
            Err(error) => return Err(text!("{}:{}: {error}", Bytes(name), lines.number())),
        };
        if let Err(reason) = outcome {
            print_pairs(
                game.platform(),
                "refused",
                &[("line", &lines.number()), ("reason", &reason)],
            );
            exit = Exit::OrderRefused;
        }
    }
}
