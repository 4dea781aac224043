//! Between two humans: the screen that hides one's secrets from the other, and play by mail.

use super::{Command, PlayScreen};
use crate::base::player::Player;
use crate::base::text::text;
use crate::base::wording::side_name;
use crate::ui::shell::{Dialog, Flow, Shell};

impl PlayScreen<'_> {
    /// As a turn opens, hides the map behind a dialog if the sides have secrets, or if a loaded game
    /// has a last turn to watch.
    pub(super) fn hand_over(&mut self, shell: &mut Shell) -> Flow {
        let game = &self.screen.game;
        let can_watch = game.session.has_last_turn();
        let is_wanted = game.view().switches().has_secrets() || can_watch && self.is_newly_opened;
        if !is_wanted || !game.is_ordinary() || game.session.players() != [Player::Human; 2] {
            return Ok(());
        }
        let (side, other) = (side_name(game.viewer()), side_name(game.viewer().enemy()));
        let title = text!("{side}'s turn");
        let advice = text!(
            "{other} should look away now. To play by mail, save the game here and send {side} the file."
        );
        let buttons =
            &["\tW\tatch", "\tB\tegin", "\tS\tave", "\tL\teave"][usize::from(!can_watch)..];
        self.screen.set_hidden(true);
        let command = loop {
            let mut dialog = Dialog::new(&title, &advice, buttons);
            match dialog.run(shell, self)? + usize::from(!can_watch) {
                0 => break Some(Command::WatchLastTurn),
                1 => break None,
                2 => self.save_as(shell)?,
                _ => break Some(Command::Title),
            }
        };
        self.screen.game.playback.defer(command);
        self.screen.set_hidden(command == Some(Command::Title));
        self.screen.invalidate();
        Ok(())
    }
}
