//! Wording that the wargame's screens share.

use core::fmt::{self, Display};

use crate::wargame::board::POINT;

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
