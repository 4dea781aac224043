//! Both armies, as the numbers that the search needs.

use arrayvec::ArrayVec;

use super::aims::Aims;
use super::spot::Spot;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::board::{Cell, MAX_UNITS_A_SIDE, Reach, Terrain, Unit, UnitId};
use crate::wargame::rules::classic::{Rules, fresh_reach_on};

/// The id of every enemy that is out of sight. No unit has it.
const GHOST: UnitId = UnitId::new(u8::MAX).unwrap();
/// For how many turns an enemy is feared where it was last seen.
const MEMORY: u16 = 2;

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
    fn of(rules: &Rules, aims: &Aims, id: UnitId, unit: &Unit, home: Cell) -> Self {
        let kind = &rules[unit.kind];
        let point = aims.point_worth(kind);
        Self {
            id,
            home,
            strength: unit.strength,
            range: kind.range,
            movement: kind.movement,
            attack: rules.attack(unit).into(),
            point,
            worth: point * i32::from(unit.strength) + aims.bounty,
        }
    }

    /// What it adds to a battle. Never less than 1, so that a battle with attackers has force.
    #[inline(always)]
    pub fn attack_on(&self, context: &PlanContext, enemy: &Self) -> i32 {
        if context.view.switches().is_empty() {
            self.attack
        } else {
            context.view.attack_on(self.id, enemy.id).into()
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
    /// Makes for supply before it starves.
    Forage,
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
    /// Whether the next reinforcements hang on its raid.
    pub is_keeper: bool,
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
    pub fn is_pioneer(&self, context: &PlanContext) -> bool {
        self.errand == Errand::Ford && context.kind(self.is.id).is_engineer()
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
    pub reach: Reach,
    pub defense: i32,
    /// What its destruction is worth beyond its strength.
    pub bounty: i32,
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
    /// Those in sight, and then the ghosts.
    pub foes: ArrayVec<Foe, MAX_UNITS_A_SIDE>,
    seen: usize,
    places: [Place; UnitId::COUNT],
}

impl Forces {
    pub const fn new() -> Self {
        Self {
            troops: ArrayVec::new_const(),
            foes: ArrayVec::new_const(),
            seen: 0,
            places: [Place::Troop(0); UnitId::COUNT],
        }
    }

    pub fn muster(&mut self, context: &PlanContext, aims: &Aims) {
        self.troops.clear();
        self.foes.clear();
        let (plan, map, rules) = (&context.state.plan, context.view.map(), context.view.rules());
        for &id in &plan.units {
            let (is, choice) = (
                Profile::of(rules, aims, id, context.unit(id), context.unit(id).cell()),
                Choice { post: 0, target: None },
            );
            self.places[id.index()] = Place::Troop(self.troops.len() as u8);
            self.troops.push(Troop {
                is,
                errand: Errand::March,
                is_keeper: false,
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
            self.places[id.index()] = Place::Foe;
            self.add_foe(context, aims, id, context.unit(id), context.unit(id).cell());
        }
        self.seen = self.foes.len();
        for ghost in
            context.view.lost_contacts().filter(|ghost| ghost.turn + MEMORY >= context.view.turn())
        {
            let unit = Unit::new(context.view.side().enemy(), ghost.kind, ghost.strength);
            self.add_foe(context, aims, GHOST, &unit, map.cell(ghost.hex));
        }
    }

    fn add_foe(&mut self, context: &PlanContext, aims: &Aims, id: UnitId, unit: &Unit, cell: Cell) {
        let (map, rules) = (context.view.map(), context.view.rules());
        let is_city = map.ground(cell).terrain() == Terrain::City;
        // Seen enemies and ghosts share one list of contacts, so there is room.
        let _ = self.foes.try_push(Foe {
            is: Profile::of(rules, aims, id, unit, cell),
            spot: Spot::of(map, cell),
            reach: fresh_reach_on(map.ground(cell), &rules[unit.kind]),
            defense: (unit.strength * context.cover(cell)).max(1).into(),
            bounty: aims.bounty + if is_city { aims.objective_worth(context, cell) } else { 0 },
            bit: 0,
            force: 0,
            exposed: 0,
            exposed_worth: 0,
            risk: 0,
        });
    }

    /// The foes that can be attacked.
    pub fn targets(&self) -> &[Foe] {
        &self.foes[..self.seen]
    }

    #[inline(always)]
    pub fn place(&self, id: UnitId) -> Place {
        self.places[id.index()]
    }
}
