//! The set of files that a new game is read from.

use super::legions::read_book;
use super::{ARMY_FILE, Faults, read_army, read_combat_table, read_map, read_unit_types};
use crate::advanced::Switches;
use crate::classic::{Army, CombatTable};
use crate::game::Game;
use crate::legions::{War, issue_types};
use crate::platform::Platform;

/// The map and the armies of Legions, unless others are named.
pub const LEGIONS_FILES: [&[u8]; 2] = [b"MARCHES.MAP", b"MARCHES.ARM"];

/// Armies that suit any map.
pub const fn standard_army(war: War) -> &'static [u8] {
    if war.is_legions() { b"LEGUNITS.DAT" } else { ARMY_FILE }
}

/// Reads `UNITFILE.DAT` and `ATTFILE.DAT`, or else the book of Legions.
pub fn read_rules(platform: &mut dyn Platform, war: War, game: &mut Game, faults: &mut Faults) {
    let Game { rules, legions, .. } = game;
    (rules.war, rules.switches) = (war, Switches::empty());
    if war.is_legions() {
        read_book(platform, &mut legions.book, faults);
        issue_types(&legions.book, rules);
        rules.table = CombatTable::new();
    } else {
        read_unit_types(platform, rules, faults);
        read_combat_table(platform, &mut rules.table, faults);
    }
}

/// Reads the named map into `game`, whose rules are in place, and the named army into `army`.
pub fn read_map_and_army(
    platform: &mut dyn Platform,
    [map_name, army_name]: [&[u8]; 2],
    game: &mut Game,
    army: &mut Army,
    faults: &mut Faults,
) {
    game.board.clear_units();
    game.board.is_fogged = false;
    let is_sized = read_map(platform, map_name, &mut game.board.map, faults);
    let board = (is_sized.then_some(&game.board.map), &game.rules);
    read_army(platform, army_name, board, army, faults);
}
