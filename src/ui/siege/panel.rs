//! The panel beside the field: the round, the mana, a card for what is under the cursor, and buttons.

use core::fmt::Write;

use super::Scene;
use crate::format::siege::hit_points;
use crate::gfx::colour::{ACCENT, TEXT, TEXT_DIM};
use crate::gfx::{ButtonState, Canvas, LINE, Rect, Style, Text, text};
use crate::siege::{Charms, Number, Order, Part, Role, StackId};
use crate::ui::paint::{MAP, side_text};
use crate::ui::words::{capital, side_name};

const PANEL: Rect = Rect::new(MAP.right(), MAP.y, 320 - MAP.width, MAP.height);
const HEAD: Rect = Rect::new(PANEL.x + 2, PANEL.y + 2, PANEL.width - 4, 3 * LINE + 3);
const CARD: Rect = Rect { y: HEAD.bottom() + 1, height: 13 * LINE + 4, ..HEAD };

/// In the order of the gifts' bits.
const GIFTS: [&str; 10] = [
    "shoots",
    "flies",
    "area",
    "far sight",
    "good melee",
    "unanswered",
    "steals mana",
    "drains mana",
    "gives mana",
    "sapper",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pick,
    Give(Order),
    Cast,
    Log,
    Menu,
}

pub const BUTTONS: [(&str, Command); 7] = [
    ("\tW\tait", Command::Give(Order::Wait)),
    ("\tD\tefend", Command::Give(Order::Defend)),
    ("\tC\tast", Command::Cast),
    ("\tL\tog", Command::Log),
    ("\tA\tuto", Command::Give(Order::Auto)),
    ("\tM\tenu", Command::Menu),
    ("W\ti\tthdraw", Command::Give(Order::Withdraw)),
];

pub fn button_area(place: usize) -> Rect {
    let width = if place == BUTTONS.len() - 1 { CARD.width } else { CARD.width / 2 };
    Rect::new(
        CARD.x + place as i32 % 2 * width,
        CARD.bottom() + 1 + place as i32 / 2 * 12,
        width,
        12,
    )
}

pub fn command_at(x: i32, y: i32) -> Option<Command> {
    (0..BUTTONS.len())
        .find(|&place| button_area(place).contains(x, y))
        .map(|place| BUTTONS[place].1)
}

impl Scene<'_> {
    pub fn draw_panel(&self, canvas: &mut Canvas) {
        let (siege, x, y) = (self.siege, HEAD.x + 2, HEAD.y + 2);
        canvas.panel(PANEL);
        canvas.well(HEAD);
        canvas.text(
            x,
            y,
            &text!("Round {} of {}", siege.round, siege.fortress[Number::Rounds]),
            TEXT,
        );
        for role in Role::BOTH {
            let (side, y) = (self.stage.side(role), y + (1 + role as i32) * LINE);
            canvas.text(x, y, &text!("{} mana", side_name(side)), side_text(side));
            canvas.text(
                HEAD.right() - 2,
                y,
                &text!("{}", siege.mana(role)),
                Style::new(TEXT).right(),
            );
        }
        self.draw_card(canvas);
        let state = if self.is_asking { ButtonState::Normal } else { ButtonState::Disabled };
        (0..BUTTONS.len())
            .for_each(|place| canvas.button(button_area(place), BUTTONS[place].0, state));
    }

    pub fn draw_card(&self, canvas: &mut Canvas) {
        let (siege, hex, inside) = (self.siege, self.stage.cursor, CARD.inset(2, 2));
        let below = Rect { y: inside.y + LINE, height: inside.height - LINE, ..inside };
        canvas.well(CARD);
        if let Some(id) =
            siege.stack_at(hex).or(siege.stack_to_act().filter(|_| Part::at(hex).is_none()))
        {
            let name = text!("{}", capital(&siege[id].creature.name));
            canvas.text(inside.x, inside.y, &name, side_text(self.stage.side(id.role())));
            canvas.paragraph(below, &self.facts(id), TEXT_DIM);
        } else if let Some(part) = Part::at(hex) {
            canvas.text(inside.x, inside.y, &text!("{}", capital(part.name())), ACCENT);
            let mut facts = text!("Hits left \t{}\t", siege.parts[part as usize]);
            if part.is_tower() && siege.stands(part) {
                _ = write!(facts, "\nDamage \t{}\t", hit_points(siege.fortress.shot(part)));
            }
            canvas.paragraph(below, &facts, TEXT_DIM);
        }
    }

    fn facts(&self, id: StackId) -> Text {
        let stack = &self.siege[id];
        let (top, creature) = (hit_points(stack.health() - stack.wound()), stack.creature);
        let mut facts =
            text!("Life \t{top}\t/{}\nDamage \t{}\t\n", creature.health, hit_points(stack.might()));
        // Writing to a `Text` never fails.
        if id.machine().is_none() {
            _ = writeln!(facts, "Speed \t{}\t", stack.speed());
        }
        let states = [
            (id.is_clone(), "clone"),
            (stack.stun > 0, "blind"),
            (stack.charms.contains(Charms::CURSED), "cursed"),
            (stack.charms.contains(Charms::SLOWED), "slow"),
            (stack.charms.contains(Charms::BLESSED), "blessed"),
        ];
        let gifts = GIFTS
            .into_iter()
            .zip(0..)
            .map(|(name, bit)| (creature.gifts.bits() >> bit & 1 != 0, name));
        for (_, word) in states.into_iter().chain(gifts).filter(|(holds, _)| *holds).take(9) {
            _ = writeln!(facts, "{}", capital(word));
        }
        facts
    }
}
