//! The line along the top of the screen.

use core::fmt::Display;

use super::advice;
use super::idle::IdleUnits;
use super::selection::Selection;
use super::viewed_game::ViewedGame;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, side_name};
use crate::media::gfx::colour::{GOOD, TEXT, TEXT_DIM, side_text};
use crate::media::gfx::{BODY, Canvas, Rect, Style};
use crate::media::sound::Effect;
use crate::ui::PROMPT;
use crate::ui::shell::Shell;
use crate::wargame::board::Side;
use crate::wargame::rules::game::Phase;

const GAUGE: Rect = Rect::new(PROMPT.right() - 62, PROMPT.y + 2, 60, 7);

/// Says whose phase it is, followed by a notice if there is one, or else by advice on what to do.
#[derive(Default)]
pub struct TopLine {
    /// Stays until it is replaced, or until the player's next key or click.
    notice: Text,
    /// The game has left the combat phase by the time that its last battle is shown.
    is_showing_battle: bool,
    /// What is on the screen. None if the line must be drawn anew.
    drawn_phase: Option<(Side, Phase)>,
    drawn_message: Text,
}

impl TopLine {
    pub const fn notice(&self) -> &Text {
        &self.notice
    }

    pub fn notify(&mut self, notice: Text) {
        self.notice = notice;
    }

    pub fn clear_notice(&mut self) {
        self.notice = Text::default();
    }

    /// Says why something cannot be done, with the sound of a refusal.
    pub fn refuse(&mut self, shell: &mut Shell, reason: &dyn Display) {
        shell.sound.play(Effect::Refuse);
        self.notice = text!("\t{}.\t", capital(&text!("{reason}")));
    }

    pub const fn set_showing_battle(&mut self, is_showing: bool) {
        self.is_showing_battle = is_showing;
    }

    pub const fn invalidate(&mut self) {
        self.drawn_phase = None;
    }

    /// Draws the line if it has changed.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        game: &ViewedGame,
        selection: &Selection,
        idle: &IdleUnits,
    ) {
        let view = game.view();
        let side = view.side_to_play();
        let phase = if self.is_showing_battle { Phase::Combat } else { view.phase() };
        let message = if self.notice.is_empty() {
            advice::next_step(game, selection, idle)
        } else {
            self.notice.clone()
        };
        if self.drawn_phase.replace((side, phase)) == Some((side, phase))
            && *self.drawn_message == *message
        {
            return;
        }
        let verb =
            ["moves", "targets", "fights", "advances", "sets up", "besieges"][phase as usize];
        let heading = text!("{} {verb}", side_name(side));
        canvas.panel(PROMPT);
        let line = PROMPT.inset(3, 1);
        // A long message takes the whole line.
        let indent = BODY.width(&heading) + 6;
        let has_room = indent + BODY.width(&message) <= line.width && view.verdict().is_none();
        let indent = if has_room { indent } else { 0 };
        if has_room {
            canvas.text_in(line, &heading, side_text(side));
        }
        let rest = Rect { x: line.x + indent, width: line.width - indent, ..line };
        canvas.text_in(rest, &message, Style::new(if game.is_running() { TEXT_DIM } else { TEXT }));
        self.drawn_message = message;
    }
}

/// Draws a progress bar over the right end of the line.
pub fn draw_gauge(canvas: &mut Canvas, percent: u8) {
    canvas.gauge(GAUGE, percent.into(), 100, GOOD);
}
