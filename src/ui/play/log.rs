//! What each side did in its latest turn, as a list that leads to the hexes.

use arrayvec::ArrayVec;

use super::Table;
use crate::advanced::Topic;
use crate::board::{Side, TypeId};
use crate::classic::Casualty;
use crate::game::{Event, Order, Phase, View};
use crate::gfx::{Rect, Text, text};
use crate::hex::Hex;
use crate::legions::Event::{Besieged, Clash};
use crate::legions::Order::Hire;
use crate::platform::Key;
use crate::ui::paint::{MAP, Mark, Zoom, side_text};
use crate::ui::shell::{Flow, List, ListAction, Shell, Signal};
use crate::ui::words::{capital, counted};

/// Two turns of the standard armies, with room to spare. Later entries are dropped.
const CAPACITY: usize = 256;
const WINDOW: Rect = MAP.centred(MAP.width - 2, 6 * List::ROW + 14);

#[derive(Clone, Copy)]
struct Entry {
    event: Event,
    hex: Hex,
    /// Whom it is about.
    side: Side,
    kind: TypeId,
}

pub struct Log {
    entries: ArrayVec<Entry, CAPACITY>,
    /// Where the present turn begins among them, and whose it is.
    start: usize,
    side: Side,
}

impl Log {
    pub const fn new() -> Self {
        Self { entries: ArrayVec::new_const(), start: 0, side: Side::Blue }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.start = 0;
    }

    pub fn note(&mut self, event: &Event, view: View) {
        let about = |id| (view.board()[id].side, view.board()[id].kind);
        let (hex, (side, kind)) = match *event {
            Event::Phase { side, phase: Phase::Move, .. } => return self.open_turn(side),
            Event::Moved { unit, to, .. } => (to, about(unit)),
            Event::Bridged { at } | Event::Battle { at, .. } => (at, (self.side, TypeId(0))),
            Event::Legions(Clash { from, at, .. } | Besieged { from, at }) => {
                (at, view.board().unit_at(from).map_or((self.side, TypeId(0)), about))
            }
            Event::Casualty(Casualty::Retreated { unit, to }) => (to, (unit.side, unit.kind)),
            Event::Casualty(Casualty::Weakened { unit, .. } | Casualty::Eliminated { unit })
            | Event::Reinforced { unit } => (unit.hex(), (unit.side, unit.kind)),
            Event::News(news) if news.topic != Topic::Paid => (
                news.at,
                (if news.topic.is_of_enemy() { news.side.enemy() } else { news.side }, TypeId(0)),
            ),
            _ => return,
        };
        _ = self.entries.try_push(Entry { event: *event, hex, side, kind });
    }

    /// Forgets the entry of an order that was undone.
    pub fn take_back(&mut self, order: Order) {
        let has_entry = match order {
            Order::Legions(order) => matches!(order, Hire { .. }),
            _ => !matches!(order, Order::End | Order::Target { .. }),
        };
        if has_entry && self.entries.len() > self.last_turn().len() {
            self.entries.pop();
        }
    }

    /// Keeps only the turn that has just ended.
    fn open_turn(&mut self, side: Side) {
        self.entries.drain(..self.start);
        (self.start, self.side) = (self.entries.len(), side);
    }

    /// For when it was seen through the other side's eyes.
    pub fn forget_last_turn(&mut self) {
        self.entries.drain(..core::mem::take(&mut self.start));
    }

    /// The turn before this one.
    fn last_turn(&self) -> &[Entry] {
        &self.entries[..self.start]
    }

    /// A line for the player whose turn begins, if the enemy has attacked.
    pub fn summary(&self) -> Text {
        let count = |test: &dyn Fn(&Entry) -> bool| {
            self.last_turn().iter().filter(|entry| test(entry)).count()
        };
        let battles = count(&Entry::is_battle);
        let loss = |entry: &Entry| match entry.event {
            Event::Casualty(Casualty::Weakened { unit, loss }) if unit.side == self.side => loss,
            Event::Casualty(Casualty::Eliminated { unit }) if unit.side == self.side => {
                unit.strength
            }
            _ => 0,
        };
        let lost: u32 = self.last_turn().iter().map(|entry| u32::from(loss(entry))).sum();
        match battles {
            0 => Text::default(),
            _ => text!(
                "{} cost you {lost} strength. \tL\t shows the log.",
                counted(battles, "attack")
            ),
        }
    }
}

impl Entry {
    const fn is_battle(&self) -> bool {
        matches!(self.event, Event::Battle { .. } | Event::Legions(_))
    }

    fn words(&self, view: View) -> Text {
        let (hex, name) = (self.hex, capital(&view.rules()[self.kind].name));
        match self.event {
            Event::News(news) => super::news::words(&news, view),
            Event::Moved { from, .. } => text!("{name} went from {from} to {hex}"),
            Event::Bridged { .. } => text!("A bridge was built at {hex}"),
            Event::Battle { odds, die, .. } => {
                text!("\tAttack\t on {hex} at {odds}, with a roll of {die}")
            }
            Event::Legions(Clash { flank, .. }) => {
                text!("{name} \tattacked\t the {} of {hex}", flank.name())
            }
            Event::Legions(_) => text!("{name} \tbesieged\t {hex}"),
            Event::Casualty(Casualty::Weakened { loss, .. }) => text!("   {name} lost {loss}"),
            Event::Casualty(Casualty::Retreated { .. }) => text!("   {name} retreated to {hex}"),
            Event::Casualty(_) => text!("   {name} was \tdestroyed\t"),
            _ => text!("{name} arrived at {hex}"),
        }
    }
}

impl Table<'_> {
    /// The map follows the chosen entry, and stays there when the list closes.
    pub(super) fn show_log(&mut self, shell: &mut Shell) -> Flow {
        let count = self.log.last_turn().len();
        if count == 0 {
            self.notice = text!("Nothing was seen of the enemy's last turn.");
            return Ok(());
        }
        let mut list = List::new(Rect { height: WINDOW.height - 12, ..WINDOW }, count);
        // Coming from the end puts the first battle at the top.
        list.choose(count);
        list.choose(self.log.last_turn().iter().position(Entry::is_battle).unwrap_or(0));
        self.select(None);
        loop {
            self.cursor = self.log.last_turn()[list.chosen()].hex;
            let drop = if self.map.view.zoom() == Zoom::Normal { 2 } else { 6 };
            self.map.view.centre_on(Hex::new(self.cursor.col, self.cursor.row + drop));
            self.marks.clear(Mark::THREAT);
            self.notice = text!("The enemy's turn. \tUp\t and \tDown\t look, \tEsc\t closes.");
            self.refresh(shell);
            let is_high = self.map.view.middle(self.cursor).1 < MAP.bottom() - WINDOW.height - 12;
            let y = if is_high { MAP.bottom() - WINDOW.height - 1 } else { MAP.y + 1 };
            let window = Rect { y, ..WINDOW };
            list.move_to(shell.canvas.window(window, ""));
            list.draw(shell.canvas, &mut |canvas, row, index| {
                let entry = &self.log.last_turn()[index];
                canvas.text_in(row, &entry.words(self.view()), side_text(entry.side));
            });
            self.map.invalidate(window);
            while let Some(signal) = shell.wait_over(self)? {
                let is_closing = match signal {
                    Signal::Key(Key::Escape | Key::Enter | Key::Char(b'l' | b'L')) => true,
                    Signal::Press(x, y) => !window.contains(x, y),
                    _ => false,
                };
                match list.handle(signal) {
                    Some(ListAction::Moved) => break,
                    None if !is_closing => {}
                    _ => {
                        self.notice = Text::default();
                        return Ok(());
                    }
                }
            }
        }
    }
}
