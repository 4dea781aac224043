//! A siege on the screen: shows its events, and asks for the orders of a human's stacks.

mod animation;
mod field;
mod log;
mod orders;
mod panel;
#[cfg(test)]
mod tests;
mod words;

use arrayvec::ArrayVec;

use crate::base::hex::Hex;
use crate::media::gfx::Canvas;
use crate::ui::shell::{Backdrop, Flow, Shell};
use crate::wargame::battles::siege::{Area, Event, Role, Siege, StackId};
use crate::wargame::board::Side;
use crate::wargame::screens::help;

const LOG_LENGTH: usize = 100;

/// The siege screen. The play screen hands it each event to animate, and asks it for a human's
/// orders. It keeps its own copy of the siege, which lags behind the game's until each event has
/// been shown.
pub struct SiegeScreen {
    attacker: Side,
    /// The siege as far as it has been shown. One step can have several events.
    siege: Siege,
    log: ArrayVec<Event, LOG_LENGTH>,
    /// The stack that is asked for an order or is on the move, and how far it is from its hex.
    active: StackId,
    shift: (i32, i32),
    cursor: Hex,
    /// Where the stack can go, and what it can attack or a spell can be cast on.
    reach: Area,
    targets: Area,
    is_asking: bool,
    /// Whether a human has taken part, and in which role last.
    has_asked: bool,
    human: Role,
    /// Whether the siege is on the screen, with nothing drawn over it.
    is_painted: bool,
    /// Whether animations are skipped until a human next has an order to give.
    is_skipping: bool,
}

impl SiegeScreen {
    pub const fn new(attacker: Side) -> Self {
        Self {
            attacker,
            siege: Siege::new(),
            log: ArrayVec::new_const(),
            active: StackId::at(0),
            shift: (0, 0),
            cursor: Hex::new(0, 0),
            reach: Area::NONE,
            targets: Area::NONE,
            is_asking: false,
            has_asked: false,
            human: Role::Attacker,
            is_painted: false,
            is_skipping: false,
        }
    }

    /// Notes that something else may have been drawn over the siege.
    pub const fn cover(&mut self) {
        self.is_painted = false;
    }

    const fn side(&self, role: Role) -> Side {
        if matches!(role, Role::Attacker) { self.attacker } else { self.attacker.enemy() }
    }
}

impl Backdrop for SiegeScreen {
    fn paint(&mut self, canvas: &mut Canvas) {
        self.is_painted = true;
        self.draw_field(canvas, field::FIELD);
        self.draw_panel(canvas);
        panel::draw_prompt(canvas, "");
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::siege(shell)
    }
}
