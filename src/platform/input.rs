//! Keys and mouse events, as a platform reports them.

/// Something that the player did. Positions are screen pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    Key(Key),
    /// A key of the number pad with NumLock on: the character that it types, and the key that it
    /// would be with NumLock off. The screen that is open chooses between them.
    Keypad {
        typed: u8,
        key: Option<Key>,
    },
    PointerMoved {
        x: i16,
        y: i16,
    },
    Pressed {
        button: Button,
        x: i16,
        y: i16,
    },
    Released {
        button: Button,
        x: i16,
        y: i16,
    },
    /// Ctrl-C or Ctrl-Break: leave without asking.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A printable ASCII character, as the keyboard's layout gives it.
    Char(u8),
    /// `F1` is 1.
    Function(u8),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}
