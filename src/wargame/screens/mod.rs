//! The wargame on the screen: input in, orders out.

pub mod editor;
pub mod help;
pub mod legions;
pub mod paint;
pub mod play;
pub mod players;
mod savable;
mod wording;

use self::paint::{MapView, Marks, Minimap};

/// The map as it is drawn. The game and the editor take turns with it.
pub struct MapPicture {
    pub map: MapView,
    pub marks: Marks,
    pub minimap: Minimap,
}

impl MapPicture {
    pub const fn new() -> Self {
        Self { map: MapView::new(), marks: Marks::new(), minimap: Minimap::new() }
    }
}
