//! The map and armies being edited, and every way in which they change.

use super::history::{CAPACITY, Change, History, Piece, Spot};
use crate::base::hex::{Direction, Hex};
use crate::wargame::board::{
    Board, Forts, MAX_UNITS_A_SIDE, Map, Mobility, Objectives, PathGrid, Reach, Roads, Side,
    Symbol, Terrain, TypeId, Unit,
};
use crate::wargame::rules::advanced::aircraft::MAX_WINGS;
use crate::wargame::rules::classic::{Army, MAX_TYPES, Recruit, Rules};

/// For each side and type, how many units are placed at random when a game starts.
pub type Reserves = [[u8; MAX_TYPES]; 2];

/// Aircraft with a given base. They fill no hex, so they are not on the board.
pub type Wings = [Option<(Spot, Piece)>; 2 * MAX_WINGS];

/// What a draft may hold that its files do not, such as a fort whose city has been painted over.
pub struct Leftovers {
    reserves: Reserves,
    wings: Wings,
    objectives: Objectives,
    forts: Forts,
}

/// Picks some hexes of the map.
pub type Region<'a> = &'a dyn Fn(&Map, Hex) -> bool;

pub struct Draft<'a> {
    pub board: &'a mut Board,
    pub rules: &'a Rules,
    pub reserves: Reserves,
    pub wings: Wings,
    pub history: &'a mut History,
    /// Whether anything has changed since it was made, opened or saved.
    pub is_edited: bool,
    /// Set by any change, and cleared once the screen shows it.
    pub is_changed: bool,
}

impl<'a> Draft<'a> {
    /// Not fit to use until it has [taken up](Self::take_up) an army.
    pub const fn new(board: &'a mut Board, rules: &'a Rules, history: &'a mut History) -> Self {
        let reserves = [[0; MAX_TYPES]; 2];
        Self {
            board,
            rules,
            reserves,
            wings: [None; 2 * MAX_WINGS],
            history,
            is_edited: false,
            is_changed: false,
        }
    }

    pub fn paint(&mut self, hex: Hex, terrain: Terrain) {
        self.change(Change::Terrain { top: spot(hex), rows: 1, terrain });
    }

    pub fn paint_region(&mut self, region: Region, terrain: Terrain) {
        let mut from = Hex::new(0, 0);
        while let Some((top, rows)) = next_run(&self.board.map, region, &mut from) {
            self.change(Change::Terrain { top: spot(top), rows, terrain });
        }
    }

    pub fn set_roads(&mut self, hex: Hex, roads: Roads) {
        self.change(Change::Roads(spot(hex), roads));
    }

    pub fn add_section(&mut self, hex: Hex, side: Direction) {
        self.set_roads(hex, self.board.map.roads(hex).with(side));
    }

    /// Returns false, and changes nothing, if the unit's side is full.
    pub fn set_unit(&mut self, hex: Hex, piece: Option<Piece>) -> bool {
        let replaced = piece_at(self.board, hex).map(|old| old.side);
        let has_room = piece.is_none_or(|Piece { side, .. }| {
            replaced == Some(side) || self.total(side) < self.rules.most_units()
        });
        if has_room {
            self.change(Change::Unit(spot(hex), piece));
        }
        has_room
    }

    pub fn set_land(&mut self, hex: Hex, country: Option<u8>) {
        self.change(Change::Land(spot(hex), country));
    }

    pub fn set_objective(&mut self, hex: Hex, value: u8) {
        self.change(Change::Objective(spot(hex), value));
    }

    /// Returns whether there was room for one more.
    pub fn toggle_fort(&mut self, hex: Hex) -> bool {
        let is_wanted = !self.board.map.forts.contains(&hex);
        self.change(Change::Fort(spot(hex), is_wanted));
        self.board.map.forts.contains(&hex) == is_wanted
    }

    pub fn based_wings(&self) -> impl Iterator<Item = (Hex, Piece)> {
        self.wings.iter().flatten().map(|&(at, piece)| (hex(at), piece))
    }

    fn wing_count(&self, side: Side) -> usize {
        let reserves = self.rules.types().iter().zip(self.reserves[side as usize]);
        let random: usize = reserves
            .map(|(kind, count)| usize::from(count) * usize::from(kind.is_aircraft()))
            .sum();
        random + self.based_wings().filter(|(_, piece)| piece.side == side).count()
    }

    /// Returns false, and changes nothing, unless the hex is a city and the side has room.
    pub fn add_wing(&mut self, hex: Hex, piece: Piece) -> bool {
        let has_room =
            self.wing_count(piece.side) < MAX_WINGS && self.total(piece.side) < MAX_UNITS_A_SIDE;
        let fits = has_room && self.board.map.terrain(hex) == Terrain::City;
        if fits {
            self.change(Change::AddWing(spot(hex), piece));
        }
        fits
    }

    /// Takes off the unit on a hex, or else one of its wings.
    pub fn lift(&mut self, hex: Hex) {
        let wing =
            self.based_wings().find(|&(base, _)| base == hex && self.board.unit_at(hex).is_none());
        self.change(wing.map_or(Change::Unit(spot(hex), None), |(_, piece)| {
            Change::RemoveWing(spot(hex), piece)
        }));
    }

    pub fn set_reserve(&mut self, side: Side, kind: TypeId, count: u8) {
        self.change(Change::Reserve(side, kind, count));
    }

    /// Empties what is cut off first, so that undo brings it back.
    pub fn resize(&mut self, width: u8, height: u8) {
        let cut_off = beyond(width, height);
        for hex in self.board.map.hexes() {
            if cut_off(&self.board.map, hex) {
                self.set_unit(hex, None);
                self.set_roads(hex, Roads::NONE);
                self.set_land(hex, None);
            }
        }
        self.paint_region(&cut_off, Terrain::Clear);
        self.change(Change::Size { width, height });
    }

    /// Whether the history could hold all that is in a region as one step.
    pub fn can_remember(&self, region: Region) -> bool {
        let (map, mut from) = (&self.board.map, Hex::new(0, 0));
        let runs = core::iter::from_fn(|| next_run(map, region, &mut from)).count();
        let roads = map.hexes().filter(|&hex| map.roads(hex).any() && region(map, hex)).count();
        let land = map
            .hexes()
            .filter(|&hex| map.country(map.cell(hex)).is_some() && region(map, hex))
            .count();
        runs + roads + land + self.board.units().count() + 2 <= CAPACITY
    }

    /// Takes back a step, or with `is_redo` makes it again. Gives none if there is no such step,
    /// and otherwise a hex that changed, if any did.
    pub fn travel(&mut self, is_redo: bool) -> Option<Option<Hex>> {
        let changes = if is_redo { self.history.forward() } else { self.history.back() }?;
        let mut place = None;
        for count in 0..changes.len() {
            let index = if is_redo { count } else { changes.len() - 1 - count };
            let change = &mut changes[index];
            *change = make(self.board, &mut self.reserves, &mut self.wings, *change);
            if let Change::Terrain { top: at, rows: 1, .. }
            | Change::Roads(at, _)
            | Change::Unit(at, _) = *change
            {
                place = Some(hex(at));
            }
        }
        (self.is_edited, self.is_changed) = (true, true);
        Some(place.filter(|&hex| self.board.map.contains(hex)))
    }

    pub fn placed(&self, side: Side) -> usize {
        self.board.army(side).count()
            + self.based_wings().filter(|(_, piece)| piece.side == side).count()
    }

    pub fn in_reserve(&self, side: Side) -> usize {
        self.reserves[side as usize].iter().map(|&count| usize::from(count)).sum()
    }

    pub fn total(&self, side: Side) -> usize {
        self.placed(side) + self.in_reserve(side)
    }

    /// Puts those of `army` that fit on the map in place. The history is the caller's to clear.
    pub fn take_up(&mut self, army: &[Recruit]) {
        self.board.clear_units();
        self.reserves = [[0; MAX_TYPES]; 2];
        self.wings.fill(None);
        for &Recruit { side, kind, strength, hex } in army {
            match hex {
                Some(hex) if !self.rules[kind].is_aircraft() => {
                    self.board.add(Unit::new(side, kind, strength), hex);
                }
                Some(hex) if self.board.map.terrain(hex) == Terrain::City => {
                    let wing = Change::AddWing(spot(hex), Piece { side, kind, strength });
                    make(self.board, &mut self.reserves, &mut self.wings, wing);
                }
                Some(_) => {}
                None => self.reserves[side as usize][usize::from(kind.0)] += 1,
            }
        }
        (self.is_edited, self.is_changed) = (false, true);
    }

    pub const fn leftovers(&self) -> Leftovers {
        let Map { objectives, forts, .. } = self.board.map;
        Leftovers { reserves: self.reserves, wings: self.wings, objectives, forts }
    }

    /// Makes a draft that was saved and read again just as it was, so that its history holds.
    pub const fn resume(&mut self, leftovers: &Leftovers) {
        (self.reserves, self.wings) = (leftovers.reserves, leftovers.wings);
        (self.board.map.objectives, self.board.map.forts) = (leftovers.objectives, leftovers.forts);
    }

    /// Starts afresh with two equal armies that suit the map's size, so that it can be played.
    pub fn begin_with_reserves(&mut self) {
        use Symbol::*;
        const MIX: [Symbol; 12] = [
            Infantry, Armor, Artillery, Infantry, Engineers, Mechanized, Marines, Airborne,
            Infantry, Armor, Artillery, AirAssault,
        ];
        self.take_up(&[]);
        self.history.clear();
        let area = (self.board.map.width() * self.board.map.height()) as usize;
        let (types, is_legions) = (self.rules.types(), self.rules.ruleset.is_legions());
        for place in 0..(area.isqrt() / 2).min(30) >> u8::from(is_legions) {
            let kind = types.iter().position(|kind| kind.symbol == MIX[place % MIX.len()]);
            self.reserves
                .iter_mut()
                .for_each(|counts| counts[kind.unwrap_or(place % types.len())] += 1);
        }
    }

    /// Lists both armies in an order that does not depend on how they were edited.
    pub fn muster(&self, army: &mut Army) {
        for side in Side::BOTH {
            for hex in self.board.map.hexes() {
                let piece = piece_at(self.board, hex).filter(|piece| piece.side == side);
                if let Some(Piece { kind, strength, .. }) = piece {
                    army.push(Recruit { side, kind, strength, hex: Some(hex) });
                }
            }
            for (base, Piece { kind, strength, .. }) in
                self.based_wings().filter(|(_, piece)| piece.side == side)
            {
                // One whose city is gone finds a base when the game starts.
                let hex = Some(base).filter(|&base| self.board.map.terrain(base) == Terrain::City);
                army.push(Recruit { side, kind, strength, hex });
            }
            for (kind, &count) in (0..).map(TypeId).zip(&self.reserves[side as usize]) {
                let recruit =
                    Recruit { side, kind, strength: self.rules[kind].strength, hex: None };
                army.extend(core::iter::repeat_n(recruit, count.into()));
            }
        }
    }

    /// Why a game could not start, as a side and what it lacks.
    pub fn obstacle(&self) -> Option<(Side, &'static str)> {
        let map = &self.board.map;
        let is_free =
            |&hex: &Hex| map.ground_at(hex).is_land() && self.board.unit_at(hex).is_none();
        let (land, mut wanted) = (map.hexes().filter(is_free).count(), 0);
        Side::BOTH.into_iter().find_map(|side| {
            wanted += self.in_reserve(side);
            if self.total(side) == 0 {
                return Some((side, "no units"));
            }
            if self.wing_count(side) > MAX_WINGS {
                return Some((side, "more than 8 wings"));
            }
            (wanted > land).then_some((side, "too little land for its random units"))
        })
    }

    fn change(&mut self, change: Change) {
        let reverse = make(self.board, &mut self.reserves, &mut self.wings, change);
        if reverse != change {
            self.history.record(reverse);
            (self.is_edited, self.is_changed) = (true, true);
        }
    }
}

/// Leaves `paths` covering the stretch of like terrain that `start` lies in.
pub fn flood(map: &Map, start: Hex, paths: &mut PathGrid) {
    let terrain = map.terrain(start);
    paths.prepare(map, Reach::unlimited(Mobility::Air));
    map.hexes()
        .filter(|&hex| map.terrain(hex) != terrain)
        .for_each(|hex| paths.block(map.cell(hex)));
    paths.add_source(map.cell(start));
    paths.spread(None, u32::MAX);
}

/// The hexes that a map of this size lacks.
pub fn beyond(width: u8, height: u8) -> impl Fn(&Map, Hex) -> bool {
    move |_, hex| hex.col >= width.into() || hex.row >= height.into()
}

pub fn piece_at(board: &Board, hex: Hex) -> Option<Piece> {
    let Unit { side, kind, strength, .. } = board[board.unit_at(hex)?];
    Some(Piece { side, kind, strength })
}

/// The next run of like hexes down a column of the region. It moves `from` past that.
fn next_run(map: &Map, region: Region, from: &mut Hex) -> Option<(Hex, u8)> {
    while from.col < map.width() {
        let top = *from;
        while map.contains(*from) && region(map, *from) && map.terrain(*from) == map.terrain(top) {
            from.row += 1;
        }
        if *from != top {
            return Some((top, (from.row - top.row) as u8));
        }
        from.row += 1;
        if from.row >= map.height() {
            *from = Hex::new(from.col + 1, 0);
        }
    }
    None
}

/// Makes a change, and returns the one that reverses it.
fn make(board: &mut Board, reserves: &mut Reserves, wings: &mut Wings, change: Change) -> Change {
    match change {
        Change::Step => change,
        Change::Terrain { top, rows, terrain } => {
            let old = board.map.terrain(hex(top));
            for hex in (0..rows.into()).map(|down| hex(top).toward(Direction::S, down)) {
                board.map.set_terrain(hex, terrain);
                settle_owner(board, hex);
            }
            Change::Terrain { top, rows, terrain: old }
        }
        Change::Roads(at, roads) => {
            let old = board.map.roads(hex(at));
            board.map.set_roads(hex(at), roads);
            Change::Roads(at, old)
        }
        Change::Unit(at, piece) => {
            let old = piece_at(board, hex(at));
            if let Some(id) = board.unit_at(hex(at)) {
                board.remove(id);
            }
            if let Some(Piece { side, kind, strength }) = piece {
                board.add(Unit::new(side, kind, strength), hex(at));
            }
            settle_owner(board, hex(at));
            Change::Unit(at, old)
        }
        Change::Reserve(side, kind, count) => {
            let slot = &mut reserves[side as usize][usize::from(kind.0)];
            Change::Reserve(side, kind, core::mem::replace(slot, count))
        }
        Change::Land(at, country) => {
            let old = board.map.country(board.map.cell(hex(at))).map(|old| old as u8);
            board.map.set_country(hex(at), country.map(usize::from));
            Change::Land(at, old)
        }
        Change::Objective(at, value) => {
            let objectives = &mut board.map.objectives;
            let old = objectives
                .iter()
                .position(|&(city, _)| city == hex(at))
                .map(|place| objectives.remove(place).1);
            if value > 0 && objectives.try_push((hex(at), value)).is_some() {
                return change;
            }
            Change::Objective(at, old.unwrap_or(0))
        }
        Change::Fort(at, is_fort) => {
            let forts = &mut board.map.forts;
            let old =
                forts.iter().position(|&fort| fort == hex(at)).map(|place| forts.remove(place));
            if is_fort && forts.try_push(hex(at)).is_some() {
                return change;
            }
            Change::Fort(at, old.is_some())
        }
        Change::AddWing(at, piece) | Change::RemoveWing(at, piece) => {
            let wing = Some((at, piece));
            let (old, new) =
                if matches!(change, Change::AddWing(..)) { (None, wing) } else { (wing, None) };
            wings.iter_mut().filter(|slot| **slot == old).take(1).for_each(|slot| *slot = new);
            if new.is_some() { Change::RemoveWing(at, piece) } else { Change::AddWing(at, piece) }
        }
        Change::Size { width, height } => {
            let [old_width, old_height] = spot(Hex::new(board.map.width(), board.map.height()));
            board.resize(width, height);
            Change::Size { width: old_width, height: old_height }
        }
    }
}

/// Before a game, a city belongs to the unit on it or to nobody.
fn settle_owner(board: &mut Board, hex: Hex) {
    board.map.set_owner(hex, piece_at(board, hex).map(|piece| piece.side));
}

const fn spot(hex: Hex) -> Spot {
    [hex.col as u8, hex.row as u8]
}

const fn hex([col, row]: Spot) -> Hex {
    Hex::new(col as i16, row as i16)
}
