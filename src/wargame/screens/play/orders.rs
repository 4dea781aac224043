//! The player's turn: picking units, and turning picks into orders.

use super::map_screen::MapScreen;
use super::selection::{Selection, can_bridge};
use super::tutorial::Action;
use super::viewed_game::ViewedGame;
use super::{classic, legions};
use crate::base::hex::Hex;
use crate::base::text::text;
use crate::media::sound::Effect;
use crate::ui::shell::{Dialog, Flow, Shell};
use crate::wargame::board::{Country, UnitId};
use crate::wargame::rules::advanced::{Verb, politics};
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::session::Undone;

/// On a very slow machine, a path search that runs this long settles for a partial path. It may
/// take four times as long at `fast`.
const SEARCH_LIMIT_MICROS: u32 = 2_000_000;
const NOT_IN_LESSON: &str = "not yet; follow the lesson below";

/// Acts on the hex under the cursor.
pub fn pick(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    if let Some(order) = screen.selection.aim() {
        return classic::give_aimed_order(screen, shell, order);
    }
    if !may_cross_border(screen, shell)? || legions::pick(screen, shell)? {
        return Ok(());
    }
    let (view, at) = (screen.game.view(), screen.selection.cursor());
    let (board, unit) = (view.board(), view.board().unit_at(at));
    let own = unit.filter(|&id| board[id].side == screen.game.viewer());
    match (own, screen.selection.unit().map(|id| board[id].hex()), view.phase()) {
        (Some(id), Some(from), _) if from == at && can_bridge(view, id) => {
            give(screen, shell, Order::Bridge { at });
        }
        (Some(_), Some(from), _) if from == at => screen.select(None),
        (Some(_), ..) => {
            shell.sound.play(Effect::Select);
            screen.select(own);
        }
        (None, Some(_), Phase::Move) if unit.is_some() => {
            screen.top_line.refuse(shell, &"move next to it; attacks come in the next phase");
        }
        (None, Some(from), Phase::Move) => give(screen, shell, Order::Move { from, to: at }),
        (None, Some(from), Phase::Target) => give(screen, shell, Order::Target { from, at }),
        (None, Some(from), Phase::Deploy) => {
            give(screen, shell, Order::Advanced(Verb::Place.between(from, at)));
        }
        (None, Some(from), _) => give(screen, shell, Order::Advance { from, to: at }),
        (None, None, _) if unit.is_some() => {
            screen.top_line.refuse(shell, &"pick one of your own first")
        }
        // With nothing picked, a click near the edge scrolls that way.
        (None, None, _) => screen.map.viewport_mut().reveal(at, 3),
    }
    Ok(())
}

/// Asks before the selected unit is sent into a country that has not given it passage.
fn may_cross_border(screen: &mut MapScreen, shell: &mut Shell) -> Flow<bool> {
    let (view, cursor) = (screen.game.view(), screen.selection.cursor());
    let is_walking =
        screen.selection.unit().is_some() && matches!(view.phase(), Phase::Move | Phase::Advance);
    let is_empty = view.board().unit_at(cursor).is_none();
    let country = politics::closed_country(view.known(), view.map().cell(cursor));
    let Some(country) = country.filter(|_| is_walking && is_empty) else { return Ok(true) };
    let Country { name, army, .. } = view.map().countries[country];
    let question = text!(
        "{name} is neutral. Once you cross its border it joins the enemy, with {army} units. There is no undo. Go on?"
    );
    let mut dialog =
        Dialog { focus: 1, ..Dialog::new("Border", &question, &["\tY\tes", "\tN\to"]) };
    Ok(dialog.run(shell, screen)? == 0)
}

/// Gives an order, or says why it cannot be given.
pub fn give(screen: &mut MapScreen, shell: &mut Shell, order: Order) {
    try_to_give(screen, shell, order);
}

/// Like [`give`], and returns whether the order was carried out.
pub fn try_to_give(screen: &mut MapScreen, shell: &mut Shell, order: Order) -> bool {
    let MapScreen { game, selection, top_line, .. } = screen;
    if !game.permits(Action::Give(order)) {
        top_line.refuse(shell, &NOT_IN_LESSON);
        return false;
    }
    let start = shell.platform.micros();
    let limit = SEARCH_LIMIT_MICROS * game.session.speed().work();
    let mut is_late = || shell.platform.micros().wrapping_sub(start) > limit;
    let outcome = game.session.play_by_clock(order, &mut is_late);
    match outcome {
        Ok(()) => game.tutorial.note(Action::Give(order), game.session, selection),
        Err(refusal) => top_line.refuse(shell, &refusal),
    }
    outcome.is_ok()
}

pub fn undo(screen: &mut MapScreen, shell: &mut Shell) {
    let MapScreen { game, selection, top_line, .. } = screen;
    if !game.permits(Action::Undo) {
        return top_line.refuse(shell, &NOT_IN_LESSON);
    }
    let Undone { order, at, is_task } = match game.session.undo() {
        Ok(undone) => undone,
        Err(refusal) => return top_line.refuse(shell, &refusal),
    };
    legions::finish_undo(game.session, order);
    game.tutorial.note(Action::Undo, game.session, selection);
    selection.clear_unit();
    match order {
        Some(Order::End) => screen.idle.release_held(),
        // Any order of a task may have built a bridge.
        _ if is_task => screen.map.rebuild_minimap(game.view()),
        Some(Order::Bridge { .. } | Order::Advanced(_)) => screen.map.rebuild_minimap(game.view()),
        _ => {}
    }
    if let Some(hex) = at {
        screen.look_at(hex);
    }
    screen.sync_with_units();
    screen.top_line.notify(text!("Undone."));
}

/// Takes the selected unit off the list of idle ones.
pub fn hold(screen: &mut MapScreen) {
    if let Some(id) = screen.selection.unit() {
        screen.idle.hold(id);
        screen.selection.set_cursor(screen.game.view().board()[id].hex());
        screen.selection.clear_unit();
        screen.sync_with_units();
    }
}

/// Selects the idle unit after the selected one. With none selected, it starts at the cursor.
pub fn next_unit(screen: &mut MapScreen, shell: &mut Shell, is_backward: bool) {
    let (board, selected) = (screen.game.view().board(), screen.selection.unit());
    let last = selected.or(board.unit_at(screen.selection.cursor()));
    let here = last.filter(|_| selected.is_none() && screen.idle.iter().any(|id| Some(id) == last));
    match here.or_else(|| next_after(last, screen.idle.iter(), is_backward)) {
        Some(id) => {
            shell.sound.play(Effect::Select);
            screen.look_at(board[id].hex());
            screen.select(Some(id));
        }
        None => screen.top_line.notify(text!("No unit is idle. \tX\t ends the phase.")),
    }
}

/// The hex of the next enemy in range, or else in a battle, or else anywhere.
pub fn next_enemy(game: &ViewedGame, selection: &Selection) -> Option<Hex> {
    let (view, board) = (game.view(), game.view().board());
    let is_in_range = |enemy| selection.unit().is_some_and(|id| view.is_in_range(id, enemy));
    let is_attacked = |enemy| board.units().any(|(_, unit)| unit.target == Some(enemy));
    let filters = [&is_in_range as &dyn Fn(UnitId) -> bool, &is_attacked, &|_| true];
    let next = filters.into_iter().find_map(|suits| {
        let enemies = board.army(game.viewer().enemy()).map(|(id, _)| id);
        next_after(board.unit_at(selection.cursor()), enemies.filter(|&id| suits(id)), false)
    });
    next.map(|id| board[id].hex())
}

/// The id that follows `last`, wrapping round at the end.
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
