//! Everything between runs: Gauntlet's own menu, the endings and the high scores.

use super::RunScreen;
use super::paint::Panorama;
use crate::base::player::Player;
use crate::base::text::text;
use crate::codec::Parsed;
use crate::gauntlet::files::{SCORE_FILE, Score, Scores, load, start_noting};
use crate::gauntlet::rules::Phase;
use crate::gauntlet::screens::help;
use crate::gauntlet::session::Session;
use crate::media::gfx::colour::{ACCENT, TEXT, TEXT_DIM};
use crate::media::gfx::{Canvas, Rect, Style, icon};
use crate::media::scenes::TITLE_MENU;
use crate::media::sound::Effect;
use crate::platform::{Key, storage};
use crate::ui::saves::Kind;
use crate::ui::shell::{Backdrop, ButtonRow, Flow, Menu, Quit, Shell, Signal};

const MENU: [&str; 7] = [
    "\tN\tew run",
    "\tC\tontinue",
    "Run from a \ts\teed",
    "\tL\toad a run",
    "H\ti\tgh scores",
    "\tH\telp|F1",
    "\tM\tain menu",
];
const AUTOSAVE: &[u8] = Kind::Gauntlet.latest().as_bytes();
const SCORES: Rect = Rect::new(116, 54, 200, 142);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    Menu,
    /// Straight to the run that the sitting holds.
    Play,
}

/// Returns when the player asks for the main menu, or picks a save for it to load.
#[inline(never)] // Keeps its stack out of the other screens.
pub fn run(shell: &mut Shell, session: &mut Session, entrance: Entrance) -> Flow {
    session.is_open = true;
    let mut is_seated = entrance == Entrance::Play;
    loop {
        if is_seated {
            play(shell, session)?;
        }
        if shell.saves.next.is_some() {
            break;
        }
        let Some(choice) = menu(shell, session)? else { break };
        is_seated = choice;
    }
    session.is_open = false;
    Ok(())
}

/// Returns whether there is now a run to play, or none to leave.
fn menu(shell: &mut Shell, session: &mut Session) -> Flow<Option<bool>> {
    let behind = &mut Panorama::Title;
    let is_in_play = session.has_run() && !session.run().is_over();
    let can_continue = is_in_play || storage::exists(shell.platform, AUTOSAVE);
    let (disabled, chosen) = (u32::from(!can_continue) << 1, usize::from(can_continue));
    let menu = Menu { place: TITLE_MENU, disabled, chosen, ..Menu::new("", &MENU) };
    let outcome = match menu.run(shell, behind)? {
        Some(0) => {
            // Short enough to note down and type again.
            let seed = shell.platform.micros() % 999_983;
            Some(start_noting(shell.platform, session, seed, &mut shell.faults))
        }
        Some(1) if is_in_play => Some(Ok(())),
        Some(1) => Some(
            load(shell.platform, AUTOSAVE, session).map(|()| shell.note_load(session, AUTOSAVE)),
        ),
        Some(2) => shell.enter_text(behind, "Seed", "", 10)?.map(|typed| {
            let fault = |_| text!("A seed is a number from 0 to {}.", u32::MAX);
            let seed = typed.trim_ascii().parse().map_err(fault)?;
            start_noting(shell.platform, session, seed, &mut shell.faults)
        }),
        Some(3) => {
            shell.saves.next = shell.pick_save(behind)?;
            None
        }
        Some(4) => {
            let (scores, _) = read_scores(shell, behind)?;
            show_scores(shell, behind, "High scores", &scores, None).map(|()| None)?
        }
        Some(5) => help::show(shell).map(|()| None)?,
        _ => return Ok(None),
    };
    if let Some(Parsed::Err(fault)) = &outcome {
        shell.tell(behind, "Cannot start", fault)?;
    }
    shell.tell_notes(behind)?;
    Ok(Some(outcome == Some(Ok(()))))
}

fn play(shell: &mut Shell, session: &mut Session) -> Flow {
    if !session.run().is_over() {
        shell.note_start(session);
        let mut table = RunScreen::new(session);
        while table.play(shell).is_err() {
            table.sit_down();
            if !table.is_autosaved() {
                return Err(Quit);
            }
            shell.save_on_quit(&mut table)?;
        }
        if table.is_leaving {
            return Ok(());
        }
        if table.is_autosaved() {
            // There is nothing left to continue.
            shell.drop_autosave(Kind::Gauntlet);
        }
    }
    end(shell, session)
}

fn end(shell: &mut Shell, session: &Session) -> Flow {
    let (run, is_human) = (session.run(), session.player() == Player::Human);
    let is_won = run.phase == Phase::Won;
    let behind = &mut if is_won { Panorama::Victory } else { Panorama::Defeat };
    shell.sound.play(if is_won { Effect::Victory } else { Effect::Defeat });
    let points = text!("{} points", run.score);
    Menu { place: TITLE_MENU, ..Menu::new(&points, &["\tC\tontinue"]) }.run(shell, behind)?;
    let (mut scores, is_sound) = read_scores(shell, behind)?;
    // A damaged table is left as it is, to be mended.
    let place = scores.place_of(run).filter(|_| is_human && is_sound);
    if place.is_some() {
        let name = shell.enter_text(behind, "High score!", "PLAYER", Score::LONGEST_NAME)?;
        scores.insert(Score::new(run, name.as_deref().unwrap_or("")));
        if let Err(error) = scores.write(shell.platform) {
            shell.tell(behind, "Not saved", &text!("Cannot write {SCORE_FILE}: {error}."))?;
        }
    }
    show_scores(shell, behind, &points, &scores, place)
}

/// Also returns whether the file was sound.
fn read_scores(shell: &mut Shell, behind: &mut dyn Backdrop) -> Flow<(Scores, bool)> {
    let scores = Scores::read(shell.platform, &mut shell.faults);
    shell.tell_notes(behind)?;
    let Err(fault) = shell.faults.take_result() else { return Ok((scores, true)) };
    let words = text!("{fault}.\n\nNo score is kept until the file is mended or deleted.");
    shell.tell(behind, "High scores", &words).map(|()| (scores, false))
}

fn show_scores(
    shell: &mut Shell,
    behind: &mut dyn Backdrop,
    title: &str,
    scores: &Scores,
    newest: Option<usize>,
) -> Flow {
    let mut button = ButtonRow::new(Canvas::window_inside(SCORES, true), &["\tO\tK"]);
    behind.paint(shell.canvas);
    loop {
        draw_scores(shell.canvas, title, scores, newest);
        button.draw(shell.canvas);
        while let Some(signal) = shell.wait_over(behind)? {
            if button.handle(shell.canvas, signal).is_some() || signal == Signal::Key(Key::Escape) {
                return Ok(());
            }
        }
    }
}

fn draw_scores(canvas: &mut Canvas, title: &str, scores: &Scores, newest: Option<usize>) {
    let inside = canvas.window(SCORES, title);
    let draw_row = |canvas: &mut Canvas, row: Rect, name: &str, figures: [&str; 3], ink| {
        canvas.text_in(Rect { width: 70, ..row.moved(11, 0) }, name, ink);
        for (figure, right) in figures.into_iter().zip([110, 131, 185]) {
            canvas.text(row.x + right, row.y + 1, figure, Style::new(ink).right());
        }
    };
    draw_row(canvas, inside.row(0, 9), "Name", ["Score", "Won", "Seed"], TEXT_DIM);
    let list = Rect { height: 92, ..inside.moved(0, 9) };
    canvas.well(list);
    if scores.0.is_empty() {
        canvas.text_in(list, "No run has been scored yet.", Style::new(TEXT_DIM).centred());
    }
    for (place, Score { points, seed, cleared, is_won, name }) in scores.0.iter().enumerate() {
        let row = list.inset(1, 1).row(place as i32, 9);
        if newest == Some(place) {
            canvas.highlight(row);
        }
        if *is_won {
            canvas.sprite(&icon::STAR, row.x + 2, row.y + 1);
        }
        let figures = [&text!("{points}"), &text!("{cleared}"), &text!("{seed}")];
        draw_row(
            canvas,
            row,
            name,
            figures.map(|text| &**text),
            if *is_won { ACCENT } else { TEXT },
        );
    }
}
