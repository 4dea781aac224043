//! What the advanced rules add to a state's bytes. A classic game has none of it.

use super::Codec;
use super::binary::Access;
use super::state::{OWNERS, each_unit, unit_id};
use crate::advanced::aircraft::{Mission, Wing};
use crate::advanced::engineering::Mine;
use crate::advanced::fog::{Knowledge, Presence};
use crate::advanced::politics::{self, Stance};
use crate::advanced::purchase::{MAX_POINTS, Zone};
use crate::advanced::{Knob, State, Switches};
use crate::board::{
    Cell, CellSet, Country, MAX_COUNTRIES, MAX_STRENGTH, Roads, Terrain, TypeId, UnitType,
};
use crate::classic::Rules;
use crate::game::Game;
use crate::hex::Hex;

/// Ends the `RULE` section.
pub fn rules(codec: &mut Codec, rules: &mut Rules) {
    codec.numbers(&mut rules.tuning.0, &Knob::LIMITS);
    for kind in rules.types_mut() {
        codec.bits(&mut kind.traits);
        codec.within(&mut kind.sight, 1..=UnitType::MAX_SIGHT);
        codec.within(&mut kind.price, 1..=u8::MAX);
        codec.u8(&mut kind.share);
    }
}

pub fn state(codec: &mut Codec, game: &mut Access<Game>) {
    game.store(|Game { board, rules, .. }| {
        board.is_fogged = rules.switches.contains(Switches::SIGHT);
        board.allows_overflight = rules.switches.contains(Switches::AIRCRAFT);
    });
    each_unit(codec, game, &|codec, unit| {
        codec.u8(&mut unit.hunger);
        codec.flag(&mut unit.has_acted);
        codec.u8(&mut unit.air_attack);
    });
    let (mut state, mut captures) = (game.advanced, game.board.secret_captures);
    countries(codec, game, &mut state.stances);
    (0..2).for_each(|place| side(codec, game, &mut state, place));
    if game.board.is_fogged {
        cells(codec, game, &mut captures);
        let is_owned = |cell: Cell| game.board.map.ground(cell).owner().is_some();
        codec.require(!codec.is_reading() || captures.iter().all(is_owned));
        state.knowledge.iter_mut().for_each(|known| knowledge(codec, game, known));
    }
    if let Access::Loading(game) = game {
        game.advanced = state;
        game.board.secret_captures = captures;
        if codec.has_read_well() {
            politics::close_borders(game);
        }
    }
}

fn countries(codec: &mut Codec, game: &mut Access<Game>, stances: &mut [Stance; MAX_COUNTRIES]) {
    let map = &game.board.map;
    let (mut objectives, mut countries) = (map.objectives, map.countries);
    codec.list(&mut objectives, 0, Default::default(), |codec, (hex, value)| {
        codec.hex(hex);
        codec.require(map.terrain(*hex) == Terrain::City);
        codec.within(value, 1..=99);
    });
    countries.set_len(codec.count(countries.len(), 0..=MAX_COUNTRIES));
    for (country, stance) in countries.iter_mut().zip(&mut *stances) {
        codec.text(&mut country.name);
        codec.within(&mut country.army, 0..=Country::MAX_ARMY);
        codec.signed(&mut country.leaning, 100);
        codec.signed(&mut stance.leaning, 100);
        stance.passage.iter_mut().for_each(|passage| codec.flag(passage));
        codec.flag(&mut stance.is_courted);
        codec.pick(&mut stance.ally, &OWNERS);
        hex_on_map(codec, game, &mut stance.capital);
    }
    game.store(|game| {
        let map = &mut game.board.map;
        (map.objectives, map.countries) = (objectives, countries);
        let is_neutral =
            |country: usize| country < countries.len() && stances[country].ally.is_none();
        codec.require(map.hexes().all(|hex| map.country(map.cell(hex)).is_none_or(is_neutral)));
    });
}

fn hex_on_map(codec: &mut Codec, game: &Game, hex: &mut Hex) {
    codec.hex(hex);
    codec.require(game.board.map.contains(*hex));
}

fn kind_and_strength(codec: &mut Codec, game: &Game, kind: &mut TypeId, strength: &mut u8) {
    codec.index(&mut kind.0, game.rules.types().len());
    codec.within(strength, 1..=MAX_STRENGTH);
}

fn cells(codec: &mut Codec, game: &Game, cells: &mut CellSet) {
    cells.0[..game.board.map.cell_count().div_ceil(32)].iter_mut().for_each(|word| codec.u32(word));
}

fn side(codec: &mut Codec, game: &Game, state: &mut State, side: usize) {
    codec.u16(&mut state.points[side]);
    codec.require(state.points[side] <= MAX_POINTS);
    hex_on_map(codec, game, &mut state.zones[side].centre);
    codec.within(&mut state.zones[side].radius, 0..=Zone::MAX_RADIUS);
    codec.list(&mut state.wings[side], 0, Wing::default(), |codec, wing| {
        kind_and_strength(codec, game, &mut wing.kind, &mut wing.strength);
        codec.pick(&mut wing.mission, &Mission::ALL);
        hex_on_map(codec, game, &mut wing.base);
        hex_on_map(codec, game, &mut wing.over);
    });
    codec.list(&mut state.mines[side], 0, Mine::default(), |codec, mine| {
        hex_on_map(codec, game, &mut mine.hex);
        codec.require(game.board.map.terrain(mine.hex) != Terrain::City);
        codec.flag(&mut mine.is_found);
    });
}

fn knowledge(codec: &mut Codec, game: &Game, knowledge: &mut Knowledge) {
    cells(codec, game, &mut knowledge.seen);
    for contact in &mut knowledge.contacts {
        codec.pick(&mut contact.presence, &Presence::ALL);
        if contact.presence != Presence::None {
            unit_id(codec, &mut contact.unit);
            kind_and_strength(codec, game, &mut contact.kind, &mut contact.strength);
            hex_on_map(codec, game, &mut contact.hex);
            codec.u16(&mut contact.turn);
        }
    }
    codec.list(&mut knowledge.memories, 0, (Hex::default(), Roads::NONE), |codec, (hex, roads)| {
        hex_on_map(codec, game, hex);
        codec.within(&mut roads.0, 0..=63);
    });
}
