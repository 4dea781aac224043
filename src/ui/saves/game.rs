//! What saving needs to know of a game, whichever kind it is.

use crate::base::player::Player;
use crate::codec::{GameKind, Label, Summary};
use crate::gauntlet::session::Session as GauntletSession;
use crate::platform::storage::Writer;
use crate::ui::shell::Backdrop;
use crate::wargame::session::Session;
use crate::{gauntlet, wargame};

/// Each kind has a latest autosave and a quick save of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Wargame,
    Gauntlet,
}

impl Kind {
    pub(super) const fn of(summary: &Summary) -> Self {
        if matches!(summary.kind, GameKind::Gauntlet) { Self::Gauntlet } else { Self::Wargame }
    }

    /// The autosave that Continue loads.
    pub const fn latest(self) -> &'static str {
        ["AUTO.SAV", "GAUNTLET.SAV"][self as usize]
    }

    /// The autosaves of the three turns before the latest, which are used in rotation.
    pub(super) const fn earlier(self) -> [&'static str; 3] {
        match self {
            Self::Wargame => ["AUTO-T1.SAV", "AUTO-T2.SAV", "AUTO-T3.SAV"],
            Self::Gauntlet => ["GAUNT-T1.SAV", "GAUNT-T2.SAV", "GAUNT-T3.SAV"],
        }
    }

    pub(super) const fn quick(self) -> &'static str {
        ["QUICK.SAV", "GQUICK.SAV"][self as usize]
    }

    pub(super) const fn noun(self) -> &'static str {
        ["game", "run"][self as usize]
    }
}

pub trait Savable {
    fn kind(&self) -> Kind;

    /// Tells one game from another, in all of its saves.
    fn id(&self) -> u32;

    fn set_id(&mut self, id: u32);

    /// Goes up by 2 each turn, and by 1 as the other side's turn opens.
    fn half_turn(&self) -> u16;

    fn is_between_humans(&self) -> bool;

    fn is_over(&self) -> bool;

    /// Changes with anything that a save would hold.
    fn fingerprint(&self) -> u32;

    fn write(&self, file: &mut Writer);
}

/// The screen of a game in play, which stands behind the questions about its saves.
pub trait Playing: Backdrop {
    fn game(&self) -> &dyn Savable;
}

impl Savable for Session {
    fn kind(&self) -> Kind {
        Kind::Wargame
    }

    fn id(&self) -> u32 {
        self.label().id
    }

    fn set_id(&mut self, id: u32) {
        self.set_label(Label { id, ..*self.label() });
    }

    fn half_turn(&self) -> u16 {
        2 * self.game().turn + self.game().side as u16
    }

    fn is_between_humans(&self) -> bool {
        self.players() == [Player::Human; 2]
    }

    fn is_over(&self) -> bool {
        self.game().verdict.is_some()
    }

    fn fingerprint(&self) -> u32 {
        let [blue, red] = self.players().map(Player::number);
        let lesson = self.label().lesson;
        wargame::files::hash(self.game()) ^ u32::from_le_bytes([blue, red, lesson, 0])
    }

    fn write(&self, file: &mut Writer) {
        self.write(file);
    }
}

impl Savable for GauntletSession {
    fn kind(&self) -> Kind {
        Kind::Gauntlet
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

    fn is_between_humans(&self) -> bool {
        false
    }

    fn is_over(&self) -> bool {
        self.run().is_over()
    }

    fn fingerprint(&self) -> u32 {
        gauntlet::files::hash(self.content(), self.run()) ^ u32::from(self.player().number())
    }

    fn write(&self, file: &mut Writer) {
        gauntlet::files::write(self, file);
    }
}
