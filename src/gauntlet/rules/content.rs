//! What the data files define: troops, enemy cards, encounters, and a run's budget and limits.

use arrayvec::{ArrayString, ArrayVec};

use super::{DieColour, Grid, Instructions, MAX_TROOPS, Role, Square, Troop};
use crate::base::grid::Facing;
use crate::base::letters::{Name, room_for};

/// The name of a card, an encounter or a company.
type Title = ArrayString<{ room_for(20) }>;

pub const MAX_STAGES: u8 = 20;
/// As many as the camp has room to show.
pub const MAX_FOR_HIRE: usize = MAX_TROOPS;

/// A kind of troop, from `GTROOPS.DAT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub name: Name,
    pub role: Role,
    pub colour: DieColour,
    pub defense: u8,
    pub price: u8,
    /// An index into [`crate::media::troop_sprites::FIGURES`].
    pub figure: u8,
    pub is_for_hire: bool,
}

impl Kind {
    pub const MAX_DEFENSE: u8 = 40;
    pub const MAX_PRICE: u8 = 99;
}

/// An enemy group, from `GFOES.DAT`. An encounter draws it at random from its pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub name: Title,
    pub pile: u8,
    pub kinds: Grid<u8>,
    pub instructions: Instructions,
}

/// A `enemy` line of an encounter: the pile to draw an enemy group from, and the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemySlot {
    pub pile: u8,
    pub facing: Facing,
}

/// The scenery of an encounter. It has no effect on play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Meadow,
    Forest,
    Desert,
    Crags,
}

impl Ground {
    pub const ALL: [Self; 4] = [Self::Meadow, Self::Forest, Self::Desert, Self::Crags];
    pub const NAMES: [&str; 4] = ["meadow", "forest", "desert", "crags"];
}

/// One possible fight, from `GROAD.DAT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    pub name: Title,
    pub story: ArrayString<100>,
    /// When in a run it is met, from 1. One of the encounters that share a stage is drawn.
    pub stage: u8,
    pub bounty: u8,
    pub ground: Ground,
    /// The way that the player's group faces at the start.
    pub facing: Facing,
    /// Whether the enemy has the first turn.
    pub is_ambush: bool,
    /// For each of [`super::GroupId::ENEMIES`].
    pub enemies: [Option<EnemySlot>; 3],
}

/// A way to build a group, for hints and the computer: whom to hire where, most urgent first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Company {
    pub name: Title,
    pub hires: ArrayVec<(u8, Square), MAX_TROOPS>,
}

/// The numbers at the head of `GROAD.DAT`, which hold for a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The gold that a run starts with.
    pub budget: u8,
    /// The price of a troop's first rank. The second costs twice that, and so on.
    pub training: u8,
    /// After how many of the player's turns with nobody defeated a fight is a stalemate.
    pub stalemate_turns: u8,
}

impl Terms {
    pub const MAX_TRAINING: u8 = 20;
    pub const MAX_STALEMATE_TURNS: u8 = 30;
}

/// All that the three data files define. It does not change during a run, and a save holds a copy.
/// Once it has been read without a fault, every index in it is valid, every pile has a card, and
/// every stage has an encounter.
#[derive(Debug, PartialEq, Eq)]
pub struct Content {
    pub terms: Terms,
    pub kinds: ArrayVec<Kind, 40>,
    pub companies: ArrayVec<Company, 6>,
    pub piles: ArrayVec<Name, 12>,
    pub cards: ArrayVec<Card, 48>,
    pub encounters: ArrayVec<Encounter, 28>,
}

impl Content {
    pub const fn new() -> Self {
        Self {
            terms: Terms { budget: 0, training: 0, stalemate_turns: 0 },
            kinds: ArrayVec::new_const(),
            companies: ArrayVec::new_const(),
            piles: ArrayVec::new_const(),
            cards: ArrayVec::new_const(),
            encounters: ArrayVec::new_const(),
        }
    }

    pub fn kind(&self, kind: u8) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    pub fn card(&self, card: u8) -> &Card {
        &self.cards[usize::from(card)]
    }

    pub fn encounter(&self, encounter: u8) -> &Encounter {
        &self.encounters[usize::from(encounter)]
    }

    pub fn for_hire(&self) -> impl Iterator<Item = u8> {
        (0..self.kinds.len() as u8).filter(|&kind| self.kind(kind).is_for_hire)
    }

    /// How many encounters a run has.
    pub fn stages(&self) -> u8 {
        self.encounters.iter().fold(0, |last, encounter| last.max(encounter.stage))
    }

    /// The first stage that has no encounter, though a later one has.
    pub fn missing_stage(&self) -> Option<u8> {
        let is_met = |stage| self.encounters.iter().any(|encounter| encounter.stage == stage);
        (1..self.stages().max(1) + 1).find(|&stage| !is_met(stage))
    }

    pub fn troop(&self, kind: u8, rank: u8) -> Troop {
        let &Kind { role, colour, defense, price, .. } = self.kind(kind);
        let worth = price + self.terms.training * (rank * (rank + 1) / 2);
        Troop { kind, rank, role, colour, defense: defense + rank, worth, shield: 0, hits: 0 }
    }
}
