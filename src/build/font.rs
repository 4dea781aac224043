//! Fonts: a run of ASCII glyphs from the space upward, one bit a pixel.

use super::source::{Line, Result, Source};

const WIDEST: usize = 12;

/// Returns the Rust expression for a `Font`.
pub fn code(source: &Source) -> Result<String> {
    let (mut widths, mut rows) = (Vec::new(), Vec::new());
    let mut height = None;
    for block in source.blocks(&["glyphs"]) {
        let command = &block.command;
        if command.words[0] != "glyphs" {
            return Err(command.error("expected `glyphs`"));
        }
        for glyph in block.drawings()? {
            let next = char::from(b' ' + widths.len() as u8).to_string().replace(' ', "space");
            if glyph.name != next {
                return Err(command.error(format!("expected `{next}`, found `{}`", glyph.name)));
            }
            if *height.get_or_insert(glyph.rows.len()) != glyph.rows.len() {
                return Err(command.error("these glyphs are not as high as the first"));
            }
            widths.push(glyph.rows[0].1.len());
            for (line, row) in glyph.rows {
                rows.push(bits(line, row)?);
            }
        }
    }
    let height = height.ok_or_else(|| format!("{}: no glyphs", source.name))?;
    Ok(format!("Font {{ height: {height}, widths: &{widths:?}, rows: &{rows:?} }}"))
}

/// The leftmost pixel is the lowest bit.
fn bits(line: &Line, row: &str) -> Result<u16> {
    if row.len() > WIDEST {
        return Err(line.error(format!("a glyph is at most {WIDEST} wide")));
    }
    row.chars().rev().try_fold(0, |bits, pixel| match pixel {
        '.' | '#' => Ok(bits << 1 | u16::from(pixel == '#')),
        _ => Err(line.error(format!("a glyph is made of `#` and `.`, not `{pixel}`"))),
    })
}
