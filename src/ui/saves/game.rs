//! What saving needs to know of a game, whichever kind it is.

use crate::codec::{GameKind, Summary};
use crate::platform::Files;
use crate::platform::storage::Writer;
use crate::ui::shell::Backdrop;

/// Which game a save belongs to. Each has a latest autosave and a quick save of its own.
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

/// A game in play, as the autosave and the quick save see it. Each game implements this for its
/// session.
pub trait Savable {
    fn kind(&self) -> Kind;

    /// Tells one game from another, in its autosaves and its quick save.
    fn id(&self) -> u32;

    fn set_id(&mut self, id: u32);

    /// Goes up by 2 each turn, and by 1 as the other side's turn opens.
    fn half_turn(&self) -> u16;

    /// Between two humans, as a turn opens: the [`Summary::opening`] of the turn before. Call it
    /// only straight after a load.
    fn last_turn_opening(&mut self) -> Option<u16> {
        None
    }

    fn is_over(&self) -> bool;

    /// False for a game that must not take the place of the player's autosave.
    fn is_autosaved(&self) -> bool {
        true
    }

    /// Changes with anything that a save would hold.
    fn fingerprint(&self) -> u32;

    fn write(&self, file: &mut Writer);

    /// Whether [`Self::write`] copies a long replay from a temporary file. It then fails if that
    /// file is gone, and may need much more room than the game does.
    fn has_long_replay(&self) -> bool {
        false
    }

    fn write_without_replay(&self, file: &mut Writer) {
        self.write(file);
    }

    /// Makes room on the disk, at the cost of a long replay.
    fn remove_temporary_file(&self, _: &mut dyn Files) {}
}

/// The screen of a game in play. It gives the game to save, and is drawn behind any question about
/// it.
pub trait Playing: Backdrop {
    fn game(&self) -> &dyn Savable;
}
