//! What the keys and the panel's buttons ask for.

use super::tools::{Brush, Tool};
use crate::board::Terrain;
use crate::hex::Direction;
use crate::platform::Key;
use crate::ui::help::{self, Body, Book, Page};
use crate::ui::shell::direction_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// A button takes up a tool.
    Take(Tool),
    /// A key takes it up, and uses it at the cursor.
    Use(Tool),
    UseAgain,
    /// Takes up the road tool, with the pen down.
    StartRoad,
    TogglePen,
    PickUp,
    Brush(Brush),
    NextBrush,
    ToggleFill,
    TurnType(i8),
    Strengthen(i8),
    SwapSide,
    /// Moves the cursor by a column.
    Across(i16),
    Step(Direction),
    Centre,
    Zoom,
    Undo,
    Redo,
    Escape,
    Menu,
    Help,
    New,
    Random,
    Open,
    OpenStandard,
    Save,
    SaveAs,
    Rename,
    Resize,
    Armies,
    Countries,
    Objectives,
    Forts,
    Play,
    Leave,
}

pub fn command_for(key: Key) -> Option<Command> {
    Some(match key {
        Key::Char(letter) => return command_for_letter(letter.to_ascii_lowercase()),
        Key::Enter => Command::UseAgain,
        Key::Delete => Command::Use(Tool::RemoveUnit),
        Key::Tab => Command::TurnType(1),
        Key::BackTab => Command::TurnType(-1),
        Key::Left => Command::Across(-1),
        Key::Right => Command::Across(1),
        Key::Backspace => Command::Undo,
        Key::Escape => Command::Escape,
        Key::Function(1) => Command::Help,
        Key::Function(2) => Command::Save,
        Key::Function(3) => Command::Open,
        _ => Command::Step(direction_of(key)?),
    })
}

const fn command_for_letter(letter: u8) -> Option<Command> {
    Some(match letter {
        b'1'..=b'6' => Command::Use(Tool::Paint(Terrain::ALL[(letter - b'1') as usize])),
        b'q' => Command::Use(Tool::Section(Direction::NW)),
        b'w' => Command::Use(Tool::Section(Direction::N)),
        b'e' => Command::Use(Tool::Section(Direction::NE)),
        b'r' | b'd' => Command::Use(Tool::Section(Direction::SE)),
        b't' | b's' => Command::Use(Tool::Section(Direction::S)),
        b'y' | b'a' => Command::Use(Tool::Section(Direction::SW)),
        b'u' => Command::Use(Tool::EraseRoads),
        b'i' => Command::Use(Tool::Unit),
        b'o' => Command::StartRoad,
        b' ' => Command::TogglePen,
        b'k' => Command::PickUp,
        b'b' => Command::NextBrush,
        b'f' => Command::ToggleFill,
        b'+' | b'=' => Command::Strengthen(1),
        b'-' => Command::Strengthen(-1),
        b'v' => Command::SwapSide,
        b'c' => Command::Centre,
        b'z' => Command::Zoom,
        b'g' => Command::Redo,
        b'm' => Command::Menu,
        b'h' => Command::Help,
        b'p' => Command::Play,
        b'x' => Command::Leave,
        _ => return None,
    })
}

pub const BOOK: Book =
    &[Page { title: "Editor keys", body: Body::Keys(&KEYS) }, help::UNITS, help::TERRAIN];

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
