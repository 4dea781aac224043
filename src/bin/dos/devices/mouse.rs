//! The mouse, through INT 33h. The driver calls the loader's `on_mouse`, which queues every
//! press and release with its place, so none is lost however long the game looks away.

use arrayvec::ArrayVec;
use board_warfare::platform::{Button, HEIGHT, Input, WIDTH};

use crate::loader::{self, CLICK_QUEUE};
use crate::real_mode::{self, MOUSE, Registers};

const MOVES_AND_TWO_BUTTONS: u16 = 0x1F;
/// In mode 13h the driver counts two steps to a pixel across.
const RIGHT_EDGE: u16 = 2 * WIDTH as u16 - 1;
const BOTTOM_EDGE: u16 = HEIGHT as u16 - 1;

/// The driver's X in the low half and Y in the high half.
#[derive(Clone, Copy, PartialEq)]
struct Place(u32);

impl Place {
    const NOWHERE: Self = Self(u32::MAX);

    fn pixel(self) -> (i16, i16) {
        let across = (self.0 as i16).clamp(0, RIGHT_EDGE as i16);
        (across / 2, ((self.0 >> 16) as i16).clamp(0, BOTTOM_EDGE as i16))
    }
}

/// One entry of the loader's queue: eight bytes in this order.
struct Click {
    events: u8,
    buttons_down: u8,
    /// Where the next key would have gone in the BIOS's queue.
    key_position: u16,
    place: Place,
}

impl Click {
    fn oldest() -> Option<Self> {
        let taken = loader::address(loader::clicks_taken()).byte();
        let entry = loader::address(loader::clicks()).plus(usize::from(taken % CLICK_QUEUE) * 8);
        (taken != loader::address(loader::clicks_queued()).byte()).then(|| Self {
            events: entry.byte(),
            buttons_down: entry.plus(1).byte(),
            key_position: entry.plus(2).word(),
            place: Place(entry.plus(4).dword()),
        })
    }

    fn drop_oldest() {
        let taken = loader::address(loader::clicks_taken());
        // SAFETY: the counter lies in the loader's data, and the handler only reads it.
        unsafe { taken.write(&[taken.byte().wrapping_add(1)]) };
    }
}

pub struct Mouse {
    listening: bool,
    /// Where the game believes the pointer to be.
    reported: Place,
    /// What is left of the click being reported, last first.
    unreported: ArrayVec<Input, 4>,
}

impl Mouse {
    pub const fn new() -> Self {
        Self { listening: false, reported: Place::NOWHERE, unreported: ArrayVec::new_const() }
    }

    pub fn is_present(&self) -> bool {
        self.listening
    }

    /// Call it in graphics mode, which the driver notes when it is reset.
    pub fn open(&mut self) {
        if real_mode::vector(MOUSE).dword() == 0 {
            return;
        }
        // SAFETY: `close` takes the handler away again; the other calls use registers only.
        unsafe {
            self.listening = Registers::new(0x00).call(MOUSE).ax as u16 == 0xFFFF;
            if self.listening {
                Registers::new(0x07).dx(RIGHT_EDGE).call(MOUSE);
                Registers::new(0x08).dx(BOTTOM_EDGE).call(MOUSE);
                Registers::new(0x0C).cx(MOVES_AND_TWO_BUTTONS).dx(loader::on_mouse()).call(MOUSE);
            }
        }
    }

    /// Call it in text mode, so that the driver's ranges suit the next program.
    pub fn close(&mut self) {
        if core::mem::take(&mut self.listening) {
            // SAFETY: removes the handler, then resets the driver but not the slow hardware.
            unsafe {
                Registers { es: 0, ..Registers::new(0x0C) }.call(MOUSE);
                Registers::new(0x21).call(MOUSE);
            }
        }
    }

    /// Whether a click is waiting that came before the key at this position in the BIOS's queue.
    pub fn clicked_before(&self, key_position: u16) -> bool {
        !self.unreported.is_empty()
            || Click::oldest().is_some_and(|click| click.key_position == key_position)
    }

    /// The pointer is always reported to have reached a place before it clicks there.
    pub fn poll(&mut self) -> Option<Input> {
        if let Some(input) = self.unreported.pop() {
            return Some(input);
        }
        // Read first: a click that arrives in between must not be overtaken by a later move.
        let latest = Place(loader::address(loader::pointer_place()).dword());
        let click = Click::oldest();
        let place = click.as_ref().map_or(latest, |click| click.place);
        if place != self.reported {
            self.reported = place;
            let (x, y) = place.pixel();
            return Some(Input::PointerMoved { x, y });
        }
        self.unpack(&click?);
        Click::drop_oldest();
        self.unreported.pop()
    }

    /// A driver may report a press and a release at once; the button's state tells which was last.
    fn unpack(&mut self, click: &Click) {
        let (x, y) = click.place.pixel();
        for (button, index) in [(Button::Right, 1), (Button::Left, 0)] {
            let happened = |bit: u8| click.events >> (2 * index) & bit != 0;
            let press = happened(0b010).then_some(Input::Pressed { button, x, y });
            let release = happened(0b100).then_some(Input::Released { button, x, y });
            let is_down = click.buttons_down >> index & 1 != 0;
            let last_first = if is_down { [press, release] } else { [release, press] };
            self.unreported.extend(last_first.into_iter().flatten());
        }
    }
}
