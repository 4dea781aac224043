//! Playing the record back. [`Session::restore`] ends it.

use super::{Session, queue};
use crate::format::{Damage, PackedOrder, Source, read_state};
use crate::game::Search;

impl Session {
    /// Puts the board back to the start of the record. Until [`Self::restore`], give no orders:
    /// take the events, and call [`Self::replay_order`] whenever they run out.
    pub fn start_replay(&mut self) -> Result<(), Damage> {
        let mut bytes = self.record.bytes().iter().copied();
        let mut next = || bytes.next();
        let mut source = Source::new(&mut next);
        read_state(&mut source, &mut self.game);
        let (outcome, position) = (source.outcome(), source.position());
        outcome.inspect_err(|_| self.restore())?;
        self.game.turn_limit = self.checkpoint.turn_limit;
        self.replay_position = Some(position as usize);
        self.events.clear();
        self.announce();
        Ok(())
    }

    /// Gives the next recorded order. Returns false when there is none.
    pub fn replay_order(&mut self) -> bool {
        self.try_replay_order().is_some()
    }

    fn try_replay_order(&mut self) -> Option<()> {
        let position = self.replay_position?;
        let order = self.record.order_at(position).or_else(|| {
            let past_record = position.checked_sub(self.record.bytes().len())?;
            self.orders.get(past_record / PackedOrder::SIZE).copied()
        })?;
        let action = self.game.check(order.unpack()?, &mut Search::exact(&mut self.field)).ok()?;
        self.game.apply(action, &mut |event| queue(&mut self.events, event));
        self.replay_position = Some(position + PackedOrder::SIZE);
        Some(())
    }
}
