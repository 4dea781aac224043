//! Tournaments and training for the computer player.

fn main() {}
