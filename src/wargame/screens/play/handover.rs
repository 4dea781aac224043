//! Between two humans: the screen that hides one's secrets from the other, and play by mail.

use super::{Command, Mode, PlayScreen};
use crate::base::player::Player;
use crate::base::text::text;
use crate::base::wording::side_name;
use crate::ui::shell::{Dialog, Flow, Shell};

impl PlayScreen<'_> {
    /// As a turn opens: covers the screen if there is something to hide, or after a load
    /// something to watch.
    pub(super) fn hand_over(&mut self, shell: &mut Shell) -> Flow {
        let has_secrets = self.view().switches().has_secrets();
        let can_watch = self.session.has_last_turn();
        let is_wanted = has_secrets || can_watch && self.is_newly_seated;
        if !is_wanted || self.mode != Mode::Playing || self.session.players() != [Player::Human; 2]
        {
            return Ok(());
        }
        let (side, other) = (side_name(self.viewer), side_name(self.viewer.enemy()));
        let title = text!("{side}'s turn");
        let advice = text!(
            "{other} should look away now. To play by mail, save the game here and send {side} the file."
        );
        let buttons =
            &["\tW\tatch", "\tB\tegin", "\tS\tave", "\tL\teave"][usize::from(!can_watch)..];
        self.is_veiled = true;
        self.watch.pending = loop {
            let mut dialog = Dialog::new(&title, &advice, buttons);
            match dialog.run(shell, self)? + usize::from(!can_watch) {
                0 => break Some(Command::WatchLastTurn),
                1 => break None,
                2 => self.save_as(shell)?,
                _ => break Some(Command::Title),
            }
        };
        self.is_veiled = self.watch.pending == Some(Command::Title);
        self.cover();
        Ok(())
    }
}
