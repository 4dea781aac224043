//! The orders that expand into ordinary ones, in the batch mode.

use super::Batch;
use crate::base::player::{Player, Side};
use crate::wargame::board::UnitSet;
use crate::wargame::files::{TaskLine, TaskVerb};
use crate::wargame::rules::game::Refusal;
use crate::wargame::session::{Task, Work};

impl Batch<'_> {
    pub(super) fn run_task_line(&mut self, line: &TaskLine) -> Result<(), Refusal> {
        let (game, at, mut units) =
            (self.session.view_to_play().0.known(), line.at, UnitSet::EMPTY);
        for &hex in &line.units {
            units.insert(game.actor(hex, game.phase)?);
        }
        let task = match line.verb {
            TaskVerb::Goto => Task::Goto { from: line.units[0], to: at },
            TaskVerb::Send => Task::Send { units, to: at },
            TaskVerb::March if units.is_empty() => Task::MarchOn(UnitSet::ALL),
            TaskVerb::March => Task::MarchOn(units),
            TaskVerb::Sleep => Task::Sleep(units),
            TaskVerb::Wake => Task::Wake(units),
            TaskVerb::Engage => {
                Task::Engage { at, attackers: self.session.propose_attackers(at, units)? }
            }
            TaskVerb::Delegate => Task::Delegate { left_out: units },
        };
        if line.verb == TaskVerb::March && !units.iter().all(|id| self.session.is_marching(id)) {
            return Err(Refusal::Rule("the unit is not marching; goto starts a march"));
        }
        self.session.begin(task)?;
        if !matches!(line.verb, TaskVerb::March | TaskVerb::Engage | TaskVerb::Delegate) {
            for id in units.iter() {
                let order = self.session.standing_order(id);
                self.output.standing_order(&self.session.game().board[id], order);
            }
        }
        self.finish_task();
        if line.verb == TaskVerb::Delegate {
            self.output.line("delegated", &[]);
        }
        Ok(())
    }

    pub(super) fn end_phase(&mut self) -> Result<(), Refusal> {
        self.session.begin(Task::EndPhase).map(|()| self.finish_task())
    }

    fn finish_task(&mut self) {
        while self.session.is_working() {
            if self.session.work(self.computer) != Work::Thinking {
                self.print_events();
            }
        }
    }

    /// Prints what has become of the standing orders of the humans who are reading.
    pub(super) fn print_notices(&mut self) {
        for side in Side::BOTH {
            while self.session.players()[side as usize] == Player::Human
                && self.session.is_open(side)
                && let Some(notice) = self.session.next_notice(side)
            {
                self.output.notice(side, notice);
            }
        }
    }
}
