//! `ATTFILE.DAT`: the combat results table.

use crate::base::text::{Text, text};
use crate::codec::{Faults, LineParser, Parsed, Words, read_data_file};
use crate::platform::Platform;
use crate::wargame::rules::config::{CombatTable, Odds, Outcome};

const ROWS: [&str; Odds::COUNT] =
    ["1:6", "1:5", "1:4", "1:3", "1:2", "1:1", "2:1", "3:1", "4:1", "5:1", "6:1", "7:1"];

pub fn read_combat_table(
    platform: &mut dyn Platform,
    table: &mut CombatTable,
    faults: &mut Faults,
) {
    let mut parser = TableParser { table, is_read: [false; Odds::COUNT] };
    read_data_file(platform, b"ATTFILE.DAT", &mut parser, faults);
}

struct TableParser<'a> {
    table: &'a mut CombatTable,
    is_read: [bool; Odds::COUNT],
}

impl LineParser for TableParser<'_> {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        let row = words.choice("the odds", &ROWS)?;
        if core::mem::replace(&mut self.is_read[row], true) {
            return Err(text!("a second row for {}; the table has one for each odds", ROWS[row]));
        }
        for (cell, die) in self.table.0[row].iter_mut().zip(1_i32..) {
            words.take_sign(b'|');
            *cell = read_cell(&mut words).map_err(|fault| text!("die {die}: {fault}"))?;
        }
        words.take_sign(b'|');
        words.finish()
    }

    fn finish(&mut self, fault: &mut dyn FnMut(Text)) {
        if !self.is_read.contains(&true) {
            return fault(text!(
                "the table is empty; it needs a row for each odds from 1:6 to 7:1"
            ));
        }
        for (odds, _) in ROWS.iter().zip(self.is_read).filter(|(_, is_read)| !is_read) {
            fault(text!("there is no row for {odds}; add one, with six cells of four numbers"));
        }
    }
}

fn read_cell(words: &mut Words) -> Parsed<Outcome> {
    let longest = i32::from(Outcome::MAX_MOVE);
    Ok(Outcome {
        attacker_loss: words.byte("the attackers' loss", 0, Outcome::ALL)?,
        defender_loss: words.byte("the defender's loss", 0, Outcome::ALL)?,
        attacker_move: words.number("the attackers' move", -longest..=longest)? as i8,
        defender_move: words.number("the defender's move", -longest..=longest)? as i8,
    })
}
