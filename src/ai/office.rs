//! The planners' memory, which holds nothing of worth between their plans and so can be lent.

use super::general::General;
use super::hunter::Hunter;
use crate::board::Field;

/// Only one tenant's memory is needed at a time. Each moves in as a constant of zeros, straight
/// after the tag, so that it is written in place and never passes through the stack.
#[repr(u32)]
#[expect(clippy::large_enum_variant, reason = "sharing the room is the point")]
pub enum Office {
    Vacant,
    General(General),
    Hunter(Hunter),
    Lent(Field),
}

impl Office {
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn general(&mut self) -> &mut General {
        if !matches!(self, Self::General(_)) {
            *self = Self::General(const { General::new() });
        }
        let Self::General(general) = self else { unreachable!() };
        general
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn hunter(&mut self) -> &mut Hunter {
        if !matches!(self, Self::Hunter(_)) {
            *self = Self::Hunter(const { Hunter::new() });
        }
        let Self::Hunter(hunter) = self else { unreachable!() };
        hunter
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn field(&mut self) -> &mut Field {
        if !matches!(self, Self::Lent(_)) {
            *self = Self::Lent(const { Field::new() });
        }
        let Self::Lent(field) = self else { unreachable!() };
        field
    }
}
