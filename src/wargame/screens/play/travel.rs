//! Animates a counter that travels over the map.

use arrayvec::ArrayVec;

use super::legions;
use super::map_display::MapDisplay;
use super::map_screen::MapScreen;
use super::selection::can_bridge;
use super::viewed_game::ViewedGame;
use crate::base::hex::Hex;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::board::UnitId;
use crate::wargame::rules::advanced::fogged_move::LONGEST_WALK;
use crate::wargame::screens::paint::{Counter, Mark};

const STEP_MILLIS: u32 = 45;
const LONGEST_MOVE_MILLIS: u32 = 270;
const FRAME_MILLIS: u32 = 10;
/// A counter's position is counted in this many parts of a step.
const PARTS_PER_STEP: u32 = 256;

/// Shows a move that has been made. `is_path_known` is false for an enemy in the fog, which is
/// shown going straight.
pub fn show_move(
    screen: &mut MapScreen,
    shell: &mut Shell,
    id: UnitId,
    [from, to]: [Hex; 2],
    is_path_known: bool,
) -> Flow {
    let (game, view) = (&screen.game, screen.game.view());
    let (map, unit) = (view.map(), view.board()[id]);
    let counter = Counter { has_moved: false, ..Counter::of(&unit, view.rules()) };
    let mut path = ArrayVec::<Hex, LONGEST_WALK>::new();
    if is_path_known {
        let cells = game.session.paths().way_back(map.cell(to));
        path.extend(cells.take(LONGEST_WALK).map(|cell| map.hex(cell)));
    } else {
        path.extend([to, from]);
    }
    let steps = u32::from(from.distance(to)).max(path.len() as u32 - 1);
    let millis = game.duration(shell, (steps * STEP_MILLIS).min(LONGEST_MOVE_MILLIS));
    // A unit stays selected while it can still move, build a bridge or turn.
    let has_free_order =
        || unit.is_alive() && (can_bridge(view, id) || legions::can_turn(view, id));
    if screen.selection.unit().is_some() && unit.moves == 0 && !has_free_order() {
        screen.selection.clear_unit();
    }
    if millis == 0 || !unit.is_alive() {
        return Ok(());
    }
    let is_followed = !game.is_own_turn();
    // The player's view may be on a far goal that the unit does not reach.
    if is_followed || !screen.map.viewport().shows(to) {
        screen.look_at(to);
    }
    screen.map.marks().add(unit.cell(), Mark::HIDDEN);
    animate(&mut screen.game, &mut screen.map, shell, counter, &path, millis)?;
    screen.map.marks().clear(Mark::HIDDEN);
    if is_followed {
        screen.map.invalidate_minimap();
        screen.draw(shell.canvas);
    }
    Ok(())
}

/// Slides a counter along `path`, which runs from the end back to the start.
pub fn animate(
    game: &mut ViewedGame,
    map: &mut MapDisplay,
    shell: &mut Shell,
    counter: Counter,
    path: &[Hex],
    millis: u32,
) -> Flow {
    shell.sound.play(Effect::Move);
    let (start, steps) = (shell.platform.micros(), path.len() as u32 - 1);
    while let Some(left) =
        millis.checked_sub(shell.millis_since(start)).filter(|&left| left * steps > 0)
    {
        let to_go = (left * steps * PARTS_PER_STEP - 1) / millis;
        let (step, part) = ((to_go / PARTS_PER_STEP) as usize, (to_go % PARTS_PER_STEP) as i32);
        let [near, far] = [path[step], path[step + 1]].map(|hex| map.viewport().middle(hex));
        let mix = |near: i32, far: i32| near + (far - near) * part / PARTS_PER_STEP as i32;
        map.draw(shell.canvas, game.view(), None);
        map.painter().draw_counter(shell.canvas, counter, (mix(near.0, far.0), mix(near.1, far.1)));
        if game.pause(shell, FRAME_MILLIS)? {
            break;
        }
    }
    Ok(())
}
