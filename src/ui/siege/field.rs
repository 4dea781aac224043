//! Draws the field: its hexes, the masonry, and the stacks with their counts.

use super::Scene;
use crate::board::Side;
use crate::figures::FIGURES;
use crate::gauntlet::DieColour;
use crate::gfx::colour::{BLACK, BLUE, FIRE, GOLD, GRASS, RED, ROCK, SAND, TINT_REACH, WHITE};
use crate::gfx::{BODY, Canvas, Colour, Mural, Rect, text};
use crate::hex::Hex;
use crate::siege::{Area, Machine, Part, ROWS, Role, StackId, WALL_COLUMN};
use crate::ui::paint::figures::figure;
use crate::ui::paint::{MAP, noise};

/// The pictures of `data/art/siege.txt`.
mod art {
    use crate::gfx::Mural;

    include!(concat!(env!("OUT_DIR"), "/siege.rs"));
}

/// Half the width of each row of a hex, from its middle outward.
const HALF_WIDTHS: [i32; 8] = [9, 9, 8, 7, 7, 6, 5, 5];

pub const fn middle(hex: Hex) -> (i32, i32) {
    (MAP.x + 15 + hex.col as i32 * 15, MAP.y + 12 + hex.half_rows() as i32 * 8)
}

pub const fn bounds(hex: Hex) -> Rect {
    let (x, y) = middle(hex);
    Rect::new(x - 10, y - 8, 20, 16)
}

/// The hex with the nearest middle, if the pixel is on the field.
pub fn hex_at(x: i32, y: i32) -> Option<Hex> {
    let guess = Hex::new(((x - MAP.x - 8) / 15) as i16, ((y - MAP.y - 8) / 16) as i16);
    let remoteness = |hex: &Hex| (middle(*hex).0 - x).pow(2) * 6 + (middle(*hex).1 - y).pow(2) * 7;
    guess.spiral(2).min_by_key(remoteness).filter(|&hex| Area::is_on_field(hex))
}

fn fill_hex(canvas: &mut Canvas, hex: Hex, inset: usize, colour: Colour) {
    let (x, y) = middle(hex);
    for (&half, down) in HALF_WIDTHS[..8 - inset].iter().zip(0..) {
        let half = half - inset as i32;
        canvas.span(x - half, x + half, y + down - 1, colour);
        canvas.span(x - half, x + half, y - down - 1, colour);
    }
}

impl Scene<'_> {
    /// Draws the ground within `area`, and the whole of whatever stands on it.
    pub fn draw_field(&self, canvas: &mut Canvas, area: Rect) {
        let siege = self.siege;
        let acting = siege.stack_to_act().filter(|_| self.is_asking);
        let reach = acting
            .filter(|_| self.stage.spell.is_none())
            .map_or(Area::default(), |id| siege.reach(id));
        let touches = |hex: &Hex| !bounds(*hex).inset(0, -4).intersection(area).is_empty();
        let clip = canvas.set_clip(area);
        canvas.fill(area, GRASS[0]);
        for hex in (!Area::default()).hexes().filter(touches) {
            let variety = noise(i32::from(hex.col) * 16 + i32::from(hex.row)) as usize % 2;
            let ground = match hex {
                _ if hex.col >= WALL_COLUMN => ROCK[3 + variety],
                _ if hex.row == Part::Gate.hex().row => SAND[1 + variety],
                _ => GRASS[2 + variety],
            } + if reach.contains(hex) { TINT_REACH } else { 0 };
            let ring = match hex {
                _ if self.is_asking && hex == self.stage.cursor => Some(WHITE),
                _ if acting.is_some_and(|id| siege[id].hex == hex) => Some(FIRE[5]),
                _ => None,
            };
            fill_hex(canvas, hex, 0, ring.unwrap_or(ground));
            if ring.is_some() {
                fill_hex(canvas, hex, 2, ground);
            }
        }
        canvas.set_clip(MAP);
        let masonry = (0..ROWS).map(|row| Hex::new(WALL_COLUMN, row)).chain([Part::Keep.hex()]);
        masonry.filter(touches).for_each(|hex| self.draw_masonry(canvas, hex));
        let stacks = siege.living().filter(|&id| touches(&siege[id].hex));
        stacks.clone().for_each(|id| self.draw_stack(canvas, id));
        // The counts go last, so that no figure hides one.
        siege.living().filter(|id| id.machine().is_none()).for_each(|id| {
            if !bounds(siege[id].hex).inset(-12, -20).intersection(area).is_empty() {
                self.draw_count(canvas, id);
            }
        });
        canvas.set_clip(clip);
    }

    fn draw_mural(&self, canvas: &mut Canvas, mural: &Mural, hex: Hex, role: Role) {
        let ((x, y), is_blue) = (middle(hex), self.stage.side(role) == Side::Blue);
        let dye = |colour: Colour| {
            if is_blue && RED.contains(&colour) { colour - RED[0] + BLUE[0] } else { colour }
        };
        let corner = (x - i32::from(mural.width) / 2, y + 8 - i32::from(mural.height));
        canvas.mural(
            mural,
            corner,
            role == Role::Defender && hex.col > WALL_COLUMN && hex != Part::Keep.hex(),
            &dye,
        );
    }

    fn draw_masonry(&self, canvas: &mut Canvas, hex: Hex) {
        let part = Part::at(hex);
        let mural = match part {
            Some(part) if !self.siege.stands(part) && !part.is_tower() => &art::RUBBLE,
            Some(Part::Keep) if self.siege.stands(Part::Keep) => &art::KEEP,
            Some(part) if part.is_tower() && self.siege.stands(part) => &art::TURRET,
            Some(Part::Gate) => &art::GATE,
            _ => &art::WALL,
        };
        self.draw_mural(canvas, mural, hex, Role::Defender);
        let (x, y) = middle(hex);
        if let Some(part) = part.filter(|&part| self.siege.stands(part)) {
            // A pip for each hit that it can still take.
            let hits = i32::from(self.siege.parts[part as usize].min(5));
            canvas.fill(Rect::new(x - 7, y + 3, 3 * hits + 1, 4), BLACK);
            (0..hits).for_each(|pip| canvas.fill(Rect::new(x - 6 + 3 * pip, y + 4, 2, 2), GOLD[6]));
        }
    }

    fn draw_stack(&self, canvas: &mut Canvas, id: StackId) {
        let (stack, role) = (&self.siege[id], id.role());
        if let Some(machine) = id.machine() {
            let murals: [_; Machine::ALL.len()] =
                [&art::CATAPULT, &art::TENT, &art::BALLISTA, &art::CART];
            return self.draw_mural(canvas, murals[machine as usize], stack.hex, role);
        }
        let cloth = if id.is_clone() {
            DieColour::Grey
        } else {
            [DieColour::Blue, DieColour::Red][self.stage.side(role) as usize]
        };
        let (x, y) = middle(stack.hex);
        figure(
            canvas,
            (x - 9, y - 12),
            stack.creature.figure % FIGURES.len() as u8,
            cloth,
            role == Role::Defender,
        );
    }

    /// Blue's tag is light and red's is dark, as their counters are.
    fn draw_count(&self, canvas: &mut Canvas, id: StackId) {
        let (stack, (x, y)) = (&self.siege[id], middle(self.siege[id].hex));
        let count = text!("{}{}", stack.count(), if stack.stun > 0 { "z" } else { "" });
        let (plate, ink) = [(BLUE[6], BLACK), (RED[2], WHITE)][self.stage.side(id.role()) as usize];
        let width = BODY.width(&count) + 2;
        let tag =
            Rect::new(if id.role() == Role::Attacker { x - 9 } else { x + 9 - width }, y, width, 8);
        canvas.fill(tag, plate);
        canvas.text(tag.x + 1, tag.y + 1, &count, ink);
    }
}
