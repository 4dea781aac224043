//! Shows aircraft and flak over the map.

use crate::base::hex::Hex;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::board::TypeId;
use crate::wargame::rules::advanced::{AdvancedEvent, Topic};
use crate::wargame::rules::classic::centre_of;
use crate::wargame::screens::paint::{FLIGHT_FRAMES, MAP, draw_flak, draw_flight};
use crate::wargame::screens::play::map_screen::MapScreen;

const FRAME_MILLIS: u32 = 30;

/// Shows a wing as it reaches its goal, or a gun as it fires at one. Other events show nothing.
pub fn show(screen: &mut MapScreen, shell: &mut Shell, event: &AdvancedEvent) -> Flow {
    let millis = screen.game.duration(shell, FRAME_MILLIS);
    if !matches!(event.topic, Topic::Scouted | Topic::Struck | Topic::Flak) || millis == 0 {
        return Ok(());
    }
    let MapScreen { game, map, .. } = screen;
    let symbol = game.view().rules()[TypeId(event.subject)].symbol;
    // It comes from the side on which its army lies.
    let is_east = |middle: Hex| middle.col > event.at.col;
    let faces_left = centre_of(game.view().board(), event.side).is_some_and(is_east);
    map.bring_into_view(event.at);
    for frame in 0..FLIGHT_FRAMES {
        map.draw(shell.canvas, game.view(), None);
        let (clip, goal) = (shell.canvas.set_clip(MAP), map.viewport().middle(event.at));
        map.invalidate(match event.topic {
            Topic::Flak => draw_flak(shell.canvas, goal, frame),
            _ => draw_flight(shell.canvas, (symbol, event.side), goal, faces_left, frame),
        });
        shell.canvas.set_clip(clip);
        if game.pause(shell, millis)? {
            break;
        }
    }
    Ok(())
}
