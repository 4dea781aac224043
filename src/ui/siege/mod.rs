//! A siege on the screen: shows its events, and asks for the orders of a human's stacks.

mod field;
mod panel;
#[cfg(test)]
mod tests;
mod words;

use arrayvec::ArrayVec;

use self::panel::{BUTTONS, Command};
use super::paint::{self, MAP, PROMPT, side_text};
use super::shell::{
    Backdrop, Covered, Dialog, Flow, List, ListAction, Menu, Shell, Signal, direction_of, hot_key,
};
use super::words::{capital, side_name};
use crate::board::Side;
use crate::gfx::colour::{FIRE, GOOD, TEXT, WHITE};
use crate::gfx::{Canvas, Rect, Style, Text, text};
use crate::hex::Hex;
use crate::platform::Key;
use crate::siege::{Area, Event, Order, Part, Role, Siege, Source, Spell};
use crate::sound::Effect;

const LOG_LENGTH: usize = 100;
const STEP_MILLIS: u32 = 150;
const BLOW_MILLIS: u32 = 450;
/// Long enough to read the reason for a machine's choice.
const RULED_MILLIS: u32 = 1100;

/// What the screen keeps through one siege.
pub struct Stage {
    attacker: Side,
    cursor: Hex,
    /// A spell that waits for its target.
    spell: Option<Spell>,
    log: ArrayVec<Event, LOG_LENGTH>,
    /// Whether events go unshown until a human has an order to give.
    is_skipping: bool,
}

/// The stage with its siege, ready to be drawn.
struct Scene<'a> {
    stage: &'a Stage,
    siege: &'a Siege,
    is_asking: bool,
}

impl Backdrop for Scene<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        self.draw_field(canvas, MAP);
        self.draw_panel(canvas);
        draw_prompt(canvas, "");
    }
}

fn draw_prompt(canvas: &mut Canvas, words: &str) {
    canvas.panel(PROMPT);
    canvas.text_in(PROMPT.inset(3, 1), words, TEXT);
}

impl Stage {
    pub const fn new(attacker: Side) -> Self {
        Self {
            attacker,
            cursor: Hex::new(0, 0),
            spell: None,
            log: ArrayVec::new_const(),
            is_skipping: false,
        }
    }

    const fn side(&self, role: Role) -> Side {
        if matches!(role, Role::Attacker) { self.attacker } else { self.attacker.enemy() }
    }

    const fn scene<'a>(&'a self, siege: &'a Siege, is_asking: bool) -> Scene<'a> {
        Scene { stage: self, siege, is_asking }
    }

    /// Covers the whole screen. `siege` is as the event's step left it.
    pub fn show(&mut self, shell: &mut Shell, siege: &Siege, event: Event) -> Flow {
        if self.log.is_full() {
            self.log.remove(0);
        }
        self.log.push(event);
        let place = |source| match source {
            Source::Stack(id) => Some(siege[id].hex),
            Source::Tower(tower) => Some(tower.hex()),
            Source::Spell(_) => None,
        };
        let (from, at, effect, is_ruled) = match event {
            Event::Hit { by, target, rule, .. } => {
                (place(by), siege[target].hex, Effect::Fire, rule.is_some())
            }
            Event::Battered { by, part, rule, .. } => {
                (place(by), part.hex(), Effect::Explosion, rule.is_some())
            }
            Event::Healed { target, .. } => (None, siege[target].hex, Effect::Select, true),
            Event::Cast { at, .. } => (None, at, Effect::Target, true),
            Event::Stepped { to, .. } => (None, to, Effect::Move, false),
            Event::Over(_) => return self.conclude(shell, siege, event),
            _ => return Ok(()),
        };
        let millis = match event {
            Event::Stepped { .. } => STEP_MILLIS,
            _ if is_ruled => RULED_MILLIS,
            _ => BLOW_MILLIS,
        };
        let millis = shell.settings.pace.scale(millis);
        if self.is_skipping || millis == 0 {
            return Ok(());
        }
        self.cursor = at;
        shell.sound.play(effect);
        self.scene(siege, false).paint(shell.canvas);
        draw_prompt(shell.canvas, &words::of(&event, siege));
        let (canvas, (x, y)) = (&mut *shell.canvas, field::middle(at));
        let clip = canvas.set_clip(MAP);
        if let Some(from) = from {
            canvas.line(field::middle(from), (x, y), FIRE[5]);
        }
        match event {
            Event::Hit { .. } | Event::Battered { is_hit: true, .. } => {
                _ = paint::explosion(canvas, (x, y), 7, 2)
            }
            Event::Healed { .. } => {
                _ = canvas.text(x, y - 3, "+", Style::new(GOOD).heading().centred())
            }
            _ => {}
        }
        canvas.set_clip(clip);
        if shell.pause(millis) {
            self.is_skipping = shell.poll()?.is_some();
        }
        Ok(())
    }

    fn conclude(&mut self, shell: &mut Shell, siege: &Siege, event: Event) -> Flow {
        shell.sound.play(Effect::Reinforcement);
        let story = text!("{}.", words::of(&event, siege));
        while Dialog::new("The siege", &story, &["\tL\tog", "\tO\tK"])
            .run(shell, &mut self.scene(siege, false))?
            == 0
        {
            self.show_log(shell, siege)?;
        }
        Ok(())
    }

    /// Gives an order that has passed its check, or none if the player wants the game's menu.
    pub fn ask(&mut self, shell: &mut Shell, siege: &Siege) -> Flow<Option<Order>> {
        let Some(id) = siege.stack_to_act() else { return Ok(None) };
        (self.cursor, self.spell, self.is_skipping) = (siege[id].hex, None, false);
        let (mut notice, mut is_drawn) = (Text::default(), false);
        loop {
            if !core::mem::replace(&mut is_drawn, true) {
                self.scene(siege, true).paint(shell.canvas);
            }
            self.draw_advice(shell.canvas, siege, &notice);
            let Some(signal) = shell.wait_over(&mut self.scene(siege, true))? else { continue };
            let before = self.cursor;
            let command = self.interpret(signal, siege);
            if self.cursor != before {
                let scene = self.scene(siege, true);
                [before, self.cursor]
                    .into_iter()
                    .for_each(|hex| scene.draw_field(shell.canvas, field::bounds(hex)));
                scene.draw_card(shell.canvas);
                notice = Text::default();
            }
            let Some(command) = command else { continue };
            is_drawn = false;
            let order = match (command, self.spell.take()) {
                (Command::Pick, Some(spell)) => Some(Order::Cast(spell, self.cursor)),
                (Command::Pick, None) => Some(self.order_at_cursor(siege)),
                (Command::Give(Order::Withdraw), _) if id.role() == Role::Attacker => {
                    let is_sure = shell.ask(
                        &mut self.scene(siege, true),
                        "Withdraw",
                        "Give up the siege?",
                    )?;
                    is_sure.then_some(Order::Withdraw)
                }
                (Command::Give(order), _) => Some(order),
                (Command::Cast, _) => self.choose_spell(shell, siege, id.role())?,
                (Command::Log, _) => self.show_log(shell, siege).map(|()| None)?,
                (Command::Menu, None) => return Ok(None),
                (Command::Menu, Some(_)) => None,
            };
            match order.map(|order| siege.check(order)) {
                Some(Ok(())) => return Ok(order),
                Some(Err(reason)) => {
                    shell.sound.play(Effect::Refuse);
                    notice = text!("\t{}.\t", capital(reason));
                }
                None => {}
            }
        }
    }

    fn order_at_cursor(&self, siege: &Siege) -> Order {
        let is_standing = Part::at(self.cursor).is_some_and(|part| siege.stands(part));
        let can_pass = siege.check(Order::Step(self.cursor)).is_ok();
        if !can_pass && (is_standing || siege.stack_at(self.cursor).is_some()) {
            Order::Attack(self.cursor)
        } else {
            Order::Step(self.cursor)
        }
    }

    fn draw_advice(&self, canvas: &mut Canvas, siege: &Siege, notice: &str) {
        let Some(id) = siege.stack_to_act() else { return };
        let target =
            siege.stack_at(self.cursor).filter(|_| siege.check(Order::Attack(self.cursor)).is_ok());
        let advice = match (self.spell, target) {
            _ if !notice.is_empty() => return draw_prompt(canvas, notice),
            (Some(spell), _) => {
                text!("Pick the stack for {}. \tEsc\t cancels.", Spell::NAMES[spell as usize])
            }
            (None, Some(target)) => words::forecast(siege, id, target),
            (None, None) => text!("Pick a light hex or an enemy. \tT\t is the next enemy."),
        };
        canvas.panel(PROMPT);
        let side = self.side(id.role());
        let end = canvas.text(PROMPT.x + 3, PROMPT.y + 2, side_name(side), side_text(side));
        canvas.text(end + 5, PROMPT.y + 2, &advice, TEXT);
    }

    /// Moves the cursor, and turns anything more into a command.
    fn interpret(&mut self, signal: Signal, siege: &Siege) -> Option<Command> {
        let Hex { col, row } = self.cursor;
        let hex = match signal {
            Signal::Key(Key::Enter) => return Some(Command::Pick),
            Signal::Key(Key::Escape) => return Some(Command::Menu),
            Signal::Key(Key::Tab | Key::Char(b't' | b'T')) => {
                let role = siege.stack_to_act()?.role();
                let role = if self.spell.is_some_and(Spell::is_for_a_friend) {
                    role
                } else {
                    role.enemy()
                };
                let mut stacks = siege.all_of(role);
                let after = stacks.clone().skip_while(|&id| siege[id].hex != self.cursor).nth(1);
                siege[after.or_else(|| stacks.next())?].hex
            }
            Signal::Key(Key::Char(letter)) => {
                let letter = Some(letter.to_ascii_lowercase());
                return BUTTONS
                    .iter()
                    .find(|button| hot_key(button.0) == letter)
                    .map(|button| button.1);
            }
            Signal::Key(Key::Left) => Hex::new(col - 1, row),
            Signal::Key(Key::Right) => Hex::new(col + 1, row),
            Signal::Key(key) => self.cursor.neighbor(direction_of(key)?),
            Signal::Press(x, y) if !MAP.contains(x, y) => return panel::command_at(x, y),
            Signal::Point(x, y) | Signal::Press(x, y) => field::hex_at(x, y)?,
            _ => return None,
        };
        self.cursor = Some(hex).filter(|&hex| Area::is_on_field(hex))?;
        matches!(signal, Signal::Press(..)).then_some(Command::Pick)
    }

    /// Gives an order at once only for the spell that needs no target.
    fn choose_spell(
        &mut self,
        shell: &mut Shell,
        siege: &Siege,
        role: Role,
    ) -> Flow<Option<Order>> {
        const USES: [&str; 7] = [
            "\tC\tlone a friend",
            "\tB\tlind an enemy",
            "\tE\tarthquake",
            "B\to\tlt",
            "C\tu\trse: half damage",
            "\tS\tlow: half speed",
            "B\tl\tess: more damage",
        ];
        let labels =
            Spell::ALL.map(|spell| text!("{}|{}", USES[spell as usize], siege.price(spell)));
        let items = labels.each_ref().map(|label| &**label);
        let disabled = Spell::ALL
            .iter()
            .rfold(0, |bits, &spell| bits << 1 | u32::from(siege.may_cast(role, spell).is_err()));
        if disabled.count_ones() as usize == Spell::ALL.len() {
            return Ok(Some(Order::Cast(Spell::Bless, self.cursor)));
        }
        let menu = Menu { place: MAP, disabled, ..Menu::new("Spells", &items) };
        self.spell = menu.run(shell, &mut self.scene(siege, true))?.map(|spell| Spell::ALL[spell]);
        Ok(self
            .spell
            .take_if(|spell| *spell == Spell::Earthquake)
            .map(|spell| Order::Cast(spell, Part::Gate.hex())))
    }

    fn show_log(&self, shell: &mut Shell, siege: &Siege) -> Flow {
        let area = Canvas::window_inside(Rect::SCREEN, true).inset(-2, -2);
        let mut list = List::new(area, self.log.len());
        list.choose(usize::MAX);
        loop {
            shell.canvas.window(Rect::SCREEN, "The siege so far");
            list.draw(shell.canvas, &mut |canvas, row, index| {
                let is_round = matches!(self.log[index], Event::Round(_));
                canvas.text_in(
                    row,
                    &words::of(&self.log[index], siege),
                    if is_round { WHITE } else { TEXT },
                );
            });
            while let Some(signal) = shell.wait_over(&mut Covered)? {
                match (list.handle(signal), signal) {
                    (Some(ListAction::Moved), _) => break,
                    (_, Signal::Key(_) | Signal::Press(..)) => return Ok(()),
                    _ => {}
                }
            }
        }
    }
}
