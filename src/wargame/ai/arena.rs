//! The memory that the planners share.

use arrayvec::ArrayVec;

use super::Computer;
use super::baseline::BaselinePlanner;
use super::search::SearchPlanner;
use crate::wargame::board::PathGrid;

/// Room for the snapshots of a replay. It is less than the largest planner needs.
pub type LentBytes = ArrayVec<u8, { 64 * 1024 }>;

/// The planners never run together, so they share one buffer, which is lent out between
/// plans. Each accessor switches the buffer to its variant if need be.
///
/// Every variant starts as a constant of zeros straight after the tag. That lets the compiler write
/// it in place, without a copy on the stack.
#[repr(u32)]
#[expect(clippy::large_enum_variant, reason = "sharing the room is the point")]
pub enum PlannerArena {
    Empty,
    Search(SearchPlanner),
    Baseline(BaselinePlanner),
    Lent(PathGrid),
    Bytes(LentBytes),
}

impl PlannerArena {
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn search(&mut self) -> &mut SearchPlanner {
        if !matches!(self, Self::Search(_)) {
            *self = Self::Search(const { SearchPlanner::new() });
        }
        let Self::Search(planner) = self else { unreachable!() };
        planner
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn baseline(&mut self) -> &mut BaselinePlanner {
        if !matches!(self, Self::Baseline(_)) {
            *self = Self::Baseline(const { BaselinePlanner::new() });
        }
        let Self::Baseline(planner) = self else { unreachable!() };
        planner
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

impl Computer {
    /// Drops any plan, and lends the planners' memory as bytes. They are kept until that memory is
    /// next put to another use, and then start empty again.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn lend_bytes(&mut self) -> &mut LentBytes {
        self.forget();
        if !matches!(self.arena, PlannerArena::Bytes(_)) {
            self.arena = PlannerArena::Bytes(const { LentBytes::new_const() });
        }
        let PlannerArena::Bytes(bytes) = &mut self.arena else { unreachable!() };
        bytes
    }
}
