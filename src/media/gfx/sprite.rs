//! The three kinds of picture that the art compiler makes, and how each is drawn.

use super::canvas::offset;
use super::{Canvas, Colour, Rect};
use crate::platform::WIDTH;

/// A small picture, in which colour 0 is transparent.
pub struct Sprite {
    width: u16,
    height: u16,
    pixels: &'static [Colour],
}

impl Sprite {
    pub const fn new(width: u16, pixels: &'static [Colour]) -> Self {
        Self { width, height: (pixels.len() / width as usize) as u16, pixels }
    }

    pub const fn width(&self) -> i32 {
        self.width as i32
    }

    pub const fn height(&self) -> i32 {
        self.height as i32
    }

    /// Row by row.
    pub const fn pixels(&self) -> &'static [Colour] {
        self.pixels
    }

    /// What the sprite covers with its top left corner at a pixel.
    pub const fn at(&self, x: i32, y: i32) -> Rect {
        Rect::new(x, y, self.width(), self.height())
    }
}

/// A shape of one colour, kept as a list of its pixels. It is quicker to draw than a sprite that is
/// mostly transparent.
pub struct Stencil {
    pub width: u8,
    pub height: u8,
    /// The `x` and `y` of each pixel.
    pub dots: &'static [[u8; 2]],
}

/// A large picture, kept run-length encoded.
pub struct Mural {
    pub width: u8,
    pub height: u8,
    /// The length and colour of each run. None goes past the end of a row.
    pub runs: &'static [[u8; 2]],
}

impl Canvas {
    /// Draws a mural from its top left corner, perhaps mirrored, with each colour changed by
    /// `recolour`.
    pub fn mural(
        &mut self,
        mural: &Mural,
        (x, mut y): (i32, i32),
        mirrored: bool,
        recolour: &dyn Fn(Colour) -> Colour,
    ) {
        let width = i32::from(mural.width);
        self.mark_dirty(Rect::new(x, y, width, mural.height.into()));
        let mut done = 0;
        for &[length, colour] in mural.runs {
            let length = i32::from(length);
            if colour != 0 {
                let left = x + if mirrored { width - done - length } else { done };
                self.span(left, left + length, y, recolour(colour));
            }
            done += length;
            if done == width {
                (done, y) = (0, y + 1);
            }
        }
    }

    /// Draws a stencil with its top left corner at a pixel.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn stencil(&mut self, stencil: &Stencil, x: i32, y: i32, colour: Colour) {
        let area = Rect::new(x, y, stencil.width.into(), stencil.height.into());
        let visible = self.mark_dirty(area);
        if visible == area {
            let pixels = self.pixels_from(x, y);
            for &[across, down] in stencil.dots {
                pixels[offset(across.into(), down.into())] = colour;
            }
        } else if !visible.is_empty() {
            for &[across, down] in stencil.dots {
                let (x, y) = (x + i32::from(across), y + i32::from(down));
                if visible.contains(x, y) {
                    self.frame[offset(x, y)] = colour;
                }
            }
        }
    }

    /// Draws a sprite with its top left corner at a pixel.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        self.paint_rows(sprite.at(x, y), |row, left, top| {
            let first = ((top - y) * sprite.width() + left - x) as usize;
            for (pixel, &ink) in row.iter_mut().zip(&sprite.pixels[first..]) {
                if ink != 0 {
                    *pixel = ink;
                }
            }
        });
    }

    /// Fills `area` with as many pixels, given row by row. None of them is transparent.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn picture(&mut self, area: Rect, pixels: &[Colour]) {
        let visible = self.mark_dirty(area);
        if visible.is_empty() {
            return;
        }
        let (width, stride) = (visible.width as usize, area.width as usize);
        let mut from = ((visible.y - area.y) * area.width + visible.x - area.x) as usize;
        let (lines, _) = self.frame.as_chunks_mut::<WIDTH>();
        for line in &mut lines[visible.y as usize..visible.bottom() as usize] {
            line[visible.x as usize..][..width].copy_from_slice(&pixels[from..][..width]);
            from += stride;
        }
    }

    /// Draws a sprite in the middle of `area`.
    pub fn sprite_in(&mut self, area: Rect, sprite: &Sprite) {
        let place = area.centred(sprite.width(), sprite.height());
        self.sprite(sprite, place.x, place.y);
    }
}
