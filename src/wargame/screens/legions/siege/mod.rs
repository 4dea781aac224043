//! A siege on the screen: shows its events, and asks for the orders of a human's stacks.

mod field;
mod log;
mod orders;
mod panel;
mod show;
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

/// What the screen keeps through one siege.
pub struct Stage {
    attacker: Side,
    /// The siege as far as it has been shown. One step can have several events.
    siege: Siege,
    log: ArrayVec<Event, LOG_LENGTH>,
    /// The stack that is asked for an order or is on the move, and how far it is from its hex.
    star: StackId,
    shift: (i32, i32),
    cursor: Hex,
    /// Where the stack can go, and what it can attack or a spell can be cast on.
    reach: Area,
    targets: Area,
    is_asking: bool,
    /// Whether a human has taken part, and in which role last.
    has_asked: bool,
    human: Role,
    /// Whether the screen holds the siege.
    is_painted: bool,
    /// Whether events go unshown until a human has an order to give.
    is_skipping: bool,
}

impl Stage {
    pub const fn new(attacker: Side) -> Self {
        Self {
            attacker,
            siege: Siege::new(),
            log: ArrayVec::new_const(),
            star: StackId::at(0),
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

impl Backdrop for Stage {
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
