//! The formation editor: a design on the left, a sample enemy on the right, and the troops below.

use arrayvec::ArrayVec;

use super::Meeting;
use super::board::Slot;
use super::field::{Field, ON_MATS, SIDE};
use super::panel::{Buttons, TRAY};
use super::trial::Trial;
use crate::base::grid::Turn;
use crate::base::text::{Text, text};
use crate::media::gfx::Rect;
use crate::media::sound::Effect;
use crate::platform::Key;
use crate::ui::settings::SWITCH;
use crate::ui::shell::{Dialog, Flow, Menu, Shell, Signal, Stepper, hot_key};
use crate::wargame::battles::formation::{
    Catalog, Class, Design, Fault, Formation, MAX_TROOPS, Square, Stack, TroopId,
};
use crate::wargame::battles::siege::{Machine, Machines};
use crate::wargame::board::Side;
use crate::wargame::screens::help;

const MAX_UNDO: usize = 32;
/// The troop list has as many columns as the two grids, so that the cursor passes between them.
pub const COLUMNS: i32 = 2 * SIDE;
pub const SLOT: Rect = Rect::new(TRAY.x, TRAY.y + 2, 20, 20);

/// The first six are the buttons, and the rest are in the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Undo,
    Remove,
    Try,
    Save,
    Menu,
    Done,
    New,
    Open,
    Delete,
    Machines,
    Help,
    Leave,
}

const COMMANDS: [Command; 12] = {
    use Command::*;
    [Undo, Remove, Try, Save, Menu, Done, New, Open, Delete, Machines, Help, Leave]
};
const MENU: [&str; 6] = [
    "\tN\tew design",
    "\tO\tpen a design",
    "De\tl\tete a saved design",
    "Siege ma\tc\thines",
    "Help|F1",
    "\tQ\tuit the editor",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Empty,
    /// From the list, to be put on any number of squares.
    Troop(TroopId),
    /// A stack of the design, to be moved.
    Stack(Square),
}

pub struct Editor<'a> {
    /// A game's book, which never changes while it is played.
    pub given: &'a Catalog,
    /// A copy of it, with the designs that are now on the disk.
    pub catalog: &'a mut Catalog,
    pub design: Design,
    /// What there is to hire it with, in a game.
    pub gold: Option<u32>,
    pub hand: Hand,
    pub field: Field,
    pub trial: Trial,
    /// Replaces the prompt until the player next acts.
    pub notice: Text,
    /// The last change that was refused, likewise.
    pub fault: Option<Fault>,
    /// What the editor was given, which is kept elsewhere.
    pub start: Formation,
    /// What the troop list and the quotas were last drawn from.
    pub slots: [Option<Slot>; MAX_TROOPS],
    pub shown_fault: Option<Fault>,
    history: ArrayVec<Design, MAX_UNDO>,
    /// Where Tab takes the cursor: to the list from the grids, and back.
    parked: (i32, i32),
    /// Where the button went down.
    pressed: Option<(i32, i32)>,
}

/// Covers the screen. With `gold` it offers to hire the design, and then returns it. What it saves
/// is in the books that are read from then on.
#[inline(never)] // Keeps its stack out of the caller's other work.
pub fn edit(
    shell: &mut Shell,
    catalog: &Catalog,
    side: Side,
    start: &Design,
    gold: Option<u32>,
) -> Flow<Option<Design>> {
    let editor = &mut Editor {
        field: Field::new(&Meeting::in_the_open(catalog, [start; 2], side), ON_MATS),
        given: catalog,
        catalog: &mut { *catalog },
        design: *start,
        gold,
        hand: Hand::Empty,
        trial: Trial::new(side),
        notice: Text::default(),
        fault: None,
        start: start.formation,
        slots: [None; _],
        shown_fault: None,
        history: ArrayVec::new(),
        parked: (SIDE / 2, SIDE / 2),
        pressed: None,
    };
    editor.field.cursor = (0, SIDE);
    // A fault is told when it matters, before a save.
    _ = editor.reread(shell);
    Ok(editor.run(shell)?.then_some(editor.design))
}

impl Editor<'_> {
    pub fn buttons(&self) -> Buttons<'static> {
        Buttons(match self.gold {
            Some(_) => &["\tU\tndo", "\tR\temove", "\tT\try", "\tS\tave", "\tM\tenu", "\tH\tire"],
            None => &["\tU\tndo", "\tR\temove", "\tT\try", "\tS\tave", "\tM\tenu", "\tD\tone"],
        })
    }

    /// Returns whether the design is to be hired.
    fn run(&mut self, shell: &mut Shell) -> Flow<bool> {
        self.draw_all(shell.canvas);
        loop {
            let signal = shell.wait()?;
            let before = (self.field.cursor, self.hand, self.design);
            let is_on_square = self.follow(signal);
            let is_deed = matches!(signal, Signal::Key(_) | Signal::Press(..));
            if is_deed {
                (self.notice, self.fault) = (Text::default(), None);
            }
            let mut command = self.buttons().pressed(signal).map(|button| COMMANDS[button]);
            let mut is_stale = is_deed || before.0 != self.field.cursor;
            match signal {
                Signal::Press(..) if is_on_square => {
                    self.pressed = Some(self.field.cursor);
                    self.touch(shell);
                }
                // A drag ends as a second click would.
                Signal::Release
                    if self.pressed.take().is_some_and(|at| at != self.field.cursor)
                        && self.hand != Hand::Empty
                        && self.square().is_some() =>
                {
                    self.touch(shell);
                    is_stale = true;
                }
                Signal::Key(Key::Enter | Key::Char(b' ')) => {
                    self.touch(shell);
                    if self.listed().is_some_and(|troop| self.hand == Hand::Troop(troop)) {
                        self.switch_place();
                    }
                }
                Signal::Key(Key::Tab | Key::BackTab) => self.switch_place(),
                Signal::Key(Key::Escape) if self.hand != Hand::Empty => self.hand = Hand::Empty,
                Signal::Key(Key::Escape) => command = Some(Command::Menu),
                Signal::Key(Key::Delete) => command = Some(Command::Remove),
                Signal::Key(Key::Backspace) => command = Some(Command::Undo),
                Signal::Key(Key::Function(1)) => command = Some(Command::Help),
                Signal::Key(Key::Function(2)) => command = Some(Command::Save),
                Signal::Key(Key::Char(key)) if command.is_none() => {
                    let key = Some(key.to_ascii_lowercase());
                    let item = MENU.iter().position(|item| hot_key(item) == key);
                    command = item.map(|item| COMMANDS[Command::New as usize + item]);
                }
                _ => {}
            }
            if let Some(command) = command
                && let Some(is_hired) = self.obey(shell, command)?
            {
                return Ok(is_hired);
            }
            if command.is_some_and(|command| !matches!(command, Command::Undo | Command::Remove)) {
                self.draw_all(shell.canvas);
            } else if is_stale {
                self.draw(shell.canvas, before.2 != self.design);
            }
        }
    }

    /// Moves the cursor. Returns whether the signal was about a square or a listed troop.
    fn follow(&mut self, signal: Signal) -> bool {
        if let Signal::Point(x, y) | Signal::Press(x, y) | Signal::Drag(x, y) = signal
            && TRAY.inset(0, 2).contains(x, y)
        {
            self.field.cursor = ((x - SLOT.x) / SLOT.width, SIDE + (y - SLOT.y) / SLOT.height);
            return true;
        }
        self.field.follow(signal, SIDE + (self.catalog.troops.len() as i32 - 1) / COLUMNS + 1)
    }

    fn switch_place(&mut self) {
        if (self.parked.1 < SIDE) == (self.field.cursor.1 < SIDE) {
            self.parked = if self.parked.1 < SIDE { (0, SIDE) } else { (SIDE / 2, SIDE / 2) };
        }
        core::mem::swap(&mut self.field.cursor, &mut self.parked);
    }

    /// The troop of the list that is under the cursor.
    pub fn listed(&self) -> Option<TroopId> {
        let (col, row) = self.field.cursor;
        let place = (row - SIDE) * COLUMNS + col;
        (0..self.catalog.troops.len() as i32).contains(&place).then_some(TroopId(place as u8))
    }

    /// The square of the design that is under the cursor.
    fn square(&self) -> Option<Square> {
        let (grid, square) = self.field.spot()?;
        (grid == 0).then(|| square.turned(Turn::Left))
    }

    /// The design with a troop on an empty square. A commander takes over from the last.
    pub fn with(&self, troop: TroopId, at: Square) -> Formation {
        let (catalog, mut formation) = (&*self.catalog, self.design.formation);
        for (square, stack) in self.design.formation.grid.filled() {
            if catalog[troop].class == Class::Commander
                && catalog[stack.troop].class == Class::Commander
            {
                formation.grid[square] = None;
            }
        }
        formation.grid[at] = Stack::new(troop, catalog[troop].life());
        formation
    }

    /// Does what a click does.
    fn touch(&mut self, shell: &mut Shell) {
        let (mut formation, hand) = (self.design.formation, self.hand);
        shell.sound.play(Effect::Select);
        if let Some(troop) = self.listed() {
            self.hand = if hand == Hand::Troop(troop) { Hand::Empty } else { Hand::Troop(troop) };
        } else if let Some(square) = self.square() {
            let there = formation.grid[square];
            match hand {
                Hand::Stack(from) => {
                    (formation.grid[square], formation.grid[from]) = (formation.grid[from], there);
                    self.change(shell, formation);
                    self.hand = Hand::Empty;
                }
                Hand::Troop(troop)
                    if there.is_none_or(|there| {
                        [there.troop, troop]
                            .iter()
                            .all(|&id| self.catalog[id].class == Class::Commander)
                    }) =>
                {
                    self.change(shell, self.with(troop, square));
                    if self.catalog[troop].class == Class::Commander {
                        self.hand = Hand::Empty;
                    }
                }
                _ if there.is_some() => self.hand = Hand::Stack(square),
                _ => {}
            }
        }
    }

    /// Adopts a formation if it keeps to the quotas.
    fn change(&mut self, shell: &mut Shell, formation: Formation) {
        self.fault = formation.check(self.catalog).err();
        if self.fault.is_none() {
            self.adopt(&Design { formation, ..self.design });
        }
        shell.sound.play(if self.fault.is_none() { Effect::Move } else { Effect::Refuse });
    }

    /// As a step that can be undone.
    pub fn adopt(&mut self, design: &Design) {
        if *design != self.design {
            if self.history.is_full() {
                self.history.remove(0);
            }
            self.history.push(core::mem::replace(&mut self.design, *design));
        }
    }

    /// Returns whether the design is hired, once the editor is to close.
    fn obey(&mut self, shell: &mut Shell, command: Command) -> Flow<Option<bool>> {
        let (mut formation, hand) = (self.design.formation, self.hand);
        if let Hand::Stack(_) = hand {
            self.hand = Hand::Empty;
        }
        match command {
            Command::Undo => match self.history.pop() {
                Some(design) => self.design = design,
                None => self.notice = text!("There is nothing to undo."),
            },
            Command::Remove => {
                let square =
                    if let Hand::Stack(square) = hand { Some(square) } else { self.square() };
                match square.and_then(|square| formation.grid[square].take()) {
                    Some(_) => self.change(shell, formation),
                    None => self.notice = text!("First pick the stack that is to go."),
                }
            }
            Command::Menu => {
                if let Some(item) = Menu::new("Formation editor", &MENU).run(shell, self)? {
                    return self.obey(shell, COMMANDS[Command::New as usize + item]);
                }
            }
            Command::Try | Command::Save if formation.grid.is_empty() => {
                self.fault = Some(Fault::NoCommander);
            }
            Command::Try => self.trial.run(shell, self.catalog, &self.design)?,
            Command::Save => _ = self.save(shell)?,
            Command::Done if let Some(gold) = self.gold => match formation.price(self.catalog) {
                _ if formation.grid.is_empty() => self.fault = Some(Fault::NoCommander),
                price if price > gold => {
                    self.notice = text!("It costs \t{price}\t gold, and you have \t{gold}\t.");
                }
                _ => return Ok(Some(true)),
            },
            Command::Done | Command::Leave => return Ok(self.may_discard(shell)?.then_some(false)),
            Command::New if self.may_discard(shell)? => self.adopt(&Design::NONE),
            Command::Open if self.may_discard(shell)? => self.open(shell)?,
            Command::New | Command::Open => {}
            Command::Delete => self.delete(shell)?,
            Command::Machines => self.choose_machines(shell)?,
            Command::Help => help::formations(shell)?,
        }
        Ok(None)
    }

    fn choose_machines(&mut self, shell: &mut Shell) -> Flow {
        const LABELS: [&str; 4] = ["Catapult", "First-aid tent", "Ballista", "Ammunition cart"];
        let mut formation = self.design.formation;
        let steppers = &mut Machine::ALL.map(|machine| {
            let is_owned = formation.machines.has(machine);
            Stepper::choice(LABELS[machine as usize], is_owned.into(), &SWITCH)
        });
        let [catapult, tent, ballista, cart] =
            Machine::ALL.map(|machine| self.catalog.price_of(machine));
        let words = text!(
            "They fill no square, and fight only in a siege. A catapult (\t{catapult}\t gold) breaks walls, \
             a tent (\t{tent}\t) heals, a ballista (\t{ballista}\t) shoots, and with a cart (\t{cart}\t) \
             shooters never run dry."
        );
        let dialog = Dialog::new("Siege machines", &words, &["\tO\tK", "\tC\tancel"]);
        if (Dialog { steppers, ..dialog }).run(shell, self)? == 0 {
            let bits = steppers.iter().rfold(0, |bits, stepper| bits * 2 + stepper.value as u8);
            formation.machines = Machines::from_bits_truncate(bits);
            self.change(shell, formation);
        }
        Ok(())
    }
}
