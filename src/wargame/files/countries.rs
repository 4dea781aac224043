//! The lines of a map file that a classic game ignores: countries, objectives and forts.

use super::map::check_on_map;
use crate::base::hex::Hex;
use crate::base::text::text;
use crate::codec::words::given_twice;
use crate::codec::{Parsed, Words};
use crate::wargame::board::{Country, MAX_COUNTRIES, MAX_FORTS, MAX_OBJECTIVES, Map, Terrain};

/// `country NAME ARMY [LEANING]`.
pub fn read_country(map: &mut Map, mut words: Words) -> Parsed {
    let name = words.peek_name()?;
    if country_named(map, words.word()).is_some() {
        return Err(text!("a second country named {name}; each needs a name of its own"));
    }
    // Even a faulty country is added, so that its land is not reported as well.
    if map.countries.try_push(Country { name, army: 0, leaning: 0 }).is_some() {
        return Err(text!("one country too many; the most is {MAX_COUNTRIES}"));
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
    let lack = || text!("land belongs to a country; write country NAME ARMY above this line");
    let country = map.countries.len().checked_sub(1).ok_or_else(lack)?;
    let mut hexes = read_rectangle(&mut words)?;
    check_on_map(map, hexes.clone().next_back().unwrap_or_default())?;
    hexes.try_for_each(|hex| match map.country(map.cell(hex)) {
        Some(other) if other != country => {
            let name = &map.countries[other].name;
            Err(text!("{hex} belongs to {name} already; a hex has one country"))
        }
        _ => {
            map.set_country(hex, Some(country));
            Ok(())
        }
    })?;
    words.finish()
}

/// The hexes between one or two corners. The last lies farthest from 0,0.
pub fn read_rectangle(
    words: &mut Words,
) -> Parsed<impl DoubleEndedIterator<Item = Hex> + Clone + use<>> {
    let first = words.hex()?;
    let last = if words.is_empty() { first } else { words.hex()? };
    let rows = first.row.min(last.row)..=first.row.max(last.row);
    let cols = first.col.min(last.col)..=first.col.max(last.col);
    Ok(cols.flat_map(move |col| rows.clone().map(move |row| Hex::new(col, row))))
}

/// `objective CITY VALUE`.
pub fn read_objective(map: &mut Map, mut words: Words) -> Parsed {
    let hex = read_city(map, &mut words, "an objective")?;
    let value = words.byte("its value", 1, 99)?;
    if map.objectives.iter().any(|&(other, worth)| other == hex && worth != value) {
        return Err(given_twice(&text!("the objective {hex}")));
    }
    map.objectives.retain(|&(other, _)| other != hex);
    if map.objectives.try_push((hex, value)).is_some() {
        return Err(text!("one objective too many; the most is {MAX_OBJECTIVES}"));
    }
    words.finish()
}

/// `fort CITY`.
pub fn read_fort(map: &mut Map, mut words: Words) -> Parsed {
    let hex = read_city(map, &mut words, "a fort")?;
    if !map.forts.contains(&hex) && map.forts.try_push(hex).is_some() {
        return Err(text!("one fort too many; the most is {MAX_FORTS}"));
    }
    words.finish()
}

fn read_city(map: &Map, words: &mut Words, what: &str) -> Parsed<Hex> {
    let hex = words.hex()?;
    check_on_map(map, hex)?;
    match map.terrain(hex) {
        Terrain::City => Ok(hex),
        _ => Err(text!("{hex} is not a city; {what} is a city of the terrain above")),
    }
}
