//! The hint: what the computer's top level would do with the selected unit.

use super::legions;
use super::map_screen::MapScreen;
use crate::base::text::text;
use crate::ui::shell::Shell;
use crate::wargame::ai::Hint;
use crate::wargame::rules::game::{Order, Phase};

/// Puts the cursor on the advised hex, so that `Enter` follows the advice.
pub fn show(screen: &mut MapScreen, shell: &mut Shell) {
    let is_deploying = screen.game.view().phase() == Phase::Deploy;
    let Some(id) = screen.selection.unit().filter(|_| !is_deploying) else {
        return screen
            .top_line
            .refuse(shell, &"a hint is for a picked unit, once the game has begun");
    };
    screen.computer.forget();
    let hint = loop {
        let speed = screen.game.session.speed();
        let (view, paths) = screen.game.session.view_to_play();
        if let Some(hint) = screen.computer.hint(view, paths, speed, id) {
            break hint;
        }
        screen.show_progress(shell.canvas, "The general is thinking.");
        shell.pause(0);
    };
    // The search has overwritten the unit's paths, which are kept in the computer's memory.
    screen.select(Some(id));
    let (advice, hex) = match hint {
        Hint::Order(Order::Move { to, .. } | Order::Advance { to, .. }) => ("go to", to),
        Hint::Order(Order::Target { at, .. }) => ("attack", at),
        Hint::Order(Order::Bridge { at }) => ("build a bridge at", at),
        Hint::Order(order) if let Some(hex) = legions::begin_hinted_turn(screen, shell, order) => {
            ("turn to face", hex)
        }
        _ => {
            return screen
                .top_line
                .notify(text!("Hint: leave this unit as it is. \tSpace\t does so."));
        }
    };
    screen.point_at(hex);
    screen.map.viewport_mut().reveal(hex, 1);
    screen.top_line.notify(text!("Hint: {advice} {hex}, under the cursor. \tEnter\t does so."));
}
