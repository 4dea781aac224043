//! What the keys, the buttons and the pointer ask for.

use super::PlayScreen;
use crate::base::hex::Direction;
use crate::base::text::{Text, text};
use crate::media::gfx::Rect;
use crate::platform::Key;
use crate::ui::shell::{Signal, direction_of};
use crate::wargame::rules::advanced::Verb;
use crate::wargame::screens::paint::{MINIMAP, PANEL};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Acts on the hex under the cursor.
    Pick,
    Escape,
    /// Moves the cursor by a column.
    Across(i16),
    Step(Direction),
    NextUnit,
    PreviousUnit,
    NextEnemy,
    Hold,
    /// Ends the phase, or makes the selected unit sit the battles out.
    Cross,
    EndPhase,
    Undo,
    Actions,
    Bridge,
    Hint,
    /// An advanced order for the selected unit, or for the whole side.
    Advanced(Verb),
    Wings,
    Buy,
    Diplomacy,
    Supply,
    Face,
    Look,
    Hire,
    /// Hires a formation that the player draws up.
    Commission,
    Centre,
    Zoom,
    Log,
    Statistics,
    Sound,
    Quicken(i8),
    Pause,
    Menu,
    Help,
    QuickSave,
    QuickLoad,
    SaveAs,
    Load,
    Players,
    Options,
    Resign,
    Replay,
    WatchLastTurn,
    NewGame,
    Title,
    Quit,
}

pub struct Button {
    pub area: Rect,
    pub label: &'static str,
    pub command: Command,
    tip: &'static str,
}

const fn button(place: i32, label: &'static str, command: Command, tip: &'static str) -> Button {
    let (x, width) = [(2, 25), (27, 25), (52, 26)][place as usize % 3];
    let area = Rect::new(PANEL.x + x, PANEL.bottom() - 25 + place / 3 * 12, width, 12);
    Button { area, label, command, tip }
}

pub static BUTTONS: [Button; 6] = [
    button(0, "\tN\text", Command::NextUnit, "The next idle unit (\tTab\t)"),
    button(1, "\tU\tndo", Command::Undo, "Take back the last order (\tU\t)"),
    button(2, "\tZ\toom", Command::Zoom, "The whole front, and back (\tZ\t)"),
    button(3, "\tA\tct", Command::Actions, "Other orders, and a hint (\tA\t)"),
    button(4, "\tM\tenu", Command::Menu, "Saves, the log, options and help (\tM\t)"),
    button(5, "End", Command::EndPhase, "End the phase (\tX\t)"),
];

fn button_at(x: i32, y: i32) -> Option<&'static Button> {
    BUTTONS.iter().find(|button| button.area.contains(x, y))
}

/// What a key or a press on a button asks for, wherever the cursor is.
pub fn command_for(signal: Signal) -> Option<Command> {
    let key = match signal {
        Signal::Key(key) => key,
        Signal::Press(x, y) => return button_at(x, y).map(|button| button.command),
        _ => return None,
    };
    Some(match key {
        Key::Char(letter) => return command_for_letter(letter.to_ascii_lowercase()),
        Key::Enter => Command::Pick,
        Key::Escape => Command::Escape,
        Key::Tab => Command::NextUnit,
        Key::BackTab => Command::PreviousUnit,
        Key::Backspace => Command::Undo,
        Key::Left => Command::Across(-1),
        Key::Right => Command::Across(1),
        Key::Function(1) => Command::Help,
        Key::Function(2) => Command::QuickSave,
        Key::Function(3) => Command::QuickLoad,
        _ => Command::Step(direction_of(key)?),
    })
}

const fn command_for_letter(letter: u8) -> Option<Command> {
    Some(match letter {
        b'n' => Command::NextUnit,
        b't' => Command::NextEnemy,
        b' ' => Command::Hold,
        b'x' => Command::Cross,
        b'u' => Command::Undo,
        b'a' => Command::Actions,
        b'b' => Command::Bridge,
        b'i' | b'?' => Command::Hint,
        b'w' => Command::Wings,
        b'y' => Command::Buy,
        b'e' => Command::Advanced(Verb::AutoBuy),
        b'r' => Command::Advanced(Verb::AutoPlace),
        b'd' => Command::Diplomacy,
        b'v' => Command::Supply,
        b'f' => Command::Face,
        b'c' => Command::Centre,
        b'z' => Command::Zoom,
        b'l' => Command::Log,
        b'g' => Command::Statistics,
        b's' => Command::Sound,
        b'+' | b'=' => Command::Quicken(1),
        b'-' => Command::Quicken(-1),
        b'p' => Command::Pause,
        b'm' => Command::Menu,
        b'h' => Command::Help,
        b'o' => Command::Options,
        b'q' => Command::Quit,
        _ => return None,
    })
}

impl PlayScreen<'_> {
    /// Follows the pointer, and turns anything more into a command.
    pub(super) fn interpret(&mut self, signal: Signal) -> Option<Command> {
        let command = command_for(signal);
        if matches!(signal, Signal::Key(_) | Signal::Press(..)) {
            self.notice = Text::default();
            self.has_warned &= matches!(command, Some(Command::Cross | Command::EndPhase));
        }
        match signal {
            Signal::Press(x, y) if MINIMAP.contains(x, y) => self.drag_minimap(x, y),
            Signal::Drag(x, y) if self.is_dragging_minimap => self.drag_minimap(x, y),
            Signal::Release => self.is_dragging_minimap = false,
            Signal::Press(x, y) if command.is_none() => {
                self.point_at(self.map.view.hex_at(x, y)?);
                return Some(Command::Pick);
            }
            Signal::Point(x, y) | Signal::Drag(x, y) => self.hover(x, y),
            _ => {}
        }
        command
    }

    fn hover(&mut self, x: i32, y: i32) {
        // A refusal or a question stays up until the next key or click; a tip does not.
        if BUTTONS.iter().any(|button| *self.notice == *button.tip) || self.notice.is_empty() {
            self.notice = text!("{}", button_at(x, y).map_or("", |button| button.tip));
        }
        if let Some(hex) = self.map.view.hex_at(x, y) {
            self.point_at(hex);
        }
    }

    fn drag_minimap(&mut self, x: i32, y: i32) {
        self.is_dragging_minimap = true;
        let hex = self.minimap.hex_at(x, y);
        self.map.view.centre_on(hex);
        self.point_at(hex);
    }
}
