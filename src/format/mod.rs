//! Everything that is read or written: the command line, data files, orders, output and saves.

mod advanced_state;
mod army;
mod binary;
mod combat_table;
mod command;
mod command_line;
mod countries;
mod data_file;
pub mod gauntlet;
mod lines;
mod map;
mod output;
mod save;
mod scenario;
mod show;
#[cfg(test)]
pub mod siege;
mod state;
mod tuning;
mod unit_types;
mod words;

pub use army::{ARMY_FILE, read_army, write_army};
pub use binary::{Checksum, Damage, Sink, Source};
pub use combat_table::read_combat_table;
pub use command::{Command, read_special};
pub use command_line::{Mode, Options, PLAYER_NAMES, USAGE, read_handicap, read_player};
pub use countries::country_named;
pub use data_file::{Faults, LineParser, read_data_file};
pub use lines::{Lines, TextError};
pub use map::{MAP_FILE, read_map, write_map};
pub use output::Output;
pub use save::{MAX_UNDO, PackedOrder, Save, Seating, read_save, write_save};
pub use scenario::{Catalogue, Path, Scenario, check_scenarios, companion};
pub use state::{hash, read_state, write_state};
pub use tuning::{read_switches, read_tuning};
pub use unit_types::read_unit_types;
pub use words::{Parsed, Words};
