//! Setting the armies up: given hexes as written, the rest at random.

use arrayvec::ArrayVec;

use crate::board::{Board, Field, MAX_UNITS_A_SIDE, Map, Mobility, Reach, Side, TypeId, Unit};
use crate::dice::Random;
use crate::hex::{Direction, Hex};

/// One unit of `MAPUNITS.DAT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recruit {
    pub side: Side,
    pub kind: TypeId,
    pub strength: u8,
    /// `None` is placed at random.
    pub hex: Option<Hex>,
}

/// Both sides' units, in the file's order.
pub type Army = ArrayVec<Recruit, { 2 * MAX_UNITS_A_SIDE }>;

/// How many hexes nearer its own camp than the enemy's a random unit should stand.
const NO_MANS_LAND: u16 = 6;

/// Replaces the board's units with `army`. `handicaps` scale each side's randomly placed units,
/// in percent, up to `most` units a side. Fails with the side whose listed units did not all find land.
pub fn deploy(
    board: &mut Board,
    army: &[Recruit],
    (handicaps, most): ([i16; 2], usize),
    random: &mut Random,
    field: &mut Field,
) -> Result<(), Side> {
    board.clear_units();
    for recruit in army {
        if let Some(hex) = recruit.hex {
            board.add(recruit.unit(), hex).ok_or(recruit.side)?;
        }
    }
    if army.iter().all(|recruit| recruit.hex.is_some()) {
        return Ok(());
    }
    let camps = choose_camps(board, army.len(), random, field);
    let mut muster = Muster { board, field, random, camps };
    // Listed units come first, so that extra ones never take the last of the land from them.
    for are_extra in [false, true] {
        for side in Side::BOTH {
            let mut roster = roster(army, side, handicaps[side as usize], are_extra);
            if most < MAX_UNITS_A_SIDE {
                roster.truncate(most.saturating_sub(muster.board.army(side).count()));
            }
            if !muster.place(side, &roster) && !are_extra {
                return Err(side);
            }
        }
    }
    Ok(())
}

impl Recruit {
    pub fn unit(&self) -> Unit {
        Unit::new(self.side, self.kind, self.strength)
    }
}

type Roster<'a> = ArrayVec<&'a Recruit, MAX_UNITS_A_SIDE>;

/// A side's random units, or its extra ones. Either is an even sample of the list, so that a
/// handicap keeps the mix of types.
fn roster(army: &[Recruit], side: Side, handicap: i16, are_extra: bool) -> Roster<'_> {
    let listed: Roster =
        army.iter().filter(|recruit| recruit.side == side && recruit.hex.is_none()).collect();
    let change = (listed.len() * usize::from(handicap.unsigned_abs()) + 50) / 100;
    let count = match (are_extra, handicap < 0) {
        (false, false) => listed.len(),
        (false, true) => listed.len().saturating_sub(change).max(listed.len().min(1)),
        (true, false) => change.min(MAX_UNITS_A_SIDE),
        (true, true) => 0,
    };
    (0..count).map(|place| listed[(2 * place + 1) * listed.len() / (2 * count)]).collect()
}

/// Where each side gathers: amid its given units, or else across the middle from the enemy.
/// Leaves `field` covering the land on which they can walk to each other.
fn choose_camps(board: &Board, units: usize, random: &mut Random, field: &mut Field) -> [Hex; 2] {
    let map = &board.map;
    let given = Side::BOTH.map(|side| centre_of(board, side));
    flood_mainland(map, field);
    let gap = (units.isqrt() as i16 + 3).min(map.width().max(map.height()) / 3 + 1);
    let heading = Direction::ALL[random.below(6) as usize];
    let veer = random.below(gap as u32) as i16;
    let middle = map.centre().toward(Direction::ALL[random.below(6) as usize], gap / 4);
    let site = |heading: Direction| {
        let wish = middle.toward(heading, gap - veer).toward(heading.turned(1), veer);
        map.around(wish).find(|&hex| field.is_reached(map.cell(hex))).unwrap_or(map.centre())
    };
    let away_from = |enemy: Hex| {
        let sites = (0..6).map(|turn| site(heading.turned(turn)));
        sites.max_by_key(|site| site.distance(enemy).min(2 * gap as u16)).unwrap_or(enemy)
    };
    match given {
        [Some(blue), Some(red)] => [blue, red],
        [Some(blue), None] => [blue, away_from(blue)],
        [None, Some(red)] => [away_from(red), red],
        [None, None] => match [site(heading), site(heading.opposite())] {
            [blue, red] if blue.distance(red) < gap as u16 => [blue, away_from(blue)],
            camps => camps,
        },
    }
}

/// The mean of the hexes of a side that has units.
pub fn centre_of(board: &Board, side: Side) -> Option<Hex> {
    let (mut count, mut cols, mut rows) = (0, 0, 0);
    for (_, unit) in board.army(side) {
        (count, cols, rows) = (count + 1, cols + unit.hex().col, rows + unit.hex().row);
    }
    (count > 0).then(|| Hex::new(cols / count, rows / count))
}

/// Floods the largest stretch of land among those tried near the middle.
fn flood_mainland(map: &Map, field: &mut Field) {
    let mut flood = |hex: Option<Hex>| {
        field.prepare(map, Reach::unlimited(Mobility::Advancing));
        if let Some(hex) = hex {
            field.add_source(map.cell(hex));
        }
        field.spread(None, u32::MAX);
        field.settled()
    };
    let land = map.hexes().filter(|&hex| map.ground_at(hex).is_open_land()).count();
    let starts = map.around(map.centre()).filter(|&hex| map.ground_at(hex).is_open_land());
    let mut best = (0, None);
    for start in starts.step_by(land / 16 + 1).take(8) {
        let size = flood(Some(start));
        if size as usize * 2 >= land {
            return;
        }
        best = best.max((size, Some(start)));
    }
    flood(best.1);
}

struct Muster<'a> {
    board: &'a mut Board,
    field: &'a Field,
    random: &'a mut Random,
    camps: [Hex; 2],
}

impl Muster<'_> {
    /// Places units in random order around their camp, growing less choosy with each pass.
    /// Returns whether all found a hex.
    fn place(&mut self, side: Side, roster: &Roster) -> bool {
        let mut waiting = roster.clone();
        let (camp, enemy_camp) = (self.camps[side as usize], self.camps[side.enemy() as usize]);
        let has_mainland_camp = self.field.is_reached(self.board.map.cell(camp));
        let margin = NO_MANS_LAND.min(camp.distance(enemy_camp) / 2);
        for pass in 0..4 {
            for hex in self.board.map.around(camp) {
                if waiting.is_empty() {
                    return true;
                }
                let is_free = self.board.map.ground_at(hex).is_open_land()
                    && self.board.unit_at(hex).is_none();
                let wishes = [
                    hex.distance(camp) + margin <= hex.distance(enemy_camp),
                    !has_mainland_camp || self.field.is_reached(self.board.map.cell(hex)),
                    self.random.below(2) == 0,
                ];
                if is_free && wishes[..3 - pass].iter().all(|&holds| holds) {
                    let recruit =
                        waiting.swap_remove(self.random.below(waiting.len() as u32) as usize);
                    if self.board.add(recruit.unit(), hex).is_none() {
                        return false;
                    }
                }
            }
        }
        waiting.is_empty()
    }
}
