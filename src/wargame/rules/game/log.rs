//! What happened in this turn and the one before, each as the side that waited saw it.

use arrayvec::ArrayVec;

use super::{Event, Game, Phase};
use crate::base::hex::Hex;
use crate::wargame::battles::formation::Flank;
use crate::wargame::board::{Side, UnitId};
use crate::wargame::rules::advanced::{AdvancedEvent, Subject, Topic};
use crate::wargame::rules::classic::Casualty;
use crate::wargame::rules::config::Odds;
use crate::wargame::rules::legions::Event::{Besieged, Clash};

/// A turn of the standard armies, with room to spare. Later entries are dropped.
pub const MAX_ENTRIES: usize = 200;

/// The kind of an [`Entry`]. Each variant says what the entry's `detail` and `numbers` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// The numbers are the column and row that it came from.
    Moved,
    Bridged,
    /// The detail is the row of the odds. The numbers are the roll, and 1 if it was chosen.
    Battle,
    /// The detail is the flank.
    Clash,
    Besieged,
    /// The first number is the loss, here and for the next.
    Weakened,
    Eliminated,
    Retreated,
    Arrived,
    /// The detail is the topic, and the numbers are the amount.
    Advanced,
}

impl EntryKind {
    /// Saves hold a place in this list, so a new one goes last.
    pub const ALL: [Self; 10] = {
        use EntryKind::*;
        [
            Moved, Bridged, Battle, Clash, Besieged, Weakened, Eliminated, Retreated, Arrived,
            Advanced,
        ]
    };
}

/// An event, cut down to what the log tells of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: EntryKind,
    pub hex: Hex,
    /// Whom it is about.
    pub side: Side,
    /// A unit type, or the subject of an [`AdvancedEvent`].
    pub subject: u8,
    pub detail: u8,
    pub numbers: [u8; 2],
}

impl Entry {
    pub const BLANK: Self = Self {
        kind: EntryKind::Moved,
        hex: Hex::new(0, 0),
        side: Side::Blue,
        subject: 0,
        detail: 0,
        numbers: [0; 2],
    };

    fn of(event: Event, game: &Game) -> Option<Self> {
        let entry = |kind, hex| Self { kind, hex, side: game.side, ..Self::BLANK };
        let by = |id: Option<UnitId>, entry| Self {
            subject: id.map_or(0, |id| game.board[id].kind.0),
            ..entry
        };
        Some(match event {
            Event::Moved { unit, from, to, .. } => {
                let numbers = [from.col as u8, from.row as u8];
                by(Some(unit), Self { numbers, ..entry(EntryKind::Moved, to) })
            }
            Event::Bridged { at } => entry(EntryKind::Bridged, at),
            Event::Battle { at, odds, die, is_chosen, .. } => Self {
                detail: odds.index() as u8,
                numbers: [die, is_chosen.into()],
                ..entry(EntryKind::Battle, at)
            },
            Event::Legions(Clash { from, at, flank }) => by(
                game.board.unit_at(from),
                Self { detail: flank as u8, ..entry(EntryKind::Clash, at) },
            ),
            Event::Legions(Besieged { from, at }) => {
                by(game.board.unit_at(from), entry(EntryKind::Besieged, at))
            }
            Event::Casualty(casualty) => {
                let unit = casualty.unit();
                let (kind, hex, loss) = match casualty {
                    Casualty::Weakened { loss, .. } => (EntryKind::Weakened, unit.hex(), loss),
                    Casualty::Eliminated { .. } => {
                        (EntryKind::Eliminated, unit.hex(), unit.strength)
                    }
                    Casualty::Retreated { to, .. } => (EntryKind::Retreated, to, 0),
                };
                Self {
                    side: unit.side,
                    subject: unit.kind.0,
                    numbers: [loss, 0],
                    ..entry(kind, hex)
                }
            }
            Event::Reinforced { unit } => {
                Self { subject: unit.kind.0, ..entry(EntryKind::Arrived, unit.hex()) }
            }
            Event::Advanced(AdvancedEvent { topic, side, at, subject, amount })
                if topic != Topic::Paid =>
            {
                Self {
                    side: if topic.is_of_enemy() { side.enemy() } else { side },
                    subject,
                    detail: topic as u8,
                    numbers: amount.to_le_bytes(),
                    ..entry(EntryKind::Advanced, at)
                }
            }
            _ => return None,
        })
    }

    pub fn news(&self) -> Option<AdvancedEvent> {
        let topic = *Topic::ALL
            .get(usize::from(self.detail))
            .filter(|_| self.kind == EntryKind::Advanced)?;
        let side = if topic.is_of_enemy() { self.side.enemy() } else { self.side };
        Some(topic.at(side, self.hex).of(self.subject, i16::from_le_bytes(self.numbers)))
    }

    pub const fn is_battle(&self) -> bool {
        matches!(self.kind, EntryKind::Battle | EntryKind::Clash | EntryKind::Besieged)
    }

    /// Whether all that it names exists. An entry from a save may be anything.
    pub fn suits(&self, game: &Game) -> bool {
        let is_of_country = self.news().is_some_and(|news| news.topic.line().1 == Subject::Country);
        let subjects =
            if is_of_country { game.board.map.countries.len() } else { game.rules.types().len() };
        let details = match self.kind {
            EntryKind::Battle => Odds::COUNT,
            EntryKind::Clash => Flank::ALL.len(),
            _ => Topic::ALL.len(),
        };
        game.board.map.contains(self.hex)
            && usize::from(self.subject) < subjects
            && usize::from(self.detail) < details
    }
}

/// What a player is shown of the enemy's last turn. It collects this turn's entries, and keeps
/// those of the turn before.
pub struct Log {
    pub last_turn: ArrayVec<Entry, MAX_ENTRIES>,
    pub this_turn: ArrayVec<Entry, MAX_ENTRIES>,
    /// False after a save that had no log, until the next turn.
    pub has_last_turn: bool,
}

impl Log {
    pub const fn new() -> Self {
        Self {
            last_turn: ArrayVec::new_const(),
            this_turn: ArrayVec::new_const(),
            has_last_turn: false,
        }
    }

    pub fn clear(&mut self, has_last_turn: bool) {
        self.last_turn.clear();
        self.this_turn.clear();
        self.has_last_turn = has_last_turn;
    }

    /// `game` is as the event's order or battle left it.
    pub fn note(&mut self, event: Event, game: &Game) {
        if let Event::Phase { phase: Phase::Move, .. } = event {
            self.last_turn.clear();
            self.last_turn.extend(self.this_turn.drain(..));
            self.has_last_turn = true;
        } else if game.phase != Phase::Deploy
            && let Some(entry) = Entry::of(event, game)
            && game.visible_event(game.side.enemy(), event).is_some()
        {
            _ = self.this_turn.try_push(entry);
        }
    }
}
