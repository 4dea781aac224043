//! What every other layer uses: coordinates, chance, players and text. It knows no machine and no rules.

pub mod dice;
pub mod grid;
pub mod hex;
pub mod letters;
pub mod overlay;
pub mod player;
pub mod text;
pub mod tunables;
pub mod wording;
