//! The lines of a map file that a classic game ignores: countries, objectives and forts.

use core::fmt;

use super::map::check_on_map;
use super::{Parsed, Words};
use crate::board::{Country, MAX_COUNTRIES, MAX_FORTS, MAX_OBJECTIVES, Map, Terrain};
use crate::hex::Hex;
use crate::message::message;

/// `country NAME ARMY [LEANING]`.
pub fn read_country(map: &mut Map, mut words: Words) -> Parsed {
    let name = words.peek().try_into().ok().filter(|_| !words.is_empty());
    let name = name.ok_or_else(|| words.expected(format_args!("a name of 1 to 12 letters")))?;
    if country_named(map, words.word()).is_some() {
        return Err(message!("a second country named {name}; each needs a name of its own"));
    }
    // Even a faulty country is added, so that its land is not reported as well.
    if map.countries.try_push(Country { name, army: 0, leaning: 0 }).is_some() {
        return Err(message!("one country too many; the most is {MAX_COUNTRIES}"));
    }
    let last = map.countries.len() - 1;
    map.countries[last].army = words.byte("the size of its army", 0, Country::MAX_ARMY)?;
    if !words.is_empty() {
        map.countries[last].leaning = words.number("a leaning toward blue", -100..=100)? as i8;
    }
    words.finish()
}

pub fn country_named(map: &Map, name: &str) -> Option<usize> {
    map.countries.iter().position(|country| country.name.eq_ignore_ascii_case(name))
}

/// `land CORNER [CORNER]`: a rectangle of the country named last.
pub fn read_land(map: &mut Map, mut words: Words) -> Parsed {
    let lack = || message!("land belongs to a country; write country NAME ARMY above this line");
    let country = map.countries.len().checked_sub(1).ok_or_else(lack)?;
    let first = words.hex()?;
    let last = if words.is_empty() { first } else { words.hex()? };
    check_on_map(map, first).and(check_on_map(map, last))?;
    for col in first.col.min(last.col)..=first.col.max(last.col) {
        for row in first.row.min(last.row)..=first.row.max(last.row) {
            map.set_country(Hex::new(col, row), Some(country));
        }
    }
    words.finish()
}

/// `objective CITY VALUE`.
pub fn read_objective(map: &mut Map, mut words: Words) -> Parsed {
    let hex = read_city(map, &mut words, "an objective")?;
    let value = words.byte("its value", 1, 99)?;
    map.objectives.retain(|&(other, _)| other != hex);
    if map.objectives.try_push((hex, value)).is_some() {
        return Err(message!("one objective too many; the most is {MAX_OBJECTIVES}"));
    }
    words.finish()
}

/// `fort CITY`.
pub fn read_fort(map: &mut Map, mut words: Words) -> Parsed {
    let hex = read_city(map, &mut words, "a fort")?;
    if !map.forts.contains(&hex) && map.forts.try_push(hex).is_some() {
        return Err(message!("one fort too many; the most is {MAX_FORTS}"));
    }
    words.finish()
}

fn read_city(map: &Map, words: &mut Words, what: &str) -> Parsed<Hex> {
    let hex = words.hex()?;
    check_on_map(map, hex)?;
    match map.terrain(hex) {
        Terrain::City => Ok(hex),
        _ => Err(message!("{hex} is not a city; {what} is a city of the terrain above")),
    }
}

/// Leaves out an objective or a fort whose city has been painted over.
pub fn write_countries(map: &Map, out: &mut dyn fmt::Write) -> fmt::Result {
    for hex in map.forts.iter().filter(|&&hex| map.terrain(hex) == Terrain::City) {
        writeln!(out, "fort {hex}")?;
    }
    for (hex, value) in map.objectives.iter().filter(|(hex, _)| map.terrain(*hex) == Terrain::City)
    {
        writeln!(out, "objective {hex} {value}")?;
    }
    for (place, Country { name, army, leaning }) in map.countries.iter().enumerate() {
        writeln!(out, "country {name} {army} {leaning}")?;
        let owns = |hex: Hex| map.contains(hex) && map.country(map.cell(hex)) == Some(place);
        for first in map.hexes().filter(|&hex| owns(hex) && !owns(Hex::new(hex.col - 1, hex.row))) {
            let run =
                (first.col..).map(|col| Hex::new(col, first.row)).take_while(|&hex| owns(hex));
            writeln!(out, "land {first} {}", run.last().unwrap_or(first))?;
        }
    }
    Ok(())
}
