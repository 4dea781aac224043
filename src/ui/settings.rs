//! The player's preferences.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {}
