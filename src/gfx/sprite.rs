use super::{Canvas, Colour, Rect};

/// A small picture, in which colour 0 is a hole.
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

impl Canvas {
    /// Draws a sprite with its top left corner at a pixel.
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

    /// Draws a sprite in the middle of `area`.
    pub fn sprite_in(&mut self, area: Rect, sprite: &Sprite) {
        let place = area.centred(sprite.width(), sprite.height());
        self.sprite(sprite, place.x, place.y);
    }
}
