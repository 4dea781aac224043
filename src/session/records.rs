//! What replays are made from: a state, then every order since.

use crate::format::{PackedOrder, Sink, write_state};
use crate::game::Game;

/// About 100 classic turns of the shipped map, or the largest state and a turn's orders.
const ROOM: usize = 44 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// The game up to the checkpoint. One that is too long keeps only its later part.
    WholeGame,
    /// Between two humans, the latest turn that has reached a checkpoint, up to there.
    LastTurn,
}

impl Span {
    /// In the order of a save's sections.
    pub const BOTH: [Self; 2] = [Self::WholeGame, Self::LastTurn];
}

/// A record for each span, one after the other. Play by mail needs the last turn, so the whole game
/// makes way for it. The bytes are those of a save's sections, and after a load they are unchecked.
pub struct Records {
    bytes: [u8; ROOM],
    lengths: [usize; 2],
}

impl Records {
    pub const fn new() -> Self {
        Self { bytes: [0; ROOM], lengths: [0; 2] }
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        let start = if span == Span::LastTurn { self.lengths[0] } else { 0 };
        &self.bytes[start..][..self.lengths[span as usize]]
    }

    pub fn clear(&mut self, span: Span) {
        if span == Span::WholeGame {
            self.move_last_turn(self.lengths[0], 0);
        }
        self.lengths[span as usize] = 0;
    }

    /// Returns whether there was room.
    pub fn push(&mut self, span: Span, byte: u8) -> bool {
        self.grow(span, 1).map(|room| room[0] = byte).is_some()
    }

    /// Leaves the record empty if the state does not fit.
    pub fn restart(&mut self, span: Span, game: &Game) {
        let mut length = 0;
        write_state(game, &mut Sink(&mut |bytes| length += bytes.len()));
        self.clear(span);
        let Some(room) = self.grow(span, length) else { return };
        let mut room = room.iter_mut();
        write_state(
            game,
            &mut Sink(&mut |bytes| {
                bytes.iter().zip(&mut room).for_each(|(byte, place)| *place = *byte)
            }),
        );
    }

    /// Returns false if there was no room, or no state for the orders to follow.
    pub fn append(&mut self, span: Span, orders: &[PackedOrder]) -> bool {
        if self.bytes(span).is_empty() {
            return false;
        }
        let Some(room) = self.grow(span, orders.len() * PackedOrder::SIZE) else { return false };
        for (place, order) in room.as_chunks_mut().0.iter_mut().zip(orders) {
            *place = order.0.to_le_bytes();
        }
        true
    }

    /// Lengthens a record, and returns its new part.
    fn grow(&mut self, span: Span, more: usize) -> Option<&mut [u8]> {
        let fits = |[whole, last]: [usize; 2]| whole + last + more <= ROOM;
        if span == Span::LastTurn && !fits(self.lengths) {
            self.clear(Span::WholeGame);
        }
        if !fits(self.lengths) {
            return None;
        }
        let mut end = self.lengths[0];
        match span {
            Span::WholeGame => self.move_last_turn(end, end + more),
            Span::LastTurn => end += self.lengths[1],
        }
        self.lengths[span as usize] += more;
        Some(&mut self.bytes[end..][..more])
    }

    fn move_last_turn(&mut self, from: usize, to: usize) {
        self.bytes.copy_within(from..from + self.lengths[1], to);
    }
}

pub fn order_at(record: &[u8], position: usize) -> Option<PackedOrder> {
    Some(PackedOrder(u32::from_le_bytes(*record.get(position..)?.first_chunk()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_record_keeps_its_bytes_until_the_last_turn_needs_the_room() {
        let mut records = Records::new();
        let orders = |count| vec![PackedOrder(0x0505_0505); count];
        assert!(!records.append(Span::WholeGame, &orders(1)));
        assert!(records.push(Span::LastTurn, 2) && records.push(Span::WholeGame, 1));
        assert!(records.append(Span::WholeGame, &orders(ROOM / 4 - 1)));
        assert!(!records.append(Span::WholeGame, &orders(1)));
        assert_eq!(records.bytes(Span::WholeGame)[..3], [1, 5, 5]);
        assert_eq!(records.bytes(Span::LastTurn), [2]);

        assert!(records.append(Span::LastTurn, &orders(1)));
        assert_eq!(Span::BOTH.map(|span| records.bytes(span)), [&[][..], &[2, 5, 5, 5, 5]]);
        assert!(!records.append(Span::LastTurn, &orders(ROOM / 4)));
    }
}
