//! Standing orders: the units that march or sleep, and the journal by which undo restores them.
//!
//! They are no part of a game's state or hash, and no rule reads them. The session keeps them, and
//! turns a march into ordinary moves.

use core::ops::{Index, Range};

use arrayvec::ArrayVec;

use crate::base::hex::Hex;
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE, UnitId, UnitSet};

/// Room for one step of undo that changes the order of every unit, or for many smaller ones.
pub const MAX_JOURNAL: usize = 2 * MAX_UNITS_A_SIDE + 16;

/// Why a march stopped, or a unit woke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Attacked,
    Enemy,
    NoWay,
    /// Another unit holds the goal.
    Occupied,
}

impl Cause {
    pub const fn name(self) -> &'static str {
        ["attacked", "enemy", "no-way", "occupied"][self as usize]
    }
}

/// What has become of a standing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Arrived,
    /// Friends kept the unit from moving in this turn. Its march goes on.
    Waiting,
    Stopped(Cause),
    Woke(Cause),
}

impl Change {
    /// A saved report holds a place in this list, so a new one goes last.
    pub const ALL: [Self; 10] = {
        use {Cause::*, Change::*};
        [
            Arrived,
            Waiting,
            Stopped(Attacked),
            Stopped(Enemy),
            Stopped(NoWay),
            Stopped(Occupied),
            Woke(Attacked),
            Woke(Enemy),
            Woke(NoWay),
            Woke(Occupied),
        ]
    };
}

/// A [`Change`], as a player is told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    pub unit: UnitId,
    pub at: Hex,
    pub change: Change,
}

/// A unit's standing order, as a player is shown it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandingOrder {
    None,
    Asleep,
    March { goal: Hex },
}

/// A unit's standing order, as it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum UnitOrder {
    None,
    Asleep,
    March {
        /// Whether a unit of a group has left the group's way, to make for its own goal.
        is_close: bool,
        goal: Cell,
        /// Where the unit's group was sent, or [`ALONE`].
        place: Cell,
    },
    /// It is over, and the player has yet to be told.
    Ended(Change),
}

/// The place of a march that is not a group's. No hex has this cell.
pub const ALONE: Cell = Cell(0);

impl UnitOrder {
    pub const fn is_in_force(self) -> bool {
        matches!(self, Self::Asleep | Self::March { .. })
    }

    pub const fn goal(self) -> Option<Cell> {
        if let Self::March { goal, .. } = self { Some(goal) } else { None }
    }

    /// [`ALONE`] unless the unit marches in a group.
    pub const fn place(self) -> Cell {
        if let Self::March { place, .. } = self { place } else { ALONE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JournalEntry {
    /// Opens one step of undo, which covers `count` of the orders since the checkpoint. An order
    /// that no step covers is a step by itself.
    Step { first: u16, count: u16 },
    /// What a unit's order was before the step that this follows.
    Before(UnitId, UnitOrder),
}

/// Why the checkpoint has moved, if it was only to make room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    None,
    Orders,
    Journal,
}

/// The standing orders of both sides. Index it with a [`UnitId`].
pub struct StandingOrders {
    orders: [UnitOrder; UnitId::COUNT],
    /// The units whose order is not `None`.
    holders: UnitSet,
    pub journal: ArrayVec<JournalEntry, MAX_JOURNAL>,
    /// While a step is open, the units that it has noted.
    noted: Option<UnitSet>,
    pub overflow: Overflow,
}

impl StandingOrders {
    pub const fn new() -> Self {
        Self {
            orders: [UnitOrder::None; UnitId::COUNT],
            holders: UnitSet::EMPTY,
            journal: ArrayVec::new_const(),
            noted: None,
            overflow: Overflow::None,
        }
    }

    pub const fn holders(&self) -> UnitSet {
        self.holders
    }

    pub fn in_force(&self) -> UnitSet {
        self.holders.filter(&|id| self[id].is_in_force())
    }

    /// Changes a unit's order. If a step is open, undoing it changes the order back.
    pub fn set(&mut self, id: UnitId, order: UnitOrder) {
        if let Some(noted) = self.noted.as_mut().filter(|noted| !noted.contains(id)) {
            noted.insert(id);
            self.journal.push(JournalEntry::Before(id, self.orders[id.index()]));
        }
        self.set_for_good(id, order);
    }

    pub fn set_for_good(&mut self, id: UnitId, order: UnitOrder) {
        self.orders[id.index()] = order;
        if order == UnitOrder::None { self.holders.remove(id) } else { self.holders.insert(id) }
    }

    /// Whether a step could change every order that is in force, and those of `units`.
    pub fn has_room_for(&self, units: UnitSet) -> bool {
        self.journal.remaining_capacity() > units.len() + self.in_force().without(units).len()
    }

    /// Opens a step that starts at the order numbered `first`. There must be room for it.
    pub fn open_step(&mut self, first: usize) {
        self.journal.push(JournalEntry::Step { first: first as u16, count: 0 });
        self.noted = Some(UnitSet::EMPTY);
    }

    /// Adds an order to the open step, if there is one.
    pub fn count_order(&mut self) {
        let Some(noted) = self.noted else { return };
        let place = self.journal.len() - noted.len() - 1;
        if let JournalEntry::Step { count, .. } = &mut self.journal[place] {
            *count += 1;
        }
    }

    /// One order that changed no standing order needs no step in the journal.
    pub fn close_step(&mut self) {
        if self.noted.take().is_some()
            && let Some(JournalEntry::Step { count: 1, .. }) = self.journal.last()
        {
            self.journal.pop();
        }
    }

    /// The orders that the journal's latest step covers.
    pub fn last_step(&self) -> Option<Range<usize>> {
        self.journal.iter().rev().find_map(|entry| match *entry {
            JournalEntry::Step { first, count } => Some(first.into()..usize::from(first + count)),
            JournalEntry::Before(..) => None,
        })
    }

    /// Restores what the journal's latest step changed. Returns the first of the units that is
    /// among `own`.
    pub fn undo_step(&mut self, own: UnitSet) -> Option<UnitId> {
        let mut first = None;
        while let Some(JournalEntry::Before(id, order)) = self.journal.pop() {
            self.set_for_good(id, order);
            if own.contains(id) {
                first = Some(id);
            }
        }
        first
    }

    /// Gives up the oldest step of undo. Returns how many orders it covered.
    pub fn forget_oldest_step(&mut self, overflow: Overflow) -> usize {
        let mut forgotten = 1;
        if let Some(&JournalEntry::Step { first: 0, count }) = self.journal.first() {
            forgotten = count;
            self.journal.remove(0);
            while let Some(JournalEntry::Before(..)) = self.journal.first() {
                self.journal.remove(0);
            }
            self.noted = self.noted.filter(|_| !self.journal.is_empty());
        }
        for entry in &mut self.journal {
            if let JournalEntry::Step { first, .. } = entry {
                *first -= forgotten;
            }
        }
        self.overflow = overflow;
        forgotten.into()
    }

    /// Gives up every step of undo.
    pub fn clear_journal(&mut self) {
        self.journal.clear();
        (self.noted, self.overflow) = (None, Overflow::None);
    }

    pub fn clear(&mut self) {
        self.clear_journal();
        self.holders.iter().for_each(|id| self.set_for_good(id, UnitOrder::None));
    }
}

impl Index<UnitId> for StandingOrders {
    type Output = UnitOrder;

    fn index(&self, id: UnitId) -> &UnitOrder {
        &self.orders[id.index()]
    }
}
