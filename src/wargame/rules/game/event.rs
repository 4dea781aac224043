//! What happened, for the screen to animate and batch mode to print.

use super::{Phase, Verdict};
use crate::base::hex::Hex;
use crate::wargame::board::{Side, Unit, UnitId};
use crate::wargame::rules::advanced::AdvancedEvent;
use crate::wargame::rules::advanced::objectives::Grade;
use crate::wargame::rules::classic::Casualty;
use crate::wargame::rules::config::{Odds, Outcome};
use crate::wargame::rules::legions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Never for [`Phase::Combat`] or [`Phase::Siege`], unless a game is taken up there.
    Phase {
        turn: u16,
        side: Side,
        phase: Phase,
    },
    /// A move or an advance. `timed_out` says that it followed a partial path.
    Moved {
        unit: UnitId,
        from: Hex,
        to: Hex,
        cost: u8,
        timed_out: bool,
    },
    Bridged {
        at: Hex,
    },
    Targeted {
        from: Hex,
        at: Hex,
    },
    /// The next battle has not been fought yet, so the board still shows both sides in it.
    BattleLooms {
        defender: UnitId,
    },
    /// Followed by its casualties.
    Battle {
        at: Hex,
        attack: u16,
        defense: u16,
        odds: Odds,
        die: u8,
        /// Whether a player queued the roll, rather than the game rolling it.
        is_chosen: bool,
        outcome: Outcome,
    },
    /// A player has chosen the roll of a coming battle. It is told to whoever takes a game up, and
    /// in a replay.
    Chosen {
        die: u8,
    },
    Casualty(Casualty),
    Reinforced {
        unit: Unit,
    },
    Over {
        turn: u16,
        verdict: Verdict,
        grade: Option<Grade>,
    },
    Advanced(AdvancedEvent),
    Legions(legions::Event),
}
