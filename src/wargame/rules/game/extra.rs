//! The state that the advanced rules or Legions add to a game. No game has both, so they share
//! their memory.

use crate::wargame::board::Side;
use crate::wargame::rules::advanced::fog::Knowledge;
use crate::wargame::rules::{advanced, legions};

/// The part of a [`Game`](super::Game) that depends on its ruleset. A classic game holds an empty
/// advanced state.
///
/// Code that runs in any game uses [`Self::advanced`], [`Self::knowledge`] and
/// [`Self::as_legions`], which have an answer for both variants. The other accessors are for code
/// that runs only under those rules, and panic otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub enum ExtraState {
    /// With what blue, and then red, has seen.
    Advanced(advanced::State, [Knowledge; 2]),
    Legions(legions::State),
}

/// What the advanced state reads as in a game of Legions.
static NO_ADVANCED_STATE: advanced::State = advanced::State::new();

impl ExtraState {
    pub const fn new() -> Self {
        Self::Advanced(advanced::State::new(), [Knowledge::NONE; 2])
    }

    /// Becomes an empty advanced state. As in [`Self::reset_to_legions`], the value is made of
    /// constants and the function is optimised for speed, so that the compiler writes it in place
    /// and not through the stack.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub const fn reset_to_advanced(&mut self) {
        *self = Self::Advanced(const { advanced::State::new() }, const { [Knowledge::NONE; 2] });
    }

    /// Becomes a Legions state with an empty catalog, and returns that state.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub const fn reset_to_legions(&mut self) -> &mut legions::State {
        *self = Self::Legions(legions::State::EMPTY);
        self.legions_mut()
    }

    /// Empty in a game of Legions.
    pub const fn advanced(&self) -> &advanced::State {
        if let Self::Advanced(state, _) = self { state } else { &NO_ADVANCED_STATE }
    }

    pub const fn advanced_mut(&mut self) -> &mut advanced::State {
        if let Self::Advanced(state, _) = self { state } else { wrong_ruleset() }
    }

    /// What a side has seen. `None` in a game of Legions.
    pub const fn knowledge(&self, side: Side) -> Option<&Knowledge> {
        if let Self::Advanced(_, both) = self { Some(&both[side as usize]) } else { None }
    }

    pub const fn knowledge_mut(&mut self, side: Side) -> &mut Knowledge {
        if let Self::Advanced(_, both) = self { &mut both[side as usize] } else { wrong_ruleset() }
    }

    pub const fn as_legions(&self) -> Option<&legions::State> {
        if let Self::Legions(state) = self { Some(state) } else { None }
    }

    pub const fn legions(&self) -> &legions::State {
        if let Self::Legions(state) = self { state } else { wrong_ruleset() }
    }

    pub const fn legions_mut(&mut self) -> &mut legions::State {
        if let Self::Legions(state) = self { state } else { wrong_ruleset() }
    }
}

#[cold]
#[inline(never)]
const fn wrong_ruleset() -> ! {
    panic!("the game is under other rules")
}
