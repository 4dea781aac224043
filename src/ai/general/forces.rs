//! Both armies, as the numbers that the search needs.

use arrayvec::ArrayVec;

use super::aims::Aims;
use super::spot::Spot;
use crate::ai::desk::Desk;
use crate::board::{Cell, MAX_UNITS_A_SIDE, UnitId};

/// What a unit is, wherever it goes.
#[derive(Clone, Copy)]
pub struct Profile {
    pub id: UnitId,
    /// Where it stands on the board.
    pub home: Cell,
    pub strength: u8,
    pub range: u8,
    pub movement: u8,
    pub attack: i32,
    /// The worth of one point of its strength, and of all of it.
    pub point: i32,
    pub worth: i32,
}

impl Profile {
    fn of(desk: &Desk, aims: &Aims, id: UnitId) -> Self {
        let (unit, kind) = (desk.unit(id), desk.kind(id));
        let point = aims.point_worth(kind);
        Self {
            id,
            home: unit.cell(),
            strength: unit.strength,
            range: kind.range,
            movement: kind.movement,
            attack: desk.attack(id).max(1).into(),
            point,
            worth: point * i32::from(unit.strength) + aims.bounty,
        }
    }

    #[inline(always)]
    pub const fn is_gun(&self) -> bool {
        self.range > 1
    }
}

/// What draws a unit on when it has nobody to attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    /// Goes to the nearest city that the side lacks.
    Raid,
    March,
    /// Makes for the enemy across water: engineers to bridge it, the rest to wait for them.
    Ford,
}

/// Where a unit is to stand and whom it is to attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// Its place among all posts.
    pub post: u16,
    /// Its place among the foes.
    pub target: Option<u8>,
}

/// One of the side's units.
pub struct Troop {
    pub is: Profile,
    pub errand: Errand,
    /// Its posts run from `first_post` to `end_post`. The first is its home, and those from
    /// `first_attack_post` on are only worth going to for a battle.
    pub first_post: u16,
    pub first_attack_post: u16,
    pub end_post: u16,
    /// One bit for each foe that it can attack from some post.
    pub prospects: [u8; MAX_UNITS_A_SIDE / 8],
    pub choice: Choice,
    /// Its choice in the best plan so far.
    pub best: Choice,
    /// The chosen post, with the value and risk that the plan's sums hold for it.
    pub cell: Cell,
    pub spot: Spot,
    /// How many of its sides the enemy could reach, when the threats were last weighed.
    pub open_sides: i32,
    pub value: i32,
    pub risk: i32,
}

impl Troop {
    /// Whether it is an engineer on its way to build a bridge.
    pub fn is_pioneer(&self, desk: &Desk) -> bool {
        self.errand == Errand::Ford && desk.kind(self.is.id).is_engineer()
    }

    #[inline(always)]
    pub const fn can_attack(&self, foe: usize) -> bool {
        self.prospects[foe / 8] & 1 << (foe % 8) != 0
    }
}

/// An enemy unit, and the battle that is planned against it.
pub struct Foe {
    pub is: Profile,
    pub spot: Spot,
    pub defense: i32,
    /// Its bit in the map of threats.
    pub bit: u8,
    pub force: i32,
    /// The attackers that can take losses, and the sum of their points' worth.
    pub exposed: i32,
    pub exposed_worth: i32,
    /// What the attackers risk by staying where they attack from.
    pub risk: i32,
}

/// Who holds a hex.
#[derive(Clone, Copy)]
pub enum Place {
    Troop(u8),
    Foe,
}

pub struct Forces {
    pub troops: ArrayVec<Troop, MAX_UNITS_A_SIDE>,
    pub foes: ArrayVec<Foe, MAX_UNITS_A_SIDE>,
    places: [Place; UnitId::COUNT],
}

impl Forces {
    pub const fn new() -> Self {
        Self {
            troops: ArrayVec::new_const(),
            foes: ArrayVec::new_const(),
            places: [Place::Troop(0); UnitId::COUNT],
        }
    }

    pub fn muster(&mut self, desk: &Desk, aims: &Aims) {
        self.troops.clear();
        self.foes.clear();
        let (plan, map) = (&desk.papers.plan, desk.view.map());
        for &id in &plan.units {
            let (is, choice) = (Profile::of(desk, aims, id), Choice { post: 0, target: None });
            self.places[id.index()] = Place::Troop(self.troops.len() as u8);
            self.troops.push(Troop {
                is,
                errand: Errand::March,
                first_post: 0,
                first_attack_post: 0,
                end_post: 0,
                prospects: [0; _],
                choice,
                best: choice,
                cell: is.home,
                spot: Spot::of(map, is.home),
                open_sides: 0,
                value: 0,
                risk: 0,
            });
        }
        for &id in &plan.enemies {
            let is = Profile::of(desk, aims, id);
            self.places[id.index()] = Place::Foe;
            self.foes.push(Foe {
                is,
                spot: Spot::of(map, is.home),
                defense: desk.defense(id).max(1).into(),
                bit: 0,
                force: 0,
                exposed: 0,
                exposed_worth: 0,
                risk: 0,
            });
        }
    }

    #[inline(always)]
    pub fn place(&self, id: UnitId) -> Place {
        self.places[id.index()]
    }
}
