//! Drawing text. Whatever does not fit is cut, and counted in [`Canvas::overflows`].
//!
//! A tab in any text switches the accent colour on or off, as for a hot key: `"\tN\tew game"`.

use super::{
    BODY, Canvas, Colour, Font, HEADING, LINE, Rect,
    canvas::offset,
    colour::{ACCENT, BLACK, GOLD},
    font::ACCENT_SWITCH,
    string::CUT,
    unrolled,
};
use crate::platform::WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Align {
    Left,
    Centre,
    Right,
}

/// How text looks. A plain colour converts to body text, aligned left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    colour: Colour,
    accent: Colour,
    align: Align,
    heading: bool,
    shadow: bool,
}

impl Style {
    /// Gilded capitals with a shadow, centred.
    pub const TITLE: Style = Style::new(ACCENT).heading().centred();

    pub const fn new(colour: Colour) -> Self {
        Self { colour, accent: ACCENT, align: Align::Left, heading: false, shadow: false }
    }

    const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn centred(self) -> Self {
        self.aligned(Align::Centre)
    }

    pub const fn right(self) -> Self {
        self.aligned(Align::Right)
    }

    /// With a black shadow, to stand out from a picture.
    pub const fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }

    /// In the heading face, which is gilded if the colour is `ACCENT`.
    pub const fn heading(self) -> Self {
        Self { heading: true, shadow: true, ..self }
    }

    /// With accented parts in the same colour as the rest.
    pub const fn unaccented(self) -> Self {
        Self { accent: self.colour, ..self }
    }

    fn font(self) -> &'static Font {
        if self.heading { &HEADING } else { &BODY }
    }
}

impl From<Colour> for Style {
    fn from(colour: Colour) -> Self {
        Self::new(colour)
    }
}

/// The colour of each row of a gilded heading.
const GILDING: [Colour; 9] =
    [GOLD[7], GOLD[7], GOLD[6], GOLD[6], GOLD[5], GOLD[5], GOLD[4], GOLD[4], GOLD[4]];

/// For four bits of a glyph's row, the four pixels that they cover.
static COVER: [u32; 16] = {
    let mut cover = [0; 16];
    let mut bits = 0;
    while bits < 16 {
        cover[bits as usize] = (bits * 0x0020_4081 & 0x0101_0101) * 0xff;
        bits += 1;
    }
    cover
};

const BODY_HEIGHT: usize = 7;
/// The part of the frame under a glyph of the body face, which is drawn four columns at a time.
type GlyphWindow = [Colour; (BODY_HEIGHT - 1) * WIDTH + 4];

impl Canvas {
    /// Draws one line with its top at `y`. By the style's alignment, `x` is its left end, its
    /// middle or its right end. Returns the `x` at which more text would follow.
    #[inline(always)]
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: impl Into<Style>) -> i32 {
        self.anchored_line(x, y, text, style.into())
    }

    /// Draws one line in a box, halfway down it. A line that is too long ends in dots.
    #[inline(always)]
    pub fn text_in(&mut self, area: Rect, text: &str, style: impl Into<Style>) {
        self.boxed_line(area, text, style.into());
    }

    /// Draws wrapped text from the top of a box. Returns the `y` of the line that would follow.
    #[inline(always)]
    pub fn paragraph(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> i32 {
        self.wrapped_lines(area, text, style.into())
    }

    fn anchored_line(&mut self, x: i32, y: i32, text: &str, style: Style) -> i32 {
        let width = style.font().width(text);
        let left = match style.align {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        };
        self.write(Rect::new(left, y, width, style.font().height), text, style, &mut false);
        left + width + 1
    }

    fn boxed_line(&mut self, area: Rect, text: &str, style: Style) {
        let font = style.font();
        let line = area.centred(area.width, font.height);
        self.overflows += u32::from(area.height < font.height);
        self.aligned_line(line, text, style, &mut false);
    }

    fn wrapped_lines(&mut self, area: Rect, text: &str, style: Style) -> i32 {
        let font = style.font();
        let mut line = Rect { height: font.height, ..area };
        let mut accented = false;
        for words in font.wrap(text, area.width) {
            if line.bottom() > area.bottom() {
                self.overflows += 1;
                break;
            }
            self.aligned_line(line, words, style, &mut accented);
            line.y += if style.heading { font.height + 2 } else { LINE };
        }
        line.y
    }

    fn aligned_line(&mut self, line: Rect, text: &str, style: Style, accented: &mut bool) {
        let font = style.font();
        let width = font.width(text);
        if width > line.width {
            self.overflows += 1;
            let style = style.aligned(Align::Left);
            let start = font.fitting(text, line.width - font.width("..") - 1);
            let end = self.anchored_line(line.x, line.y, start, style);
            self.anchored_line(end, line.y, "..", style);
            return;
        }
        let indent = match style.align {
            Align::Left => 0,
            Align::Centre => (line.width - width) / 2,
            Align::Right => line.width - width,
        };
        self.write(Rect { x: line.x + indent, width, ..line }, text, style, accented);
    }

    /// `area` is exactly what the text covers.
    fn write(&mut self, area: Rect, text: &str, style: Style, accented: &mut bool) {
        self.overflows += u32::from(!self.clip().encloses(area) || text.ends_with(CUT));
        #[cfg(test)]
        self.written.push(text.replace(ACCENT_SWITCH, ""));
        if style.shadow {
            self.write_glyphs(area.moved(1, 1), text, style.font(), [BLACK; 2], &mut false);
        }
        self.write_glyphs(area, text, style.font(), [style.colour, style.accent], accented);
    }

    fn write_glyphs(
        &mut self,
        area: Rect,
        text: &str,
        font: &Font,
        colours: [Colour; 2],
        accented: &mut bool,
    ) {
        let visible = self.touch(area);
        let mut x = area.x;
        for character in text.chars() {
            if character == ACCENT_SWITCH {
                *accented = !*accented;
                continue;
            }
            let glyph = font.glyph(character);
            let (rows, advance) = (font.rows(glyph), font.advance(glyph));
            let colour = colours[usize::from(*accented)];
            if character != ' ' {
                let drawn =
                    visible == area && self.body_glyph(offset(x, area.y), rows, advance, colour);
                if !drawn {
                    self.any_glyph(x, area.y, rows, visible, colour);
                }
            }
            x += advance;
        }
    }

    /// The fast way, for an unclipped glyph of the body face. Returns whether it could be used.
    #[inline(always)]
    fn body_glyph(&mut self, start: usize, rows: &[u16], advance: i32, colour: Colour) -> bool {
        let Ok(rows) = rows.try_into() else { return false };
        let ink = u32::from_ne_bytes([colour; 4]);
        let mut column = 0;
        while column + 1 < advance as usize {
            let Some(window) = self.frame[start + column..].first_chunk_mut() else { return false };
            four_columns(window, rows, column, ink);
            column += 4;
        }
        true
    }

    fn any_glyph(&mut self, left: i32, top: i32, rows: &[u16], visible: Rect, colour: Colour) {
        let gilded = colour == ACCENT && rows.len() == GILDING.len();
        for ((&row, gold), y) in rows.iter().zip(GILDING).zip(top..) {
            let mut bits = row;
            while bits != 0 {
                let x = left + bits.trailing_zeros() as i32;
                if visible.contains(x, y) {
                    self.frame[offset(x, y)] = if gilded { gold } else { colour };
                }
                bits &= bits - 1;
            }
        }
    }
}

#[inline(always)]
fn four_columns(window: &mut GlyphWindow, rows: &[u16; BODY_HEIGHT], column: usize, ink: u32) {
    unrolled!(y in [0 1 2 3 4 5 6] {
        let cover = COVER[usize::from(rows[y]) >> column & 15];
        if let Some(pixels) = window[y * WIDTH..].first_chunk_mut() {
            let old = u32::from_le_bytes(*pixels);
            *pixels = (old ^ (old ^ ink) & cover).to_le_bytes();
        }
    });
}
