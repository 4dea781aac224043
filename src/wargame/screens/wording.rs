//! Wording that the wargame's screens share.

use core::fmt::{self, Display};

use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::wargame::board::{Map, POINT, Terrain, Unit};
use crate::wargame::files::GameResult;
use crate::wargame::rules::config::Rules;

/// Sixths as movement points, to one decimal place.
pub fn points(sixths: u32) -> impl Display {
    fmt::from_fn(move |out| {
        let (whole, part) = (sixths / u32::from(POINT), sixths % u32::from(POINT));
        write!(out, "{whole}")?;
        out.write_str(["", ".2", ".3", ".5", ".7", ".8"][part as usize])
    })
}

/// The name of a unit type in a sentence. A name in a data file is one word, so those of the
/// standard types that people write as two are spelled out here.
pub fn type_name(name: &str) -> &str {
    match name {
        "airassault" => "air assault",
        "antitank" => "anti-tank",
        "antiair" => "anti-air",
        _ => name,
    }
}

/// What a unit or a wing is called in a sentence.
pub fn unit_name<'a>(rules: &'a Rules, unit: &Unit) -> &'a str {
    type_name(&rules[unit.kind].name)
}

/// What a hex is called in a sentence.
pub fn place_name(map: &Map, hex: Hex) -> impl Display {
    let kind = match map.terrain(hex) {
        _ if map.forts.contains(&hex) => "Fort ",
        Terrain::City => "City ",
        _ => "",
    };
    fmt::from_fn(move |out| write!(out, "{kind}{hex}"))
}

/// The player's best result in a scenario.
pub fn best_result(GameResult { end, level, turn, score }: GameResult) -> Text {
    text!("Best: \t{}\t, level {level}, turn {turn}, score {score}", end.name())
}
