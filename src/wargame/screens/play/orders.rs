//! The player's turn: picking units, and turning picks into orders.

use core::fmt::Display;

use super::PlayScreen;
use crate::base::overlay;
use crate::base::text::text;
use crate::base::wording::{capital, counted};
use crate::media::sound::Effect;
use crate::ui::shell::{Dialog, Flow, Shell};
use crate::wargame::ai::Hint;
use crate::wargame::board::{Country, UnitId, UnitSet};
use crate::wargame::rules::advanced::{Verb, politics};
use crate::wargame::rules::game::{Order, Phase, Refusal};
use crate::wargame::rules::legions;

/// A search that runs this long on a crawling machine settles for a partial path. It may take
/// four times as long at `fast`.
const PATIENCE_MICROS: u32 = 2_000_000;

impl PlayScreen<'_> {
    pub(super) fn pick(&mut self, shell: &mut Shell) -> Flow {
        if let Some(order) = self.aim {
            return self.loose(shell, order);
        }
        if !self.may_cross_border(shell)?
            || self.view().is_legions() && overlay::legions(|| self.pick_in_legions(shell))?
        {
            return Ok(());
        }
        let (board, at) = (self.view().board(), self.cursor);
        let unit = board.unit_at(at);
        let own = unit.filter(|&id| board[id].side == self.viewer);
        match (own, self.selected.map(|id| board[id].hex()), self.view().phase()) {
            (Some(id), Some(from), _) if from == at && self.can_bridge(id) => {
                self.give(shell, Order::Bridge { at });
            }
            (Some(_), Some(from), _) if from == at => self.select(None),
            (Some(_), ..) => {
                shell.sound.play(Effect::Select);
                self.select(own);
            }
            (None, Some(_), Phase::Move) if unit.is_some() => {
                self.refuse(shell, &"move next to it; attacks come in the next phase");
            }
            (None, Some(from), Phase::Move) => self.give(shell, Order::Move { from, to: at }),
            (None, Some(from), Phase::Target) => self.give(shell, Order::Target { from, at }),
            (None, Some(from), Phase::Deploy) => {
                self.give(shell, Order::Advanced(Verb::Place.between(from, at)));
            }
            (None, Some(from), _) => self.give(shell, Order::Advance { from, to: at }),
            (None, None, _) if unit.is_some() => self.refuse(shell, &"pick one of your own first"),
            // With nothing picked, a click near the edge looks that way.
            (None, None, _) => self.map.view.reveal(at, 3),
        }
        Ok(())
    }

    /// Asks before the selected unit is sent into a country that has not given it passage.
    fn may_cross_border(&mut self, shell: &mut Shell) -> Flow<bool> {
        let (view, map) = (self.view(), self.view().map());
        let is_walking =
            self.selected.is_some() && matches!(view.phase(), Phase::Move | Phase::Advance);
        let is_empty = view.board().unit_at(self.cursor).is_none();
        let country = politics::closed_country(view.known(), map.cell(self.cursor));
        let Some(country) = country.filter(|_| is_walking && is_empty) else { return Ok(true) };
        let Country { name, army, .. } = map.countries[country];
        let question = text!(
            "{name} is neutral. Once you cross its border it joins the enemy, with {army} units. There is no undo. Go on?"
        );
        let mut dialog =
            Dialog { focus: 1, ..Dialog::new("Border", &question, &["\tY\tes", "\tN\to"]) };
        Ok(dialog.run(shell, self)? == 0)
    }

    /// Gives an order, or says why it cannot be given.
    pub(super) fn give(&mut self, shell: &mut Shell, order: Order) {
        if !self.is_in_lesson(Some(order)) {
            return self.refuse(shell, &"not yet; follow the lesson below");
        }
        let start = shell.platform.micros();
        let patience = PATIENCE_MICROS * self.session.speed().work();
        let mut is_late = || shell.platform.micros().wrapping_sub(start) > patience;
        match self.session.play_by_clock(order, &mut is_late) {
            Ok(()) => self.finish_lesson(Some(order)),
            Err(refusal) => self.refuse(shell, &refusal),
        }
    }

    pub(super) fn refuse(&mut self, shell: &mut Shell, reason: &dyn Display) {
        shell.sound.play(Effect::Refuse);
        self.notice = text!("\t{}.\t", capital(&text!("{reason}")));
    }

    pub(super) fn end_phase(&mut self, shell: &mut Shell) {
        let idle = self.idle.iter().filter(|&id| !self.held.contains(id)).count();
        let asks = shell.settings.confirms_end && self.lesson().is_none();
        if idle > 0 && asks && !core::mem::replace(&mut self.has_warned, true) {
            let job = ["move", "attack", "", "advance", "", ""][self.view().phase() as usize];
            let idle = counted(idle, "unit");
            self.notice =
                text!("{idle} can still {job}. \tX\t or the button again ends the phase.");
        } else {
            self.has_warned = false;
            self.give(shell, Order::End);
        }
    }

    pub(super) fn undo(&mut self, shell: &mut Shell) {
        if !self.is_in_lesson(None) {
            return self.refuse(shell, &"not yet; follow the lesson below");
        }
        let order = match self.session.undo() {
            Ok(order) => order,
            Err(refusal) => return self.refuse(shell, &refusal),
        };
        self.undo_drafting(order);
        self.finish_lesson(None);
        self.selected = None;
        match order {
            Order::End => self.held = UnitSet::EMPTY,
            Order::Bridge { .. } | Order::Advanced(_) => {
                self.minimap.rebuild(self.session.view().map())
            }
            _ => {}
        }
        if let Some(hex) = order.actor() {
            self.cursor = hex;
            self.bring_into_view(hex);
        }
        self.take_stock();
        self.notice = text!("Undone.");
    }

    /// Takes the selected unit off the list of idle ones.
    pub(super) fn hold(&mut self) {
        if let Some(id) = self.selected.take() {
            self.held.insert(id);
            self.cursor = self.view().board()[id].hex();
            self.take_stock();
        }
    }

    /// Goes on from the selected unit, or else from the one at the cursor.
    pub(super) fn next_unit(&mut self, shell: &mut Shell, is_backward: bool) {
        let last = self.selected.or(self.view().board().unit_at(self.cursor));
        let idle = self.idle.iter().filter(|&id| !self.held.contains(id));
        let here =
            last.filter(|_| self.selected.is_none() && idle.clone().any(|id| Some(id) == last));
        match here.or_else(|| next_after(last, idle, is_backward)) {
            Some(id) => {
                shell.sound.play(Effect::Select);
                self.cursor = self.view().board()[id].hex();
                self.bring_into_view(self.cursor);
                self.select(Some(id));
            }
            None => self.notice = text!("No unit is idle. \tX\t ends the phase."),
        }
    }

    /// Puts the cursor on the next enemy in range, or else in a battle, or else anywhere.
    pub(super) fn next_enemy(&mut self) {
        let (view, board) = (self.view(), self.view().board());
        let is_in_range = |enemy| self.selected.is_some_and(|id| view.is_in_range(id, enemy));
        let is_attacked = |enemy| board.units().any(|(_, unit)| unit.target == Some(enemy));
        let next = [&is_in_range as &dyn Fn(UnitId) -> bool, &is_attacked, &|_| true]
            .into_iter()
            .find_map(|suits| {
                let enemies = board.army(self.viewer.enemy()).map(|(id, _)| id);
                next_after(board.unit_at(self.cursor), enemies.filter(|&id| suits(id)), false)
            });
        if let Some(hex) = next.map(|id| board[id].hex()) {
            self.point_at(hex);
            self.map.view.reveal(hex, 1);
        }
    }

    pub(super) fn can_bridge(&self, id: UnitId) -> bool {
        self.view().phase() == Phase::Move && self.view().can_bridge(id).is_ok()
    }

    /// Points at what the top level would do with the selected unit.
    pub(super) fn hint(&mut self, shell: &mut Shell) {
        let Some(id) = self.selected.filter(|_| self.view().phase() != Phase::Deploy) else {
            return self.refuse(shell, &"a hint is for a picked unit, once the game has begun");
        };
        self.computer.forget();
        let hint = loop {
            let speed = self.session.speed();
            let (view, paths) = self.session.survey();
            if let Some(hint) = self.computer.hint(view, paths, speed, id) {
                break hint;
            }
            self.show_progress(shell, "The general is thinking.");
            shell.pause(0);
        };
        // The general has taken back the memory of the unit's paths.
        self.select(Some(id));
        let (advice, hex) = match hint {
            Hint::Order(Order::Move { to, .. } | Order::Advance { to, .. }) => ("go to", to),
            Hint::Order(Order::Target { at, .. }) => ("attack", at),
            Hint::Order(Order::Bridge { at }) => ("build a bridge at", at),
            Hint::Order(Order::Legions(legions::Order::Face { at, facing }))
                if self.view().map().contains(at.neighbor(facing)) =>
            {
                self.begin_turning(shell);
                ("turn to face", at.neighbor(facing))
            }
            _ => {
                self.notice = text!("Hint: leave this unit as it is. \tSpace\t does so.");
                return;
            }
        };
        self.point_at(hex);
        self.map.view.reveal(hex, 1);
        self.notice = text!("Hint: {advice} {hex}, under the cursor. \tEnter\t does so.");
    }

    /// Why the selected unit cannot act in this phase, if it cannot.
    pub(super) fn obstacle(&self, id: UnitId) -> Option<Refusal> {
        let unit = &self.view().board()[id];
        match self.view().phase() {
            Phase::Move if unit.moves == 0 => Some(Refusal::NoMovesLeft),
            Phase::Advance if unit.moves == 0 => Some(Refusal::MayNotAdvance),
            Phase::Target if unit.target.is_some() => Some(Refusal::AlreadyTargeting),
            _ => None,
        }
    }
}

/// The id that follows `last`, going round.
fn next_after(
    last: Option<UnitId>,
    ids: impl Iterator<Item = UnitId>,
    is_backward: bool,
) -> Option<UnitId> {
    let last = last.map_or(0, UnitId::index) as u8;
    ids.min_by_key(|id| {
        let ahead = (id.index() as u8).wrapping_sub(last);
        if is_backward { ahead.wrapping_neg() } else { ahead }.wrapping_sub(1)
    })
}
