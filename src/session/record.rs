//! The game up to the checkpoint, for the replay: a state, then every order since.

use arrayvec::ArrayVec;

use crate::format::{PackedOrder, Sink, write_state};
use crate::game::Game;

/// About 70 turns of the shipped map, and well above the largest state. A longer game keeps
/// only its later part.
const CAPACITY: usize = 32 * 1024;

/// The bytes are those of a save's `PAST` section. After a load they are unchecked.
pub struct Record(ArrayVec<u8, CAPACITY>);

impl Record {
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

    pub fn restart(&mut self, game: &Game) {
        self.clear();
        write_state(game, &mut Sink(&mut |bytes| self.0.extend(bytes.iter().copied())));
    }

    /// Returns whether there was room.
    pub fn append(&mut self, orders: &[PackedOrder]) -> bool {
        orders.iter().flat_map(|order| order.0.to_le_bytes()).all(|byte| self.push(byte))
    }

    pub fn order_at(&self, position: usize) -> Option<PackedOrder> {
        Some(PackedOrder(u32::from_le_bytes(*self.0.get(position..)?.first_chunk()?)))
    }
}
