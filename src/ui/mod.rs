//! The screens: input in, orders out.

pub mod editor;
pub mod paint;
