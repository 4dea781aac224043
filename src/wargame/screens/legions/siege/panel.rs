//! Around the field: the prompt, two lines of information, the round with the mana, and the
//! buttons.

use super::SiegeScreen;
use super::field::FIELD;
use crate::base::text::text;
use crate::media::gfx::colour::{TEXT, TEXT_DIM, side_text};
use crate::media::gfx::{ButtonState, Canvas, LINE, Rect, Style};
use crate::platform::Key;
use crate::ui::PROMPT;
use crate::wargame::battles::siege::{Number, Order, Role};

const PANEL: Rect = Rect::new(0, FIELD.bottom(), 320, 200 - FIELD.bottom());
const INFO: Rect = Rect::new(2, PANEL.y + 1, 250, 2 * LINE + 4);
const STATE: Rect = Rect { x: INFO.right() + 1, width: 317 - INFO.right(), ..INFO };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pick,
    Give(Order),
    Cast,
    Hint,
    Log,
    Help,
    /// For the menu, or whatever else the key means on the map.
    Leave(Key),
}

/// Each button's label, width and command.
pub const BUTTONS: [(&str, u8, Command); 9] = [
    ("\tW\tait", 32, Command::Give(Order::Wait)),
    ("\tD\tefend", 41, Command::Give(Order::Defend)),
    ("\tC\tast", 32, Command::Cast),
    ("H\ti\tnt", 31, Command::Hint),
    ("\tA\tuto", 33, Command::Give(Order::Auto)),
    ("Withd\tr\taw", 51, Command::Give(Order::Withdraw)),
    ("\tL\tog", 29, Command::Log),
    ("\tH\telp", 32, Command::Help),
    ("\tM\tenu", 35, Command::Leave(Key::Escape)),
];

pub fn button_area(place: usize) -> Rect {
    let left: i32 = BUTTONS[..place].iter().map(|button| i32::from(button.1)).sum();
    Rect::new(INFO.x + left, INFO.bottom() + 1, i32::from(BUTTONS[place].1) - 1, 11)
}

pub fn command_at(x: i32, y: i32) -> Option<Command> {
    (0..BUTTONS.len())
        .find(|&place| button_area(place).contains(x, y))
        .map(|place| BUTTONS[place].2)
}

pub fn draw_prompt(canvas: &mut Canvas, words: &str) {
    canvas.panel(PROMPT);
    canvas.text_in(PROMPT.inset(3, 1), words, TEXT);
}

/// At most two lines.
pub fn draw_info(canvas: &mut Canvas, words: &str) {
    canvas.well(INFO);
    canvas.paragraph(INFO.inset(3, 2), words, TEXT);
}

impl SiegeScreen {
    pub fn draw_panel(&self, canvas: &mut Canvas) {
        canvas.panel(PANEL);
        canvas.well(INFO);
        self.draw_state(canvas);
        for (place, &(label, _, command)) in BUTTONS.iter().enumerate() {
            let is_open = match command {
                _ if !self.is_asking => false,
                Command::Give(order) => self.siege.check(order).is_ok(),
                Command::Cast => self.spells_denied().count_zeros() > 0,
                _ => true,
            };
            let state = if is_open { ButtonState::Normal } else { ButtonState::Disabled };
            canvas.button(button_area(place), label, state);
        }
    }

    pub fn draw_state(&self, canvas: &mut Canvas) {
        let (siege, x, y) = (&self.siege, STATE.x + 3, STATE.y + 2);
        canvas.well(STATE);
        let round = text!("Round {}/{}", siege.round, siege.fortress[Number::Rounds]);
        canvas.text(x, y, &round, TEXT);
        canvas.text(x, y + LINE, "Mana", TEXT_DIM);
        for role in Role::BOTH {
            let style = Style::new(side_text(self.side(role))).right();
            canvas.text(x + 41 + 18 * role as i32, y + LINE, &text!("{}", siege.mana(role)), style);
        }
    }
}
