//! When the shell lets the machine sleep, and a menu of two columns.

use core::cell::Cell;
use core::ops::Range;
use std::rc::Rc;

use super::*;
use crate::media::sound::Effect;
use crate::platform::{Frame, Note, Palette, Screen};
use crate::testing::TestMachine;
use crate::testing::script::parse;

/// Sleeps for as long as it may, and presses Enter after a second.
struct Sleeper {
    clock: Rc<Cell<u32>>,
    sleeps: Rc<Cell<u32>>,
    is_sounding: bool,
}

impl Screen for Sleeper {
    fn open(&mut self, _: &Palette) {}
    fn close(&mut self) {}
    fn present(&mut self, _: &Frame, _: Range<usize>, _: Range<usize>) {}

    fn has_mouse(&self) -> bool {
        false
    }

    fn poll(&mut self) -> Option<Input> {
        (self.clock.get() >= 1_000_000).then_some(Input::Key(Key::Enter))
    }

    fn idle(&mut self) {
        self.clock.update(|micros| micros + 1000);
    }

    fn sleep(&mut self) {
        assert!(!self.is_sounding, "a note would last too long");
        self.sleeps.update(|sleeps| sleeps + 1);
        self.clock.update(|micros| micros + LONGEST_SLEEP_MILLIS * 1000);
    }

    fn sound(&mut self, note: Option<Note>) {
        self.is_sounding = note.is_some();
    }
}

/// How many milliseconds `action` takes, and how often it sleeps.
fn millis_and_sleeps(action: impl FnOnce(&mut Shell)) -> (u32, u32) {
    let (mut machine, sleeps) = (TestMachine::new(), Rc::new(Cell::new(0)));
    let clock = machine.clock.clone();
    clock.set(0);
    let screen = Sleeper { clock: clock.clone(), sleeps: sleeps.clone(), is_sounding: false };
    machine.screen = Some(Box::new(screen));
    let mut canvas = Box::new(Canvas::new());
    action(&mut Shell::new(&mut machine, &mut canvas, Settings::default()));
    (clock.get() / 1000, sleeps.get())
}

#[test]
fn a_pause_sleeps_but_never_past_its_end() {
    assert_eq!(millis_and_sleeps(|shell| _ = shell.pause(15)), (15, 0));
    assert_eq!(millis_and_sleeps(|shell| _ = shell.pause(200)), (200, 3));
}

#[test]
fn a_wait_sleeps_once_the_sound_is_over() {
    assert_eq!(millis_and_sleeps(|shell| _ = shell.wait()), (19 * 55, 19));
    let after_a_call = millis_and_sleeps(|shell| {
        shell.sound.play(Effect::Turn);
        _ = shell.wait();
    });
    assert_eq!(after_a_call, (200 + 15 * 55, 15));
}

#[test]
fn a_long_menu_has_two_columns_for_keys_and_clicks() {
    let choose = |script| {
        let (mut machine, mut canvas) = (TestMachine::new(), Box::new(Canvas::new()));
        machine.attach_script(parse(script), 0);
        let shell = &mut Shell::new(&mut machine, &mut canvas, Settings::default());
        let menu = Menu { disabled: 1 << 12, ..Menu::new("", &["An item"; 20]) };
        menu.run(shell, &mut Blank).unwrap()
    };
    assert_eq!(choose("Down Right Enter"), Some(11));
    assert_eq!(choose("Down Down Right Left Enter"), Some(1));
    assert_eq!(choose("Up Enter"), Some(19));
    assert_eq!([choose("@150,145"), choose("@170,55")], [Some(9), Some(10)]);
}

struct Blank;

impl Backdrop for Blank {
    fn paint(&mut self, _: &mut Canvas) {}

    fn help(&mut self, _: &mut Shell) -> Flow {
        Ok(())
    }
}
