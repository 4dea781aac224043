//! The moments of a game at which Legions acts, apart from its battles.

use super::{Event, Events, Legion};
use crate::board::{MAX_STRENGTH, POINT, Side, Symbol, UnitId, UnitType};
use crate::classic::{Rules, centre_of};
use crate::formation::{Book, Design, Formation, Name, Number, PEOPLES, Quota, Stat};
use crate::game::{self, Game};
use crate::hex::Hex;
use crate::siege::{Gifts, Machine};

/// What a formation's counter shows, and adds to the score.
pub fn strength_of(book: &Book, formation: &Formation) -> u8 {
    let points = formation.worth(book).div_ceil(book[Number::StrengthPrice].max(1).into());
    points.clamp(1, MAX_STRENGTH.into()) as u8
}

pub(super) fn people_of(book: &Book, formation: &Formation) -> u8 {
    formation.commander(book).map_or(0, |commander| commander[Stat::People])
}

fn sign_of_people(people: u8) -> Symbol {
    Symbol::ALL[Symbol::Shield as usize + usize::from(people)]
}

fn sign_of(book: &Book, formation: &Formation) -> Symbol {
    let has_some = |quota| formation.quota(book, quota).0 > 1;
    match people_of(book, formation) {
        _ if formation.machines.has(Machine::Catapult) => Symbol::Catapult,
        people @ 1.. => sign_of_people(people),
        _ if has_some(Quota::Beasts) => Symbol::Paw,
        _ if has_some(Quota::Thieves) => Symbol::Boot,
        _ if !formation.machines.is_empty() => Symbol::Tower,
        _ => Symbol::Shield,
    }
}

fn add_type(rules: &mut Rules, name: Name, symbol: Symbol, strength: u8, movement: u8) {
    let kind =
        UnitType { name, strength, movement, range: 1, attack: 1, symbol, ..UnitType::BLANK };
    rules.add_type(kind);
}

/// Makes each design a unit type of the same number, which is how army files and the map editor
/// come to know it.
pub fn issue_types(book: &Book, rules: &mut Rules) {
    rules.clear_types();
    for Design { name, formation, .. } in &book.designs {
        let (sign, strength) = (sign_of(book, formation), strength_of(book, formation));
        add_type(rules, *name, sign, strength, formation.pace(book));
    }
}

/// Gives each counter its formation, facing the enemy's army.
pub fn set_up(game: &mut Game) {
    let Game { board, rules, legions: state, .. } = game;
    state.clear();
    if !rules.war.is_legions() {
        state.book.clear();
        return board.map.forts.clear();
    }
    issue_types(&state.book, rules);
    // After the designs come the formations that have no name, one type for each people.
    for people in 0..PEOPLES.len() as u8 {
        add_type(
            rules,
            Design::UNNAMED.try_into().unwrap_or_default(),
            sign_of_people(people),
            1,
            0,
        );
    }
    state.gold = [state.book[Number::Gold].into(); 2];
    let camps = Side::BOTH.map(|side| centre_of(board, side).unwrap_or_default());
    for side in Side::BOTH {
        for id in board.ids_of(side).iter() {
            let (unit, book) = (&mut board[id], &state.book);
            let mut formation = book.designs[usize::from(unit.kind.0)].formation;
            let (given, whole) = (unit.strength.into(), u32::from(rules[unit.kind].strength));
            formation.change_lives(book, &|life, _| life * whole.min(given) / whole);
            unit.strength = strength_of(book, &formation);
            let facing = unit.hex().direction_to(camps[side.enemy() as usize]);
            state[id] = Legion { formation, facing };
        }
    }
}

/// What a side's cities pay it each turn.
pub fn income(game: &Game, side: Side) -> u16 {
    let (map, book) = (&game.board.map, &game.legions.book);
    let owned = map.cities().filter(|&city| map.ground(city).owner() == Some(side));
    owned.fold(0, |gold: u16, city| {
        let is_fort = map.forts.contains(&map.hex(city));
        gold.saturating_add(book[[Number::CityIncome, Number::FortIncome][is_fort as usize]].into())
    })
}

/// Pays the side to play, and rests its formations and gives them their points.
pub fn open_turn(game: &mut Game, events: Events) {
    let (side, gold) = (game.side, income(game, game.side));
    let Game { board, legions: state, .. } = game;
    state.gold[side as usize] = state.gold[side as usize].saturating_add(gold);
    events(game::Event::Legions(Event::Paid { side, gold }));
    for id in board.ids_of(side).iter() {
        let (book, mut formation) = (&state.book, state[id].formation);
        let restores = Gifts::RESTORES_MANA | Gifts::STEALS_MANA;
        let haste = formation.total(book, &|troop| troop.gifts.intersects(restores).into());
        formation.wait = formation.wait.saturating_sub(1 + haste);
        if board.map.ground(board[id].cell()).owner().is_some() {
            let rest = u32::from(book[Number::Rest]);
            formation.change_lives(book, &|life, full| life + (full * rest).div_ceil(100));
        }
        board[id].strength = strength_of(book, &formation);
        board[id].moves = formation.pace(book) * POINT;
        state[id].formation = formation;
    }
}

/// A formation ends a move facing the way that it went.
pub fn turn_after_walk(game: &mut Game, id: UnitId, from: Hex, events: Events) {
    let at = game.board[id].hex();
    let facing = from.direction_to(at);
    game.legions[id].facing = facing;
    events(game::Event::Legions(Event::Faced { at, facing }));
}
