//! A group of units: picked with a box or one by one, and sent together.

use super::map_screen::MapScreen;
use super::{Command, orders, tasks};
use crate::base::hex::Hex;
use crate::media::sound::Effect;
use crate::ui::shell::Shell;
use crate::wargame::board::{UnitId, UnitSet};
use crate::wargame::rules::game::{Phase, View};
use crate::wargame::rules::standing::StandingOrder;
use crate::wargame::screens::paint::{Mark, Marks};
use crate::wargame::session::Task;

/// The units that have been picked together, and the box that is being drawn around others.
#[derive(Clone, Copy)]
pub struct Group {
    pub units: UnitSet,
    /// One corner of the box. The cursor is the other.
    pub corner: Option<Hex>,
}

impl Group {
    /// Marks the units, or else the box and the units in it.
    pub fn mark(&self, view: View, cursor: Hex, marks: &mut Marks) {
        marks.clear(Mark::SELECTED | Mark::REACH);
        if let Some(corner) = self.corner {
            let [first, last] = corners(corner, cursor);
            for col in first.col..=last.col {
                let cells = (first.row..=last.row).map(|row| view.map().cell(Hex::new(col, row)));
                marks.add_each(cells, Mark::REACH);
            }
        }
        let units = self.corner.map_or(self.units, |corner| units_in_box(view, corner, cursor));
        units.iter().for_each(|id| marks.add(view.board()[id].cell(), Mark::SELECTED));
    }
}

/// Whether a group can be picked now.
pub fn is_possible(screen: &MapScreen) -> bool {
    let game = &screen.game;
    game.is_own_turn() && game.view().phase() == Phase::Move && !game.tutorial.has_lesson()
}

/// Starts a box, in place of whatever was picked.
pub fn begin_box(screen: &mut MapScreen, corner: Hex) {
    set(screen, Some(Group { units: UnitSet::EMPTY, corner: Some(corner) }));
}

/// Carries out the commands that pick a group, and those that mean something else while one is
/// picked. Returns whether it did. Most other commands put the group down.
pub fn execute(screen: &mut MapScreen, shell: &mut Shell, command: Command) -> bool {
    let (cursor, group) = (screen.selection.cursor(), screen.selection.group().copied());
    let corner = group.and_then(|group| group.corner);
    match (command, group, corner) {
        (Command::Group | Command::GroupIdle, ..) if !is_possible(screen) => {
            screen.top_line.refuse(shell, &"groups are for the move phase, after the tutorial");
        }
        (Command::Group, _, None) => begin_box(screen, cursor),
        (Command::Group | Command::Pick, _, Some(corner))
            if command == Command::Pick || corner != cursor =>
        {
            pick_box(screen, shell, corner);
        }
        (Command::Group | Command::GroupIdle, ..) => {
            pick_units(screen, shell, screen.idle.units(), "no unit is idle");
        }
        (_, None, _) => return false,
        (Command::Pick, Some(group), _) => pick_hex(screen, shell, group.units),
        (Command::NextEnemy, Some(group), None) => point_at_next_goal(screen, group.units),
        (Command::NextUnit | Command::PreviousUnit, Some(group), None) => {
            let mut units = screen.idle.units();
            group.units.iter().for_each(|id| units.insert(id));
            let last = screen.game.view().board().unit_at(cursor);
            orders::point_at_next(screen, last, units, command == Command::PreviousUnit);
        }
        _ if command.keeps_waiting_order() || corner.is_none() && is_for_group(command) => {
            return false;
        }
        _ => {
            set(screen, None);
            return command == Command::Escape;
        }
    }
    true
}

const fn is_for_group(command: Command) -> bool {
    use Command::*;
    matches!(command, Actions | Sleep | Wake | CancelMarch | MarchOn | Delegate)
}

/// The set with a unit added, or without it if it was there.
pub fn toggled(mut units: UnitSet, id: UnitId) -> UnitSet {
    if units.contains(id) {
        units.remove(id)
    } else {
        units.insert(id)
    }
    units
}

fn set(screen: &mut MapScreen, group: Option<Group>) {
    screen.selection.put_down();
    screen.selection.set_group(group);
    screen.select(None);
}

fn pick_units(screen: &mut MapScreen, shell: &mut Shell, units: UnitSet, if_none: &str) {
    set(screen, (!units.is_empty()).then_some(Group { units, corner: None }));
    if units.is_empty() {
        screen.top_line.refuse(shell, &if_none);
    } else {
        shell.sound.play(Effect::Select);
    }
}

/// A box leaves sleeping units at their posts, unless it holds no others.
fn pick_box(screen: &mut MapScreen, shell: &mut Shell, corner: Hex) {
    let boxed = units_in_box(screen.game.view(), corner, screen.selection.cursor());
    let awake = boxed.filter(&|id| screen.game.session.standing_order(id) != StandingOrder::Asleep);
    let units = if awake.is_empty() { boxed } else { awake };
    pick_units(screen, shell, units, "none of your units is in that box");
}

/// Adds or drops the player's own unit at the cursor, or else sends the group there.
fn pick_hex(screen: &mut MapScreen, shell: &mut Shell, units: UnitSet) {
    let (board, to) = (screen.game.view().board(), screen.selection.cursor());
    match board.unit_at(to).filter(|&id| board[id].side == screen.game.viewer()) {
        Some(id) => {
            let units = toggled(units, id);
            shell.sound.play(Effect::Select);
            set(screen, (!units.is_empty()).then_some(Group { units, corner: None }));
        }
        None => _ = tasks::begin(screen, shell, Task::Send { units, to }),
    }
}

/// Goes through the enemies and the cities that are not the player's, from the nearest outward.
fn point_at_next_goal(screen: &mut MapScreen, units: UnitSet) {
    let (view, viewer) = (screen.game.view(), screen.game.viewer());
    let (map, cursor) = (view.map(), screen.selection.cursor());
    let Some(middle) = tasks::middle_of(view, units) else { return };
    let rank = |hex: Hex| u32::from(hex.distance(middle)) << 16 | u32::from(map.cell(hex).0);
    let (mut last, mut goals) = (0, [(u32::MAX, cursor); 2]);
    let mut consider = |hex: Hex| {
        if hex == cursor {
            last = rank(hex);
        }
        // The nearest of all, and the nearest beyond the cursor.
        for goal in &mut goals[..1 + usize::from(rank(hex) > rank(cursor))] {
            if rank(hex) < goal.0 {
                *goal = (rank(hex), hex);
            }
        }
    };
    view.board().army(viewer.enemy()).for_each(|(_, unit)| consider(unit.hex()));
    let cities = map.cities().filter(|&city| map.ground(city).owner() != Some(viewer));
    cities.filter(|&city| !map.ground(city).is_closed()).for_each(|city| consider(map.hex(city)));
    let (_, goal) = goals[usize::from(last > 0 && goals[1].0 < u32::MAX)];
    screen.point_at(goal);
    screen.map.bring_into_view(goal);
}

/// The top left and bottom right hexes of a box.
fn corners(one: Hex, other: Hex) -> [Hex; 2] {
    [
        Hex::new(one.col.min(other.col), one.row.min(other.row)),
        Hex::new(one.col.max(other.col), one.row.max(other.row)),
    ]
}

fn units_in_box(view: View, corner: Hex, cursor: Hex) -> UnitSet {
    let [first, last] = corners(corner, cursor);
    view.board().ids_of(view.side()).filter(&|id| {
        let Hex { col, row } = view.board()[id].hex();
        (first.col..=last.col).contains(&col) && (first.row..=last.row).contains(&row)
    })
}
