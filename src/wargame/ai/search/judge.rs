//! Describes a unit's place to the network, and prices the answer.

use super::SearchPlanner;
use super::forces::{Place, Profile};
use super::spot::{FAR, Spot};
use super::threats::LINE;
use crate::wargame::ai::context::PlanContext;
use crate::wargame::ai::network::{INPUT_ONE, INPUTS, Input, Inputs, MAX_INPUT};
use crate::wargame::ai::weights::Weight;
use crate::wargame::board::Cell;

/// What standing on a hex is worth to a unit.
pub struct Appraisal {
    pub hope: i32,
    pub risk: i32,
    /// What it does for the guns beside it.
    pub screen: i32,
}

/// What is around a hex, as the plan stands.
#[derive(Default)]
struct Sides {
    /// The enemies that can get next to it.
    assailants: u32,
    open: i32,
    escapes: i32,
    friends: i32,
    /// The worth of the guns beside it. One with other sides open counts for far less.
    guns: i32,
    enemies: i32,
}

/// How much the enemy gains for each point of attack that it spends on a unit.
fn appeal(unit: &Profile, cover: i32) -> i32 {
    unit.worth / (5 * i32::from(unit.strength) * cover)
}

impl SearchPlanner {
    /// Works out what will be left of each enemy after the planned battles, and how many of the
    /// side's units it will have to choose from.
    pub(super) fn weigh_threats(&mut self, context: &mut PlanContext) {
        let (mut attacks, mut appeals) = ([0; 32], [0; 32]);
        for foe in &self.forces.foes {
            let (mut left, whole) =
                (6 * i32::from(foe.is.strength), 6 * i32::from(foe.is.strength));
            if foe.force > 0 {
                let row = self.forecast.row(foe.force, foe.defense);
                let is_cornered = self.is_cornered(context, &foe.is, foe.is.home);
                left -= i32::from(row.toll(foe.is.strength, is_cornered).strength);
            }
            attacks[usize::from(foe.bit) % 32] += (foe.is.attack * left + whole / 2) / whole;
        }
        for place in 0..self.forces.troops.len() {
            let troop = &self.forces.troops[place];
            let appeal = appeal(&troop.is, context.cover(troop.cell).into());
            let sides = self.sides(context, &troop.is, troop.cell);
            let mut mask = sides.assailants | self.threats.at(troop.cell) & !LINE;
            self.forces.troops[place].open_sides = sides.open;
            while mask != 0 {
                appeals[mask.trailing_zeros() as usize % 32] += appeal;
                mask &= mask - 1;
            }
        }
        self.threats.weigh(&attacks, &appeals);
        context.spend(30 + self.forces.foes.len() + 6 * self.forces.troops.len());
    }

    #[inline(always)]
    fn sides(&self, context: &PlanContext, unit: &Profile, cell: Cell) -> Sides {
        let (mut sides, map) = (Sides::default(), context.view.map());
        for &step in &self.steps {
            let side = cell.step(step);
            let holder = context.state.plan.occupant(side).filter(|&id| id != unit.id);
            let assailants = self.threats.at(side) & LINE;
            match holder.map(|id| self.forces.place(id)) {
                Some(Place::Troop(friend)) => {
                    sides.friends += 1;
                    let friend = &self.forces.troops[usize::from(friend)];
                    if friend.is.is_gun() {
                        let is_counted = context.state.plan.occupant(cell).is_none();
                        let open_sides = (friend.open_sides + i32::from(!is_counted)).max(1);
                        sides.guns += friend.is.worth / (open_sides * open_sides);
                    }
                    continue;
                }
                Some(Place::Foe) => sides.enemies += 1,
                None if assailants != 0 => {}
                None => {
                    sides.escapes += i32::from(map.ground(side).is_dry());
                    continue;
                }
            }
            sides.open += 1;
            sides.assailants |= assailants;
        }
        if sides.open + sides.escapes > 0 {
            sides.assailants |= self.threats.fliers;
        }
        sides
    }

    /// The network's inputs for a unit on a hex, and the worth of the guns that it screens.
    pub(super) fn describe(
        &self,
        context: &PlanContext,
        troop: usize,
        cell: Cell,
    ) -> (Inputs, i32) {
        let (unit, map) = (&self.forces.troops[troop].is, context.view.map());
        let sides = self.sides(context, unit, cell);
        let (cover, strength) = (i32::from(context.cover(cell)), i32::from(unit.strength));
        let defense = strength * cover;

        let line = self.threats.of_line(sides.assailants);
        let guns = self.threats.of_guns(self.threats.at(cell));
        let posts = sides.open + sides.escapes.min(self.threats.flier_count);
        let assault = line.attack().min(posts * self.threats.hardest_blow);
        let worst = assault + guns.attack();
        let appeal = appeal(unit, cover);
        let likely = (line.pressure() * appeal / 256).min(assault)
            + (guns.pressure() * appeal / 256).min(guns.attack());
        let free_sides = sides.open + sides.escapes;
        let can_be_cornered = posts == free_sides && line.count() >= free_sides;
        let loss = |attack: i32, is_cornered: bool| {
            let toll = self.forecast.row(attack, defense).toll(unit.strength, is_cornered);
            if attack == 0 { 0 } else { i32::from(toll.strength) * 2 * INPUT_ONE / (6 * strength) }
        };

        let spot = Spot::of(map, cell);
        let own = &self.forces.troops[troop];
        let mut support = -unit.attack * i32::from(FAR - spot.distance(own.spot));
        for friend in &self.forces.troops {
            support += friend.is.attack * i32::from(FAR - spot.distance(friend.spot));
        }
        let threat = line.attack() + guns.attack();

        let mut inputs = [0; INPUTS];
        let mut set = |input: Input, value: i32| inputs[input as usize] = value.min(MAX_INPUT);
        set(Input::Strength, strength * 8);
        set(Input::Movement, i32::from(unit.movement.min(10)) * 6);
        set(Input::IsGun, i32::from(unit.is_gun()) * INPUT_ONE);
        set(Input::HasCover, (cover - 1) * INPUT_ONE);
        set(Input::HasRoad, i32::from(map.ground(cell).has_road()) * INPUT_ONE);
        set(Input::Assault, line.attack() / 2);
        set(Input::Fire, guns.attack());
        set(Input::WorstOdds, (worst * 6 / defense).min(72));
        set(Input::WorstLoss, loss(worst, can_be_cornered));
        set(Input::LikelyOdds, (likely * 8 / defense).min(72));
        set(Input::LikelyLoss, loss(likely, can_be_cornered && likely >= 4 * free_sides));
        set(Input::OpenSides, sides.open * 8);
        set(Input::Escapes, sides.escapes * 8);
        set(Input::CanBeCornered, i32::from(can_be_cornered) * INPUT_ONE);
        set(Input::FriendsBeside, sides.friends * 10);
        set(Input::EnemiesBeside, sides.enemies * 16);
        set(Input::Support, support / 16);
        set(Input::LocalEdge, 64 * (support + 16) / (support + 16 + 6 * threat));
        set(Input::Contacts, (line.count() + guns.count()).min(16) * 3);
        set(Input::Edge, self.aims.edge / 4);
        (inputs, if unit.is_gun() || self.threats.at(cell) & LINE == 0 { 0 } else { sides.guns })
    }

    pub(super) fn appraise(
        &self,
        context: &mut PlanContext,
        troop: usize,
        cell: Cell,
    ) -> Appraisal {
        let (inputs, guns_screened) = self.describe(context, troop, cell);
        let outlook = self.weights.network.judge(&inputs);
        let worth = self.forces.troops[troop].is.worth;
        let risk = outlook.harm * self.aims.caution / 256 * worth / 256;
        let hope = outlook.promise * self.aims.ambition / 256 * worth / 256;
        context.spend(17 + self.forces.troops.len() / 5);
        Appraisal { hope, risk, screen: guns_screened * self.weights[Weight::Screen] / 1024 }
    }
}
