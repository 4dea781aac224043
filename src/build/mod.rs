//! The art compiler, run by `build.rs`: turns the text files of `data/art` into Rust constants.

mod font;
mod palette;
mod sheet;
mod source;
mod tiles;

use std::path::Path;

use palette::Palette;
use sheet::Sheet;
use source::{Result, Source};

/// Returns the name and the code of each file to generate.
pub fn compile(folder: &Path) -> Result<Vec<(&'static str, String)>> {
    let read = |name| Source::read(&folder.join(name));
    let palette = Palette::parse(&read("palette.txt")?)?;
    let sheet = |name| Sheet::parse(&read(name)?, &palette);
    Ok(vec![
        ("palette.rs", palette.code()),
        ("font_body.rs", font::code(&read("font-body.txt")?)?),
        ("font_heading.rs", font::code(&read("font-heading.txt")?)?),
        ("interface.rs", sheet("interface.txt")?.code()),
        ("counters.rs", sheet("counters.txt")?.code()),
        ("shades.rs", sheet("shades.txt")?.code()),
        ("scenes.rs", sheet("scenes.txt")?.code()),
        ("troops.rs", sheet("troops.txt")?.code()),
        ("siege.rs", sheet("siege.txt")?.code()),
        ("terrain.rs", tiles::code(&sheet("terrain.txt")?, &palette)?),
    ])
}
