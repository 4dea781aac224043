//! Playing a record back. [`Session::restore`] ends it.

use super::Session;
use super::records::{Span, order_at};
use crate::format::{Damage, PackedOrder, Source, read_state};
use crate::game::Player;

impl Session {
    /// Whether a human is about to start a turn that follows another human's.
    pub fn has_last_turn(&self) -> bool {
        self.is_turn_start
            && self.orders.is_empty()
            && self.seating.players == [Player::Human; 2]
            && !self.records.bytes(Span::LastTurn).is_empty()
    }

    pub(super) fn is_replaying_last_turn(&self) -> bool {
        self.replay.is_some_and(|(span, _)| span == Span::LastTurn)
    }

    /// Puts the board back to the start of a record. Until [`Self::restore`], give no orders:
    /// take the events, and call [`Self::replay_order`] whenever they run out.
    pub fn start_replay(&mut self, span: Span) -> Result<(), Damage> {
        let mut bytes = self.records.bytes(span).iter().copied();
        let mut next = || bytes.next();
        let mut source = Source::new(&mut next);
        read_state(&mut source, &mut self.game);
        let (outcome, position) = (source.outcome(), source.position());
        outcome.inspect_err(|_| self.restore())?;
        self.game.turn_limit = self.checkpoint.turn_limit;
        self.replay = Some((span, position as usize));
        self.events.clear();
        self.announce();
        Ok(())
    }

    /// Gives the next recorded order. Returns false when there is none.
    pub fn replay_order(&mut self) -> bool {
        self.try_replay_order().is_some()
    }

    fn try_replay_order(&mut self) -> Option<()> {
        let (span, position) = self.replay?;
        let record = self.records.bytes(span);
        let order = order_at(record, position).or_else(|| {
            let past_record =
                position.checked_sub(record.len()).filter(|_| span == Span::WholeGame)?;
            self.orders.get(past_record / PackedOrder::SIZE).copied()
        })?;
        let (_, action) = self.rule(order.unpack()?, u32::MAX, &mut || false).ok()?;
        self.replay = Some((span, position + PackedOrder::SIZE));
        self.apply(action);
        Some(())
    }
}
