//! The two fonts: their glyphs, the width of a text, and where its lines break.

/// From one line of body text to the next, in pixels.
pub const LINE: i32 = 8;

/// In any text, switches the accent colour on or off, as for a hot key: `"\tN\tew game"`.
pub(super) const ACCENT_SWITCH: char = '\t';

/// 7 pixels high, and a little over 4 wide on average. Every digit takes 5.
pub static BODY: Font = include!(concat!(env!("OUT_DIR"), "/font_body.rs"));

/// Bold capitals, 9 pixels high and about 8 wide.
pub static HEADING: Font = include!(concat!(env!("OUT_DIR"), "/font_heading.rs"));

/// A proportional font, with glyphs from the space upward.
pub struct Font {
    pub height: i32,
    widths: &'static [u8],
    rows: &'static [u16],
}

const BODY_HEIGHT: usize = 7;
/// For each row of four of a glyph's columns, 0xFF in the byte of each pixel that it covers.
pub(super) type GlyphMask = [u32; BODY_HEIGHT];

/// The body font, ready to be drawn four pixels at a time.
pub(super) static BODY_MASKS: [[GlyphMask; 2]; BODY.widths.len()] = {
    assert!(BODY.height == BODY_HEIGHT as i32);
    let mut masks = [[[0; BODY_HEIGHT]; 2]; BODY.widths.len()];
    let mut at = 0;
    while at < BODY.rows.len() {
        let (glyph, row, bits) = (at / BODY_HEIGHT, at % BODY_HEIGHT, BODY.rows[at] as u32);
        assert!(bits < 256, "a glyph of the body font is at most 8 pixels wide");
        masks[glyph][0][row] = (((bits & 15) * 0x0020_4081) & 0x0101_0101) * 0xFF;
        masks[glyph][1][row] = (((bits >> 4) * 0x0020_4081) & 0x0101_0101) * 0xFF;
        at += 1;
    }
    masks
};

/// The advance of a byte that is not plain ASCII. It is wider than any line, so a sum that includes
/// it is easy to tell.
const NOT_PLAIN: u16 = u16::MAX;

/// For each byte that is a character of the body font by itself: its width and the gap after it.
static BODY_ADVANCES: [u16; 256] = {
    let mut advances = [NOT_PLAIN; 256];
    advances[ACCENT_SWITCH as usize] = 0;
    let mut glyph = 0;
    while glyph < BODY.widths.len() {
        advances[glyph + b' ' as usize] = BODY.widths[glyph] as u16 + 1;
        glyph += 1;
    }
    advances
};

impl Font {
    #[inline(always)]
    pub(super) fn glyph(&self, character: char) -> usize {
        let glyph = (character as usize).wrapping_sub(usize::from(b' '));
        if glyph < self.widths.len() { glyph } else { self.nearest_glyph(character) }
    }

    #[cold]
    fn nearest_glyph(&self, character: char) -> usize {
        let plain = crate::base::letters::plain(character);
        let glyphs = [plain, plain.to_ascii_uppercase()].map(|c| usize::from(c - b' '));
        glyphs.into_iter().find(|&g| g < self.widths.len()).unwrap_or(usize::from(b'?' - b' '))
    }

    /// A glyph's rows from the top, each with its leftmost pixel in the lowest bit.
    #[inline(always)]
    pub(super) fn rows(&self, glyph: usize) -> &'static [u16] {
        &self.rows[glyph * self.height as usize..][..self.height as usize]
    }

    /// A glyph's width and the gap after it.
    #[inline(always)]
    pub(super) fn advance(&self, glyph: usize) -> i32 {
        i32::from(self.widths[glyph]) + 1
    }

    #[inline(always)]
    fn advance_of(&self, character: char) -> i32 {
        if character == ACCENT_SWITCH { 0 } else { self.advance(self.glyph(character)) }
    }

    /// The width in pixels of one line.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn width(&self, text: &str) -> i32 {
        let mut width = -1;
        if self.height == BODY.height {
            text.bytes().for_each(|byte| width += i32::from(BODY_ADVANCES[usize::from(byte)]));
            if width < i32::from(NOT_PLAIN) - 1 {
                return width.max(0);
            }
            width = -1;
        }
        for character in text.chars() {
            width += self.advance_of(character);
        }
        width.max(0)
    }

    /// The longest start of `text` that is at most `width` wide.
    pub fn fitting<'a>(&self, text: &'a str, width: i32) -> &'a str {
        let mut used = -1;
        for (at, character) in text.char_indices() {
            used += self.advance_of(character);
            if used > width || character == '\n' {
                return &text[..at];
            }
        }
        text
    }

    /// Breaks text into lines: at each `\n`, else at a space, else in a word too long for a line.
    pub fn wrap<'a>(&'a self, mut text: &'a str, width: i32) -> impl Iterator<Item = &'a str> {
        core::iter::from_fn(move || self.take_line(&mut text, width))
    }

    fn take_line<'a>(&self, text: &mut &'a str, width: i32) -> Option<&'a str> {
        let first = text.chars().next()?;
        let bytes = text.as_bytes();
        let fits = self.fitting(text, width).len();
        let (end, next) = match bytes.get(fits) {
            None => (fits, fits),
            Some(b' ' | b'\n') => (fits, fits + 1),
            Some(_) => match bytes[..fits].iter().rposition(|&byte| byte == b' ') {
                Some(space) => (space, space + 1),
                None => (fits.max(first.len_utf8()), fits.max(first.len_utf8())),
            },
        };
        let line = &text[..end];
        *text = &text[next..];
        Some(line)
    }
}
