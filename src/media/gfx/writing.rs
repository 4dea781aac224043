//! Drawing text. Whatever does not fit is cut, and counted in [`Canvas::overflows`].
//!
//! A tab in any text switches the accent colour on or off, as for a hot key: `"\tN\tew game"`.

use super::canvas::offset;
use super::colour::{ACCENT, BLACK, GOLD};
use super::font::{ACCENT_SWITCH, BODY_MASKS, GlyphMask};
use super::{BODY, Canvas, Colour, Font, HEADING, LINE, Rect, unrolled};
use crate::base::text::CUT;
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
    /// Gold capitals with a shadow, centred.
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

    /// In the heading font, which gets a gold gradient if the colour is `ACCENT`.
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

/// The colour of each row of a gold heading.
const GOLD_GRADIENT: [Colour; 9] =
    [GOLD[7], GOLD[7], GOLD[6], GOLD[6], GOLD[5], GOLD[5], GOLD[4], GOLD[4], GOLD[4]];

/// The part of the frame under a glyph of the body font.
type GlyphWindow = [Colour; (BODY.height as usize - 1) * WIDTH + 8];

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

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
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

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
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
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn write(&mut self, area: Rect, text: &str, style: Style, accented: &mut bool) {
        // Only tests read the count.
        if cfg!(not(feature = "dos")) {
            self.overflows += u32::from(!self.clip().encloses(area) || text.ends_with(CUT));
        }
        #[cfg(test)]
        self.written.push(text.replace(ACCENT_SWITCH, ""));
        if style.shadow {
            self.write_glyphs(area.moved(1, 1), text, style.font(), [BLACK; 2], &mut false);
        }
        self.write_glyphs(area, text, style.font(), [style.colour, style.accent], accented);
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn write_glyphs(
        &mut self,
        area: Rect,
        text: &str,
        font: &Font,
        colours: [Colour; 2],
        accented: &mut bool,
    ) {
        let visible = self.mark_dirty(area);
        let has_room =
            || offset(area.right(), area.y) + size_of::<GlyphWindow>() <= self.frame.len();
        if visible == area && font.height == BODY.height && has_room() {
            return self.write_quickly(offset(area.x, area.y), text, colours, accented);
        }
        let mut x = area.x;
        for character in text.chars() {
            if character == ACCENT_SWITCH {
                *accented = !*accented;
                continue;
            }
            let glyph = font.glyph(character);
            self.any_glyph(x, area.y, font.rows(glyph), visible, colours[usize::from(*accented)]);
            x += font.advance(glyph);
        }
    }

    /// For unclipped text in the body font, which is nearly all text.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn write_quickly(
        &mut self,
        mut at: usize,
        text: &str,
        colours: [Colour; 2],
        accented: &mut bool,
    ) {
        let four_of = |accented: bool| u32::from(colours[usize::from(accented)]) * 0x0101_0101;
        let mut ink = four_of(*accented);
        for character in text.chars() {
            if character == ACCENT_SWITCH {
                *accented = !*accented;
                ink = four_of(*accented);
                continue;
            }
            let glyph = BODY.glyph(character);
            let advance = BODY.advance(glyph) as usize;
            if character != ' '
                && let Some(window) = self.frame[at..].first_chunk_mut()
            {
                four_columns::<0>(window, &BODY_MASKS[glyph][0], ink);
                if advance > 5 {
                    four_columns::<4>(window, &BODY_MASKS[glyph][1], ink);
                }
            }
            at += advance;
        }
    }

    fn any_glyph(&mut self, left: i32, top: i32, rows: &[u16], visible: Rect, colour: Colour) {
        let is_gold = colour == ACCENT && rows.len() == GOLD_GRADIENT.len();
        for ((&row, gold), y) in rows.iter().zip(GOLD_GRADIENT).zip(top..) {
            let mut bits = row;
            while bits != 0 {
                let x = left + bits.trailing_zeros() as i32;
                if visible.contains(x, y) {
                    self.frame[offset(x, y)] = if is_gold { gold } else { colour };
                }
                bits &= bits - 1;
            }
        }
    }
}

#[inline(always)]
fn four_columns<const LEFT: usize>(window: &mut GlyphWindow, mask: &GlyphMask, ink: u32) {
    unrolled!(y in [0 1 2 3 4 5 6] {
        if let Some(pixels) = window[y * WIDTH + LEFT..].first_chunk_mut() {
            let old = u32::from_le_bytes(*pixels);
            *pixels = (old ^ ((old ^ ink) & mask[y])).to_le_bytes();
        }
    });
}
