//! The wargame's help pages.

pub mod advanced;
pub mod classic;
pub mod editor;
pub mod legions;
pub mod siege;
