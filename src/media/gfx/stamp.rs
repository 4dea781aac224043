//! Small sprites that are drawn four pixels at a time, for those that a screen shows by the dozen.

use super::{Canvas, Sprite};
use crate::platform::WIDTH;

const MOST_WORDS: usize = 15;

/// Four pixels in a row.
#[derive(Clone, Copy)]
struct Word {
    /// Their distance in the frame from the sprite's corner.
    offset: usize,
    /// 0xFF for each pixel that is left as it is.
    transparent: u32,
    ink: u32,
}

/// A sprite that has been cut into 32-bit words at compile time.
pub struct Stamp {
    sprite: &'static Sprite,
    words: [Word; MOST_WORDS],
    count: usize,
}

impl Stamp {
    /// Does not compile for a sprite that is too large, or less than four pixels wide.
    pub const fn of(sprite: &'static Sprite) -> Self {
        let (pixels, width) = (sprite.pixels(), sprite.width() as usize);
        let mut words = [Word { offset: 0, transparent: 0, ink: 0 }; MOST_WORDS];
        let (mut count, mut at) = (0, 0);
        while at < pixels.len() {
            if pixels[at] == 0 {
                at += 1;
                continue;
            }
            let (row, col) = (at / width, at % width);
            let col = if col > width - 4 { width - 4 } else { col };
            let (mut transparent, mut ink, mut place) = ([0; 4], [0; 4], 0);
            while place < 4 {
                ink[place] = pixels[row * width + col + place];
                transparent[place] = if ink[place] == 0 { 0xFF } else { 0 };
                place += 1;
            }
            let (transparent, ink) = (u32::from_ne_bytes(transparent), u32::from_ne_bytes(ink));
            words[count] = Word { offset: row * WIDTH + col, transparent, ink };
            (count, at) = (count + 1, row * width + col + 4);
        }
        Self { sprite, words, count }
    }
}

impl Canvas {
    /// Draws the same as [`Self::sprite`].
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn stamp(&mut self, stamp: &Stamp, x: i32, y: i32) {
        let area = stamp.sprite.at(x, y);
        if !self.clip().encloses(area) {
            return self.sprite(stamp.sprite, x, y);
        }
        self.dirty.add(area);
        let pixels = self.pixels_from(x, y);
        for word in &stamp.words[..stamp.count] {
            if let Some(four) = pixels[word.offset..].first_chunk_mut() {
                *four = (u32::from_ne_bytes(*four) & word.transparent | word.ink).to_ne_bytes();
            }
        }
    }
}
