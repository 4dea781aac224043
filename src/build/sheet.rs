//! Sprite sheets: pictures in which each character stands for a colour.

use std::collections::HashMap;

use super::{
    palette::Palette,
    source::{Drawing, Result, Source},
};

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    /// Row by row; 0 is a hole.
    pub pixels: Vec<u8>,
}

pub struct Sheet {
    pictures: Vec<(String, Picture)>,
}

impl Picture {
    fn read(drawing: &Drawing, inks: &HashMap<char, u8>) -> Result<Self> {
        let mut pixels = Vec::new();
        for (line, row) in &drawing.rows {
            for ink in row.chars() {
                let unknown = || line.error(format!("no `ink` line gives `{ink}` a colour"));
                pixels.push(*inks.get(&ink).ok_or_else(unknown)?);
            }
        }
        Ok(Self { width: drawing.rows[0].1.len(), pixels })
    }

    /// The expression for a `Sprite`.
    pub fn code(&self) -> String {
        let Self { width, pixels } = self;
        format!("Sprite::new({width}, &{pixels:?})")
    }
}

impl Sheet {
    pub fn parse(source: &Source, palette: &Palette) -> Result<Self> {
        let mut inks = HashMap::from([('.', 0)]);
        let mut pictures: Vec<(String, Picture)> = Vec::new();
        for block in source.blocks(Some("sprites")) {
            let line = &block.command;
            match line.words[..] {
                ["ink", letters, ramp, first] => {
                    let first: u8 = line.number(first)?;
                    for (ink, step) in letters.chars().zip(usize::from(first)..) {
                        inks.insert(ink, palette.colour(line, ramp, &step.to_string())?);
                    }
                }
                ["sprites", ..] => {
                    for drawing in block.drawings()? {
                        if pictures.iter().any(|(name, _)| name == drawing.name) {
                            return Err(line.error(format!("a second `{}`", drawing.name)));
                        }
                        pictures.push((drawing.name.into(), Picture::read(&drawing, &inks)?));
                    }
                }
                _ => return Err(line.error("expected `ink LETTERS RAMP STEP` or `sprites NAME`")),
            }
        }
        Ok(Self { pictures })
    }

    /// A `Sprite` for each picture.
    pub fn code(&self) -> String {
        let item = |(name, picture): &(String, Picture)| {
            format!("pub static {name}: Sprite = {};\n", picture.code())
        };
        self.pictures.iter().map(item).collect()
    }
}
