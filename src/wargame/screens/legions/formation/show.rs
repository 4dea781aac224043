//! Acts out a field battle, blow by blow.

use super::Meeting;
use super::field::{Field, Spot};
use super::panel::prompt;
use super::scene::{self, FIRST, FOOT, GAP};
use super::square::{Look, Marks};
use crate::base::grid::Facing;
use crate::base::text::text;
use crate::base::wording::capital;
use crate::media::gfx::colour::{BLACK, GOLD, TEXT_DIM, WHITE};
use crate::media::gfx::{BODY, Canvas, Rect, Style};
use crate::media::scenes::EXPLOSION_FRAMES;
use crate::media::sound::Effect;
use crate::media::troop_sprites::{figure, side_cloth};
use crate::ui::PROMPT;
use crate::ui::settings::Pace;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::battles::formation::{Blow, Catalog, Stat, Stroke};
use crate::wargame::battles::siege::Role;

const FRAME_MILLIS: u32 = 30;
const OPENING_MILLIS: u32 = 450;
const RESULT_MILLIS: u32 = 900;
const FLIGHT_FRAMES: i32 = 5;
const HIT_FRAMES: i32 = 4;

/// Covers the screen. Any key or click skips to the result. With `waits` the result stays until the
/// next; without, the key that skipped is left to be taken.
pub fn watch(
    shell: &mut Shell,
    catalog: &Catalog,
    meeting: &Meeting,
    blows: &[Blow],
    waits: bool,
) -> Flow {
    let show = &mut Show::open(shell, catalog, meeting);
    blows.iter().for_each(|&blow| show.play(blow));
    show.close(waits)
}

pub struct Show<'a, 'b> {
    shell: &'a mut Shell<'b>,
    catalog: &'a Catalog,
    field: Field,
    /// The last wizard to cast.
    caster: Option<Spot>,
    /// A stack that has left its square, and where its figure is.
    charger: Option<(Spot, Rect)>,
    /// What the last frame drew over the field.
    covered: Rect,
    is_skipping: bool,
}

impl<'a, 'b> Show<'a, 'b> {
    pub fn open(shell: &'a mut Shell<'b>, catalog: &'a Catalog, meeting: &Meeting) -> Self {
        let (field, is_skipping) =
            (Field::new(meeting, FIRST), shell.settings.pace == Pace::Instant);
        let covered = Rect::default();
        let mut show =
            Self { shell, catalog, field, caster: None, charger: None, covered, is_skipping };
        show.field.gap = GAP;
        scene::backdrop(show.shell.canvas, meeting.terrains);
        prompt(show.shell.canvas, &meeting.challenge());
        show.draw_losses();
        show.frame(OPENING_MILLIS, &|_| Rect::default());
        show
    }

    pub fn play(&mut self, blow: Blow) {
        let (from, to) = ((blow.role as usize, blow.from), (blow.role.enemy() as usize, blow.to));
        if !self.is_skipping {
            self.deliver(blow, from, to);
        }
        self.field.meeting.battle.suffer(blow);
        if self.field.stack(to).is_none() {
            self.field.marks[to.0][to.1.index()] = Marks::DEATH;
        }
        if !self.is_skipping {
            self.land(blow, to);
        }
    }

    pub fn close(&mut self, waits: bool) -> Flow {
        self.withdraw();
        self.restore();
        self.draw_losses();
        let (meeting, canvas) = (&self.field.meeting, &mut *self.shell.canvas);
        canvas.banner(160, 17, &meeting.verdict(self.catalog, &meeting.battle), 2, &GOLD);
        prompt(canvas, &meeting.challenge());
        if !waits {
            self.pause(RESULT_MILLIS);
            return Ok(());
        }
        canvas.text_in(PROMPT.inset(3, 0), "Press a key", Style::new(TEXT_DIM).right());
        if self.is_skipping && self.shell.settings.pace != Pace::Instant {
            // The key that skipped the battle is not to dismiss its result.
            self.shell.poll()?;
        }
        while !matches!(self.shell.wait()?, Signal::Key(_) | Signal::Press(..)) {}
        Ok(())
    }

    /// Shows a blow on its way.
    fn deliver(&mut self, blow: Blow, from: Spot, to: Spot) {
        if !matches!(blow.stroke, Stroke::Sweep | Stroke::Retaliation) {
            self.withdraw();
        }
        let (striker, target) = (&self.catalog[blow.striker], &self.catalog[blow.target]);
        let deed = [
            "blasts",
            "freezes",
            "weakens",
            "drains",
            "shoots",
            "charges",
            "also hits",
            "strikes back at",
        ][blow.stroke as usize];
        let words = text!("\t{}\t {deed} \t{}\t.", capital(&striker.name), target.name);
        prompt(self.shell.canvas, &words);
        let (start, end) = (self.field.area(from), self.field.area(to));
        let colours = scene::glow(striker);
        match blow.stroke {
            Stroke::Spell if self.caster.replace(from) != Some(from) => {
                self.shell.sound.play(Effect::Spell);
                let (spell, first) = (striker.spell().along(Facing::West), self.field.grid_area(1));
                for frame in 0..FLIGHT_FRAMES + 2 {
                    self.frame(FRAME_MILLIS, &|canvas| {
                        scene::conjure(canvas, start, colours, frame)
                    });
                }
                self.shell.sound.play(Effect::Explosion);
                for frame in 0..EXPLOSION_FRAMES.into() {
                    self.frame(FRAME_MILLIS + 15, &|canvas| {
                        let mut covered = Rect::default();
                        for square in spell.squares() {
                            let area = scene::square_of(first, square);
                            scene::burst(canvas, area, striker, frame);
                            covered = covered.union(area);
                        }
                        covered
                    });
                }
            }
            Stroke::Arrow | Stroke::Drain => {
                let is_arrow = blow.stroke == Stroke::Arrow;
                self.shell.sound.play(if is_arrow { Effect::Arrow } else { Effect::Spell });
                for frame in 1..FLIGHT_FRAMES + 1 {
                    self.frame(FRAME_MILLIS, &|canvas| match is_arrow {
                        true => scene::volley(canvas, start, end, colours, frame, FLIGHT_FRAMES),
                        false => {
                            let area = end.toward(start, frame, FLIGHT_FRAMES);
                            scene::conjure(canvas, area, colours, frame)
                        }
                    });
                }
            }
            Stroke::Charge => {
                self.shell.sound.play(Effect::Move);
                let goal = Look::stand(end, self.field.faces_left(1)).moved(-15, 0);
                self.charger = Some((from, Look::stand(start, false)));
                self.run(goal, FLIGHT_FRAMES);
            }
            _ => {}
        }
    }

    /// Flashes the target, with the damage done.
    fn land(&mut self, blow: Blow, to: Spot) {
        let is_melee = matches!(blow.stroke, Stroke::Charge | Stroke::Sweep | Stroke::Retaliation);
        self.shell.sound.play(if is_melee { Effect::Clash } else { Effect::Move });
        self.draw_losses();
        let area = match self.charger {
            Some((spot, stand)) if spot == to => stand,
            _ => self.field.area(to),
        };
        let is_harmless = matches!(blow.stroke, Stroke::Freeze | Stroke::Weaken | Stroke::Drain);
        let damage = text!("-{}", blow.damage);
        let is_at_home = area == self.field.area(to);
        for frame in 0..if is_harmless { 2 } else { HIT_FRAMES } {
            self.field.marks[to.0][to.1.index()].set(Marks::STRUCK, frame == 0 && is_at_home);
            self.frame(FRAME_MILLIS, &|canvas| {
                if is_melee && frame < 2 {
                    scene::slash(canvas, area, frame);
                }
                if !is_harmless {
                    let plate = area.centred(BODY.width(&damage) + 4, 9).moved(0, -1 - frame);
                    canvas.fill(plate, BLACK);
                    canvas.text(plate.x + 2, plate.y + 1, &damage, WHITE);
                }
                area.inset(-2, 0)
            });
        }
        self.field.marks[to.0][to.1.index()].remove(Marks::STRUCK);
    }

    /// Moves the charger.
    fn run(&mut self, goal: Rect, frames: i32) {
        let Some((spot, start)) = self.charger else { return };
        for frame in 1..frames + 1 {
            self.charger = Some((spot, start.toward(goal, frame, frames)));
            self.frame(FRAME_MILLIS, &|_| Rect::default());
        }
    }

    /// Brings the charger back to its square.
    fn withdraw(&mut self) {
        if let Some((spot, _)) = self.charger {
            self.run(Look::stand(self.field.area(spot), false), 2);
        }
        self.charger = None;
    }

    /// Shows the field for a while, under whatever `draw` adds and returns the area of.
    fn frame(&mut self, millis: u32, draw: &dyn Fn(&mut Canvas) -> Rect) {
        if self.is_skipping {
            return;
        }
        let start = self.shell.platform.micros();
        self.restore();
        let canvas = &mut *self.shell.canvas;
        let clip = canvas.set_clip(self.field.grid_area(0).union(self.field.grid_area(1)));
        if let Some((spot, stand)) = self.charger
            && let Some(stack) = self.field.stack(spot)
        {
            let cloth = side_cloth(self.field.meeting.attacker);
            figure(
                canvas,
                (stand.x, stand.y),
                self.catalog[stack.troop][Stat::Figure],
                cloth,
                false,
            );
            self.covered = stand;
        }
        self.covered = self.covered.union(draw(canvas));
        canvas.set_clip(clip);
        let spent = self.shell.millis_since(start);
        self.is_skipping =
            self.shell.pause(self.shell.settings.pace.scale(millis).saturating_sub(spent));
    }

    fn pause(&mut self, millis: u32) {
        self.shell.pause(self.shell.settings.pace.scale(millis));
    }

    /// Draws the field without the charger or any effect.
    fn restore(&mut self) {
        let (field, covered) = (&mut self.field, core::mem::take(&mut self.covered));
        let west = field.grid_area(0);
        let gap = Rect { x: west.right(), width: GAP, ..west };
        scene::country(self.shell.canvas, gap.intersection(covered), field.meeting.terrains);
        field.forget(covered);
        let home = self.charger.map(|((_, square), _)| square);
        let away = home.and_then(|square| field.meeting.battle.grids[0][square].take());
        field.draw(self.shell.canvas, self.catalog);
        if let Some(square) = home {
            field.meeting.battle.grids[0][square] = away;
        }
    }

    fn draw_losses(&mut self) {
        let meeting = &self.field.meeting;
        for role in Role::BOTH {
            let area = Rect::new(20 + 150 * role as i32, FOOT.y + 3, 130, 26);
            meeting.draw_loss(self.shell.canvas, area, self.catalog, &meeting.battle, role);
        }
    }
}
