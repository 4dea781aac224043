//! The map editor.

use super::paint::{MapView, Marks, Minimap};
use super::shell::{Flow, Shell};
use crate::format::Scenario;
use crate::session::Session;

/// What the editor keeps for itself. Too large for the stack: keep it in a static.
pub struct Editor {}

impl Editor {
    pub const fn new() -> Self {
        Self {}
    }

    /// Edits until the player leaves, or asks to play the map, which is then saved and returned.
    /// The session's game is left as it was; the view, marks and minimap are not.
    pub fn run(
        &mut self,
        _: &mut Shell,
        _: &mut Session,
        _: (&mut MapView, &mut Marks, &mut Minimap),
    ) -> Flow<Option<Scenario>> {
        Ok(None)
    }
}
