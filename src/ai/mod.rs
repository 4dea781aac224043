//! The computer player: reads a view, returns orders.
