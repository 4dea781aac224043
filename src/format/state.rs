//! A game's whole state as bytes, field by field, and the hash of those bytes.

use super::{Checksum, Sink, Source, advanced_state, legions};
use crate::advanced::{State, Switches, Tuning};
use crate::board::{
    Abilities, Board, MAX_STRENGTH, MAX_UNITS_A_SIDE, Map, Roads, Side, Symbol, Terrain, TypeId,
    Unit, UnitId, UnitType,
};
use crate::classic::{Attacks, MAX_REINFORCEMENTS, MAX_TYPES, Outcome, Reinforcement, Rules};
use crate::dice::{Dice, MAX_QUEUED, Random};
use crate::game::{Game, Phase, Tally, Verdict};
use crate::legions::War;

/// Added to the number of types, in a game with any advanced rule.
const IS_ADVANCED: u8 = 0x80;
/// The same for Legions.
const IS_LEGIONS: u8 = 0x40;
pub(super) const OWNERS: [Option<Side>; 3] = [None, Some(Side::Blue), Some(Side::Red)];
const VERDICTS: [Option<Verdict>; 4] =
    [None, Some(Verdict::Won(Side::Blue)), Some(Verdict::Won(Side::Red)), Some(Verdict::Draw)];

/// Leaves out the map's name, which the same text saved by another editor may spell otherwise.
pub fn hash(game: &Game) -> u32 {
    let mut checksum = Checksum::START;
    write_sections(game, "", &mut Sink(&mut |bytes| checksum.add(bytes)));
    checksum.0
}

pub fn write_state(game: &Game, sink: &mut Sink) {
    write_sections(game, &game.board.map.name, sink);
}

fn write_sections(game: &Game, map_name: &str, sink: &mut Sink) {
    sink.section("RULE", &|sink| write_rules(&game.rules, sink));
    sink.section("LAND", &|sink| write_map(&game.board.map, map_name, sink));
    sink.section("UNIT", &|sink| write_units(&game.board, sink));
    sink.section("TURN", &|sink| write_turn(game, sink));
    sink.section("DICE", &|sink| write_dice(&game.dice, sink));
    sink.section("STAT", &|sink| {
        let Tally { rolls, samples } = &game.tally;
        rolls
            .as_flattened()
            .iter()
            .chain(samples.as_flattened())
            .for_each(|&count| sink.u16(count));
    });
    if !game.rules.switches.is_empty() {
        sink.section("ADVN", &|sink| advanced_state::write(game, sink));
    }
    if game.rules.war.is_legions() {
        sink.section("LEGN", &|sink| legions::state::write(game, sink));
    }
}

/// Leaves `game` fit only to be overwritten if the source turns out damaged.
pub fn read_state(source: &mut Source, game: &mut Game) {
    (game.advanced, game.board.is_fogged, game.board.allows_overflight) =
        (State::new(), false, false);
    source.section("RULE", "the rules", &mut |source, _| read_rules(source, &mut game.rules));
    let has_countries = game.rules.switches.contains(Switches::POLITICS);
    source.section("LAND", "the map", &mut |source, _| {
        read_map(source, &mut game.board.map, has_countries)
    });
    source.section("UNIT", "a unit", &mut |source, _| read_units(source, &mut game.board));
    source.section("TURN", "the turn", &mut |source, _| read_turn(source, game));
    source.section("DICE", "the dice", &mut |source, _| game.dice = read_dice(source));
    source.section("STAT", "the statistics", &mut |source, _| {
        game.tally.rolls.as_flattened_mut().fill_with(|| source.u16());
        game.tally.samples.as_flattened_mut().fill_with(|| source.u16());
    });
    if !game.rules.switches.is_empty() {
        source.section("ADVN", "the advanced rules", &mut |source, _| {
            advanced_state::read(source, game)
        });
    }
    game.legions.clear();
    game.legions.book.clear();
    if game.rules.war.is_legions() {
        source.section("LEGN", "a formation", &mut |source, _| legions::state::read(source, game));
    }
    if let Some(part) = source.outcome().ok().and_then(|()| game.impossibility()) {
        source.reject(part);
    }
}

fn write_rules(rules: &Rules, sink: &mut Sink) {
    for cell in rules.table.0.as_flattened() {
        sink.bytes(&[
            cell.attacker_loss,
            cell.defender_loss,
            cell.attacker_move as u8,
            cell.defender_move as u8,
        ]);
    }
    let is_advanced = !rules.switches.is_empty();
    let flags = IS_ADVANCED * u8::from(is_advanced) + IS_LEGIONS * u8::from(rules.war.is_legions());
    sink.u8(rules.types().len() as u8 + flags);
    for kind in rules.types() {
        sink.text(&kind.name);
        sink.bytes(&[kind.strength, kind.movement, kind.range, kind.attack]);
        sink.bytes(&[kind.symbol as u8, kind.abilities.bits()]);
    }
    sink.u8(rules.wave().len() as u8);
    for choice in rules.wave() {
        sink.bytes(&[choice.if_missing.0, choice.otherwise.0]);
    }
    if is_advanced {
        advanced_state::write_rules(rules, sink);
    }
}

fn read_rules(source: &mut Source, rules: &mut Rules) {
    let read_move = |source: &mut Source| {
        let hexes = source.u8() as i8;
        source.require((-Outcome::MAX_MOVE..=Outcome::MAX_MOVE).contains(&hexes));
        hexes
    };
    rules.table.0.as_flattened_mut().fill_with(|| Outcome {
        attacker_loss: source.within(0..=Outcome::ALL),
        defender_loss: source.within(0..=Outcome::ALL),
        attacker_move: read_move(source),
        defender_move: read_move(source),
    });
    rules.clear_types();
    (rules.switches, rules.tuning) = (Switches::empty(), Tuning::NONE);
    let byte = source.u8();
    rules.war = if byte & IS_LEGIONS != 0 { War::Legions } else { War::Classic };
    let type_count = (byte % IS_LEGIONS).clamp(1, MAX_TYPES as u8);
    source.require(type_count == byte % IS_LEGIONS);
    for _ in 0..type_count {
        let kind = UnitType {
            name: source.text(),
            strength: source.within(1..=MAX_STRENGTH),
            movement: source.within(0..=UnitType::MAX_MOVEMENT),
            range: source.within(1..=UnitType::MAX_RANGE),
            attack: source.within(1..=UnitType::MAX_ATTACK),
            symbol: source.pick(&Symbol::ALL),
            abilities: Abilities::from_bits_truncate(source.within(0..=Abilities::all().bits())),
            ..UnitType::BLANK
        };
        source.require(!kind.name.is_empty() && !kind.name.contains(' '));
        rules.add_type(kind);
    }
    for _ in 0..source.within(0..=MAX_REINFORCEMENTS as u8) {
        let mut read_type = || TypeId(source.within(0..=type_count - 1));
        rules.add_reinforcement(Reinforcement { if_missing: read_type(), otherwise: read_type() });
    }
    if byte & IS_ADVANCED != 0 {
        advanced_state::read_rules(source, rules);
    }
}

/// A hex is a byte (terrain in bits 0-2, owner in 3-4, bit 5 if there are roads, country in
/// 6-7), then any roads.
fn write_map(map: &Map, name: &str, sink: &mut Sink) {
    sink.text(name);
    sink.bytes(&[map.width() as u8, map.height() as u8]);
    for hex in map.hexes() {
        let ground = map.ground_at(hex);
        let country = map.country(map.cell(hex)).map_or(0, |country| country as u8 + 1);
        let (owner, roads) = (owner_byte(ground.owner()), u8::from(ground.has_road()));
        sink.u8(ground.terrain() as u8 | owner << 3 | roads << 5 | country << 6);
        if ground.has_road() {
            sink.u8(map.roads(hex).0);
        }
    }
}

fn read_map(source: &mut Source, map: &mut Map, has_countries: bool) {
    map.name = source.text();
    let (width, height) = (source.u8(), source.u8());
    if !Map::is_legal_size(width, height) {
        return source.require(false);
    }
    map.reset(width, height, Terrain::Clear);
    for hex in map.hexes() {
        let byte = usize::from(source.within(0..=if has_countries { u8::MAX } else { 63 }));
        let roads = if byte & 32 == 0 { Roads::NONE } else { Roads(source.within(1..=63)) };
        match (Terrain::ALL.get(byte & 7), OWNERS.get(byte >> 3 & 3)) {
            (Some(&terrain), Some(&owner))
                if owner.is_none() || terrain == Terrain::City && byte < 64 =>
            {
                map.set(hex, terrain, roads, owner);
                map.set_country(hex, (byte >> 6).checked_sub(1));
            }
            _ => source.require(false),
        }
    }
}

pub(super) fn owner_byte(owner: Option<Side>) -> u8 {
    owner.map_or(0, |side| side as u8 + 1)
}

pub(super) fn id_byte(id: Option<UnitId>) -> u8 {
    id.map_or(0, |id| id.index() as u8)
}

fn write_units(board: &Board, sink: &mut Sink) {
    sink.u8(board.units().count() as u8);
    for (id, unit) in board.units() {
        sink.bytes(&[id_byte(Some(id)), unit.hex().col as u8, unit.hex().row as u8]);
        sink.bytes(&[
            unit.side as u8,
            unit.kind.0,
            unit.strength,
            unit.moves,
            id_byte(unit.target),
        ]);
        sink.bytes(&[unit.has_moved.into(), unit.is_flying.into()]);
    }
}

fn read_units(source: &mut Source, board: &mut Board) {
    board.clear_units();
    for _ in 0..source.u8() {
        let (id, hex) = (UnitId::new(source.u8()), source.hex());
        let mut unit = Unit::new(source.pick(&Side::BOTH), TypeId(source.u8()), source.u8());
        (unit.moves, unit.target) = (source.u8(), UnitId::new(source.u8()));
        (unit.has_moved, unit.is_flying) = (source.flag(), source.flag());
        // Setting a unit down takes its city, which must already have been its side's.
        let ground = board.map.ground_at(hex);
        let is_placed = id.and_then(|id| board.add_as(id, unit, hex)).is_some();
        source.require(is_placed && board.map.ground_at(hex) == ground);
    }
}

fn write_turn(game: &Game, sink: &mut Sink) {
    sink.u32(game.seed);
    sink.u16(game.turn);
    sink.u16(game.turn_limit.unwrap_or(0));
    let verdict = VERDICTS.iter().position(|&verdict| verdict == game.verdict).unwrap_or(0);
    sink.bytes(&[
        game.side as u8,
        game.phase as u8,
        verdict as u8,
        game.attacks.iter().count() as u8,
    ]);
    game.attacks.iter().for_each(|attacker| sink.u8(id_byte(Some(attacker))));
}

fn read_turn(source: &mut Source, game: &mut Game) {
    game.seed = source.u32();
    game.turn = source.u16();
    game.turn_limit = Some(source.u16()).filter(|&limit| limit != 0);
    game.side = source.pick(&Side::BOTH);
    game.phase = source.pick(&Phase::ALL);
    game.verdict = source.pick(&VERDICTS);
    game.attacks = Attacks::NONE;
    for _ in 0..source.within(0..=MAX_UNITS_A_SIDE as u8) {
        if let Some(attacker) = UnitId::new(source.within(1..=u8::MAX)) {
            game.attacks.push(attacker);
        }
    }
}

fn write_dice(dice: &Dice, sink: &mut Sink) {
    sink.bytes(&dice.random.0.to_le_bytes());
    sink.u8(dice.queued().len() as u8);
    sink.bytes(dice.queued());
}

fn read_dice(source: &mut Source) -> Dice {
    let mut dice = Dice::new(Random(u64::from(source.u32()) | u64::from(source.u32()) << 32));
    for _ in 0..source.within(0..=MAX_QUEUED as u8) {
        dice.enqueue(source.within(1..=6));
    }
    dice
}
