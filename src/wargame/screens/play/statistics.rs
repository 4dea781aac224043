//! The statistics page: both sides' strength by turn, and their dice.

use super::legions;
use crate::base::text::text;
use crate::base::wording::side_name;
use crate::media::gfx::colour::{STEEL, TEXT, TEXT_DIM, side_text};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::media::scenes;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::board::Side;
use crate::wargame::rules::classic::total_strength;
use crate::wargame::rules::game::{Tally, View};
use crate::wargame::screens::help::GamePage;

const INSIDE: Rect = Canvas::window_inside(Rect::SCREEN, true);
const CHART: Rect = Rect::new(INSIDE.x + 23, INSIDE.y + 11, INSIDE.width - 25, 104);
const DICE: Rect = Rect { y: CHART.bottom() + 16, height: 36, ..INSIDE };

pub fn show(shell: &mut Shell, view: View, is_fogged: bool) -> Flow {
    loop {
        shell.canvas.window(Rect::SCREEN, "Statistics");
        draw_chart(shell.canvas, view, is_fogged);
        if legions::statistics_have_dice(view) {
            draw_dice(shell.canvas, view.tally());
        }
        let style = Style::new(TEXT_DIM).right();
        shell.canvas.text(INSIDE.right(), INSIDE.bottom() - LINE + 1, "Press a key", style);
        while let Some(signal) = shell.wait_over(&mut GamePage(view.rules()))? {
            if matches!(signal, Signal::Key(_) | Signal::Press(..)) {
                return Ok(());
            }
        }
    }
}

fn draw_chart(canvas: &mut Canvas, view: View, is_fogged: bool) {
    let samples = view.tally().strengths(view.turn());
    let now = Side::BOTH.map(|side| total_strength(view.board(), side));
    let series = samples.iter().chain([&now]);
    let most = series.clone().flatten().max().map_or(0, |&most| i32::from(most));
    let (top, plot) = ((most.min(9000) / 20 + 1) * 20, CHART.inset(2, 2));
    let right = Style::new(TEXT_DIM).right();
    let end = canvas.text(CHART.x, INSIDE.y + 1, "Strength as each turn opened, and now", TEXT);
    if is_fogged {
        canvas.text(end, INSIDE.y + 1, "  (the enemy's is hidden)", TEXT_DIM);
    }
    canvas.well(CHART);
    for quarter in 0..=4 {
        let y = plot.bottom() - 1 - (plot.height - 1) * quarter / 4;
        canvas.fill(Rect { y, height: 1, ..plot }, STEEL[4]);
        canvas.text(CHART.x - 2, y - 3, &text!("{}", top * quarter / 4), right);
    }
    canvas.text(CHART.x, CHART.bottom() + 2, "Turn 1", TEXT_DIM);
    canvas.text(CHART.right(), CHART.bottom() + 2, &text!("Turn {}", view.turn()), right);
    for side in Side::BOTH.into_iter().filter(|&side| !is_fogged || side == view.side()) {
        let mut last = None;
        for (sample, place) in series.clone().zip(0..) {
            let height = i32::from(sample[side as usize]).min(top) * (plot.height - 1) / top;
            let x = plot.x + (plot.width - 1) * place / samples.len() as i32;
            let point = (x, plot.bottom() - 1 - height);
            canvas.line(last.replace(point).unwrap_or(point), point, side_text(side));
            // Red's line has dots, so that the two can be told apart without colour.
            if side == Side::Red {
                canvas.fill(Rect::new(point.0 - 1, point.1 - 1, 3, 3), side_text(side));
            }
        }
    }
}

fn draw_dice(canvas: &mut Canvas, tally: &Tally) {
    let column = |place: i32| DICE.x + 62 + place * 34;
    canvas.text(DICE.x, DICE.y + 2, "Dice rolled", TEXT);
    (0..6).for_each(|face| scenes::die(canvas, column(face) - 6, DICE.y, face as u8 + 1));
    canvas.text(DICE.right(), DICE.y + 2, "Average", Style::new(TEXT_DIM).right());
    for (side, rolls) in Side::BOTH.into_iter().zip(tally.rolls) {
        let (y, style) = (DICE.y + 14 + side as i32 * (LINE + 2), Style::new(side_text(side)));
        canvas.text(DICE.x, y, side_name(side), style);
        let (mut count, mut pips) = (0, 0);
        for (times, face) in rolls.map(i32::from).into_iter().zip(0..) {
            canvas.text(column(face), y, &text!("{times}"), style.centred());
            (count, pips) = (count + times, pips + times * (face + 1));
        }
        if count > 0 {
            let tenths = (pips * 10 + count / 2) / count;
            canvas.text(DICE.right(), y, &text!("{}.{}", tenths / 10, tenths % 10), style.right());
        }
    }
}
