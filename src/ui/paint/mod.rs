//! Draws the board.
