//! What the screens of every game are built from: input, dialogs, options, help and saving.

pub mod help;
pub mod saves;
pub mod settings;
pub mod shell;

pub use settings::Settings;

use crate::media::gfx::Rect;

/// The line at the top of a game's screen, which says what to do next.
pub const PROMPT: Rect = Rect::new(0, 0, 320, 11);
