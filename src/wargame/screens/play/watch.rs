//! The game running by itself: the computer's turn, and the replay.

use super::controls::command_for;
use super::{Command, Mode, PlayScreen};
use crate::base::hex::Hex;
use crate::base::player::Player;
use crate::base::text::{Text, text};
use crate::base::wording::{counted, side_name};
use crate::ui::settings::Pace;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::screens::paint::Viewport;
use crate::wargame::session::Span;

/// A think that lasts longer than this shows its progress, and again as often.
const QUIET_THINK_MILLIS: u32 = 300;
const CHOSEN_DIE_MILLIS: u32 = 900;
/// As many as the top line has room for.
const SHOWN_DICE: usize = 8;

#[derive(Default)]
pub struct Watch {
    pub is_paused: bool,
    /// Whether the rest of this side's turn goes unshown.
    pub is_skipping: bool,
    /// A command that waits until the order in hand has been shown.
    pub pending: Option<Command>,
    /// The view and the cursor to give back to the player.
    pub left_at: Option<(Viewport, Hex)>,
}

impl PlayScreen<'_> {
    /// Whether the game moves on with no word from the player.
    pub(super) fn is_running(&self) -> bool {
        let is_computer = matches!(self.session.player_to_play(), Some(Player::Computer(_)));
        !self.watch.is_paused && (is_computer || self.mode == Mode::Replaying)
    }

    /// How long to show something that normally takes `millis`.
    pub(super) fn scaled(&self, shell: &Shell, millis: u32) -> u32 {
        match self.is_running() {
            false => millis,
            true if self.watch.is_skipping => 0,
            // A replay is there to be watched, so even the instant pace shows it.
            true if self.mode == Mode::Replaying => {
                shell.settings.pace.scale(millis).max(millis / 6)
            }
            true => shell.settings.pace.scale(millis),
        }
    }

    /// Whether a battle of Legions is shown on its own field, and not only on the map.
    pub(super) fn shows_scenes(&self, shell: &Shell) -> bool {
        !self.is_running() || !self.watch.is_skipping && shell.settings.pace != Pace::Instant
    }

    /// Says which of the coming rolls a player has chosen.
    pub(super) fn tell_of_chosen_dice(&mut self, shell: &mut Shell) -> Flow {
        let queued = self.view().known().dice.queued();
        let rolls = core::fmt::from_fn(|out| {
            queued.iter().take(SHOWN_DICE).try_for_each(|roll| write!(out, " {roll}"))?;
            out.write_str(if queued.len() > SHOWN_DICE { " and more" } else { "" })
        });
        self.notice = text!("A player has \tchosen\t the next dice:{rolls}.");
        if self.mode == Mode::Replaying && !self.watch.is_skipping {
            self.draw(shell.canvas, false);
            self.linger(shell, self.scaled(shell, CHOSEN_DIE_MILLIS))?;
            self.notice = Text::default();
        }
        Ok(())
    }

    /// Goes on until there is an order's worth to show, or a command.
    pub(super) fn step(&mut self, shell: &mut Shell) -> Flow {
        if self.shown.panel.is_blank() && self.view().phase() != Phase::Siege {
            self.draw(shell.canvas, false);
        }
        self.linger(shell, 0)?;
        match (self.mode, self.session.player_to_play()) {
            (Mode::Replaying, _) if !self.session.replay_order() => {
                let outcome = self.tell_of_early_stop(shell);
                self.end_replay();
                outcome?;
            }
            // The tutorial's enemy only stands and waits.
            (Mode::Teaching(_), _) => _ = self.session.play(Order::End),
            (Mode::Playing, Some(Player::Computer(level))) => {
                let (mut start, mut has_gauge) = (shell.platform.micros(), false);
                while self.watch.pending.is_none() && !self.session.let_think(self.computer, level)
                {
                    if shell.millis_since(start) > QUIET_THINK_MILLIS {
                        self.show_progress(shell, "Thinking...");
                        (start, has_gauge) = (shell.platform.micros(), true);
                    }
                    self.linger(shell, 0)?;
                }
                self.session.observe();
                if has_gauge {
                    self.notice = Text::default();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Shows what has been drawn for a while. Returns whether the player cut that short.
    pub(super) fn linger(&mut self, shell: &mut Shell, millis: u32) -> Flow<bool> {
        let is_cut_short = shell.pause(millis);
        if is_cut_short && self.is_running() {
            self.heed(shell)?;
        }
        Ok(is_cut_short)
    }

    /// Takes all waiting input. What does not steer the showing skips it.
    pub(super) fn heed(&mut self, shell: &mut Shell) -> Flow {
        while let Some(signal) = shell.poll()? {
            match command_for(signal) {
                Some(
                    command @ (Command::Escape
                    | Command::Menu
                    | Command::Help
                    | Command::Quit
                    | Command::Pause
                    | Command::Zoom
                    | Command::Sound
                    | Command::Quicken(_)
                    | Command::QuickSave
                    | Command::QuickLoad),
                ) => {
                    self.watch.pending = Some(command);
                    break;
                }
                Some(Command::EndPhase) if self.mode == Mode::Replaying => {
                    self.watch.pending = Some(Command::Escape);
                    break;
                }
                _ if matches!(signal, Signal::Key(_) | Signal::Press(..)) => {
                    self.watch.is_skipping = self.is_running();
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn start_replay(&mut self, shell: &mut Shell, span: Span) -> Flow {
        if self.session.start_replay(span).is_err() {
            return shell.tell(
                self,
                "Replay",
                "This game has no replay: its record is too large, or damaged.",
            );
        }
        (self.mode, self.watch) = (Mode::Replaying, Watch::default());
        self.look_at_army();
        self.take_stock_of_map();
        Ok(())
    }

    fn tell_of_early_stop(&mut self, shell: &mut Shell) -> Flow {
        if !self.session.is_replay_cut_short() {
            return Ok(());
        }
        let view = self.view();
        let (turn, side, phase) =
            (view.turn(), side_name(view.side_to_play()), view.phase().name());
        let reason = text!(
            "The replay stops in turn {turn}, in {side}'s {phase} phase. A rule has changed since \
             that was played. The game itself is as it was saved."
        );
        self.take_stock_of_map();
        shell.tell(self, "Replay", &reason)
    }

    /// After a load, says if the save's latest orders could not be given again.
    pub(super) fn tell_of_dropped_orders(&mut self, shell: &mut Shell) -> Flow {
        let count @ 1.. = self.session.take_dropped_orders() else { return Ok(()) };
        let reason = text!(
            "A rule has changed since this game was saved, so it goes on from before its last {}.",
            counted(count, "order")
        );
        // Between two humans, the right one may not be looking yet.
        let was_veiled = core::mem::replace(&mut self.is_veiled, true);
        shell.tell(self, "Load", &reason)?;
        self.is_veiled = was_veiled;
        self.cover();
        Ok(())
    }

    pub(super) fn end_replay(&mut self) {
        if self.mode == Mode::Replaying {
            self.session.restore();
            (self.mode, self.watch) = (Mode::Playing, Watch::default());
            self.owes_ending = self.session.player_to_play().is_none();
            self.choose_viewer();
            self.take_stock_of_map();
        }
    }
}
