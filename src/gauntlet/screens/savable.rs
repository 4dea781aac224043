//! What autosave and quick save need to know of a run.

use crate::base::player::Player;
use crate::codec::Label;
use crate::gauntlet::files;
use crate::gauntlet::session::Session;
use crate::platform::storage::Writer;
use crate::ui::saves::{Kind, Savable};

impl Savable for Session {
    fn kind(&self) -> Kind {
        Kind::Gauntlet
    }

    /// A run that the computer plays never overwrites the player's autosave.
    fn is_autosaved(&self) -> bool {
        self.player() == Player::Human
    }

    fn id(&self) -> u32 {
        self.label().id
    }

    fn set_id(&mut self, id: u32) {
        self.set_label(Label { id, ..*self.label() });
    }

    fn half_turn(&self) -> u16 {
        2 * u16::from(self.run().stage())
    }

    fn is_over(&self) -> bool {
        self.run().is_over()
    }

    fn fingerprint(&self) -> u32 {
        files::hash(self.content(), self.run()) ^ u32::from(self.player().number())
    }

    fn write(&self, file: &mut Writer) {
        files::write(self, file);
    }
}
