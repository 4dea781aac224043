//! What one side may know. The screen and the computer player read this, never the game.

use super::{Game, MAX_TURNS, Phase, Refusal, Tally, Verdict};
use crate::base::dice::{Random, Stream};
use crate::base::hex::Hex;
use crate::wargame::board::{Board, Cell, CellSet, Map, POINT, PathGrid, Reach, Side, UnitId};
use crate::wargame::rules::advanced::aircraft::Wing;
use crate::wargame::rules::advanced::fog::{self, Contact, Presence};
use crate::wargame::rules::advanced::{AdvancedOrder, State, purchase, supply};
use crate::wargame::rules::classic::{self, Battle, Standing};
use crate::wargame::rules::config::{Rules, Switches};
use crate::wargame::rules::legions;

/// Read-only access to a game, for one side. Under the classic rules it shows everything but the
/// dice to come. Where there are secrets, the game behind it is the copy that [`Game::reveal_to`]
/// makes, so it cannot leak them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    side: Side,
}

impl<'a> View<'a> {
    pub(super) const fn new(game: &'a Game, side: Side) -> Self {
        Self { game, side }
    }

    /// Whose view this is.
    pub const fn side(self) -> Side {
        self.side
    }

    pub const fn board(self) -> &'a Board {
        &self.game.board
    }

    pub const fn map(self) -> &'a Map {
        &self.game.board.map
    }

    pub const fn rules(self) -> &'a Rules {
        &self.game.rules
    }

    pub const fn turn(self) -> u16 {
        self.game.turn
    }

    pub const fn turn_limit(self) -> Option<u16> {
        self.game.turn_limit
    }

    pub const fn side_to_play(self) -> Side {
        self.game.side
    }

    pub const fn phase(self) -> Phase {
        self.game.phase
    }

    pub const fn verdict(self) -> Option<Verdict> {
        self.game.verdict
    }

    pub const fn tally(self) -> &'a Tally {
        &self.game.tally
    }

    pub fn standing(self, side: Side) -> Standing {
        Standing::of(self.board(), side)
    }

    /// How a unit moves at present, and the points that it has left.
    pub fn reach(self, id: UnitId) -> Reach {
        let unit = &self.board()[id];
        let is_advancing = self.phase() == Phase::Advance && (unit.moves > 0 || unit.has_moved);
        classic::remaining_reach(self.rules(), unit, is_advancing)
    }

    /// What a unit would be given if its movement phase opened now.
    pub fn fresh_reach(self, id: UnitId) -> Reach {
        let mut reach = classic::fresh_reach(self.map(), self.rules(), &self.board()[id]);
        if let Some(legions) = self.game.extra.as_legions() {
            reach.points = u32::from(legions[id].formation.pace(&legions.catalog) * POINT);
        }
        reach
    }

    pub fn can_stop(self, id: UnitId, cell: Cell) -> bool {
        classic::can_stop(self.board(), self.rules(), &self.board()[id], cell)
    }

    pub fn is_in_range(self, id: UnitId, enemy: UnitId) -> bool {
        let (unit, enemy) = (&self.board()[id], &self.board()[enemy]);
        unit.hex().distance(enemy.hex()) <= self.rules()[unit.kind].range.into()
    }

    pub fn can_bridge(self, id: UnitId) -> Result<(), Refusal> {
        self.game.check_bridge(id).map(drop)
    }

    /// Whether any unit has a target.
    pub fn has_battles(self) -> bool {
        self.game.attacks.iter().next().is_some()
    }

    /// Whether the last phase of the last turn has come.
    pub fn is_at_limit(self) -> bool {
        (self.side_to_play(), self.phase()) == (Side::Red, Phase::Advance)
            && self.turn() >= self.turn_limit().unwrap_or(MAX_TURNS)
    }

    /// The battle against a unit as targeted so far. [`Battle::join`] tries out one more attacker.
    pub fn battle(self, defender: UnitId) -> Battle {
        Battle::against(self.board(), self.rules(), &self.game.attacks, defender)
    }

    /// Random numbers for the computer player. They are the same for a given game, side, turn and
    /// phase, and unrelated to the dice.
    pub fn rng(self) -> Random {
        let moment = u32::from(self.turn()) << 3 | (self.side as u32) << 2 | self.phase() as u32;
        Random::new(self.game.seed, Stream::Computer(moment))
    }
}

/// The advanced rules. With their switches off these give nothing, or the classic answer.
impl<'a> View<'a> {
    pub const fn switches(self) -> Switches {
        self.game.rules.switches
    }

    pub const fn advanced(self) -> &'a State {
        self.game.advanced()
    }

    /// For the rules' own functions that take a game. It holds no more than this view does.
    pub const fn known(self) -> &'a Game {
        self.game
    }

    pub fn sees(self, hex: Hex) -> bool {
        fog::sees(self.game, self.side, hex)
    }

    /// The cells in sight, or `None` if there is no fog.
    pub fn seen(self) -> Option<&'a CellSet> {
        let knowledge = self.game.extra.knowledge(self.side).filter(|_| self.game.board.is_fogged);
        knowledge.map(|knowledge| &knowledge.seen)
    }

    /// The cells that the side has seen of late, or `None` if there is no fog.
    pub fn searched(self) -> Option<&'a CellSet> {
        let knowledge = self.game.extra.knowledge(self.side).filter(|_| self.game.board.is_fogged);
        knowledge.map(|knowledge| &knowledge.searched)
    }

    /// Where enemies that are out of sight were last seen.
    pub fn lost_contacts(self) -> impl Iterator<Item = &'a Contact> + Clone {
        let knowledge = self.game.extra.knowledge(self.side).filter(|_| self.game.board.is_fogged);
        let contacts = knowledge.map_or(&[][..], |knowledge| &knowledge.contacts);
        contacts.iter().filter(|contact| contact.is_ghost())
    }

    /// Those of [`Self::lost_contacts`] that could still be there, since their hex is out of sight.
    pub fn ghosts(self) -> impl Iterator<Item = &'a Contact> {
        let may_be_there = move |contact: &&Contact| {
            contact.presence == Presence::Ghost || !self.sees(contact.hex)
        };
        self.lost_contacts().filter(may_be_there)
    }

    pub fn wings(self) -> &'a [Wing] {
        &self.game.advanced().wings[self.side as usize]
    }

    pub const fn points(self) -> u16 {
        self.game.advanced().points[self.side as usize]
    }

    pub fn income(self) -> u16 {
        purchase::income(self.game, self.side)
    }

    /// What a unit would add to an attack on an enemy where it stands.
    pub fn attack_on(self, id: UnitId, enemy: UnitId) -> u16 {
        let (unit, enemy) = (&self.board()[id], &self.board()[enemy]);
        self.rules().attack_on(unit, enemy, self.map().ground(enemy.cell()))
    }

    /// Makes `supplied` the cells where a unit would be in supply. Returns whether the rule applies.
    pub fn trace_supply(self, paths: &mut PathGrid, supplied: &mut CellSet) -> bool {
        supply::trace(self.game, self.side, paths, supplied)
    }

    /// Whether the side to play may give an order.
    pub fn allows(self, order: AdvancedOrder) -> Result<(), Refusal> {
        order.check(self.game)
    }
}

/// Legions, which has no secrets. The functions of [`legions`] take [`Self::known`].
impl<'a> View<'a> {
    pub const fn is_legions(self) -> bool {
        self.game.rules.ruleset.is_legions()
    }

    pub const fn legions(self) -> &'a legions::State {
        self.game.legions()
    }
}
