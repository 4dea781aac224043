//! The tutorial: lessons that each wait for one action, on the map of `TUTORIAL.SCN`.

use super::map_display::MapDisplay;
use super::selection::Selection;
use crate::base::hex::Hex;
use crate::codec::Label;
use crate::media::gfx::colour::TEXT;
use crate::media::gfx::{Canvas, LINE, Rect};
use crate::wargame::board::UnitId;
use crate::wargame::rules::game::{Order, View};
use crate::wargame::screens::paint::{MAP, Mark, Marks};
use crate::wargame::session::Session;

const HEIGHT: i32 = 3 * LINE + 11;
const WINDOW: Rect = Rect { y: MAP.bottom() - HEIGHT, height: HEIGHT, ..MAP };
/// The first battle's roll, so that the lessons after it can be written in advance.
const FIRST_ROLL: u8 = 1;

/// What a lesson asks the player to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Give(Order),
    Undo,
}

pub struct Lesson {
    pub action: Action,
    text: &'static str,
}

const fn at((col, row): (i16, i16)) -> Hex {
    Hex::new(col, row)
}

const fn lesson(order: Order, text: &'static str) -> Lesson {
    Lesson { action: Action::Give(order), text }
}

const fn walk(from: (i16, i16), to: (i16, i16), text: &'static str) -> Lesson {
    lesson(Order::Move { from: at(from), to: at(to) }, text)
}

const fn aim(from: (i16, i16), enemy: (i16, i16), text: &'static str) -> Lesson {
    lesson(Order::Target { from: at(from), at: at(enemy) }, text)
}

#[rustfmt::skip]
pub static LESSONS: [Lesson; Label::LESSON_COUNT] = [
    walk((0, 3), (4, 5), "You are blue. Pick the \tarmor\t in the orange hex: click it, or use the arrows and \tEnter\t. Then pick the other orange hex, beside the enemy."),
    walk((2, 2), (1, 1), "Light hexes are in reach. Roads are quick, and woods are slow: each hex shows its cost. Send the \tinfantry\t into the woods."),
    Lesson { action: Action::Undo, text: "That was the wrong way. No harm done: \tU\t, or the \tUndo\t button, takes back any order until dice are rolled." },
    walk((2, 2), (5, 4), "Attacks need weight. Bring the infantry up to the enemy too."),
    lesson(Order::End, "The guns (the dot) reach four hexes, so they can stay. End the movement phase with \tX\t, or the \tEnd\t button."),
    aim((4, 5), (5, 5), "Pick the armor, and point at the enemy. Attack 6 against defense 3 is \t2:1\t: the box shows what each roll would do. Pick the enemy."),
    aim((5, 4), (5, 5), "At 2:1 the dice can hurt you. All who name one enemy fight together, so add the infantry: \t3:1\t."),
    aim((2, 4), (5, 5), "\tArtillery\t attacks at double strength, and from afar it risks nothing. Add it, for \t6:1\t."),
    lesson(Order::End, "That is a good attack. \tX\t or the \tEnd\t button starts the battle. In a real game, picking the enemy twice gives all three orders."),
    lesson(Order::Advance { from: at((4, 5)), to: at((6, 4)) }, "Winners may \tadvance\t, at one point a hex whatever the ground. Take the armor to the river bank."),
    lesson(Order::End, "End your turn with \tX\t. In a real game, red would now move and attack."),
    walk((6, 2), (7, 3), "The last enemy holds a town across the river. Only \tengineers\t can enter water. Wade in with them."),
    lesson(Order::Bridge { at: at((7, 3)) }, "Now build a \tbridge\t: press \tB\t, or pick the engineers once more. From then on it is a road for everyone."),
    walk((6, 4), (9, 3), "Units pass through their friends. Drive the armor over the bridge and up to the town."),
    walk((2, 4), (6, 3), "Towns, woods and mountains \tdouble\t the defense, so bring the guns into range."),
    lesson(Order::End, "End the movement phase. In a real game, a far hex sends a unit on a \tmarch\t, and a dragged box picks a \tgroup\t."),
    aim((9, 3), (10, 3), "Strength 1 in a town defends at 2. Attack with the armor."),
    aim((6, 3), (10, 3), "Add the guns. At \t7:1\t every roll destroys the defender."),
    lesson(Order::End, "Start the battle. Destroying the enemy's whole army wins the game."),
    lesson(Order::End, "That is all there is to learn. End the turn, and play on as you like."),
];

/// The lessons without their text, which can then stay in the `classic` overlay.
static ACTIONS: [Action; Label::LESSON_COUNT] = {
    let (mut actions, mut index) = ([Action::Undo; _], 0);
    while index < LESSONS.len() {
        actions[index] = LESSONS[index].action;
        index += 1;
    }
    actions
};

/// Makes the game that a session has just started the tutorial.
pub fn begin(session: &mut Session) {
    while session.next_event().is_some() {}
    // This cannot fail, as a new game has room in its queue of dice.
    _ = session.play(Order::Die(FIRST_ROLL));
    record_lesson(session, 0);
}

/// Keeps the lesson in the game's label, so that every save has it. There 0 means no tutorial.
fn record_lesson(session: &mut Session, index: usize) {
    session.set_label(Label { lesson: index as u8 + 1, ..*session.label() });
}

/// How far the player has come in the tutorial, if this game is the tutorial.
pub(super) struct Tutorial {
    /// The index of the current lesson. It is past the last one once all are done.
    lesson: Option<usize>,
}

impl Tutorial {
    pub const OFF: Self = Self { lesson: None };

    pub fn saved_in(session: &Session) -> Self {
        Self { lesson: usize::from(session.label().lesson).checked_sub(1) }
    }

    pub const fn is_on(&self) -> bool {
        self.lesson.is_some()
    }

    /// Whether a lesson waits for its action.
    pub fn has_lesson(&self) -> bool {
        self.expected().is_some()
    }

    pub fn expected(&self) -> Option<Action> {
        ACTIONS.get(self.lesson?).copied()
    }

    /// The hex of the bridge, in the one lesson that starts with its unit already selected.
    fn bridge_site(&self) -> Option<Hex> {
        if let Action::Give(Order::Bridge { at }) = self.expected()? { Some(at) } else { None }
    }

    /// The unit that must be selected again after a load, and its hex.
    pub fn preselected(&self, view: View) -> Option<(Hex, UnitId)> {
        let hex = self.bridge_site()?;
        Some((hex, view.known().unit_named(hex).ok()?))
    }

    /// Goes on to the next lesson if the player has done what this one asks.
    pub fn note(&mut self, done: Action, session: &mut Session, selection: &mut Selection) {
        if let Some(index) = self.lesson
            && self.expected() == Some(done)
        {
            self.lesson = Some(index + 1);
            record_lesson(session, index + 1);
            if self.bridge_site().is_none() {
                selection.clear_unit();
            }
        }
    }

    /// Marks the hexes that the lesson asks the player to pick.
    pub fn mark_hexes(&self, view: View, marks: &mut Marks) {
        let Some(Action::Give(order)) = self.expected() else { return };
        for hex in [order.actor(), order.object()].into_iter().flatten() {
            if view.map().contains(hex) {
                marks.add(view.map().cell(hex), Mark::TARGET);
            }
        }
    }

    pub fn draw_lesson(&self, canvas: &mut Canvas, map: &mut MapDisplay) {
        if let Some(lesson) = self.lesson.and_then(|index| LESSONS.get(index)) {
            let inside = canvas.window(WINDOW, "");
            canvas.paragraph(inside, lesson.text, TEXT);
            map.invalidate(WINDOW);
        }
    }
}
