//! The orders that expand into ordinary ones, in the batch mode.

use super::Batch;
use crate::base::player::{Player, Side};
use crate::wargame::board::{UnitId, UnitSet};
use crate::wargame::files::{TaskLine, TaskVerb};
use crate::wargame::rules::game::{Phase, Refusal};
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
        if line.verb == TaskVerb::March {
            units.iter().try_for_each(|id| self.check_march(id))?;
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

    /// A unit that `march` names must have a move to make.
    fn check_march(&self, id: UnitId) -> Result<(), Refusal> {
        let game = self.session.game();
        Err(match game.board[id] {
            _ if game.phase != Phase::Move => Refusal::WrongPhase(Phase::Move),
            _ if !self.session.is_marching(id) => {
                Refusal::Rule("the unit is not marching; goto starts a march")
            }
            unit if unit.has_moved => Refusal::Rule("the unit has moved, and marches once a turn"),
            unit if unit.moves == 0 => Refusal::NoMovesLeft,
            _ => return Ok(()),
        })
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

    /// Prints what has become of the standing orders, where the game does not keep that secret.
    /// The other side's notices are kept as well, as its player may have only a save to read.
    pub(super) fn print_notices(&mut self) {
        let reader = self.last_ordering_side.unwrap_or(self.session.viewer());
        let told = core::mem::replace(&mut self.told, UnitSet::EMPTY);
        for side in Side::BOTH {
            if self.session.players()[side as usize] != Player::Human {
                continue;
            }
            for notice in self.session.notices(side) {
                if !told.contains(notice.unit) {
                    self.output.notice(side, notice);
                }
                if side != reader {
                    self.told.insert(notice.unit);
                }
            }
        }
        while self.session.next_notice(reader).is_some() {}
    }
}
