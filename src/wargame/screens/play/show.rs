//! Shows events as they come: travelling counters, battles, and the change of turn.

use arrayvec::ArrayVec;

use super::battle::Report;
use super::{Mode, PlayScreen};
use crate::base::hex::Hex;
use crate::base::text::text;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::board::{UnitId, UnitSet};
use crate::wargame::rules::advanced::fogged_move::LONGEST_WALK;
use crate::wargame::rules::game::{Event, Phase};
use crate::wargame::screens::paint::{Counter, Mark};

const STEP_MILLIS: u32 = 45;
const LONGEST_WALK_MILLIS: u32 = 270;

impl PlayScreen<'_> {
    /// Takes every event that the session has.
    pub(super) fn show_events(&mut self, shell: &mut Shell) -> Flow {
        self.tell_of_dropped_orders(shell)?;
        let (mut report, mut is_changed): (Option<Report>, _) = (None, false);
        let mut taken = None;
        while let Some(event) = taken.take().or_else(|| self.session.next_event()) {
            if !core::mem::replace(&mut is_changed, true) {
                self.marks.clear(Mark::FOG.complement());
            }
            if report.as_mut().is_some_and(|report| report.take_in(&event)) {
                continue;
            }
            if let Some(report) = report.take() {
                self.show_battle(shell, &report)?;
            }
            match event {
                Event::Phase { phase, .. } => self.open_phase(shell, phase)?,
                Event::Moved { unit, from, to, cost, timed_out } => {
                    if timed_out && self.is_own_turn() {
                        self.notice =
                            text!("The search timed out, so the unit took the best path so far.");
                    }
                    self.show_walk(shell, unit, [from, to], cost > 0)?;
                }
                Event::Casualty(casualty) if self.is_own_turn() && !self.view().is_legions() => {
                    self.note_loss(casualty)
                }
                // The player who has just handed over is leaving, and must not see the other's.
                Event::Advanced(_) if self.is_veiled => {}
                Event::Chosen { .. } if !matches!(self.mode, Mode::Teaching(_)) => {
                    self.tell_of_chosen_dice(shell)?
                }
                Event::Advanced(news) => self.show_news(shell, &news)?,
                Event::Bridged { .. } => {
                    shell.sound.play(Effect::Bridge);
                    self.minimap.rebuild(self.session.view().map());
                    self.selected = None;
                }
                Event::Targeted { .. } if self.is_own_turn() => {
                    shell.sound.play(Effect::Target);
                    self.selected = None;
                }
                Event::Legions(event) => self.show_legions_event(shell, event)?,
                Event::BattleLooms { .. } if self.view().is_legions() => {
                    taken = self.show_clash(shell)?
                }
                Event::BattleLooms { defender } => report = Some(self.open_battle(shell, defender)),
                Event::Reinforced { unit } if self.is_own_turn() => {
                    shell.sound.play(Effect::Reinforcement);
                    self.cursor = unit.hex();
                    self.bring_into_view(self.cursor);
                    self.notice = match self.view().is_legions() {
                        true => text!("\tHired.\t The formation marches next turn."),
                        false => text!("\tReinforcements\t have arrived, and may move at once."),
                    };
                }
                Event::Over { .. } if self.mode != Mode::Replaying => {
                    self.owes_ending = true;
                    self.session.set_referee(true);
                    self.take_stock_of_map();
                }
                _ => {}
            }
        }
        self.is_newly_seated = false;
        // What is being skipped is worked out once, when it is over.
        if is_changed && (!self.is_running() || self.scaled(shell, 1000) > 0) {
            self.take_stock();
        }
        Ok(())
    }

    fn open_phase(&mut self, shell: &mut Shell, phase: Phase) -> Flow {
        (self.selected, self.held) = (None, UnitSet::EMPTY);
        if !matches!(phase, Phase::Move | Phase::Deploy) && !self.is_newly_seated {
            return Ok(());
        }
        let last_viewer = self.viewer;
        self.choose_viewer();
        self.watch.is_skipping = false;
        if !self.is_own_turn() {
            self.watch.left_at.get_or_insert((self.map.view, self.cursor));
            self.take_stock();
            self.draw(shell.canvas, false);
            return Ok(());
        }
        // Keys pressed during the computer's turn give no orders.
        if let Some(place) = self.watch.left_at.take() {
            self.heed(shell)?;
            (self.map.view, self.cursor) = place;
            shell.sound.play(Effect::Turn);
        }
        if self.viewer != last_viewer {
            self.look_at_army();
            shell.sound.play(Effect::Turn);
        }
        if self.viewer != last_viewer || self.is_newly_seated {
            self.take_stock_of_map();
            self.hand_over(shell)?;
        }
        self.notice = self.log_summary();
        self.resume_lesson();
        if self.view().turn() > 1
            && !self.is_newly_seated
            && let Err(error) = shell.autosave(self)?
        {
            self.notice = text!("\tNo autosave: {error}.\t");
        }
        Ok(())
    }

    /// `is_path_known` is false for an enemy in the fog, which is shown going straight.
    fn show_walk(
        &mut self,
        shell: &mut Shell,
        id: UnitId,
        [from, to]: [Hex; 2],
        is_path_known: bool,
    ) -> Flow {
        let view = self.session.view();
        let (map, unit) = (view.map(), view.board()[id]);
        let counter = Counter { has_moved: false, ..Counter::of(&unit, view.rules()) };
        let mut way = ArrayVec::<Hex, LONGEST_WALK>::new();
        if is_path_known {
            let cells = self.session.paths().way_back(map.cell(to));
            way.extend(cells.take(LONGEST_WALK).map(|cell| map.hex(cell)));
        } else {
            way.extend([to, from]);
        }
        let steps = u32::from(from.distance(to)).max(way.len() as u32 - 1);
        let millis = self.scaled(shell, (steps * STEP_MILLIS).min(LONGEST_WALK_MILLIS));
        // A unit stays picked while it has a point left, so that it may go on.
        let has_more = |_: &_| unit.is_alive() && (self.can_bridge(id) || self.can_turn(id));
        self.selected = self.selected.filter(|id| unit.moves > 0 || has_more(id));
        if millis == 0 || !unit.is_alive() {
            return Ok(());
        }
        if !self.is_own_turn() {
            self.cursor = to;
            self.bring_into_view(to);
        }
        self.marks.add(unit.cell(), Mark::HIDDEN);
        self.show_travel(shell, counter, &way, millis)?;
        self.marks.clear(Mark::HIDDEN);
        if !self.is_own_turn() {
            self.shown.minimap = None;
            self.draw(shell.canvas, false);
        }
        Ok(())
    }

    /// `way` runs from the end back to the start.
    pub(super) fn show_travel(
        &mut self,
        shell: &mut Shell,
        counter: Counter,
        way: &[Hex],
        millis: u32,
    ) -> Flow {
        shell.sound.play(Effect::Move);
        let (start, steps) = (shell.platform.micros(), way.len() as u32 - 1);
        while let Some(left) =
            millis.checked_sub(shell.millis_since(start)).filter(|&left| left * steps > 0)
        {
            // In 256ths of a step.
            let behind = (left * steps * 256 - 1) / millis;
            let (step, part) = (behind as usize / 256, behind as i32 % 256);
            let [near, far] = [way[step], way[step + 1]].map(|hex| self.map.view.middle(hex));
            let mix = |near: i32, far: i32| near + (far - near) * part / 256;
            self.draw_map(shell.canvas, false);
            self.map.draw_counter(shell.canvas, counter, (mix(near.0, far.0), mix(near.1, far.1)));
            if self.linger(shell, 10)? {
                break;
            }
        }
        Ok(())
    }
}
