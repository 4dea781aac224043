//! The fixed-point scales of the computer player, which has no floating point.
//!
//! Each constant is the integer that stands for 1 on its scale. So `x * fraction / FRACTION_ONE`
//! applies a fraction, and `part * FRACTION_ONE / whole` makes one. Divisions round toward zero and
//! shifts round down, so swapping one for the other, or reordering a product, changes play.
//!
//! One more scale belongs to the board: path costs, and so the distance maps, are in sixths of a
//! movement point ([`POINT`](crate::wargame::board::POINT)).

/// A point of score, which is also a point of a plain unit's strength. Every worth and value in
/// the search is on this scale.
pub const SCORE_ONE: i32 = 64;

/// Fractions and multipliers in the search, and what is left of each side in a siege forecast.
pub const FRACTION_ONE: i32 = 1 << FRACTION_BITS;
pub const FRACTION_BITS: u32 = 8;

/// Coarser fractions: the multipliers of the Legions planner, and the chance of reinforcements.
pub const COARSE_ONE: i32 = 16;

/// The fraction of a gun's worth in [`Weight::Screen`](super::weights::Weight::Screen).
pub const SCREEN_ONE: i32 = 1024;

/// Odds of 1:1, in the rough estimate by which candidate hexes are picked.
pub const ODDS_ONE: i32 = 16;

/// Expected results of combat are sums over the faces of the die, and so this many times the mean.
pub const DIE_FACES: i32 = 6;

/// In Legions: a gold piece, while the hexes that a formation could move to are compared. Elsewhere
/// that planner counts in whole gold pieces.
pub const GOLD_ONE: i32 = 16;

/// In Legions: a loss that is as large as the attacker's worth.
pub const LOSS_ONE: i32 = 64;

/// All of a level's node budget, of which each phase gets a share.
pub const BUDGET_ONE: u32 = 32;

/// The multiplier of the budget for an army of the usual size. A larger army gets more.
pub const SIZE_FACTOR_ONE: u32 = 25;

/// The network's inputs, weights and outputs. An output is a fraction of a unit's worth.
pub const INPUT_ONE: i32 = 32;
pub const WEIGHT_ONE: i32 = 64;
pub const OUTPUT_ONE: i32 = FRACTION_ONE;
