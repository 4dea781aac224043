//! Tells a click on the map from a drag that draws a box.

use super::map_screen::MapScreen;
use super::{Command, group};
use crate::base::hex::Hex;
use crate::ui::shell::Signal;

/// A press that strays less far than this, in pixels, is still a click.
const LEAST_DRAG: i32 = 12;

/// A press on the map, while the button is still down.
#[derive(Clone, Copy)]
pub struct Press {
    hex: Hex,
    pixel: (i32, i32),
    is_drag: bool,
}

/// Follows a press that may become a box. Such a press picks only as it is released. Gives None
/// for other input.
pub fn follow(screen: &mut MapScreen, signal: Signal) -> Option<Option<Command>> {
    match (signal, screen.press.take()) {
        (Signal::Press(x, y), _) if may_drag(screen) => {
            let hex = screen.map.viewport().hex_at(x, y)?;
            screen.point_at(hex);
            screen.press = Some(Press { hex, pixel: (x, y), is_drag: false });
        }
        (Signal::Drag(x, y) | Signal::Hold(x, y), Some(mut press)) => {
            let has_strayed =
                (x - press.pixel.0).abs().max((y - press.pixel.1).abs()) >= LEAST_DRAG;
            let hex = screen.map.viewport().hex_at(x, y);
            if has_strayed && !press.is_drag && hex.is_some_and(|hex| hex != press.hex) {
                press.is_drag = true;
                group::begin_box(screen, press.hex);
            }
            if let Some(hex) = hex.filter(|_| press.is_drag) {
                screen.point_at(hex);
                // Held at the edge of the view, the box grows past it.
                if matches!(signal, Signal::Hold(..)) {
                    screen.map.viewport_mut().reveal(hex, 1);
                }
            }
            screen.press = Some(press);
        }
        (Signal::Release, Some(_)) => return Some(Some(Command::Pick)),
        _ => return None,
    }
    Some(None)
}

fn may_drag(screen: &MapScreen) -> bool {
    group::is_possible(screen) && screen.selection.aim().is_none() && !screen.selection.is_turning()
}
