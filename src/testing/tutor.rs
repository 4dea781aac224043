//! The inputs that play the tutorial through, for the native tests and the emulator's alike.

extern crate std;

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use crate::base::hex::Hex;
use crate::wargame::rules::game::Order;
use crate::wargame::screens::play::Command;
use crate::wargame::screens::play::controls::BUTTONS;
use crate::wargame::screens::play::tutorial::{Action, LESSONS};

/// The word of a [script](super::script::parse) that clicks one of the play screen's buttons.
pub fn click(command: Command) -> String {
    let button = BUTTONS.iter().find(|button| button.command == command).expect("it has a button");
    let (x, y) = button.area.centre();
    format!("@{x},{y}")
}

/// A script for each lesson up to the last battle, and for the key that closes each battle.
pub fn tutorial(by_mouse: bool) -> Vec<String> {
    // The cursor starts on the unit nearest the army's middle, and follows battles and undo.
    let (mut cursor, mut target, mut last_actor) = (Hex::new(2, 2), None, Hex::default());
    let mut scripts = Vec::new();
    let button = |command, key: &str| if by_mouse { click(command) } else { key.into() };
    for lesson in &LESSONS[..LESSONS.len() - 1] {
        let mut pick = |hex: Hex| {
            let (across, down) = (hex.col - cursor.col, hex.row - cursor.row);
            cursor = hex;
            let mut keys =
                vec![if across < 0 { "Left" } else { "Right" }; across.unsigned_abs().into()];
            keys.extend(vec![if down < 0 { "Up" } else { "Down" }; down.unsigned_abs().into()]);
            if by_mouse { format!("@#{hex}") } else { format!("{} Enter", keys.join(" ")) }
        };
        match lesson.action {
            Action::Undo => {
                scripts.push(button(Command::Undo, "u"));
                cursor = last_actor;
            }
            Action::Give(Order::End) => {
                scripts.push(button(Command::EndPhase, "x"));
                if let Some(at) = target.take() {
                    scripts.push(if by_mouse { "@120,5" } else { "Enter" }.into());
                    cursor = at;
                }
            }
            Action::Give(order) => {
                let hexes = [order.actor(), order.object()].into_iter().flatten();
                scripts.push(hexes.map(&mut pick).collect::<Vec<_>>().join(" "));
                last_actor = order.actor().unwrap_or(last_actor);
                target = order.object().filter(|_| matches!(order, Order::Target { .. }));
            }
        }
    }
    scripts
}
