//! Gauntlet with no screen: `/ORDERS`, `/AUTO` and its part of `/CHECK`.

use crate::dice::MAX_QUEUED;
use crate::format::gauntlet::{self, Command, Report, Scores, spelling};
use crate::format::{Faults, Lines, Mode, Options, Output, Parsed, TextError, Words};
use crate::game::{Level, Player};
use crate::gauntlet::{Content, Order, Refusal, Sitting};
use crate::message::{Bytes, message};
use crate::platform::{Exit, Handle, Platform};
use crate::storage;

#[inline(never)] // Keeps its stack out of the other modes.
pub fn run(platform: &mut dyn Platform, sitting: &mut Sitting, options: &Options) -> Parsed<Exit> {
    gauntlet::open(platform, sitting, options)?;
    sitting.is_open = true;
    let mut batch = Batch { output: Output(platform), sitting };
    match options.mode {
        Mode::Orders(name @ b"-") => batch.follow(name, Handle::STANDARD_INPUT),
        Mode::Orders(name) => {
            let file = storage::open(batch.output.0, name)
                .map_err(|error| message!("{}: {error}", Bytes(name)))?;
            let exit = batch.follow(name, file);
            let _ = batch.output.0.close(file);
            exit
        }
        _ => {
            if batch.sitting.player() == Player::Human {
                batch.sitting.set_player(Player::Computer(Level::DEFAULT));
            }
            if options.seed.is_none() && options.load.is_none() {
                batch.output.line("game", &[("seed", &batch.sitting.run().seed)]);
            }
            batch.report().opening();
            batch.catch_up();
            Ok(Exit::Done)
        }
    }
}

/// Adds the faults of the data files and the high scores.
#[inline(never)] // Keeps the content out of its caller's stack.
pub fn check(platform: &mut dyn Platform, faults: &mut Faults) {
    gauntlet::read_content(platform, &mut Content::new(), faults);
    Scores::read(platform, faults);
}

struct Batch<'a> {
    output: Output<'a>,
    sitting: &'a mut Sitting,
}

impl<'a> Batch<'a> {
    fn report(&mut self) -> Report<'_, 'a> {
        let (content, run) = (self.sitting.content(), self.sitting.run());
        Report { output: &mut self.output, content, run }
    }

    fn follow(&mut self, name: &[u8], file: Handle) -> Parsed<Exit> {
        let (mut lines, mut exit) = (Lines::new(file, u32::MAX), Exit::Done);
        self.report().opening();
        self.catch_up();
        loop {
            let outcome = match lines.advance(self.output.0) {
                Ok(true) => Command::parse(Words(lines.text()), self.sitting.content())
                    .and_then(|command| self.obey(command)),
                Ok(false) => return Ok(exit),
                Err(error @ TextError::LineTooLong) => Err(message!("{error}")),
                Err(error) => return Err(message!("{}:{}: {error}", Bytes(name), lines.number())),
            };
            if let Err(reason) = outcome {
                self.output.line("refused", &[("line", &lines.number()), ("reason", &reason)]);
                exit = Exit::OrderRefused;
            }
        }
    }

    /// Lets the enemy and the computer play until a human must.
    fn catch_up(&mut self) {
        while let Some(orders) = self.sitting.unattended_orders() {
            let outcome = orders.into_iter().try_for_each(|order| self.play(order));
            assert!(outcome.is_ok(), "the computer gave an order that was refused");
        }
        self.report().choices();
    }

    fn play(&mut self, order: Order) -> Result<(), Refusal> {
        self.sitting.play(order)?.into_iter().for_each(|event| self.report().event(event));
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Parsed {
        match command {
            Command::Show => {
                self.report().show();
                Ok(())
            }
            Command::Save(name) => return self.save(name),
            _ if self.sitting.run().is_over() => Err(Refusal::Over),
            Command::Play(order) => self.play(order).map(|()| self.catch_up()),
            Command::Dice(rolls) => self.queue_dice(&rolls),
            Command::Suggest => {
                for order in self.sitting.advice(Sitting::BEST) {
                    let order = spelling(order, self.sitting.content());
                    self.output.line("suggested", &[("order", &order)]);
                }
                Ok(())
            }
        }
        .map_err(|refusal| message!("{refusal}"))
    }

    fn save(&mut self, name: &str) -> Parsed {
        let name = name.as_bytes();
        gauntlet::save(self.output.0, name, self.sitting)
            .map_err(|error| message!("cannot save {}: {error}", Bytes(name)))?;
        self.output.line("saved", &[]);
        Ok(())
    }

    /// Queues all of the rolls or none.
    fn queue_dice(&mut self, rolls: &[u8]) -> Result<(), Refusal> {
        if self.sitting.run().dice.queued().len() + rolls.len() > MAX_QUEUED {
            return Err(Refusal::TooManyDice);
        }
        rolls.iter().try_for_each(|&roll| self.play(Order::Die(roll)))
    }
}
