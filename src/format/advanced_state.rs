//! What the advanced rules add to a state's bytes. A classic game has none of it.

use super::state::{OWNERS, id_byte, owner_byte};
use super::{Sink, Source};
use crate::advanced::aircraft::{MAX_WINGS, Mission, Wing};
use crate::advanced::engineering::{MAX_MINES, Mine};
use crate::advanced::fog::{Contact, Knowledge, MAX_MEMORIES, Presence};
use crate::advanced::politics::{self, Stance};
use crate::advanced::purchase::{MAX_POINTS, Zone};
use crate::advanced::{Knob, State, Switches, Tuning};
use crate::board::{
    Cell, CellSet, Country, MAX_COUNTRIES, MAX_OBJECTIVES, MAX_STRENGTH, MAX_UNITS_A_SIDE, Map,
    Roads, Side, Terrain, Traits, TypeId, UnitId, UnitType,
};
use crate::classic::Rules;
use crate::game::Game;
use crate::hex::Hex;

/// Ends the `RULE` section.
pub fn write_rules(rules: &Rules, sink: &mut Sink) {
    sink.u16(rules.switches.bits());
    sink.bytes(&rules.tuning.0);
    for kind in rules.types() {
        sink.bytes(&[kind.traits.bits(), kind.sight, kind.price, kind.share]);
    }
}

pub fn read_rules(source: &mut Source, rules: &mut Rules) {
    let switches = Switches::from_bits(source.u16()).filter(|switches| !switches.is_empty());
    source.require(switches.is_some());
    rules.switches = switches.unwrap_or_default();
    rules.tuning = Tuning(Knob::LIMITS.map(|(least, most)| source.within(least..=most)));
    for kind in rules.types_mut() {
        kind.traits = Traits::from_bits_truncate(source.within(0..=Traits::all().bits()));
        kind.sight = source.within(1..=UnitType::MAX_SIGHT);
        (kind.price, kind.share) = (source.within(1..=u8::MAX), source.u8());
    }
}

pub fn write(game: &Game, sink: &mut Sink) {
    let (map, state) = (&game.board.map, &game.advanced);
    for (_, unit) in game.board.units() {
        sink.bytes(&[unit.hunger, unit.has_acted.into(), unit.air_attack]);
    }
    sink.u8(map.objectives.len() as u8);
    for &(hex, value) in &map.objectives {
        sink.hex(hex);
        sink.u8(value);
    }
    sink.u8(map.countries.len() as u8);
    for (country, stance) in map.countries.iter().zip(&state.stances) {
        sink.text(&country.name);
        sink.bytes(&[country.army, country.leaning as u8, stance.leaning as u8]);
        sink.bytes(&[stance.passage[0], stance.passage[1], stance.is_courted].map(u8::from));
        sink.u8(owner_byte(stance.ally));
        sink.hex(stance.capital);
    }
    Side::BOTH.into_iter().for_each(|side| write_side(state, side as usize, sink));
    if game.board.is_fogged {
        write_cells(map, &game.board.secret_captures, sink);
        state.knowledge.iter().for_each(|knowledge| write_knowledge(map, knowledge, sink));
    }
}

fn write_side(state: &State, side: usize, sink: &mut Sink) {
    sink.u16(state.points[side]);
    sink.hex(state.zones[side].centre);
    sink.bytes(&[state.zones[side].radius, state.wings[side].len() as u8]);
    for wing in &state.wings[side] {
        sink.bytes(&[wing.kind.0, wing.strength, wing.mission as u8]);
        sink.hex(wing.base);
        sink.hex(wing.over);
    }
    sink.u8(state.mines[side].len() as u8);
    for mine in &state.mines[side] {
        sink.hex(mine.hex);
        sink.u8(mine.is_found.into());
    }
}

fn write_cells(map: &Map, cells: &CellSet, sink: &mut Sink) {
    cells.0[..map.cell_count().div_ceil(32)].iter().for_each(|&word| sink.u32(word));
}

fn write_knowledge(map: &Map, knowledge: &Knowledge, sink: &mut Sink) {
    write_cells(map, &knowledge.seen, sink);
    for contact in &knowledge.contacts {
        sink.u8(contact.presence as u8);
        if contact.presence != Presence::None {
            sink.bytes(&[id_byte(contact.unit), contact.kind.0, contact.strength]);
            sink.hex(contact.hex);
            sink.u16(contact.turn);
        }
    }
    sink.u8(knowledge.memories.len() as u8);
    for &(hex, roads) in &knowledge.memories {
        sink.hex(hex);
        sink.u8(roads.0);
    }
}

/// Reads values that must suit a game's map and types.
struct Reader<'a, 'b> {
    source: &'a mut Source<'b>,
    map: &'a Map,
    type_count: u8,
}

pub fn read(source: &mut Source, game: &mut Game) {
    let switches = game.rules.switches;
    game.board.is_fogged = switches.contains(Switches::SIGHT);
    game.board.allows_overflight = switches.contains(Switches::AIRCRAFT);
    game.board.update_units(&mut |_, unit| {
        (unit.hunger, unit.has_acted, unit.air_attack) = (source.u8(), source.flag(), source.u8());
    });
    read_countries(source, &mut game.board.map, &mut game.advanced.stances);
    let (map, type_count) = (&game.board.map, game.rules.types().len() as u8);
    let mut reader = Reader { source, map, type_count };
    Side::BOTH.into_iter().for_each(|side| reader.side(&mut game.advanced, side as usize));
    if game.board.is_fogged {
        let captures = reader.cells();
        let is_city = |cell: Cell| map.ground(cell).owner().is_some();
        reader.source.require(captures.iter().all(is_city));
        game.advanced.knowledge.iter_mut().for_each(|knowledge| reader.knowledge(knowledge));
        game.board.secret_captures = captures;
    }
    if source.outcome().is_ok() {
        politics::close_borders(game);
    }
}

fn read_countries(source: &mut Source, map: &mut Map, stances: &mut [Stance; MAX_COUNTRIES]) {
    for _ in 0..source.within(0..=MAX_OBJECTIVES as u8) {
        let hex = source.hex();
        source.require(map.terrain(hex) == Terrain::City);
        map.objectives.push((hex, source.within(1..=99)));
    }
    let leaning = |source: &mut Source| {
        let leaning = source.u8() as i8;
        source.require((-100..=100).contains(&leaning));
        leaning
    };
    for stance in &mut stances[..source.within(0..=MAX_COUNTRIES as u8).into()] {
        let (name, army) = (source.text(), source.within(0..=Country::MAX_ARMY));
        map.countries.push(Country { name, army, leaning: leaning(source) });
        *stance = Stance {
            leaning: leaning(source),
            passage: [source.flag(), source.flag()],
            is_courted: source.flag(),
            ally: source.pick(&OWNERS),
            capital: source.hex(),
        };
        source.require(map.contains(stance.capital));
    }
    let is_neutral =
        |country: usize| country < map.countries.len() && stances[country].ally.is_none();
    source.require(map.hexes().all(|hex| map.country(map.cell(hex)).is_none_or(is_neutral)));
}

impl Reader<'_, '_> {
    fn hex(&mut self) -> Hex {
        let hex = self.source.hex();
        self.source.require(self.map.contains(hex));
        hex
    }

    fn kind_and_strength(&mut self) -> (TypeId, u8) {
        (TypeId(self.source.within(0..=self.type_count - 1)), self.source.within(1..=MAX_STRENGTH))
    }

    fn cells(&mut self) -> CellSet {
        let mut cells = CellSet::EMPTY;
        cells.0[..self.map.cell_count().div_ceil(32)].fill_with(|| self.source.u32());
        cells
    }

    fn side(&mut self, state: &mut State, side: usize) {
        state.points[side] = self.source.u16();
        self.source.require(state.points[side] <= MAX_POINTS);
        state.zones[side] =
            Zone { centre: self.hex(), radius: self.source.within(0..=Zone::MAX_RADIUS) };
        for _ in 0..self.source.within(0..=MAX_WINGS as u8) {
            let ((kind, strength), mission) =
                (self.kind_and_strength(), self.source.pick(&Mission::ALL));
            state.wings[side].push(Wing {
                kind,
                strength,
                mission,
                base: self.hex(),
                over: self.hex(),
            });
        }
        for _ in 0..self.source.within(0..=MAX_MINES as u8) {
            let mine = Mine { hex: self.hex(), is_found: self.source.flag() };
            self.source.require(self.map.terrain(mine.hex) != Terrain::City);
            state.mines[side].push(mine);
        }
    }

    fn knowledge(&mut self, knowledge: &mut Knowledge) {
        knowledge.seen = self.cells();
        for place in 0..MAX_UNITS_A_SIDE {
            let presence = self.source.pick(&Presence::ALL);
            if presence != Presence::None {
                let (unit, (kind, strength)) =
                    (UnitId::new(self.source.u8()), self.kind_and_strength());
                let (hex, turn) = (self.hex(), self.source.u16());
                knowledge.contacts[place] = Contact { presence, unit, hex, kind, strength, turn };
            }
        }
        for _ in 0..self.source.within(0..=MAX_MEMORIES as u8) {
            let hex = self.hex();
            knowledge.memories.push((hex, Roads(self.source.within(0..=63))));
        }
    }
}
