//! Draws the table, repainting only the parts that have changed.

use super::actions::aiming_advice;
use super::{Mode, PlayScreen, panel};
use crate::base::overlay;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, side_name};
use crate::media::gfx::colour::{BAD, GOOD, TEXT, TEXT_DIM, WHITE, side_text};
use crate::media::gfx::{BODY, Canvas, Rect, Style};
use crate::media::scenes;
use crate::ui::PROMPT;
use crate::ui::shell::{Backdrop, Flow, Shell};
use crate::wargame::board::Side;
use crate::wargame::rules::advanced::aircraft::Mission;
use crate::wargame::rules::game::{Phase, Verdict};
use crate::wargame::screens::help;
use crate::wargame::screens::paint::{MAP, Scene, Viewport};
use crate::wargame::screens::wording::points;

const GAUGE: Rect = Rect::new(PROMPT.right() - 62, PROMPT.y + 2, 60, 7);

/// What each part of the screen was drawn from. The default matches nothing.
#[derive(Default)]
pub struct Shown {
    pub minimap: Option<Viewport>,
    moment: Option<(Side, Phase)>,
    advice: Text,
    pub panel: panel::Shown,
}

impl PlayScreen<'_> {
    /// Says that something else has been drawn over the whole screen.
    pub(super) fn cover(&mut self) {
        self.shown = Shown::default();
        self.map.invalidate(MAP);
    }

    pub(super) fn refresh(&mut self, shell: &mut Shell) {
        self.draw(shell.canvas, true);
    }

    /// `is_waiting` adds the cursor, and what goes with it.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, is_waiting: bool) {
        self.draw_map(canvas, is_waiting);
        let mut forecast = self.forecast().filter(|_| is_waiting);
        if self.view().is_legions() && is_waiting {
            forecast = None;
            overlay::legions(|| self.draw_clash_forecast(canvas));
        }
        if let Some(battle) = &forecast {
            self.draw_forecast(canvas, battle);
        } else if let (Some(cost), Some(id), true) = (self.path_cost(), self.selected, is_waiting) {
            let is_affordable = cost <= self.view().board()[id].moves.into();
            let label = text!("{}", points(cost.into()));
            self.map.draw_label(
                canvas,
                self.cursor,
                &label,
                if is_affordable { WHITE } else { BAD },
            );
        }
        if is_waiting {
            self.draw_lesson(canvas);
        }
        match self.shown.minimap.replace(self.map.view) {
            None => self.minimap.draw(canvas, self.session.view().board(), &self.map.view),
            Some(old) if old != self.map.view => self.minimap.move_outline(canvas, &self.map.view),
            Some(_) => {}
        }
        self.draw_panel(canvas, forecast.as_ref());
        self.draw_prompt(canvas);
    }

    pub(super) fn draw_map(&mut self, canvas: &mut Canvas, has_cursor: bool) {
        let view = self.session.view();
        let (board, rules, cursor) =
            (view.board(), view.rules(), has_cursor.then_some(self.cursor));
        let (marks, has_arrows) = (&*self.marks, view.has_battles());
        let repainted = self.map.update(canvas, &Scene { board, rules, marks, cursor, has_arrows });
        self.draw_overlays(canvas, repainted);
    }

    /// Shows how far the computer has come with a long think.
    pub(super) fn show_progress(&mut self, shell: &mut Shell, what: &str) {
        self.notice = text!("{what}");
        self.session.observe();
        self.draw_prompt(shell.canvas);
        shell.canvas.gauge(GAUGE, self.computer.progress().into(), 100, GOOD);
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn draw_prompt(&mut self, canvas: &mut Canvas) {
        let view = self.session.view();
        let side = view.side_to_play();
        let phase = if self.is_showing_battle { Phase::Combat } else { view.phase() };
        let advice = if self.notice.is_empty() { self.advice() } else { self.notice.clone() };
        if self.shown.moment.replace((side, phase)) == Some((side, phase))
            && *self.shown.advice == *advice
        {
            return;
        }
        let job = ["moves", "targets", "fights", "advances", "sets up", "besieges"][phase as usize];
        let moment = text!("{} {job}", side_name(side));
        canvas.panel(PROMPT);
        let line = PROMPT.inset(3, 1);
        // A long refusal takes the whole line.
        let lead = BODY.width(&moment) + 6;
        let has_room = lead + BODY.width(&advice) <= line.width && view.verdict().is_none();
        let lead = if has_room { lead } else { 0 };
        if has_room {
            canvas.text_in(line, &moment, side_text(side));
        }
        let rest = Rect { x: line.x + lead, width: line.width - lead, ..line };
        canvas.text_in(rest, &advice, Style::new(if self.is_running() { TEXT_DIM } else { TEXT }));
        self.shown.advice = advice;
    }

    /// What to do next.
    fn advice(&self) -> Text {
        let view = self.view();
        let is_all_done = self.idle.iter().all(|id| self.held.contains(id));
        let advice = match (view.verdict(), self.selected, view.phase()) {
            _ if self.mode == Mode::Replaying => {
                "Replay. \tP\t pauses, \t+\t and \t-\t set the pace, \tEsc\t leaves."
            }
            (Some(Verdict::Won(side)), ..) => {
                return text!(
                    "{} has won. \tX\t shows the result, \tM\t the menu.",
                    side_name(side)
                );
            }
            (Some(Verdict::Draw), ..) => "A draw. \tX\t shows the result, \tM\t the menu.",
            _ if self.watch.is_paused => {
                "Paused. \tP\t or the End button goes on, \tM\t is the menu."
            }
            _ if !self.is_own_turn() => "Any key skips, \tP\t pauses, \tM\t is the menu.",
            (.., Phase::Combat | Phase::Siege) => "",
            _ if let Some(order) = self.aim => aiming_advice(order.verb),
            (_, Some(_), Phase::Deploy) => "Pick its place in the light zone. \tA\t can sell it.",
            (.., Phase::Deploy) => {
                return text!(
                    "{} points. \tY\t buys, \tA\t has more, \tX\t begins.",
                    view.points()
                );
            }
            _ if let Some(country) = view.map().country(view.map().cell(self.cursor)) => {
                return text!(
                    "This is {}, a neutral. \tD\t is diplomacy.",
                    view.map().countries[country].name
                );
            }
            (_, Some(id), _)
                if self.is_turning || self.can_turn(id) && self.obstacle(id).is_some() =>
            {
                "Pick a hex for it to \tface\t, or \tTab\t for the next."
            }
            (_, Some(id), _) if self.is_stuck && self.can_turn(id) => {
                "No hex is within its reach. \tF\t turns it."
            }
            (_, Some(id), Phase::Move) if self.can_turn(id) => {
                "Pick a hex to go to. \tF\t turns it, \tV\t shows its grid."
            }
            (_, None, Phase::Move) if view.is_legions() && !is_all_done => {
                "Pick a formation. \tY\t hires, \tX\t ends the phase."
            }
            (_, Some(id), _) if self.can_bridge(id) => {
                "\tB\t, or picking the unit again, builds a bridge."
            }
            (_, Some(id), _) if let Some(refusal) = self.obstacle(id) => {
                return text!("{}.", capital(&text!("{refusal}")));
            }
            (_, Some(_), Phase::Target) => {
                "Pick its target. \tT\t browses the odds, \tX\t sits it out."
            }
            (_, Some(_), _) if self.is_stuck => {
                "No hex is within its reach. \tSpace\t takes the next unit."
            }
            (_, Some(_), _) => "Pick a hex to go to. \tSpace\t leaves it as it is.",
            (.., Phase::Move) if is_all_done => "All have their orders. \tX\t ends the phase.",
            (.., Phase::Move) => "Pick a unit, or \tTab\t for the next. \tX\t ends the phase.",
            (.., Phase::Target) if !is_all_done => {
                "Pick a lit unit to attack with. \tX\t starts the battles."
            }
            (.., Phase::Target)
                if view.has_battles()
                    && view.wings().iter().any(|wing| wing.mission == Mission::Ready) =>
            {
                "\tW\t adds an air strike. \tX\t starts the battles."
            }
            (.., Phase::Target) if view.has_battles() => {
                "All have their targets. \tX\t starts the battles."
            }
            (.., Phase::Target) => "No enemy is in range. \tX\t ends the turn.",
            _ if is_all_done => "All have their orders. \tX\t ends the turn.",
            _ => "The lit units may advance. \tX\t ends the turn.",
        };
        advice.into()
    }
}

impl Backdrop for PlayScreen<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        self.cover();
        if self.is_veiled {
            scenes::title(canvas)
        } else if self.awaits_siege_order() {
            overlay::legions(|| self.stage.paint(canvas))
        } else {
            self.draw(canvas, false)
        }
        // A dialog is about to cover it, and to take the release of any button that is down.
        self.cover();
        self.is_dragging_minimap = false;
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::for_game(shell, self.view().rules())
    }
}
