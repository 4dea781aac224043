//! The screens that only Legions has.

pub mod formation;
pub mod siege;
