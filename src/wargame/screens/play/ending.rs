//! The screen that ends a game.

use super::viewed_game::ViewedGame;
use super::{Command, legions};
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
use crate::wargame::rules::game::{Verdict, View};
use crate::wargame::screens::help;

const LABELS: [&str; 4] = ["\tM\tenu", "\tR\teplay", "\tG\traphs", "M\ta\tp"];

struct Picture<'a> {
    ending: Ending,
    view: View<'a>,
}

impl Backdrop for Picture<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        scenes::ending(canvas, self.ending, legions::ending_has_tank(self.view));
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::for_game(shell, self.view.rules())
    }
}

/// Covers the whole screen. Returns the command of the chosen button, or none to see the map.
pub fn show(shell: &mut Shell, game: &ViewedGame) -> Flow<Option<Command>> {
    let Some(verdict) = game.view().verdict() else { return Ok(None) };
    let ending = match verdict {
        Verdict::Won(side) if !game.is_human(side) && game.is_human(side.enemy()) => Ending::Defeat,
        Verdict::Won(side) => Ending::Victory(side),
        Verdict::Draw => Ending::Draw,
    };
    shell.sound.play(if ending == Ending::Defeat { Effect::Defeat } else { Effect::Victory });
    let mut buttons = ButtonRow::new(Canvas::window_inside(ENDING_ROOM, false), &LABELS);
    let picture = &mut Picture { ending, view: game.view() };
    picture.paint(shell.canvas);
    loop {
        draw_result(shell.canvas, game, verdict);
        buttons.draw(shell.canvas);
        while let Some(signal) = shell.wait_over(picture)? {
            match buttons.handle(shell.canvas, signal) {
                Some(0) => return Ok(Some(Command::Title)),
                Some(1) => return Ok(Some(Command::Replay)),
                Some(2) => return Ok(Some(Command::Statistics)),
                None if signal != Signal::Key(Key::Escape) => {}
                _ => return Ok(None),
            }
        }
    }
}

fn draw_result(canvas: &mut Canvas, game: &ViewedGame, verdict: Verdict) {
    let inside = canvas.window(ENDING_ROOM, "");
    let top = Rect { height: 3 * LINE, ..inside };
    canvas.paragraph(top, &explain(game, verdict), Style::new(TEXT).centred());
    for side in Side::BOTH {
        let standing = game.view().standing(side);
        let row = inside.moved(0, 3 * LINE + 4).row(side as i32, LINE + 2);
        canvas.text(row.x + 2, row.y, side_name(side), side_text(side));
        let (units, score) = (counted(standing.units.into(), "unit"), standing.score());
        let cities = if standing.cities == 1 { "city" } else { "cities" };
        let figures = text!("{units}, {} {cities}: \t{score}\t", standing.cities);
        canvas.text(row.right() - 2, row.y, &figures, Style::new(TEXT_DIM).right());
    }
}

/// A sentence on how the game was decided.
fn explain(game: &ViewedGame, verdict: Verdict) -> Text {
    let (view, turn) = (game.view(), game.view().turn());
    let Verdict::Won(side) = verdict else {
        return text!("Neither side has won, in turn {turn}.");
    };
    let (winner, loser) = (side_name(side), side_name(side.enemy()));
    if game.tutorial.is_on() {
        text!(
            "Well done: that is the whole game. \tF1\t has the details. Try a new game against level 1."
        )
    } else if view.standing(side.enemy()).units == 0 {
        text!("{winner} has destroyed {loser}'s army, in turn {turn}.")
    } else if let Some(grade) = objectives::grade(view.known()).filter(|_| view.is_at_limit()) {
        let (grade, fate) =
            (grade.name(), if game.viewer() == side { "victory" } else { "defeat" });
        text!(
            "A \t{grade} {fate}\t for {}: {winner} holds more of the objectives after turn {turn}.",
            side_name(game.viewer())
        )
    } else if view.is_at_limit() {
        text!("{winner} has the higher score after turn {turn}.")
    } else {
        text!("{loser} has resigned, in turn {turn}.")
    }
}
