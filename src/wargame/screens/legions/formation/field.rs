//! Two grids that face each other, repainted only where they have changed.

use super::square::{Look, Marks};
use super::{Meeting, card};
use crate::base::grid::Facing;
use crate::media::gfx::colour::{BLUE, RED};
use crate::media::gfx::{Canvas, Rect};
use crate::media::squares::{FRAME, mat};
use crate::platform::Key;
use crate::ui::shell::Signal;
use crate::wargame::battles::formation::{
    ARROW_RANGE, Aura, Battle, Catalog, Class, SIZE, Square, Stack, Troop, TroopId,
};
use crate::wargame::battles::siege::Role;

pub const SIDE: i32 = SIZE as i32;
/// The first square where the grids lie on mats under the top line.
pub const ON_MATS: Rect = Rect::new(FRAME, 11 + FRAME, 23, 20);

/// The first grid or the second, and a square of it.
pub type Spot = (usize, Square);

pub struct Field {
    pub meeting: Meeting,
    /// The battle as it is likely to end.
    pub outcome: Option<Battle>,
    /// A column of the two grids together, and a row. It may lie outside them.
    pub cursor: (i32, i32),
    /// Shown on the cursor's square while that is empty.
    pub ghost: Option<TroopId>,
    /// Whatever a screen wants to add to each square.
    pub marks: [[Marks; Square::COUNT]; 2],
    /// How many of the grids are shown.
    pub grids: usize,
    first: Rect,
    /// From one grid to the other.
    pub gap: i32,
    shown: [[Option<Look>; Square::COUNT]; 2],
}

impl Field {
    /// `first` is the square in the north-west.
    pub fn new(meeting: &Meeting, first: Rect) -> Self {
        Self {
            meeting: *meeting,
            outcome: None,
            cursor: (-1, -1),
            ghost: None,
            marks: [[Marks::empty(); _]; 2],
            grids: 2,
            first,
            gap: 2 * FRAME,
            shown: [[None; _]; 2],
        }
    }

    pub fn area(&self, (grid, square): Spot) -> Rect {
        let (col, row) = (i32::from(square.col()) + grid as i32 * SIDE, i32::from(square.row()));
        self.first.moved(col * self.first.width + grid as i32 * self.gap, row * self.first.height)
    }

    pub fn grid_area(&self, grid: usize) -> Rect {
        let first = self.area((grid, Square::numbered(0)));
        Rect { width: SIDE * first.width, height: SIDE * first.height, ..first }
    }

    /// The square under the cursor.
    pub fn spot(&self) -> Option<Spot> {
        let (col, row) = self.cursor;
        Some((usize::from(col >= SIDE), Square::new(col % SIDE, row)?))
    }

    pub fn stack(&self, (grid, square): Spot) -> Option<Stack> {
        self.meeting.battle.grids[grid][square].map(|fighter| fighter.stack)
    }

    /// Follows the pointer, and the arrow keys through as many `rows`. Returns whether the signal
    /// was for the field.
    pub fn follow(&mut self, signal: Signal, rows: i32) -> bool {
        let ((mut col, mut row), columns) = (self.cursor, self.grids as i32 * SIDE);
        match signal {
            Signal::Key(Key::Left) => col -= 1,
            Signal::Key(Key::Right) => col += 1,
            Signal::Key(Key::Up) => row -= 1,
            Signal::Key(Key::Down) => row += 1,
            Signal::Point(x, y) | Signal::Press(x, y) | Signal::Drag(x, y) => {
                let grid = usize::from(self.grids > 1 && x >= self.grid_area(1).x);
                let area = self.grid_area(grid);
                if !area.contains(x, y) {
                    return false;
                }
                col = (x - area.x) / self.first.width + grid as i32 * SIDE;
                row = (y - area.y) / self.first.height;
            }
            _ => return false,
        }
        self.cursor = (col.min(columns - 1).max(0), row.min(rows - 1).max(0));
        true
    }

    /// Puts the cursor on the first grid's commander.
    pub fn find_commander(&mut self, catalog: &Catalog) {
        self.cursor = (SIDE / 2, SIDE / 2);
        for (square, fighter) in self.meeting.battle.grids[0].filled() {
            if catalog[fighter.stack.troop].class == Class::Commander {
                self.cursor = (square.col().into(), square.row().into());
            }
        }
    }

    /// For when something has been drawn over `area`.
    pub fn forget(&mut self, area: Rect) {
        for (grid, square) in spots() {
            if !self.area((grid, square)).intersection(area).is_empty() {
                self.shown[grid][square.index()] = None;
            }
        }
    }

    /// Draws the mats, whose squares the next [`Self::draw`] then fills.
    pub fn draw_mats(&mut self, canvas: &mut Canvas) {
        for grid in 0..self.grids {
            let cloth = [&BLUE, &RED][self.meeting.side(grid) as usize];
            mat(canvas, self.grid_area(grid), cloth, Some(self.meeting.battle.grids[grid].facing));
        }
        self.shown = [[None; _]; 2];
    }

    pub fn draw(&mut self, canvas: &mut Canvas, catalog: &Catalog) {
        let (battle, mut marks) = (&self.meeting.battle, self.marks);
        let cursor = self.spot();
        let ghost = cursor.filter(|&spot| spot.0 == 0 && self.stack(spot).is_none());
        let ghost = ghost.and(self.ghost).and_then(|id| Stack::new(id, catalog[id].life()));
        if let Some(spot) = cursor {
            marks[spot.0][spot.1.index()] |= Marks::CURSOR;
            if let Some(stack) = ghost.or(self.stack(spot)) {
                self.mark_reach(&mut marks, catalog, spot, &catalog[stack.troop]);
            }
        }
        for (grid, square) in spots().take(self.grids * Square::COUNT) {
            let (fighter, mut marks) = (battle.grids[grid][square], marks[grid][square.index()]);
            let (mut stack, mut loss) = (fighter.map(|fighter| fighter.stack), 0);
            marks.set(Marks::BLOCKED, battle.blocked[grid].contains(square));
            marks.set(Marks::FACES_LEFT, self.faces_left(grid));
            if let Some(fighter) = fighter {
                marks.set(Marks::FROZEN, fighter.effect == 1);
                marks.set(Marks::WEAKENED, fighter.effect == 2);
                if let Some(outcome) = &self.outcome {
                    let left = outcome.grids[grid][square].map_or(0, |left| left.stack.life.get());
                    marks.set(Marks::DEATH, left == 0);
                    loss = fighter.stack.life.get() - left;
                }
            } else if marks.contains(Marks::CURSOR) && ghost.is_some() {
                (stack, marks) = (ghost, marks | Marks::GHOST);
            }
            let (side, terrain) = (self.meeting.side(grid), self.meeting.terrains[grid]);
            let look = Look { stack, loss, marks, side, terrain };
            if self.shown[grid][square.index()].replace(look) != Some(look) {
                let seed = (grid * Square::COUNT + square.index()) as i32;
                look.draw(canvas, self.area((grid, square)), seed, catalog);
            }
        }
    }

    /// The defender looks at the attacker, unless it is taken from behind.
    pub fn faces_left(&self, grid: usize) -> bool {
        self.meeting.battle.grids[grid].facing != Facing::East
    }

    /// Marks a troop's auras, spell and range.
    fn mark_reach(
        &self,
        marks: &mut [[Marks; Square::COUNT]; 2],
        catalog: &Catalog,
        (grid, at): Spot,
        troop: &Troop,
    ) {
        let facing = self.meeting.battle.grids[grid].facing;
        let auras = Aura::BOTH.map(|aura| troop.aura(aura, at, facing));
        let (edge, enemy_edge) =
            (Battle::edge(Role::BOTH[grid]), Battle::edge(Role::BOTH[1 - grid]));
        let spell = troop.spell().along(enemy_edge);
        for square in Square::all() {
            if self.stack((grid, square)).is_none_or(|other| troop.helps(&catalog[other.troop])) {
                let own = &mut marks[grid][square.index()];
                own.set(Marks::ATTACK, auras[0].contains(square));
                own.set(Marks::DEFENSE, auras[1].contains(square));
            }
            let distance = at.depth(edge) + square.depth(enemy_edge) + 1;
            let enemy = &mut marks[1 - grid][square.index()];
            enemy.set(
                Marks::IN_RANGE,
                troop.class == Class::Archer && ARROW_RANGE.contains(&distance),
            );
            enemy.set(Marks::SPELL, spell.contains(square));
        }
    }

    /// The card of the troop under the cursor. Returns whether there is one.
    pub fn draw_card(&self, canvas: &mut Canvas, area: Rect, catalog: &Catalog) -> bool {
        let Some(spot) = self.spot() else { return false };
        let Some(stack) = self.stack(spot) else { return false };
        card::draw(canvas, area, catalog, stack, self.meeting.side(spot.0));
        true
    }
}

fn spots() -> impl Iterator<Item = Spot> {
    (0..2 * Square::COUNT).map(|place| (place / Square::COUNT, Square::numbered(place)))
}
