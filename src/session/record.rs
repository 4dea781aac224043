//! A part of the game, for a replay: a state, then every order since.

use arrayvec::ArrayVec;

use crate::format::{PackedOrder, Sink, write_state};
use crate::game::Game;

/// The bytes are those of a save's section. After a load they are unchecked.
pub struct Record<const CAPACITY: usize>(ArrayVec<u8, CAPACITY>);

impl<const CAPACITY: usize> Record<CAPACITY> {
    pub const fn new() -> Self {
        Self(ArrayVec::new_const())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Returns whether there was room.
    pub fn push(&mut self, byte: u8) -> bool {
        self.0.try_push(byte).is_ok()
    }

    /// Leaves the record empty if the state does not fit.
    pub fn restart(&mut self, game: &Game) {
        let mut fits = true;
        self.clear();
        write_state(
            game,
            &mut Sink(&mut |bytes| fits &= self.0.try_extend_from_slice(bytes).is_ok()),
        );
        if !fits {
            self.clear();
        }
    }

    /// Returns false if there was no room, or no state for the orders to follow.
    pub fn append(&mut self, orders: &[PackedOrder]) -> bool {
        !self.0.is_empty()
            && orders.iter().flat_map(|order| order.0.to_le_bytes()).all(|byte| self.push(byte))
    }
}

pub fn order_at(record: &[u8], position: usize) -> Option<PackedOrder> {
    Some(PackedOrder(u32::from_le_bytes(*record.get(position..)?.first_chunk()?)))
}
