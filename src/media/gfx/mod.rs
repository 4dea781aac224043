//! Canvas, sprites and text. Knows no rules.
//!
//! Everything is drawn on a [`Canvas`] in RAM, which remembers what changed and copies only that
//! to the screen. Positions are pixels from the top left, and may lie off the screen.

mod banner;
mod canvas;
mod dirty;
mod font;
mod rect;
mod shapes;
mod sprite;
mod stamp;
#[cfg(test)]
mod tests;
mod widgets;
mod writing;

pub use canvas::Canvas;
pub use colour::{Colour, PALETTE};
pub use font::{BODY, Font, HEADING, LINE};
pub use rect::Rect;
pub use sprite::{Mural, Sprite, Stencil};
pub use stamp::Stamp;
pub use widgets::ButtonState;
pub use writing::Style;

/// Repeats a block with a constant for each number. The DOS build is optimised for size, so it
/// unrolls no loop by itself.
macro_rules! unrolled {
    ($name:ident in [$($value:literal)*] $body:block) => {$({
        #[expect(non_upper_case_globals, reason = "it reads as a loop's variable")]
        const $name: usize = $value;
        $body
    })*};
}
pub(crate) use unrolled;

/// The colours of `data/art/palette.txt`: single names, and ramps from dark to light.
#[allow(dead_code, reason = "some ramps are used only by the art")]
pub mod colour {
    use crate::base::player::Side;

    /// An index into the palette.
    pub type Colour = u8;

    include!(concat!(env!("OUT_DIR"), "/palette.rs"));

    /// A side's colour for text on a dark ground.
    pub const fn side_text(side: Side) -> Colour {
        [BLUE_TEXT, RED_TEXT][side as usize]
    }
}

/// The small pictures of `data/art/interface.txt`. Most are as high as a line of text.
pub mod icon {
    use super::Sprite;

    include!(concat!(env!("OUT_DIR"), "/interface.rs"));
}
