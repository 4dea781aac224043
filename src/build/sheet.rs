//! Sprite sheets: pictures in which each character stands for a colour.

use std::collections::HashMap;

use super::palette::Palette;
use super::source::{Drawing, Line, Result, Source};

/// One picture of a sheet, in palette colours.
#[derive(Clone)]
pub struct Picture {
    pub name: String,
    /// The file and line, as the start of an error.
    place: String,
    /// The command that drew it.
    kind: String,
    pub width: usize,
    /// Row by row; 0 is transparent.
    pub pixels: Vec<u8>,
}

/// All the pictures of one art file.
pub struct Sheet {
    file: String,
    pictures: Vec<Picture>,
}

impl Picture {
    fn read(command: &Line, drawing: &Drawing, inks: &HashMap<char, u8>) -> Result<Self> {
        if drawing.rows.len().max(drawing.rows[0].1.len()) > 255 {
            return Err(command.error(format!("`{}` is over 255 pixels long", drawing.name)));
        }
        let mut pixels = Vec::new();
        for (line, row) in &drawing.rows {
            for ink in row.chars() {
                let unknown = || line.error(format!("`{ink}` has no colour here"));
                pixels.push(*inks.get(&ink).ok_or_else(unknown)?);
            }
        }
        Ok(Self {
            name: drawing.name.into(),
            place: command.error(""),
            kind: command.words[0].into(),
            width: drawing.rows[0].1.len(),
            pixels,
        })
    }

    pub fn error(&self, message: &str) -> String {
        format!("{}`{}` {message}", self.place, self.name)
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Pixels outside the picture are transparent.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        if x < self.width && y < self.height() { self.pixels[y * self.width + x] } else { 0 }
    }

    fn code(&self) -> String {
        let Self { name, width, pixels, .. } = self;
        let size = format!("width: {width}, height: {}", self.height());
        match self.kind.as_str() {
            "stencils" => {
                let inked = (0..pixels.len()).filter(|&at| pixels[at] != 0);
                let dots: Vec<_> = inked.map(|at| [at % width, at / width]).collect();
                format!("pub static {name}: Stencil = Stencil {{ {size}, dots: &{dots:?} }};\n")
            }
            "murals" => {
                let runs = pixels.chunks(*width).flat_map(|row| row.chunk_by(u8::eq));
                let runs: Vec<_> = runs.map(|run| [run.len(), run[0].into()]).collect();
                format!("pub static {name}: Mural = Mural {{ {size}, runs: &{runs:?} }};\n")
            }
            _ => format!("pub static {name}: Sprite = Sprite::new({width}, &{pixels:?});\n"),
        }
    }
}

impl Sheet {
    pub fn parse(source: &Source, palette: &Palette) -> Result<Self> {
        let mut inks = HashMap::from([('.', 0)]);
        let stencil_inks = HashMap::from([('.', 0), ('#', 1)]);
        let mut pictures: Vec<Picture> = Vec::new();
        for block in source.blocks(&["sprites", "stencils", "murals"]) {
            let line = &block.command;
            match line.words[..] {
                ["ink", letters, ramp, first] => {
                    let first: u8 = line.number(first)?;
                    for (ink, step) in letters.chars().zip(usize::from(first)..) {
                        inks.insert(ink, palette.colour(line, ramp, &step.to_string())?);
                    }
                }
                [kind @ ("sprites" | "stencils" | "murals"), ..] => {
                    let inks = if kind == "stencils" { &stencil_inks } else { &inks };
                    for drawing in block.drawings()? {
                        if pictures.iter().any(|picture| picture.name == drawing.name) {
                            return Err(line.error(format!("a second `{}`", drawing.name)));
                        }
                        pictures.push(Picture::read(line, &drawing, inks)?);
                    }
                }
                _ => return Err(line.error("expected `ink`, `sprites`, `stencils` or `murals`")),
            }
        }
        Ok(Self { file: source.name.clone(), pictures })
    }

    /// The picture called `name`, or else those called `name_1`, `name_2` and so on.
    pub fn variants(&self, name: &str) -> Result<Vec<&Picture>> {
        let is_variant = |picture: &&Picture| {
            picture.name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_') == name
        };
        let found: Vec<_> = self.pictures.iter().filter(is_variant).collect();
        if found.is_empty() {
            Err(format!("{}: there is no `{name}`", self.file))
        } else {
            Ok(found)
        }
    }

    /// A `Sprite`, `Stencil` or `Mural` for each picture.
    pub fn code(&self) -> String {
        self.pictures.iter().map(Picture::code).collect()
    }
}
