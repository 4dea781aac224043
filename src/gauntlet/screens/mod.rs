//! Gauntlet on the screen. The camp and the fight share one table: the group in the middle, a
//! panel in each upper corner, and the dice along the bottom.

mod bench;
mod camp;
mod card;
mod commands;
mod fight;
mod front;
pub mod help;
mod menu;
pub mod paint;
mod panels;
mod savable;
mod screen;
mod show;
#[cfg(test)]
mod tests;
mod wording;

pub use bench::bench;
pub use front::{Entrance, run};

use self::commands::Command;
use self::screen::Shown;
use crate::base::player::Player;
use crate::base::text::{Text, text};
use crate::base::wording::capital;
use crate::gauntlet::ai::Advice;
use crate::gauntlet::rules::{Order, Phase, Post, Refusal, Run, Spot, Square};
use crate::gauntlet::session::Session;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell, Signal};

/// In camp, the troops for hire stand where this group would.
const SHOP: Post = Post::West;

struct RunScreen<'a> {
    session: &'a mut Session,
    /// The run as it is shown, which lags while an order is being acted out.
    run: Run,
    cursor: Spot,
    /// In camp: the troop, or the kind for hire, that has been picked up.
    held: Option<Spot>,
    /// The face of the die that the player has picked. With none, the table offers one.
    picked: Option<u8>,
    /// Stands in for the prompt until the next command.
    notice: Text,
    /// What the enemy or the computer has yet to do, last first.
    pending: Advice,
    /// Whether the rest of the enemy's turn is to be shown at once.
    is_skipping: bool,
    is_leaving: bool,
    shown: Shown,
}

impl<'a> RunScreen<'a> {
    fn new(session: &'a mut Session) -> Self {
        let mut table = Self {
            run: session.run().clone(),
            session,
            cursor: Spot::new(SHOP, Square::default()),
            held: None,
            picked: None,
            notice: Text::default(),
            pending: Advice::new(),
            is_skipping: false,
            is_leaving: false,
            shown: Shown::NOTHING,
        };
        table.sit_down();
        table
    }

    /// Starts afresh with the sitting's run.
    fn sit_down(&mut self) {
        self.pending.clear();
        self.catch_up();
        self.change_scene();
    }

    fn change_scene(&mut self) {
        let post = if self.is_in_camp() && self.run.cleared == 0 { SHOP } else { Post::Blue };
        (self.cursor, self.held, self.shown) =
            (Spot::new(post, Square::default()), None, Shown::NOTHING);
        self.aim_cursor();
    }

    fn catch_up(&mut self) {
        (self.run, self.picked) = (self.session.run().clone(), None);
    }

    /// Returns when the run is over, or the player leaves it.
    fn play(&mut self, shell: &mut Shell) -> Flow {
        while !self.is_leaving && !self.run.is_over() {
            self.draw(shell.canvas);
            if self.is_attended() {
                self.is_skipping = false;
                let signal = shell.wait()?;
                self.respond(shell, signal)?;
            } else {
                self.watch(shell)?;
            }
        }
        Ok(())
    }

    fn respond(&mut self, shell: &mut Shell, signal: Signal) -> Flow {
        if let Signal::Point(x, y) | Signal::Press(x, y) = signal {
            self.cursor = self.spot_at(x, y).unwrap_or(self.cursor);
        }
        let Some(command) = self.command(signal) else { return Ok(()) };
        self.notice = Text::default();
        match command {
            Command::Step(toward) => self.step(toward),
            Command::Escape if self.held.take().is_some() => {}
            _ if command.is_general() => self.obey(shell, command)?,
            _ if self.is_in_camp() => self.obey_in_camp(shell, command)?,
            _ => self.obey_in_fight(shell, command)?,
        }
        Ok(())
    }

    /// Shows one order of the enemy's or the computer's, unless the player breaks in.
    fn watch(&mut self, shell: &mut Shell) -> Flow {
        if self.is_paced(shell)
            && let Some(signal @ (Signal::Key(_) | Signal::Press(..))) = shell.poll()?
        {
            match self.command(signal).filter(|command| command.is_general()) {
                Some(command) => return self.obey(shell, command),
                None => self.is_skipping = self.session.player() == Player::Human,
            }
        }
        if self.pending.is_empty() {
            self.pending = self.session.unattended_orders().unwrap_or_default();
            self.pending.reverse();
        }
        self.pending.pop().map_or(Ok(()), |order| self.give(shell, order).map(drop))
    }

    /// Plays an order and acts it out, or says why not. Returns whether it was played.
    fn give(&mut self, shell: &mut Shell, order: Order) -> Flow<bool> {
        match self.session.play(order) {
            Ok(events) => self.show(shell, &events).map(|()| true),
            Err(refusal) => {
                self.refuse(shell, refusal);
                Ok(false)
            }
        }
    }

    fn refuse(&mut self, shell: &mut Shell, refusal: Refusal) {
        let reason = match refusal {
            Refusal::MustAssign(_) => text!("every troop that can act must assign a die"),
            Refusal::OutOfReach { .. } => text!("that is out of reach; the lit squares are not"),
            Refusal::Nobody(_) => text!("pick one of your troops first"),
            _ => text!("{refusal}"),
        };
        self.notice = text!("{}.", capital(&reason));
        shell.sound.play(Effect::Refuse);
    }

    fn is_in_camp(&self) -> bool {
        self.run.phase == Phase::Camp
    }

    /// Whether the next order is a human's.
    fn is_attended(&self) -> bool {
        self.session.player() == Player::Human
            && (self.is_in_camp() || self.run.fight.active == Post::Blue)
    }
}
