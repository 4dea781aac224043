//! The screen that ends a game.

use super::{Command, Mode, PlayScreen};
use crate::base::player::Player;
use crate::base::text::{Text, text};
use crate::base::wording::{counted, side_name};
use crate::media::gfx::colour::{TEXT, TEXT_DIM, side_text};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::media::scenes;
use crate::media::scenes::{ENDING_ROOM, Ending};
use crate::media::sound::Effect;
use crate::platform::Key;
use crate::ui::shell::{Backdrop, ButtonRow, Flow, Shell, Signal};
use crate::wargame::board::Side;
use crate::wargame::rules::advanced::objectives;
use crate::wargame::rules::classic::Rules;
use crate::wargame::rules::game::Verdict;
use crate::wargame::screens::help;

const LABELS: [&str; 4] = ["\tM\tenu", "\tR\teplay", "\tG\traphs", "M\ta\tp"];

struct EndingPicture<'a> {
    ending: Ending,
    rules: &'a Rules,
}

impl Backdrop for EndingPicture<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        scenes::ending(canvas, self.ending, !self.rules.ruleset.is_legions());
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::for_game(shell, self.rules)
    }
}

impl PlayScreen<'_> {
    pub(super) fn show_ending(&mut self, shell: &mut Shell) -> Flow<Option<Command>> {
        let Some(verdict) = self.view().verdict() else { return Ok(None) };
        let is_human = |side: Side| self.session.players()[side as usize] == Player::Human;
        let ending = match verdict {
            Verdict::Won(side) if !is_human(side) && is_human(side.enemy()) => Ending::Defeat,
            Verdict::Won(side) => Ending::Victory(side),
            Verdict::Draw => Ending::Draw,
        };
        shell.sound.play(if ending == Ending::Defeat { Effect::Defeat } else { Effect::Victory });
        let mut buttons = ButtonRow::new(Canvas::window_inside(ENDING_ROOM, false), &LABELS);
        self.cover();
        let picture = &mut EndingPicture { ending, rules: self.session.view().rules() };
        picture.paint(shell.canvas);
        loop {
            self.draw_result(shell.canvas, verdict);
            buttons.draw(shell.canvas);
            while let Some(signal) = shell.wait_over(picture)? {
                match buttons.handle(shell.canvas, signal) {
                    Some(0) => return Ok(Some(Command::Title)),
                    Some(1) => return Ok(Some(Command::Replay)),
                    Some(2) => {
                        self.owes_ending = true;
                        return Ok(Some(Command::Statistics));
                    }
                    None if signal != Signal::Key(Key::Escape) => {}
                    _ => return Ok(None),
                }
            }
        }
    }

    fn draw_result(&self, canvas: &mut Canvas, verdict: Verdict) {
        let inside = canvas.window(ENDING_ROOM, "");
        let story = Rect { height: 3 * LINE, ..inside };
        canvas.paragraph(story, &self.story(verdict), Style::new(TEXT).centred());
        for (side, standing) in Side::BOTH.into_iter().zip(self.standings) {
            let row = inside.moved(0, 3 * LINE + 4).row(side as i32, LINE + 2);
            canvas.text(row.x + 2, row.y, side_name(side), side_text(side));
            let (units, score) = (counted(standing.units.into(), "unit"), standing.score());
            let cities = if standing.cities == 1 { "city" } else { "cities" };
            let figures = text!("{units}, {} {cities}: \t{score}\t", standing.cities);
            canvas.text(row.right() - 2, row.y, &figures, Style::new(TEXT_DIM).right());
        }
    }

    fn story(&self, verdict: Verdict) -> Text {
        let (view, turn) = (self.view(), self.view().turn());
        let Verdict::Won(side) = verdict else {
            return text!("Neither side has won, in turn {turn}.");
        };
        let (winner, loser) = (side_name(side), side_name(side.enemy()));
        if matches!(self.mode, Mode::Teaching(_)) {
            text!(
                "Well done: that is the whole game. \tF1\t has the details. Try a new game against level 1."
            )
        } else if self.standings[side.enemy() as usize].units == 0 {
            text!("{winner} has destroyed {loser}'s army, in turn {turn}.")
        } else if let Some(grade) = objectives::grade(view.known()).filter(|_| view.is_at_limit()) {
            let (grade, fate) =
                (grade.name(), if self.viewer == side { "victory" } else { "defeat" });
            text!(
                "A \t{grade} {fate}\t for {}: {winner} holds more of the objectives after turn {turn}.",
                side_name(self.viewer)
            )
        } else if view.is_at_limit() {
            text!("{winner} has the higher score after turn {turn}.")
        } else {
            text!("{loser} has resigned, in turn {turn}.")
        }
    }
}
