//! Draws the table, repainting only the parts that have changed.

use super::RunScreen;
use super::paint::{self, DIE, Look, Mark, TRAY, group_area, spot_area};
use crate::base::grid::Facing;
use crate::codec::Checksum;
use crate::gauntlet::rules::{DieColour, Grid, Ground, Health, Post, Spot, Spots, Square, Troop};
use crate::gauntlet::screens::help;
use crate::media::gfx::colour::{ACCENT, BLACK, BLUE, GOLD, RED, TEXT, WHITE};
use crate::media::gfx::{Canvas, Rect};
use crate::media::squares::grid_frame;
use crate::ui::PROMPT;
use crate::ui::shell::{Backdrop, Flow, Shell};

const DIE_PITCH: i32 = DIE.width + 1;

/// The parts that are drawn whole whenever anything in them changes.
#[derive(Clone, Copy)]
pub enum Part {
    Prompt,
    Tray,
    Inspector,
    Controls,
    WestNote,
    EastNote,
}

/// What each part of the screen was drawn from.
pub struct Shown {
    has_ground: bool,
    /// Whether a dialog may have been drawn over it since.
    is_behind_dialog: bool,
    facings: [Option<Facing>; 4],
    pub squares: [Option<Look>; Spot::COUNT],
    parts: [Option<Checksum>; 6],
}

impl Shown {
    /// For when something else has been drawn over the table.
    pub const NOTHING: Self = Self {
        has_ground: false,
        is_behind_dialog: false,
        facings: [None; 4],
        squares: [None; Spot::COUNT],
        parts: [None; 6],
    };

    /// Notes what a part is now drawn from. Returns whether that has changed.
    pub fn update(&mut self, part: Part, sources: &[&[u8]]) -> bool {
        let mut sum = Checksum::START;
        sources.iter().for_each(|bytes| sum.add(bytes));
        self.parts[part as usize].replace(sum) != Some(sum)
    }
}

impl Backdrop for RunScreen<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        self.draw(canvas);
        self.shown.is_behind_dialog = true;
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::show(shell)
    }
}

impl RunScreen<'_> {
    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        if self.shown.is_behind_dialog {
            self.shown = Shown::NOTHING;
        }
        if !core::mem::replace(&mut self.shown.has_ground, true) {
            self.draw_ground(canvas);
        }
        self.draw_groups(canvas);
        self.draw_tray(canvas, None);
        self.draw_inspector(canvas);
        self.draw_controls(canvas);
        self.draw_notes(canvas);
        let prompt = if self.notice.is_empty() { self.prompt() } else { self.notice.clone() };
        if self.shown.update(Part::Prompt, &[prompt.as_bytes()]) {
            canvas.panel(PROMPT);
            canvas.text_in(PROMPT.inset(3, 0), &prompt, TEXT);
        }
    }

    /// Who stands on a square, in camp or in a fight.
    pub(super) fn troop(&self, spot: Spot) -> Option<Troop> {
        let content = self.session.content();
        match spot.post {
            _ if !self.is_in_camp() => self.run.fight.troop(spot).copied(),
            Post::Blue => self.run.camp.members[spot.square]
                .map(|member| content.troop(member.kind, member.rank)),
            _ => self.offer(spot.square).map(|kind| content.troop(kind, 0)),
        }
    }

    pub(super) fn die_area(&self, place: usize) -> Rect {
        place_in_tray(place, self.run.fight.pool.len())
    }

    /// `tumble` shows the dice still rolling, in one of many ways.
    pub(super) fn draw_tray(&mut self, canvas: &mut Canvas, tumble: Option<i32>) {
        // A colour, a face, and whether the die is spent, plain or in hand.
        let mut dice = [[0; 3]; 16];
        let (fight, owners) = (&self.run.fight, self.pool_owners());
        let in_hand = self.die_in_hand();
        let in_hand = fight.choices().find(|choice| Some(choice.1) == in_hand).map(|die| die.0);
        let mut count = 0;
        for colour in DieColour::ALL {
            for _ in owners.filled().filter(|(_, troop)| troop.colour == colour) {
                let (face, state) = match (tumble, fight.pool.get(count)) {
                    (Some(seed), _) => (1 + (seed * 5 + (count * count) as i32) as u8 % 6, 1),
                    (_, Some(die)) if die.is_used => (die.face, 0),
                    (_, die) => {
                        (die.map_or(0, |die| die.face), 1 + u8::from(in_hand == Some(count)))
                    }
                };
                dice[count] = [colour as u8, face, state];
                count += 1;
            }
        }
        if !self.shown.update(Part::Tray, &[dice[..count].as_flattened()]) {
            return;
        }
        paint::tray(canvas);
        let first = place_in_tray(0, count);
        for (&[colour, face, state], place) in dice[..count].iter().zip(0..) {
            let hop = tumble.map_or(0, |seed| (seed + place) % 2);
            let area = first.moved(place * DIE_PITCH, hop);
            if state == 2 {
                canvas.fill(area.inset(-1, -1), WHITE);
                canvas.fill(area, ACCENT);
            }
            if state == 0 {
                paint::hollow(canvas, area);
            } else {
                paint::die(canvas, (area.x, area.y), DieColour::ALL[usize::from(colour)], face);
            }
        }
    }

    /// The troops whose dice lie in the tray.
    fn pool_owners(&self) -> Grid<Troop> {
        match self.is_in_camp() {
            true => self.run.camp.troops(self.session.content()),
            false => self.run.fight[self.run.fight.active].troops,
        }
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        let content = self.session.content();
        let ground = match self.is_in_camp() {
            true => Ground::Forest,
            false => content.encounter(self.run.encounter).ground,
        };
        for post in Post::ALL {
            let has_note = self.note(post).is_some();
            if self.is_in_camp() && post == Post::North {
                let area = group_area(post).inset(-4, -3);
                paint::camp(canvas, area, content, &self.run);
                canvas.outline(area, BLACK);
            } else {
                paint::field(canvas, post, ground, !self.is_laid_out(post) && !has_note);
            }
        }
    }

    fn draw_groups(&mut self, canvas: &mut Canvas) {
        let (acting, lit, mark) = self.lights();
        for post in Post::ALL {
            if !self.is_laid_out(post) {
                continue;
            }
            let facing =
                if self.is_in_camp() { Facing::North } else { self.run.fight[post].troops.facing };
            if self.shown.facings[post as usize].replace(facing) != Some(facing) {
                let (cloth, front) = match post {
                    Post::Blue => (&BLUE, Some(facing)),
                    _ if self.is_in_camp() => (&GOLD, None),
                    _ => (&RED, Some(facing)),
                };
                grid_frame(canvas, group_area(post), cloth, front);
            }
            for square in Square::all() {
                let spot = Spot::new(post, square);
                let mut look = self.look(spot, facing);
                if acting == Some(spot) {
                    look.mark = Mark::Acting;
                } else if lit.contains(spot) {
                    look.mark = mark;
                }
                if self.shown.squares[spot.index()].replace(look) != Some(look) {
                    look.draw(canvas, spot_area(spot), square, self.session.content());
                }
            }
        }
    }

    /// Whose turn it is, the other squares that are lit, and how.
    fn lights(&self) -> (Option<Spot>, Spots, Mark) {
        let fight = &self.run.fight;
        match fight.actor {
            _ if self.is_in_camp() => (self.held, Spots::default(), Mark::Plain),
            Some(actor) => (Some(actor), fight.targets(actor), Mark::Target),
            None if self.is_attended() && !fight.has_rolled() => {
                (None, fight.targets(self.cursor), Mark::InReach)
            }
            None => (None, Spots::default(), Mark::Plain),
        }
    }

    fn look(&self, spot: Spot, facing: Facing) -> Look {
        let (troop, is_own) = (self.troop(spot), spot.post == Post::Blue);
        let faces_left = matches!(facing, Facing::West | Facing::South);
        let has_cursor = spot == self.cursor && self.is_attended();
        let mut look = Look { troop, is_own, faces_left, has_cursor, ..Look::default() };
        if let Some(troop) = troop.filter(|_| self.is_in_camp()) {
            let member = self.run.camp.members[spot.square];
            if !is_own {
                (look.price, look.is_dimmed) =
                    (troop.worth, self.run.camp.gold < troop.worth.into());
            } else if let Some(member) = member.filter(|member| member.health == Health::Wounded) {
                (look.price, look.is_dimmed) =
                    (member.healing_price(self.session.content()) as u8, true);
            }
        }
        look
    }
}

/// Where one of `count` dice lies.
const fn place_in_tray(place: usize, count: usize) -> Rect {
    let left = TRAY.centre().0 - count as i32 * DIE_PITCH / 2;
    DIE.moved(left + place as i32 * DIE_PITCH, TRAY.y + 1)
}
