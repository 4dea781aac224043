//! What ends a standing order, other than its own march: a direct order, an attack, an enemy that
//! comes near, or the unit's death.

use crate::wargame::board::{Cell, Side, UnitId, UnitSet};
use crate::wargame::rules::game::{Action, Game, Order, Phase};
use crate::wargame::rules::legions;
use crate::wargame::rules::standing::{ALONE, Cause, Change, UnitOrder};
use crate::wargame::session::Session;

/// An enemy that comes within this many hexes wakes a unit, or stops its march.
pub(super) const NEAR: u16 = 3;

const UNSEEN: Cell = Cell(0);

/// The cell of each unit that its enemy can see.
pub struct Sightings([Cell; UnitId::COUNT]);

impl Sightings {
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn of(game: &Game) -> Self {
        let mut cells = [UNSEEN; UnitId::COUNT];
        let seen = [game.view(Side::Red).seen(), game.view(Side::Blue).seen()];
        for (id, unit) in game.board.units() {
            match seen[unit.side as usize] {
                Some(seen) if !seen.contains(unit.cell()) => {}
                _ => cells[id.index()] = unit.cell(),
            }
        }
        Self(cells)
    }

    /// The units that have moved in sight, or come into sight, since `before`.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn changed_since(&self, before: &Self) -> UnitSet {
        let mut changed = UnitSet::EMPTY;
        for place in 0..UnitId::COUNT {
            if self.0[place] != before.0[place]
                && self.0[place] != UNSEEN
                && let Some(id) = UnitId::new(place as u8)
            {
                changed.insert(id);
            }
        }
        changed
    }
}

impl Session {
    /// A direct order takes the place of a standing one. Turning a formation round does not.
    pub(in crate::wargame::session) fn cancel_standing_order(&mut self, order: Order) {
        let actor = order.actor().and_then(|hex| self.game.board.unit_at(hex));
        if let Some(id) = actor.filter(|&id| self.standing[id].is_in_force())
            && !matches!(order, Order::Legions(legions::Order::Face { .. }))
        {
            self.standing.set(id, UnitOrder::None);
        }
    }

    /// To be called before an action, or with none before a battle. Give what it returns to
    /// [`Self::watch_after`].
    pub(in crate::wargame::session) fn watch_before(
        &mut self,
        action: Option<Action>,
    ) -> Option<Sightings> {
        if self.standing.holders().is_empty() || self.replay.is_some() {
            return None;
        }
        if action == Some(Action::End) && self.game.phase == Phase::Target {
            let attacks = self.game.attacks;
            for attacker in attacks.iter() {
                if let Some(defender) = self.game.board[attacker].target {
                    self.interrupt(defender, Cause::Attacked);
                }
            }
        }
        Some(Sightings::of(&self.game))
    }

    pub(in crate::wargame::session) fn watch_after(&mut self, before: Option<&Sightings>) {
        let Some(before) = before else { return };
        self.forget_the_dead();
        for enemy in Sightings::of(&self.game).changed_since(before).iter() {
            self.meet(enemy, before.0[enemy.index()]);
        }
    }

    /// A later unit may be given the id of a dead one, and must not be given its order too.
    pub(in crate::wargame::session) fn forget_the_dead(&mut self) {
        for id in self.standing.holders().iter() {
            if !self.game.board[id].is_alive() {
                self.standing.set_for_good(id, UnitOrder::None);
            }
        }
    }

    /// An enemy has moved or come into sight. One that was near already is not new to a march,
    /// which may be a retreat from it.
    fn meet(&mut self, enemy: UnitId, was_at: Cell) {
        for id in self.standing.holders().iter() {
            let board = &self.game.board;
            let is_near = |cell| board[id].hex().distance(board.map.hex(cell)) <= NEAR;
            if board[id].side != board[enemy].side
                && is_near(board[enemy].cell())
                && (self.standing[id] == UnitOrder::Asleep || was_at == UNSEEN || !is_near(was_at))
            {
                self.interrupt(id, Cause::Enemy);
            }
        }
    }

    /// Ends a unit's standing order, if it has one. Guns do not go on into danger alone, so they
    /// stop with the last of their escort.
    pub(super) fn interrupt(&mut self, id: UnitId, cause: Cause) {
        let order = self.standing[id];
        let change =
            if order == UnitOrder::Asleep { Change::Woke(cause) } else { Change::Stopped(cause) };
        if order.is_in_force() {
            self.standing.set(id, UnitOrder::Ended(change));
        }
        let is_danger = matches!(cause, Cause::Attacked | Cause::Enemy);
        if order.place() != ALONE && is_danger && !self.is_gun(id) {
            let group = self.group(self.game.board[id].side, order.place());
            if group.iter().all(|other| self.is_gun(other)) {
                group.iter().for_each(|gun| self.standing.set(gun, UnitOrder::Ended(change)));
            }
        }
    }
}
