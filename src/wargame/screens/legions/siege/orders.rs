//! Asks a human for a stack's order.

use super::panel::{self, BUTTONS, Command};
use super::{SiegeScreen, field, words};
use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, side_name};
use crate::media::gfx::Canvas;
use crate::media::sound::Effect;
use crate::platform::Key;
use crate::ui::shell::{Backdrop, Flow, Menu, Shell, Signal, direction_of, hot_key};
use crate::wargame::battles::siege::{
    AUTOMATIC, Area, CreatureAbilities, Order, Part, Role, Siege, Spell,
};
use crate::wargame::screens::help;

/// In the order of the spells.
const SPELLS: [&str; 7] = [
    "\tC\tlone a friend, until it is hit",
    "\tB\tlind an enemy for two rounds",
    "\tE\tarthquake: three hits on the fort",
    "B\to\tlt of lightning",
    "C\tu\trse an enemy: half damage",
    "\tS\tlow an enemy: half speed",
    "B\tl\tess a friend: more damage",
];

impl SiegeScreen {
    /// Asks for the acting stack's order. Returns one that has passed its check, or else a key for
    /// the play screen to handle, such as the menu's. A `notice` replaces the first prompt.
    pub fn ask(
        &mut self,
        shell: &mut Shell,
        siege: &Siege,
        notice: &str,
    ) -> Flow<Result<Order, Key>> {
        let Some(id) = siege.stack_to_act() else { return Ok(Err(Key::Escape)) };
        (self.siege, self.active, self.cursor) = (*siege, id, siege[id].hex);
        (self.is_asking, self.has_asked, self.human, self.is_skipping) =
            (true, true, id.role(), false);
        let order = self.read_order(shell, notice);
        (self.is_asking, self.is_painted) = (false, false);
        (self.reach, self.targets) = (Area::NONE, Area::NONE);
        order
    }

    fn read_order(&mut self, shell: &mut Shell, mut notice: &str) -> Flow<Result<Order, Key>> {
        let (mut spell, mut hint, mut refusal) = (None, None, None);
        self.is_painted = false;
        loop {
            if !self.is_painted {
                self.mark(spell);
                self.paint(shell.canvas);
            }
            self.draw_advice(shell.canvas, spell, hint, refusal);
            if !notice.is_empty() {
                panel::draw_prompt(shell.canvas, core::mem::take(&mut notice));
            }
            let before = self.cursor;
            let command = loop {
                let Some(signal) = shell.wait_over(self)? else { break None };
                let command = self.interpret(shell, signal);
                if command.is_some() || self.cursor != before {
                    break command;
                }
            };
            let advised = hint.take().filter(|_| self.cursor == before);
            let order = match command {
                None => None,
                Some(Command::Pick | Command::Hint) if advised.is_some() => advised,
                Some(Command::Pick) => Some(self.order_at(self.cursor, spell)),
                Some(command) => {
                    self.is_painted = false;
                    match (command, spell.take()) {
                        (Command::Leave(key), None) => return Ok(Err(key)),
                        _ => self.execute(shell, command, &mut spell, &mut hint)?,
                    }
                }
            };
            refusal = order.and_then(|order| self.siege.check(order).err());
            match (order, refusal) {
                (Some(order), None) => return Ok(Ok(order)),
                (Some(_), Some(_)) => shell.sound.play(Effect::Refuse),
                (None, _) => {}
            }
            for hex in [before, self.cursor] {
                self.draw_field(shell.canvas, field::bounds(hex));
            }
        }
    }

    /// A command that may lead to an order, to a spell that waits for its target, or to a hint.
    fn execute(
        &mut self,
        shell: &mut Shell,
        command: Command,
        spell: &mut Option<Spell>,
        hint: &mut Option<Order>,
    ) -> Flow<Option<Order>> {
        let mut order = None;
        match command {
            Command::Give(given) => {
                let question = match given {
                    Order::Auto => Some(("Auto", "Let the computer fight the rest of this siege?")),
                    Order::Withdraw => {
                        Some(("Withdraw", "Give up the siege, and keep what is left?"))
                    }
                    _ => None,
                };
                order = match question.filter(|_| self.siege.check(given).is_ok()) {
                    Some((title, question)) => shell.ask(self, title, question)?.then_some(given),
                    None => Some(given),
                };
            }
            // If no spell can be cast, try one anyway, so that its refusal tells the player why.
            Command::Cast if self.spells_denied() == u32::MAX => {
                order = Some(Order::Cast(Spell::Slow, self.cursor))
            }
            Command::Cast => match self.choose_spell(shell)? {
                Some(Spell::Earthquake) => {
                    order = Some(Order::Cast(Spell::Earthquake, Part::Gate.hex()))
                }
                chosen => *spell = chosen,
            },
            Command::Hint => {
                let advice = self.siege.advice(AUTOMATIC);
                if let Order::Step(hex) | Order::Attack(hex) | Order::Cast(_, hex) = advice {
                    self.cursor = hex;
                }
                *hint = Some(advice);
            }
            Command::Log => self.show_log(shell)?,
            Command::Help => help::siege(shell)?,
            Command::Pick | Command::Leave(_) => {}
        }
        self.is_painted = false;
        Ok(order)
    }

    /// Shades where the stack can go, and what it or a spell can be aimed at.
    fn mark(&mut self, spell: Option<Spell>) {
        let (siege, id) = (&self.siege, self.active);
        let reach = if spell.is_some() { Area::NONE } else { siege.reach(id) };
        let within = if siege.can_shoot(id) { Area::FIELD } else { reach.grown() };
        let mut targets = Area::NONE;
        for other in siege.living() {
            let hex = siege[other].hex;
            let is_target = match spell {
                Some(spell) => siege.check(Order::Cast(spell, hex)).is_ok(),
                None => other.role() != id.role() && within.contains(hex),
            };
            if is_target {
                targets.add(hex);
            }
        }
        if spell.is_none()
            && id.role() == Role::Attacker
            && siege[id].has(CreatureAbilities::BREAKS_WALLS)
        {
            for part in Part::ALL
                .into_iter()
                .filter(|&part| siege.stands(part) && within.contains(part.hex()))
            {
                targets.add(part.hex());
            }
        }
        (self.reach, self.targets) = (reach, targets);
    }

    fn order_at(&self, hex: Hex, spell: Option<Spell>) -> Order {
        let siege = &self.siege;
        let is_standing = Part::at(hex).is_some_and(|part| siege.stands(part))
            && self.active.role() == Role::Attacker;
        match spell {
            Some(spell) => Order::Cast(spell, hex),
            None if is_standing || siege.stack_at(hex).is_some() => Order::Attack(hex),
            None => Order::Step(hex),
        }
    }

    fn draw_advice(
        &self,
        canvas: &mut Canvas,
        spell: Option<Spell>,
        hint: Option<Order>,
        refusal: Option<&str>,
    ) {
        let (siege, id, hex) = (&self.siege, self.active, self.cursor);
        let (side, name) = (side_name(self.side(id.role())), &siege[id].creature.name);
        let prompt = match (refusal, hint, spell) {
            (Some(reason), ..) => text!("\t{}.\t", capital(reason)),
            (_, Some(hint), _) => {
                text!("{} H\ti\tnt again does it.", words::forecast(siege, id, hint))
            }
            _ if self.targets.contains(hex) => {
                words::forecast(siege, id, self.order_at(hex, spell))
            }
            (.., Some(_)) => {
                text!("Pick a stack on a red hex. \tT\t is the next, \tEsc\t cancels.")
            }
            _ if self.targets == Area::NONE => {
                text!("{side} {name}: pick a light hex to move to, or \tD\tefend.")
            }
            _ => text!("{side} {name}: move, or attack on a red hex. \tT\t is the next."),
        };
        panel::draw_prompt(canvas, &prompt);
        panel::draw_info(canvas, &self.info_at(hex));
    }

    /// The panel's text for a hex. For a machine or a tower it is its last choice, and for open
    /// ground the last choice of any.
    fn info_at(&self, hex: Hex) -> Text {
        let siege = &self.siege;
        let (stack, part) = (siege.stack_at(hex), Part::at(hex));
        let is_empty = stack.is_none() && part.is_none();
        let chosen = self
            .log
            .iter()
            .rfind(|event| event.rule().is_some() && (is_empty || self.origin(event) == Some(hex)));
        match (stack, chosen, part) {
            (Some(id), ..) if id.machine().is_none() || chosen.is_none() => words::card(siege, id),
            (_, Some(event), _) => words::describe_with_reason(event, siege),
            (.., Some(part)) => words::fort_part_card(siege, part),
            _ => words::card(siege, self.active),
        }
    }

    /// Moves the cursor, and turns anything more into a command.
    fn interpret(&mut self, shell: &mut Shell, signal: Signal) -> Option<Command> {
        let Hex { col, row } = self.cursor;
        let hex = match signal {
            _ if super::animation::handle_setting_key(shell, signal) => return None,
            Signal::Key(Key::Enter) => return Some(Command::Pick),
            Signal::Key(key @ (Key::Escape | Key::Function(2 | 3) | Key::Char(b'q' | b'Q'))) => {
                return Some(Command::Leave(key));
            }
            Signal::Key(Key::Tab | Key::Char(b't' | b'T')) => {
                let turn = |hex: Hex| ((hex.row - row) * 16 + hex.col - col - 1) as u8;
                self.targets.cheapest(&|hex| turn(hex).into())?
            }
            Signal::Key(Key::Char(letter)) => {
                let letter = Some(letter.to_ascii_lowercase());
                return BUTTONS
                    .iter()
                    .find(|button| hot_key(button.0) == letter)
                    .map(|button| button.2);
            }
            Signal::Key(Key::Left) => Hex::new(col - 1, row),
            Signal::Key(Key::Right) => Hex::new(col + 1, row),
            Signal::Key(key) => self.cursor.neighbor(direction_of(key)?),
            Signal::Press(x, y) if !field::FIELD.contains(x, y) => return panel::command_at(x, y),
            Signal::Point(x, y) | Signal::Press(x, y) => self.pointed_at(x, y)?,
            _ => return None,
        };
        self.cursor = Some(hex).filter(|&hex| Area::is_on_field(hex))?;
        matches!(signal, Signal::Press(..)).then_some(Command::Pick)
    }

    /// A figure is taller than its hex, so a target's head counts as the target.
    fn pointed_at(&self, x: i32, y: i32) -> Option<Hex> {
        let hex = field::hex_at(x, y)
            .map(|hex| if hides_behind_keep(hex) { Part::Keep.hex() } else { hex });
        let is_free = hex.is_none_or(|hex| self.siege.stack_at(hex).is_none());
        field::hex_at(x, y + 6).filter(|&below| is_free && self.targets.contains(below)).or(hex)
    }

    /// A bit for each spell, which is clear if it can be cast. All higher bits are set.
    pub(super) fn spells_denied(&self) -> u32 {
        let is_denied = |spell| self.siege.may_cast(self.active.role(), spell).is_err();
        Spell::ALL.iter().rfold(u32::MAX, |bits, &spell| bits << 1 | u32::from(is_denied(spell)))
    }

    fn choose_spell(&mut self, shell: &mut Shell) -> Flow<Option<Spell>> {
        let labels = Spell::ALL
            .map(|spell| text!("{}|{} mana", SPELLS[spell as usize], self.siege.price(spell)));
        let items = labels.each_ref().map(|label| &**label);
        let menu = Menu {
            place: field::FIELD,
            disabled: self.spells_denied(),
            ..Menu::new("Spells", &items)
        };
        Ok(menu.run(shell, self)?.map(|spell| Spell::ALL[spell]))
    }
}

const fn hides_behind_keep(hex: Hex) -> bool {
    hex.col == Part::Keep.hex().col && matches!(Part::Keep.hex().row - hex.row, 1 | 2)
}
