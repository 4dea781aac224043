//! What the screens of every game are built from: input, dialogs, options, help and saving.

pub mod help;
pub mod saves;
pub mod settings;
pub mod shell;

pub use settings::Settings;
