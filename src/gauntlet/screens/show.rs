//! Acts out the events of an order.

use core::fmt::Write;

use super::RunScreen;
use super::paint::{self, DIE, Look, group_area, spot_area, square_area};
use crate::base::grid::Turn;
use crate::base::player::Player;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, counted};
use crate::gauntlet::rules::{Event, Order, Post, Spot, Square};
use crate::media::gfx::{Canvas, Rect};
use crate::media::scenes::{EXPLOSION_FRAMES, explosion};
use crate::media::sound::Effect;
use crate::ui::settings::Pace;
use crate::ui::shell::{Flow, Shell};

const FRAME_MILLIS: u32 = 28;
const FLIGHT_FRAMES: i32 = 6;
const TURN_FRAMES: i32 = 5;
const TUMBLE_FRAMES: i32 = 5;

impl RunScreen<'_> {
    pub(super) fn show(&mut self, shell: &mut Shell, events: &[Event]) -> Flow {
        let is_watched = !self.is_attended();
        if let Some(Event::Defeated { .. }) = events.first() {
            self.show_defeats(shell, events);
        }
        for &event in events {
            match event {
                Event::Changed(Order::Move { .. }) => shell.sound.play(Effect::Move),
                Event::Changed(_) => shell.sound.play(Effect::Target),
                Event::Turned(post, turn) => self.show_turn(shell, post, turn),
                Event::Undone if !self.is_in_camp() && !self.run.fight.has_rolled() => {
                    let turned = self.run.fight.turned.unwrap_or(Turn::Left);
                    self.show_turn(shell, Post::Blue, turned.opposite());
                }
                Event::Rolled(_) => self.show_roll(shell),
                Event::Assigned { from, face, to } => self.show_flight(shell, from, face, to),
                Event::TurnBegun(Post::Blue) => {
                    self.notice = Text::default();
                    shell.sound.play(Effect::Turn);
                }
                Event::Met => self.show_meeting(shell)?,
                Event::Stalemate { blue, red } => {
                    let end = if blue > red { "the enemy withdraws" } else { "you are routed" };
                    let words = text!(
                        "Nobody has fallen for too long. Your troops are worth {blue} and the \
                         enemy's {red}, so {end}."
                    );
                    self.announce(shell, "Stalemate", &words)?;
                }
                Event::Cleared { bounty } if !self.session.run().is_over() => {
                    self.show_victory(shell, bounty)?;
                }
                _ => {}
            }
        }
        self.catch_up();
        if matches!(events.last(), Some(Event::Camped)) {
            self.change_scene();
        }
        self.aim_cursor();
        if is_watched && !self.is_attended() && !self.run.is_over() {
            self.draw(shell.canvas);
            // The totals stay a while, to be read before they take effect.
            let is_last = self.run.fight.has_rolled() && self.run.fight.actor.is_none();
            self.linger(shell, if is_last { 900 } else { 300 });
        }
        Ok(())
    }

    /// Whether there is time for any show.
    pub(super) fn is_paced(&self, shell: &Shell) -> bool {
        !self.is_skipping && shell.settings.pace != Pace::Instant
    }

    fn linger(&self, shell: &mut Shell, millis: u32) {
        if self.is_paced(shell) {
            shell.pause(shell.settings.pace.scale(millis));
        }
    }

    /// Shows the frames of a movement. Any key or click cuts it short.
    fn animate(
        &mut self,
        shell: &mut Shell,
        frames: i32,
        draw: &mut dyn FnMut(&mut Self, &mut Canvas, i32),
    ) {
        for frame in 0..if self.is_paced(shell) { frames } else { 0 } {
            let start = shell.platform.micros();
            draw(self, shell.canvas, frame);
            let left = FRAME_MILLIS.saturating_sub(shell.millis_since(start));
            if shell.pause(left) {
                break;
            }
        }
    }

    fn show_turn(&mut self, shell: &mut Shell, post: Post, turn: Turn) {
        shell.sound.play(Effect::Move);
        let squares = group_area(post);
        let looks: [_; Square::COUNT] = core::array::from_fn(|index| {
            self.shown.squares[Spot::new(post, Square::numbered(index)).index()].take()
        });
        self.animate(shell, TURN_FRAMES - 1, &mut |table, canvas, frame| {
            let content = table.session.content();
            let floor = Look { is_own: post == Post::Blue, ..Look::default() };
            for square in Square::all() {
                floor.draw(canvas, square_area(squares, square), square, content);
            }
            for (square, look) in Square::all().zip(looks) {
                let [from, to] = [square, square.turned(turn)].map(|at| square_area(squares, at));
                let area = from.toward(to, frame + 1, TURN_FRAMES);
                look.unwrap_or(floor).draw_figure(canvas, area, content);
            }
        });
    }

    fn show_roll(&mut self, shell: &mut Shell) {
        shell.sound.play(Effect::Fire);
        self.animate(shell, 2 * TUMBLE_FRAMES, &mut |table, canvas, frame| {
            table.draw_tray(canvas, Some(frame / 2));
        });
    }

    /// The die flies from the troop to its target.
    fn show_flight(&mut self, shell: &mut Shell, from: Spot, face: u8, to: Spot) {
        let Some(troop) = self.troop(from) else { return };
        if !self.is_attended() {
            let (name, other) = (self.name(from), self.name(to));
            let deed = if from.post == to.post { "shields" } else { "attacks" };
            self.notice = text!("The {name} {deed} the {other} with a \t{face}\t.");
        }
        self.draw(shell.canvas);
        let [start, end] = [from, to].map(|spot| spot_area(spot).centred(DIE.width, DIE.height));
        let (mut covered, mut under) = (Rect::default(), [0; (DIE.width * DIE.height) as usize]);
        self.animate(shell, FLIGHT_FRAMES, &mut |_, canvas, frame| {
            canvas.picture(covered, &under);
            covered = start.toward(end, frame + 1, FLIGHT_FRAMES);
            for (row, y) in under.chunks_mut(DIE.width as usize).zip(covered.y..) {
                row.copy_from_slice(&canvas.pixels_from(covered.x, y)[..row.len()]);
            }
            paint::die(canvas, (covered.x, covered.y), troop.colour, face);
        });
        shell.canvas.picture(covered, &under);
        shell.sound.play(Effect::Target);
    }

    fn show_defeats(&mut self, shell: &mut Shell, events: &[Event]) {
        shell.sound.play(Effect::Explosion);
        self.draw(shell.canvas);
        self.animate(shell, 2 * i32::from(EXPLOSION_FRAMES), &mut |table, canvas, frame| {
            for &event in events.iter().filter(|_| frame % 2 == 0) {
                let Event::Defeated { at, .. } = event else { continue };
                let (area, is_own) = (spot_area(at), at.post == Post::Blue);
                let clip = canvas.narrow_clip(area);
                let floor = Look { is_own, ..Look::default() };
                floor.draw(canvas, area, at.square, table.session.content());
                explosion(canvas, (area.centre().0, area.centre().1 + 2), 8, frame / 2);
                canvas.set_clip(clip);
                table.shown.squares[at.index()] = None;
            }
        });
        self.run.fight = self.session.run().fight.clone();
    }

    fn show_meeting(&mut self, shell: &mut Shell) -> Flow {
        self.catch_up();
        self.change_scene();
        let content = self.session.content();
        let encounter = *content.encounter(self.run.encounter);
        let mut words = text!("{}\n", encounter.story);
        for post in Post::ENEMIES {
            if let Some(card) = self.run.fight[post].card {
                _ = write!(words, "\n{}: \t{}\t", capital(post.name()), content.card(card).name);
            }
        }
        if encounter.is_ambush {
            _ = write!(words, "\n\nThe enemy strikes first.");
        }
        self.announce(shell, &encounter.name, &words)
    }

    fn show_victory(&mut self, shell: &mut Shell, bounty: u8) -> Flow {
        shell.sound.play(Effect::Reinforcement);
        let fallen = self.run.camp.members.count() - self.run.fight[Post::Blue].troops.count();
        let mut words = match fallen {
            0 => text!("You win \t{bounty}\t gold, and nobody is hurt."),
            _ => text!("You win \t{bounty}\t gold, with {} wounded.", counted(fallen, "troop")),
        };
        if let Err(error) = self.autosave(shell)? {
            _ = write!(words, "\n\nThe run could not be saved: {error}.");
        }
        self.announce(shell, "The field is yours", &words)
    }

    /// Waits for a human to read it.
    fn announce(&mut self, shell: &mut Shell, title: &str, words: &str) -> Flow {
        if self.session.player() == Player::Human {
            shell.tell(self, title, words)?;
        } else {
            self.notice = text!("\t{title}\t");
            self.draw(shell.canvas);
            self.linger(shell, 1200);
        }
        self.notice = Text::default();
        Ok(())
    }
}
