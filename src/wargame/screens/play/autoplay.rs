//! The game running by itself: the computer's turn, and the replay.

use super::PlayScreen;
use super::map_screen::MapScreen;
use super::playback::Playback;
use super::tutorial::Tutorial;
use crate::base::player::{Level, Player};
use crate::base::text::text;
use crate::base::wording::side_name;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::session::Span;

/// A search that lasts longer than this shows its progress, and updates it as often.
const PROGRESS_MILLIS: u32 = 300;

impl PlayScreen<'_> {
    /// Plays the next order of the computer or the replay, unless a command comes first.
    pub(super) fn play_automatically(&mut self, shell: &mut Shell) -> Flow {
        let screen = &mut self.screen;
        if !screen.panel.is_drawn() && screen.game.view().phase() != Phase::Siege {
            screen.draw(shell.canvas);
        }
        screen.game.pause(shell, 0)?;
        if screen.game.playback.is_replay() {
            if !screen.game.session.replay_order() {
                let outcome = tell_of_early_stop(screen, shell);
                self.end_replay();
                outcome?;
            }
        } else if screen.game.tutorial.is_on() {
            // The tutorial's enemy only stands and waits.
            _ = screen.game.session.play(Order::End);
        } else if let Some(Player::Computer(level)) = screen.game.session.player_to_play() {
            let_computer_think(screen, shell, level)?;
        }
        Ok(())
    }

    pub(super) fn start_replay(&mut self, shell: &mut Shell, span: Span) -> Flow {
        let screen = &mut self.screen;
        if screen.game.session.start_replay(span).is_err() {
            let reason = "This game has no replay: its record is too large, or damaged.";
            return shell.tell(self, "Replay", reason);
        }
        (screen.game.playback, screen.game.tutorial) = (Playback::replay(), Tutorial::OFF);
        screen.look_at_army();
        screen.sync_with_map();
        Ok(())
    }

    /// Returns to the game in play, if a replay is showing.
    pub(super) fn end_replay(&mut self) {
        let game = &mut self.screen.game;
        if game.playback.is_replay() {
            game.session.end_replay();
            game.playback = Playback::default();
            self.is_ending_due = game.session.player_to_play().is_none();
            game.choose_viewer();
            self.screen.sync_with_map();
        }
    }
}

/// Returns when the computer has given an order, or the player a command.
fn let_computer_think(screen: &mut MapScreen, shell: &mut Shell, level: Level) -> Flow {
    let (mut start, mut has_gauge) = (shell.platform.micros(), false);
    while !screen.game.playback.has_deferred()
        && !screen.game.session.let_think(screen.computer, level)
    {
        if shell.millis_since(start) > PROGRESS_MILLIS {
            screen.show_progress(shell.canvas, "Thinking...");
            (start, has_gauge) = (shell.platform.micros(), true);
        }
        screen.game.pause(shell, 0)?;
    }
    screen.game.session.observe();
    if has_gauge {
        screen.top_line.clear_notice();
    }
    Ok(())
}

/// Says so if the replay ended at an order that today's rules refuse.
fn tell_of_early_stop(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    if !screen.game.session.is_replay_cut_short() {
        return Ok(());
    }
    let view = screen.game.view();
    let (turn, side, phase) = (view.turn(), side_name(view.side_to_play()), view.phase().name());
    let reason = text!(
        "The replay stops in turn {turn}, in {side}'s {phase} phase. A rule has changed since \
         that was played. The game itself is as it was saved."
    );
    screen.sync_with_map();
    shell.tell(screen, "Replay", &reason)
}
