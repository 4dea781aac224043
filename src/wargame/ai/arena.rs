//! The planners' memory, which holds nothing of worth between their plans and so can be lent.

use super::baseline::BaselinePlanner;
use super::search::SearchPlanner;
use crate::wargame::board::PathGrid;

/// Only one tenant's memory is needed at a time. Each moves in as a constant of zeros, straight
/// after the tag, so that it is written in place and never passes through the stack.
#[repr(u32)]
#[expect(clippy::large_enum_variant, reason = "sharing the room is the point")]
pub enum PlannerArena {
    Vacant,
    SearchPlanner(SearchPlanner),
    BaselinePlanner(BaselinePlanner),
    Lent(PathGrid),
}

impl PlannerArena {
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn general(&mut self) -> &mut SearchPlanner {
        if !matches!(self, Self::SearchPlanner(_)) {
            *self = Self::SearchPlanner(const { SearchPlanner::new() });
        }
        let Self::SearchPlanner(general) = self else { unreachable!() };
        general
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn hunter(&mut self) -> &mut BaselinePlanner {
        if !matches!(self, Self::BaselinePlanner(_)) {
            *self = Self::BaselinePlanner(const { BaselinePlanner::new() });
        }
        let Self::BaselinePlanner(hunter) = self else { unreachable!() };
        hunter
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn paths(&mut self) -> &mut PathGrid {
        if !matches!(self, Self::Lent(_)) {
            *self = Self::Lent(const { PathGrid::new() });
        }
        let Self::Lent(paths) = self else { unreachable!() };
        paths
    }
}
