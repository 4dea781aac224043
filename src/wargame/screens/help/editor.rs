//! Help for the map editor.

use super::classic::{TERRAIN, UNITS};
use crate::ui::help::{Body, Page};
use crate::wargame::rules::config::Rules;

pub const PAGES: &[Page<Rules>] =
    &[Page { title: "Editor keys", body: Body::Keys(&KEYS) }, UNITS, TERRAIN];

const KEYS: [(&str, &str); 18] = [
    ("Arrows", "Move. Home, PgUp, End and PgDn go slantwise."),
    ("1 to 6", "Paint clear, desert, water, woods, mountain, city"),
    ("B   F", "A larger brush; fill whole areas, on or off"),
    ("Q W E", "Add a road north-west, north, north-east"),
    ("A S D", "South-west, south, south-east. So do Y, T and R."),
    ("O   U", "Lay a road as the cursor moves; erase roads"),
    ("I   Del", "Place a unit; remove one"),
    ("Tab   V", "The unit's type; its side"),
    ("+   -", "The unit's strength"),
    ("Enter", "Use the tool again, as a click does"),
    ("Space", "Pen down or up: the cursor paints, as a drag does"),
    ("K", "Pick up the unit or terrain at the cursor"),
    ("Bksp   G", "Undo; redo"),
    ("Z   C", "Zoom; centre the view"),
    ("M", "Menu: new and random maps, size, armies"),
    ("F2   F3", "Save; open"),
    ("P", "Save the map and play it"),
    ("X", "Leave the editor"),
];
