//! The tutorial: lessons that each wait for one order, on the map of `TUTORIAL.SCN`.

use super::{Mode, PlayScreen};
use crate::base::hex::Hex;
use crate::codec::Label;
use crate::media::gfx::colour::TEXT;
use crate::media::gfx::{Canvas, LINE, Rect};
use crate::wargame::rules::game::Order;
use crate::wargame::screens::paint::{MAP, Mark};
use crate::wargame::session::Session;

const HEIGHT: i32 = 3 * LINE + 11;
const WINDOW: Rect = Rect { y: MAP.bottom() - HEIGHT, height: HEIGHT, ..MAP };
/// The first battle's roll, so that the lessons after it can be written in advance.
const FIRST_ROLL: u8 = 1;

pub struct Lesson {
    /// None is undo.
    pub order: Option<Order>,
    text: &'static str,
}

const fn at((col, row): (i16, i16)) -> Hex {
    Hex::new(col, row)
}

const fn lesson(order: Order, text: &'static str) -> Lesson {
    Lesson { order: Some(order), text }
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
    Lesson { order: None, text: "That was the wrong way. No harm done: \tU\t, or the \tUndo\t button, takes back any order until dice are rolled." },
    walk((2, 2), (5, 4), "Attacks need weight. Bring the infantry up to the enemy too."),
    lesson(Order::End, "The guns (the dot) reach four hexes, so they can stay. End the movement phase with \tX\t, or the \tEnd\t button."),
    aim((4, 5), (5, 5), "Pick the armor, and point at the enemy. Attack 6 against defense 3 is \t2:1\t: the box shows what each roll would do. Pick the enemy."),
    aim((5, 4), (5, 5), "At 2:1 the dice can hurt you. All who name one enemy fight together, so add the infantry: \t3:1\t."),
    aim((2, 4), (5, 5), "\tArtillery\t attacks at double strength, and from afar it risks nothing. Add it, for \t6:1\t."),
    lesson(Order::End, "That is a good attack. \tX\t or the \tEnd\t button starts the battle."),
    lesson(Order::Advance { from: at((4, 5)), to: at((6, 4)) }, "Winners may \tadvance\t, at one point a hex whatever the ground. Take the armor to the river bank."),
    lesson(Order::End, "End your turn with \tX\t. In a real game, red would now move and attack."),
    walk((6, 2), (7, 3), "The last enemy holds a town across the river. Only \tengineers\t can enter water. Wade in with them."),
    lesson(Order::Bridge { at: at((7, 3)) }, "Now build a \tbridge\t: press \tB\t, or pick the engineers once more. From then on it is a road for everyone."),
    walk((6, 4), (9, 3), "Units pass through their friends. Drive the armor over the bridge and up to the town."),
    walk((2, 4), (6, 3), "Towns, woods and mountains \tdouble\t the defense, so bring the guns into range."),
    lesson(Order::End, "End the movement phase."),
    aim((9, 3), (10, 3), "Strength 1 in a town defends at 2. Attack with the armor."),
    aim((6, 3), (10, 3), "Add the guns. At \t7:1\t every roll destroys the defender."),
    lesson(Order::End, "Start the battle. Destroying the enemy's whole army wins the game."),
    lesson(Order::End, "That is all there is to learn. End the turn, and play on as you like."),
];

/// Makes the game that a session has just started the tutorial.
pub fn begin(session: &mut Session) {
    while session.next_event().is_some() {}
    // A new game has room in its queue.
    _ = session.play(Order::Die(FIRST_ROLL));
    keep_place(session, 0);
}

/// In the game's label, so that every save has it.
fn keep_place(session: &mut Session, place: usize) {
    session.set_label(Label { lesson: place as u8 + 1, ..*session.label() });
}

impl PlayScreen<'_> {
    pub(super) fn saved_mode(&self) -> Mode {
        usize::from(self.session.label().lesson)
            .checked_sub(1)
            .map_or(Mode::Playing, Mode::Teaching)
    }

    /// After a load, picks the unit that a lesson goes on with.
    pub(super) fn resume_lesson(&mut self) {
        if let Some(Lesson { order: Some(Order::Bridge { at }), .. }) = self.lesson()
            && let Ok(id) = self.view().known().unit_named(*at)
        {
            self.cursor = *at;
            self.select(Some(id));
        }
    }

    pub(super) fn lesson(&self) -> Option<&'static Lesson> {
        if let Mode::Teaching(place) = self.mode { LESSONS.get(place) } else { None }
    }

    /// Whether an order, or with none an undo, may be tried now.
    pub(super) fn is_in_lesson(&self, order: Option<Order>) -> bool {
        self.lesson().is_none_or(|lesson| lesson.order == order) || self.has_nobody_to_advance()
    }

    pub(super) fn finish_lesson(&mut self, order: Option<Order>) {
        if let Mode::Teaching(place) = self.mode
            && self.lesson().is_some_and(|lesson| lesson.order == order)
        {
            self.mode = Mode::Teaching(place + 1);
            keep_place(self.session, place + 1);
            // Each lesson starts with empty hands, but for the one that goes on with its unit.
            if !matches!(self.lesson(), Some(Lesson { order: Some(Order::Bridge { .. }), .. })) {
                self.selected = None;
            }
        }
    }

    pub(super) fn mark_lesson(&mut self) {
        let Some(order) = self.lesson().and_then(|lesson| lesson.order) else { return };
        let map = self.session.view().map();
        for hex in [order.actor(), order.object()].into_iter().flatten() {
            if map.contains(hex) {
                self.marks.add(map.cell(hex), Mark::TARGET);
            }
        }
    }

    pub(super) fn draw_lesson(&mut self, canvas: &mut Canvas) {
        if let Some(lesson) = self.lesson().filter(|_| self.view().verdict().is_none()) {
            let inside = canvas.window(WINDOW, "");
            canvas.paragraph(inside, lesson.text, TEXT);
            self.map.invalidate(WINDOW);
        }
    }
}
