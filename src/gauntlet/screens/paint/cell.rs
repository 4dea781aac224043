//! One square of a group, with whoever stands on it.

use super::dice::fill_shape;
use super::{CELL, cloth, figure};
use crate::base::text::text;
use crate::gauntlet::rules::{Content, Square, Troop};
use crate::media::gfx::colour::{
    ACCENT, BLACK, CREAM, FIRE, GOLD, RED, ROCK, SHADOW, SLATE, STEEL, WHITE,
};
use crate::media::gfx::{Canvas, Colour, Rect, Style, icon};
use crate::media::squares::cursor;
use crate::platform::WIDTH;

/// How a square is highlighted.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Highlight {
    #[default]
    Plain,
    /// Its turn, or picked up.
    Acting,
    /// May be given the die.
    Target,
    /// Could be attacked by the troop under the cursor.
    InReach,
}

/// All that a square is drawn from. It is only drawn again when this changes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SquareAppearance {
    pub troop: Option<Troop>,
    pub is_own: bool,
    pub faces_left: bool,
    pub highlight: Highlight,
    pub has_cursor: bool,
    /// Wounded, or too expensive to hire.
    pub is_dimmed: bool,
    /// The price of hiring or healing it, or 0.
    pub price: u8,
}

impl SquareAppearance {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, square: Square, content: &Content) {
        self.draw_floor(canvas, area, square);
        if let Some(troop) = &self.troop {
            self.draw_figure(canvas, area, content);
            if self.is_dimmed {
                canvas.darken(area.inset(1, 1));
            }
            self.draw_numbers(canvas, area, troop);
        }
        if self.has_cursor {
            cursor(canvas, area, if self.highlight == Highlight::Plain { WHITE } else { RED[4] });
        }
    }

    pub fn draw_figure(&self, canvas: &mut Canvas, area: Rect, content: &Content) {
        if let Some(troop) = self.troop {
            let picture = content.kind(troop.kind).figure;
            figure(canvas, self.figure_corner(area), picture, cloth(troop.colour), self.faces_left);
        }
    }

    const fn figure_corner(&self, area: Rect) -> (i32, i32) {
        (area.x + if self.faces_left { 0 } else { 6 }, area.y + 1)
    }

    fn draw_floor(&self, canvas: &mut Canvas, area: Rect, square: Square) {
        let is_odd = usize::from((square.col() + square.row()) % 2);
        let is_beaten = self.troop.is_some_and(|troop| troop.is_beaten());
        let (light, floor, dark) = match self.highlight {
            Highlight::Plain if is_beaten => (RED[4], RED[1], RED[4]),
            Highlight::Acting => (GOLD[7], GOLD[6], GOLD[3]),
            Highlight::Target if self.has_cursor => (WHITE, WHITE, WHITE),
            Highlight::Target => (FIRE[2], CREAM[1], FIRE[2]),
            Highlight::InReach => (FIRE[3], ROCK[4], FIRE[3]),
            Highlight::Plain if self.is_own => (SLATE[1], [STEEL[8], STEEL[9]][is_odd], STEEL[7]),
            Highlight::Plain => (ROCK[3], [ROCK[2], ROCK[3]][is_odd], ROCK[1]),
        };
        // Whole rows at a time, since a new scene has up to 64 of these to draw.
        let row = |inside: Colour| {
            let mut row = [inside; CELL.width as usize];
            (row[0], row[row.len() - 1]) = (light, dark);
            row
        };
        if canvas.mark_dirty(area) == area {
            let (mut shadowed, plain) = (row(floor), row(floor));
            if self.troop.is_some() {
                let left = self.figure_corner(CELL).0 as usize + 3;
                shadowed[left..left + 13].fill(SHADOW[usize::from(floor)]);
            }
            let mut lines = canvas.pixels_from(area.x, area.y).chunks_mut(WIDTH);
            for (row, count) in [(row(light), 1), (plain, 15), (shadowed, 3), (row(dark), 1)] {
                for pixels in lines.by_ref().take(count).filter_map(<[_]>::first_chunk_mut) {
                    *pixels = row;
                }
            }
        }
    }

    fn draw_numbers(&self, canvas: &mut Canvas, area: Rect, troop: &Troop) {
        let beside = |width: i32, y: i32, height: i32| {
            let x = if self.faces_left { area.right() - width } else { area.x };
            Rect::new(x, area.y + y, width, height)
        };
        let defense = troop.full_defense();
        let badge = beside(if defense > 9 { 13 } else { 10 }, 10, 10);
        let ink = fill_shape(canvas, badge, troop.colour);
        canvas.text(badge.centre().0, badge.y + 2, &text!("{defense}"), Style::new(ink).centred());
        for rank in 0..i32::from(troop.rank) {
            let stripe = beside(7, 8 - 2 * rank, 3).inset(1, 0);
            canvas.fill(stripe, BLACK);
            canvas.fill(stripe.inset(1, 1), ACCENT);
        }
        if troop.shield > 0 {
            canvas.fill(beside(9, 1, 9), BLACK);
            canvas.sprite_in(beside(9, 1, 9), &icon::SHIELD);
        }
        if troop.hits > 0 {
            let plate = area.row(0, 8);
            canvas.fill(plate, BLACK);
            if troop.is_beaten() {
                canvas.fill(plate.inset(1, 0), RED[4]);
            }
            let total = text!("{}/{defense}", troop.hits);
            canvas.text(plate.centre().0, plate.y + 1, &total, Style::new(WHITE).centred());
        } else if self.price > 0 {
            let plate = beside(if self.price > 9 { 11 } else { 6 }, 1, 8).moved(1, 0);
            canvas.fill(plate, BLACK);
            canvas.text(plate.x + 1, plate.y + 1, &text!("{}", self.price), ACCENT);
        }
    }
}
