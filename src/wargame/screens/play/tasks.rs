//! Shows the session's tasks: the orders that expand into several ordinary ones.

use super::map_screen::MapScreen;
use super::orders::NOT_IN_LESSON;
use crate::base::hex::Hex;
use crate::base::text::text;
use crate::base::wording::counted;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::board::UnitSet;
use crate::wargame::rules::game::View;
use crate::wargame::session::{Task, Work};

/// How long a march's units are shown at their new places before the game goes on.
const MARCH_MILLIS: u32 = 150;

/// The task that the session is working on for the player.
#[derive(Clone, Copy)]
pub struct Running {
    task: Task,
    /// The units that it may give orders to.
    units: UnitSet,
}

/// Starts a task and puts down whatever is picked, or says why it cannot be done. Returns whether
/// it started.
pub fn begin(screen: &mut MapScreen, shell: &mut Shell, task: Task) -> bool {
    let (game, board) = (&screen.game, screen.game.view().board());
    if game.tutorial.has_lesson() {
        screen.top_line.refuse(shell, &NOT_IN_LESSON);
        return false;
    }
    let units = match task {
        Task::Goto { from, .. } => board.unit_at(from).map_or(UnitSet::EMPTY, UnitSet::of),
        Task::Send { units, .. } => units,
        Task::MarchOn(units) => units.filter(&|id| game.session.is_marching(id)),
        Task::Delegate { left_out } => screen.idle.units().without(left_out),
        _ => UnitSet::EMPTY,
    };
    if let Err(refusal) = screen.game.session.begin(task) {
        screen.top_line.refuse(shell, &refusal);
        return false;
    }
    screen.selection.put_down();
    screen.task = Some(Running { task, units });
    // Twenty moves one after another would take seconds, so they are shown all at once.
    screen.game.is_hurried = units.len() != 1 && !matches!(task, Task::Delegate { .. });
    true
}

/// Goes on with the running task, until it has events to show or is done.
pub fn work(screen: &mut MapScreen, shell: &mut Shell, running: Running) -> Flow {
    let mut start = shell.platform.micros();
    loop {
        // A key skips the animation, and gives no order. Only `delegate` takes long enough for that.
        while matches!(running.task, Task::Delegate { .. })
            && let Some(signal) = shell.poll()?
        {
            screen.game.is_hurried |= matches!(signal, Signal::Key(_) | Signal::Press(..));
        }
        match screen.game.session.work(screen.computer) {
            Work::Thinking if screen.show_progress_if_due(shell, &mut start) => shell.present(),
            Work::Thinking => {}
            Work::Ordered => return Ok(()),
            Work::Done => break,
        }
    }
    finish(screen, shell, running);
    Ok(())
}

fn finish(screen: &mut MapScreen, shell: &mut Shell, Running { task, units }: Running) {
    let was_hurried = core::mem::take(&mut screen.game.is_hurried);
    screen.task = None;
    let view = screen.game.view();
    let units = units.filter(&|id| view.board()[id].is_alive());
    let middle = middle_of(view, units);
    match task {
        Task::Delegate { .. } => {
            screen.idle.note_delegated(units);
            let units = counted(units.len(), "unit");
            screen.top_line.notify(text!("The general has seen to {units}. \tX\t goes on."));
        }
        _ if let Some(hex) = middle => screen.follow(hex),
        _ => {}
    }
    screen.sync_with_units();
    if was_hurried && middle.is_some() && matches!(task, Task::Send { .. } | Task::MarchOn(_)) {
        shell.sound.play(Effect::Move);
        screen.draw(shell.canvas);
        shell.pause(if screen.phase_end.is_marching() { MARCH_MILLIS } else { 0 });
    }
}

/// Has the computer's top level give this phase's orders to the group, or else to every idle unit.
pub fn delegate(screen: &mut MapScreen, shell: &mut Shell) {
    let idle = screen.idle.units();
    let units =
        screen.selection.group().map_or(idle, |group| idle.filter(&|id| group.units.contains(id)));
    if units.is_empty() {
        screen.top_line.refuse(shell, &"no unit is idle");
    } else if begin(screen, shell, Task::Delegate { left_out: UnitSet::ALL.without(units) }) {
        screen.select(None);
    }
}

/// The hex of the unit that is nearest the middle of some units.
pub fn middle_of(view: View, units: UnitSet) -> Option<Hex> {
    let (mut cols, mut rows, mut count) = (0, 0, 0);
    let hexes = units.iter().map(|id| view.board()[id].hex());
    for hex in hexes.clone() {
        (cols, rows, count) = (cols + hex.col, rows + hex.row, count + 1);
    }
    let middle = Hex::new(cols.checked_div(count)?, rows.checked_div(count)?);
    hexes.min_by_key(|hex| hex.distance(middle))
}
