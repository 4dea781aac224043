//! Animates a field battle, blow by blow.

use super::BattleSetup;
use super::grid_view::{GridSquare, GridView};
use super::panel::prompt;
use super::scene::{self, FIRST, FOOT, GAP};
use super::square::{SquareAppearance, SquareMarks};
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

/// Shows a battle on the whole screen. Any key or click skips to the result. With `waits`, the
/// result stays until another key or click. Without it, the key that skipped is left in the queue
/// for the caller.
pub fn watch(
    shell: &mut Shell,
    catalog: &Catalog,
    setup: &BattleSetup,
    blows: &[Blow],
    waits: bool,
) -> Flow {
    let animation = &mut BattleAnimation::open(shell, catalog, setup);
    blows.iter().for_each(|&blow| animation.play(blow));
    animation.close(waits)
}

/// A field battle being shown. It applies each blow to its own copy of the battle, and so needs
/// only the starting position and the blows.
pub struct BattleAnimation<'a, 'b> {
    shell: &'a mut Shell<'b>,
    catalog: &'a Catalog,
    view: GridView,
    /// The last wizard to cast.
    caster: Option<GridSquare>,
    /// A stack that has left its square, and where its figure is.
    charger: Option<(GridSquare, Rect)>,
    /// The area that the last frame's effects covered, which the next must repaint.
    covered: Rect,
    is_skipping: bool,
}

impl<'a, 'b> BattleAnimation<'a, 'b> {
    pub fn open(shell: &'a mut Shell<'b>, catalog: &'a Catalog, setup: &BattleSetup) -> Self {
        let (view, is_skipping) =
            (GridView::new(setup, FIRST), shell.settings.pace == Pace::Instant);
        let covered = Rect::default();
        let mut animation =
            Self { shell, catalog, view, caster: None, charger: None, covered, is_skipping };
        animation.view.gap = GAP;
        scene::backdrop(animation.shell.canvas, setup.terrains);
        prompt(animation.shell.canvas, &setup.headline());
        animation.draw_losses();
        animation.frame(OPENING_MILLIS, &|_| Rect::default());
        animation
    }

    pub fn play(&mut self, blow: Blow) {
        let (from, to) = ((blow.role as usize, blow.from), (blow.role.enemy() as usize, blow.to));
        if !self.is_skipping {
            self.show_attack(blow, from, to);
        }
        self.view.setup.battle.suffer(blow);
        if self.view.stack(to).is_none() {
            self.view.marks[to.0][to.1.index()] = SquareMarks::DEATH;
        }
        if !self.is_skipping {
            self.show_hit(blow, to);
        }
    }

    pub fn close(&mut self, waits: bool) -> Flow {
        self.return_charger();
        self.erase_effects();
        self.draw_losses();
        let (setup, canvas) = (&self.view.setup, &mut *self.shell.canvas);
        canvas.banner(160, 17, &setup.result_text(self.catalog, &setup.battle), 2, &GOLD);
        prompt(canvas, &setup.headline());
        if !waits {
            self.pause(RESULT_MILLIS);
            return Ok(());
        }
        canvas.text_in(PROMPT.inset(3, 0), "Press a key", Style::new(TEXT_DIM).right());
        if self.is_skipping && self.shell.settings.pace != Pace::Instant {
            // Discard the key that skipped the battle, so that it does not dismiss the result too.
            self.shell.poll()?;
        }
        while !matches!(self.shell.wait()?, Signal::Key(_) | Signal::Press(..)) {}
        Ok(())
    }

    /// Shows a blow on its way.
    fn show_attack(&mut self, blow: Blow, from: GridSquare, to: GridSquare) {
        if !matches!(blow.stroke, Stroke::Sweep | Stroke::Retaliation) {
            self.return_charger();
        }
        let (striker, target) = (&self.catalog[blow.striker], &self.catalog[blow.target]);
        let action = [
            "blasts",
            "freezes",
            "weakens",
            "drains",
            "shoots",
            "charges",
            "also hits",
            "strikes back at",
        ][blow.stroke as usize];
        let words = text!("\t{}\t {action} \t{}\t.", capital(&striker.name), target.name);
        prompt(self.shell.canvas, &words);
        let (start, end) = (self.view.area(from), self.view.area(to));
        let colours = scene::element_colours(striker);
        match blow.stroke {
            Stroke::Spell if self.caster.replace(from) != Some(from) => {
                self.shell.sound.play(Effect::Spell);
                let (spell, first) = (striker.spell().along(Facing::West), self.view.grid_area(1));
                for frame in 0..FLIGHT_FRAMES + 2 {
                    self.frame(FRAME_MILLIS, &|canvas| {
                        scene::casting_sparks(canvas, start, colours, frame)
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
                            scene::casting_sparks(canvas, area, colours, frame)
                        }
                    });
                }
            }
            Stroke::Charge => {
                self.shell.sound.play(Effect::Move);
                let goal =
                    SquareAppearance::figure_area(end, self.view.faces_left(1)).moved(-15, 0);
                self.charger = Some((from, SquareAppearance::figure_area(start, false)));
                self.move_charger(goal, FLIGHT_FRAMES);
            }
            _ => {}
        }
    }

    /// Flashes the target, with the damage done.
    fn show_hit(&mut self, blow: Blow, to: GridSquare) {
        let is_melee = matches!(blow.stroke, Stroke::Charge | Stroke::Sweep | Stroke::Retaliation);
        self.shell.sound.play(if is_melee { Effect::Clash } else { Effect::Move });
        self.draw_losses();
        let area = match self.charger {
            Some((home, figure_area)) if home == to => figure_area,
            _ => self.view.area(to),
        };
        let is_harmless = matches!(blow.stroke, Stroke::Freeze | Stroke::Weaken | Stroke::Drain);
        let damage = text!("-{}", blow.damage);
        let is_at_home = area == self.view.area(to);
        for frame in 0..if is_harmless { 2 } else { HIT_FRAMES } {
            self.view.marks[to.0][to.1.index()].set(SquareMarks::STRUCK, frame == 0 && is_at_home);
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
        self.view.marks[to.0][to.1.index()].remove(SquareMarks::STRUCK);
    }

    /// Moves the charging stack's figure to `goal`.
    fn move_charger(&mut self, goal: Rect, frames: i32) {
        let Some((home, start)) = self.charger else { return };
        for frame in 1..frames + 1 {
            self.charger = Some((home, start.toward(goal, frame, frames)));
            self.frame(FRAME_MILLIS, &|_| Rect::default());
        }
    }

    /// Brings the charger back to its square.
    fn return_charger(&mut self) {
        if let Some((home, _)) = self.charger {
            self.move_charger(SquareAppearance::figure_area(self.view.area(home), false), 2);
        }
        self.charger = None;
    }

    /// Shows one frame for `millis`. `draw` adds the frame's effects, and returns the area that
    /// they cover.
    fn frame(&mut self, millis: u32, draw: &dyn Fn(&mut Canvas) -> Rect) {
        if self.is_skipping {
            return;
        }
        let start = self.shell.platform.micros();
        self.erase_effects();
        let canvas = &mut *self.shell.canvas;
        let clip = canvas.set_clip(self.view.grid_area(0).union(self.view.grid_area(1)));
        if let Some((home, figure_area)) = self.charger
            && let Some(stack) = self.view.stack(home)
        {
            let cloth = side_cloth(self.view.setup.attacker);
            figure(
                canvas,
                (figure_area.x, figure_area.y),
                self.catalog[stack.troop][Stat::Figure],
                cloth,
                false,
            );
            self.covered = figure_area;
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

    /// Draws the grids without the charging stack or any effect.
    fn erase_effects(&mut self) {
        let (view, covered) = (&mut self.view, core::mem::take(&mut self.covered));
        let west = view.grid_area(0);
        let gap = Rect { x: west.right(), width: GAP, ..west };
        scene::country(self.shell.canvas, gap.intersection(covered), view.setup.terrains);
        view.invalidate(covered);
        let home = self.charger.map(|((_, square), _)| square);
        let away = home.and_then(|square| view.setup.battle.grids[0][square].take());
        view.draw(self.shell.canvas, self.catalog);
        if let Some(square) = home {
            view.setup.battle.grids[0][square] = away;
        }
    }

    fn draw_losses(&mut self) {
        let setup = &self.view.setup;
        for role in Role::BOTH {
            let area = Rect::new(20 + 150 * role as i32, FOOT.y + 3, 130, 26);
            setup.draw_loss(self.shell.canvas, area, self.catalog, &setup.battle, role);
        }
    }
}
