/// Something that the player did. Positions are screen pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    Key(Key),
    /// A key of the number pad while it types: its character, and the key that it is otherwise.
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
