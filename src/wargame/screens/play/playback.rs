//! The player's control of a game that runs by itself: the computer's turn, or a replay.

use super::{Command, controls, replay};
use crate::base::hex::Hex;
use crate::ui::settings::Pace;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::screens::paint::Viewport;
use crate::wargame::session::Seeker;

/// A replay at the instant pace still takes this fraction of the normal time.
const FASTEST_REPLAY_DIVISOR: u32 = 6;

/// Whether the game is being replayed, paused or skipped, and what the player asked for meanwhile.
#[derive(Default)]
pub struct Playback {
    is_replay: bool,
    is_paused: bool,
    /// Whether the rest of this side's turn goes unshown.
    is_skipping: bool,
    /// A command that waits until the current order has been shown.
    deferred: Option<Command>,
    /// The viewport and the cursor to give back when it is the player's turn again.
    player_position: Option<(Viewport, Hex)>,
    pub seeker: Seeker,
    /// The first and last turns of the replay.
    pub turns: (u16, u16),
}

impl Playback {
    pub fn replay(turns: (u16, u16)) -> Self {
        Self { is_replay: true, turns, ..Self::default() }
    }

    pub const fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub const fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
    }

    /// Pauses, and shows in full whatever comes next.
    pub const fn hold(&mut self) {
        (self.is_paused, self.is_skipping) = (true, false);
    }

    /// What a key or a button asks for. A replay has some of its own.
    pub fn command_for(&self, signal: Signal) -> Option<Command> {
        let own = if self.is_replay { replay::command_for(signal) } else { None };
        own.or_else(|| controls::command_for(signal))
    }

    pub const fn is_skipping(&self) -> bool {
        self.is_skipping
    }

    pub const fn stop_skipping(&mut self) {
        self.is_skipping = false;
    }

    /// Sets the command that is carried out next, once the current events have been shown.
    pub const fn defer(&mut self, command: Option<Command>) {
        self.deferred = command;
    }

    pub const fn has_deferred(&self) -> bool {
        self.deferred.is_some()
    }

    pub const fn take_deferred(&mut self) -> Option<Command> {
        self.deferred.take()
    }

    /// Remembers where the player was looking, unless that is remembered already.
    pub fn save_position(&mut self, viewport: Viewport, cursor: Hex) {
        self.player_position.get_or_insert((viewport, cursor));
    }

    pub const fn take_position(&mut self) -> Option<(Viewport, Hex)> {
        self.player_position.take()
    }

    /// How long a running game shows something that normally takes `millis`.
    pub fn scale(&self, pace: Pace, millis: u32) -> u32 {
        if self.is_skipping {
            0
        } else if self.is_replay {
            pace.scale(millis).max(millis / FASTEST_REPLAY_DIVISOR)
        } else {
            pace.scale(millis)
        }
    }

    /// Takes waiting input, up to the first command that is allowed while the game runs, which is
    /// deferred. With `may_skip`, any other key or click skips the rest of the turn.
    pub fn take_input(&mut self, shell: &mut Shell, may_skip: bool) -> Flow {
        while let Some(signal) = shell.poll()? {
            match self.command_for(signal) {
                Some(
                    command @ (Command::Escape
                    | Command::Menu
                    | Command::Help
                    | Command::Quit
                    | Command::Pause
                    | Command::Replaying(_)
                    | Command::Zoom
                    | Command::Sound
                    | Command::Quicken(_)
                    | Command::QuickSave
                    | Command::QuickLoad),
                ) => {
                    self.deferred = Some(command);
                    break;
                }
                Some(Command::EndPhase) if self.is_replay => {
                    self.deferred = Some(Command::Escape);
                    break;
                }
                _ if matches!(signal, Signal::Key(_) | Signal::Press(..)) => {
                    self.is_skipping = may_skip;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
