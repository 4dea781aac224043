//! What Legions adds to a save.

use super::is_name;
use super::troops::WORDS;
use crate::board::MAX_FORTS;
use crate::format::{Sink, Source, siege};
use crate::formation::{
    Book, Class, Design, Formation, MAX_DESIGNS, MAX_STACKS, MAX_TROOPS, Name, Number, Pattern,
    Square, Stack, Stat, Troop, TroopId,
};
use crate::game::{Game, Phase};
use crate::hex::Direction;
use crate::legions::{Legion, State, War};
use crate::siege::{Gifts, Machines};

pub fn write(game: &Game, sink: &mut Sink) {
    let (state, forts) = (&game.legions, &game.board.map.forts);
    sink.bytes(&[game.rules.war as u8, forts.len() as u8]);
    forts.iter().for_each(|&fort| sink.hex(fort));
    write_book(&state.book, sink);
    for (draft, gold) in state.drafts.iter().zip(state.gold) {
        write_formation(draft, sink);
        sink.u16(gold);
    }
    for (id, _) in game.board.units() {
        write_formation(&state[id].formation, sink);
        sink.u8(state[id].facing as u8);
    }
    if game.phase == Phase::Siege {
        siege::write(&state.siege, sink);
    }
}

pub fn read(source: &mut Source, game: &mut Game) {
    let Game { board, rules, legions: state, .. } = game;
    rules.war = [War::Legions, War::TightLegions][usize::from(source.within(1..=2)) - 1];
    for _ in 0..source.within(0..=MAX_FORTS as u8) {
        board.map.forts.push(source.hex());
    }
    read_book(source, &mut state.book);
    for side in 0..2 {
        state.drafts[side] = read_formation(source, &state.book);
        state.gold[side] = source.u16();
    }
    for (id, _) in board.units() {
        let formation = read_formation(source, &state.book);
        if !State::has_room_for(id) {
            return source.require(false);
        }
        state[id] = Legion { formation, facing: source.pick(&Direction::ALL) };
    }
    if game.phase == Phase::Siege {
        siege::read(source, &mut state.siege);
    }
}

fn write_book(book: &Book, sink: &mut Sink) {
    for bytes in [&book.numbers[..], &book.fortress.0, &book.beats] {
        sink.bytes(bytes);
    }
    book.grounds.iter().for_each(|ground| sink.u32(ground.0));
    sink.u8(book.troops.len() as u8);
    for troop in &book.troops {
        sink.text(&troop.name);
        sink.u8(troop.class as u8);
        sink.u16(troop.gifts.bits());
        sink.bytes(&troop.stats);
        troop.patterns.iter().for_each(|pattern| sink.u32(pattern.0));
    }
    sink.u8(book.designs.len() as u8);
    for design in &book.designs {
        sink.text(&design.name);
        sink.u8(design.is_own.into());
        write_formation(&design.formation, sink);
    }
}

fn read_book(source: &mut Source, book: &mut Book) {
    source.numbers(&mut book.numbers, &Number::LIMITS);
    source.numbers(&mut book.fortress.0, &crate::siege::Number::LIMITS);
    book.beats.fill_with(|| source.u8());
    for ground in &mut book.grounds {
        *ground = read_pattern(source);
        source.require(ground.count() + MAX_STACKS <= Square::COUNT);
    }
    for _ in 0..source.within(1..=MAX_TROOPS as u8) {
        let mut troop = Troop { name: read_name(source), ..Troop::NONE };
        troop.class = source.pick(&Class::ALL);
        troop.gifts = Gifts::from_bits_truncate(source.u16());
        source.numbers(&mut troop.stats, &Stat::LIMITS);
        troop.patterns.fill_with(|| read_pattern(source));
        let has_figure = usize::from(troop[Stat::Figure]) < WORDS[0].len();
        source.require(has_figure && troop.life() <= Troop::MAX_LIFE);
        book.troops.push(troop);
    }
    for _ in 0..source.within(1..=MAX_DESIGNS as u8) {
        let (name, is_own) = (read_name(source), source.flag());
        book.designs.push(Design { name, is_own, formation: read_formation(source, book) });
    }
}

fn read_name(source: &mut Source) -> Name {
    let name = source.text();
    source.require(is_name(&name));
    name
}

fn read_pattern(source: &mut Source) -> Pattern {
    Pattern(source.u32() & Pattern::FULL.0)
}

fn write_formation(formation: &Formation, sink: &mut Sink) {
    sink.bytes(&[formation.machines.bits(), formation.wait, formation.grid.count() as u8]);
    for (square, stack) in formation.grid.filled() {
        sink.bytes(&[square.index() as u8, stack.troop.0, stack.life.get()]);
    }
}

/// `book` has at least one troop.
fn read_formation(source: &mut Source, book: &Book) -> Formation {
    let machines = Machines::from_bits_truncate(source.within(0..=Machines::all().bits()));
    let mut formation = Formation { machines, wait: source.u8(), ..Formation::EMPTY };
    for _ in 0..source.within(0..=MAX_STACKS as u8) {
        let square = Square::numbered(source.within(0..=Square::COUNT as u8 - 1).into());
        let troop = TroopId(source.within(0..=book.troops.len() as u8 - 1));
        let most = book[troop].life().min(Troop::MAX_LIFE) as u8;
        formation.grid[square] = Stack::new(troop, source.within(1..=most).into());
    }
    formation
}
