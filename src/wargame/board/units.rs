//! Going through the units on a board.

use super::{Side, Unit, UnitId};

/// An iterator over the living units, by id. It is written out because a chain of filters would be
/// compiled again at each use, and for size rather than speed.
#[derive(Clone)]
pub struct Units<'a> {
    slots: &'a [Unit],
    /// The index of the unit last given.
    index: usize,
    left_out: Option<Side>,
}

impl<'a> Units<'a> {
    pub(super) const fn new(slots: &'a [Unit], left_out: Option<Side>) -> Self {
        Self { slots, index: 0, left_out }
    }
}

impl<'a> Iterator for Units<'a> {
    type Item = (UnitId, &'a Unit);

    #[inline]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn next(&mut self) -> Option<Self::Item> {
        let mut index = self.index;
        loop {
            index += 1;
            let unit = self.slots.get(index)?;
            if unit.is_alive() && Some(unit.side) != self.left_out {
                self.index = index;
                return Some((UnitId::new(index as u8)?, unit));
            }
        }
    }
}
