//! Between two humans: the screen that hides one's secrets from the other, as a turn opens.

use super::{Command, PlayScreen, mail};
use crate::base::overlay;
use crate::base::player::Player;
use crate::base::text::text;
use crate::base::wording::side_name;
use crate::ui::shell::{Backdrop, Dialog, Flow, Shell};

impl PlayScreen<'_> {
    /// As a turn opens, hides the map behind a dialog if the sides have secrets, or if a loaded game
    /// has a last turn to watch.
    pub(super) fn hand_over(&mut self, shell: &mut Shell) -> Flow {
        let game = &self.screen.game;
        let (can_watch, is_by_mail) = (game.session.has_last_turn(), game.session.is_by_mail());
        // By mail, the password has shown that the right player is looking.
        let is_guarded = game.view().switches().has_secrets() && !is_by_mail;
        if !(is_guarded || can_watch && self.is_newly_opened)
            || !game.is_ordinary()
            || game.session.players() != [Player::Human; 2]
            || game.session.needs_password()
        {
            return Ok(());
        }
        let (side, other) = (side_name(game.viewer()), side_name(game.viewer().enemy()));
        let title = text!("{side}'s turn");
        let advice = match is_guarded {
            true => text!(
                "{other} should look away now. To play by mail, save the game here and send {side} the file."
            ),
            false => text!("You can watch {other}'s turn now, or later from the menu."),
        };
        let buttons =
            &["\tW\tatch", "\tB\tegin", "\tS\tave", "\tL\teave"][usize::from(!can_watch)..];
        self.screen.set_hidden(true);
        let command = loop {
            let button = match is_guarded {
                true => ask_with_no_default(shell, self, &title, &advice, buttons)?,
                false => Dialog::new(&title, &advice, buttons).run(shell, self)?,
            };
            match button + usize::from(!can_watch) {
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

    /// By mail, keeps the map hidden until a password is given or the player leaves.
    pub(super) fn wait_for_password(&mut self, shell: &mut Shell) -> Flow<Option<Command>> {
        self.screen.set_hidden(true);
        self.screen.top_line.clear_notice();
        let session = &mut *self.screen.game.session;
        if !overlay::mail(|| mail::hand_over(shell, session))? {
            return Ok(Some(Command::Title));
        }
        self.screen.set_hidden(false);
        self.open_game();
        Ok(None)
    }
}

/// A dialog in which Enter does nothing until a button has been chosen. The player who has just
/// finished may well press it once too often.
pub fn ask_with_no_default(
    shell: &mut Shell,
    behind: &mut dyn Backdrop,
    title: &str,
    text: &str,
    buttons: &[&str],
) -> Flow<usize> {
    let mut dialog = Dialog { focus: buttons.len(), ..Dialog::new(title, text, buttons) };
    loop {
        let button = dialog.run(shell, behind)?;
        if button < buttons.len() {
            return Ok(button);
        }
    }
}
