//! The exact shape of a hex, shared by the drawing code, the mouse's hit test and the art compiler.

/// For each row of a hex, how many pixels at either end of its box belong to its neighbours.
pub const INSETS: [u8; 18] = [6, 5, 4, 4, 3, 2, 2, 1, 0, 0, 1, 2, 2, 3, 4, 4, 5, 6];
pub const SMALL_INSETS: [u8; 6] = [2, 1, 0, 0, 1, 2];

/// A hex is kept as quarters: top left, top right, bottom left, bottom right.
pub const QUARTER_WIDTH: usize = 12;
pub const QUARTER_HEIGHT: usize = 9;

/// A quarter's shore depends on three sides of the hex: the one given here, and the next two
/// clockwise.
pub const FIRST_SIDES: [usize; 4] = [4, 0, 3, 1];
