//! The editor as a player meets it: keys and clicks in, files out.

mod drawing;
mod files;
mod random;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::panel::CONTROLS;
use super::*;
use crate::board::{Map, Terrain};
use crate::classic::Rules;
use crate::gfx::Canvas;
use crate::platform::{Button, Frame, Input, Key, Note, Palette, Screen};
use crate::testing::Machine;

/// Fills the view exactly, so that every hex has a fixed place on the screen.
const BLANK: &str = "version 1\nsize 13 10\nterrain\n";
const ARMY: &str = "version 1\nblue armor random x1\nred armor random x1\n";
/// Saves over the standard map, and leaves.
const SAVE_AND_LEAVE: &str = "F2 r x";

const NAMED_KEYS: [(&str, Key); 18] = [
    ("Space", Key::Char(b' ')),
    ("Enter", Key::Enter),
    ("Esc", Key::Escape),
    ("Bksp", Key::Backspace),
    ("Del", Key::Delete),
    ("Tab", Key::Tab),
    ("BackTab", Key::BackTab),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PgDn", Key::PageDown),
    ("F1", Key::Function(1)),
    ("F2", Key::Function(2)),
    ("F3", Key::Function(3)),
];

/// Gives its inputs one at a time, and then Ctrl-C. A gap lets a tenth of a second pass.
struct Player {
    inputs: Rc<RefCell<VecDeque<Option<Input>>>>,
    clock: Rc<std::cell::Cell<u32>>,
}

impl Screen for Player {
    fn open(&mut self, _: &Palette) {}
    fn close(&mut self) {}
    fn present(&mut self, _: &Frame, _: Range<usize>, _: Range<usize>) {}
    fn sound(&mut self, _: Option<Note>) {}

    fn has_mouse(&self) -> bool {
        true
    }

    fn poll(&mut self) -> Option<Input> {
        self.inputs.borrow_mut().pop_front().unwrap_or(Some(Input::Interrupt))
    }

    fn idle(&mut self) {
        self.clock.set(self.clock.get() + 100_000);
    }
}

/// A word is a key's name, or letters to type, or a mouse action at `x,y` or at the hex `#col,row`:
/// `@` clicks, `[` presses, `>` moves and `]` releases. `_` waits.
fn parse(script: &str) -> Vec<Option<Input>> {
    let mut inputs = Vec::new();
    for word in script.split_whitespace() {
        let place =
            word[1..].split_once(',').map(|(x, y)| match (x.strip_prefix('#'), y.parse()) {
                (Some(col), Ok::<i16, _>(row)) => {
                    let col: i16 = col.parse().unwrap();
                    (12 + col * 18, 20 + row * 18 + col % 2 * 9)
                }
                (_, y) => (x.parse().unwrap(), y.unwrap()),
            });
        let ((x, y), button) = (place.unwrap_or_default(), Button::Left);
        let (press, release) = (Input::Pressed { button, x, y }, Input::Released { button, x, y });
        match (&word[..1], NAMED_KEYS.iter().find(|(name, _)| *name == word)) {
            (_, Some(&(_, key))) => inputs.push(Some(Input::Key(key))),
            ("@", _) => inputs.extend([Some(press), Some(release)]),
            ("[", _) => inputs.push(Some(press)),
            (">", _) => inputs.extend([Some(Input::PointerMoved { x, y }), None]),
            ("]", _) => inputs.push(Some(release)),
            ("_", _) => inputs.push(None),
            _ => inputs.extend(word.bytes().map(|letter| Some(Input::Key(Key::Char(letter))))),
        }
    }
    inputs
}

/// A click on one of the panel's controls.
fn button(command: Command) -> String {
    let control = CONTROLS.iter().find(|control| control.command == command).unwrap();
    let (x, y) = control.area().centre();
    format!("@{x},{y}")
}

struct Studio {
    machine: Machine,
    editor: Box<Editor>,
    session: Box<Session>,
    canvas: Box<Canvas>,
}

impl Studio {
    fn new() -> Self {
        let map = BLANK.to_string() + &".............\n".repeat(10);
        Self::on(Machine::new().with_file("MAPFILE.DAT", map).with_file("MAPUNITS.DAT", ARMY))
    }

    fn on(machine: Machine) -> Self {
        let (editor, session) = (Box::new(Editor::new()), Box::new(Session::new()));
        Self { machine, editor, session, canvas: Box::new(Canvas::new()) }
    }

    /// One visit. Returns how it ended, and how many inputs it left.
    fn feed(&mut self, inputs: Vec<Option<Input>>) -> (Flow<Option<Scenario>>, usize) {
        let inputs = Rc::new(RefCell::new(VecDeque::from(inputs)));
        let player = Player { inputs: inputs.clone(), clock: self.machine.clock.clone() };
        self.machine.screen = Some(Box::new(player));
        let mut rules = Rules::new();
        let mut shell =
            Shell::new(&mut self.machine, &mut self.canvas, &mut rules, Default::default());
        let picture = &mut Picture::new();
        let outcome = self.editor.run(&mut shell, &mut self.session, picture);
        assert_eq!(self.canvas.overflows(), 0, "some text did not fit");
        assert_eq!(self.machine.open_files(), 0);
        (outcome, inputs.borrow().len())
    }

    /// A visit that must end with the script's last input.
    #[track_caller]
    fn visit(&mut self, script: &str) -> Option<Scenario> {
        let (outcome, left) = self.feed(parse(script));
        assert_eq!(left, 0, "the editor closed early");
        outcome.expect("the editor was still open")
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.machine.files[name]).replace("\r\n", "\n")
    }

    fn names(&self) -> Vec<&str> {
        self.machine.files.keys().map(String::as_str).collect()
    }

    fn map(&mut self, name: &str) -> Map {
        let (mut map, mut faults) = (Map::new(), Faults::first_only());
        crate::format::read_map(&mut self.machine, name.as_bytes(), &mut map, &mut faults);
        faults.into_result().unwrap();
        map
    }
}

/// The studio after a script has edited the blank map, with the cursor starting on 6,5.
#[track_caller]
fn edited(script: &str) -> Studio {
    let mut studio = Studio::new();
    studio.visit(&format!("{script} {SAVE_AND_LEAVE}"));
    studio
}

fn count(map: &Map, terrain: Terrain) -> usize {
    map.hexes().filter(|&hex| map.terrain(hex) == terrain).count()
}
