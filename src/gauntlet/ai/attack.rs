//! Spending a roll: try the targets in many orders, and defeat each as cheaply as can be.

use arrayvec::ArrayVec;

use crate::base::dice::Random;
use crate::gauntlet::rules::{Fight, MAX_TROOPS, Role, Spot, Troop};

/// For each square of the player's group, the face that it is to assign and to whom. For each
/// colour it covers either all of the troops yet to act or none.
pub type Plan = [Option<(u8, Spot)>; MAX_TROOPS];

/// A bit for each striker, or for each die of the pool.
type Bits = u16;

struct Target {
    at: Spot,
    value: u16,
    /// How good a bargain it looks.
    appeal: u32,
    strikers: Bits,
}

struct Problem<'a> {
    fight: &'a Fight,
    /// Those with the fewest targets first, so that the versatile are kept for last.
    strikers: ArrayVec<Spot, MAX_TROOPS>,
    /// For each die, the strikers that may use it.
    users: [Bits; MAX_TROOPS],
    sweepers: Bits,
    targets: ArrayVec<Target, { Spot::COUNT }>,
}

#[derive(Clone)]
struct Attempt {
    plan: Plan,
    needs: [u8; Spot::COUNT],
    idle: Bits,
    unused: Bits,
}

/// What it is worth to defeat a troop, or to keep one.
pub fn value(troop: &Troop) -> u16 {
    u16::from(troop.worth) + if troop.role == Role::Defensive { 2 } else { 6 }
}

/// With no trials, the plan is empty.
pub fn plan(fight: &Fight, trials: u32, random: &mut Random) -> Plan {
    if trials == 0 {
        return [None; MAX_TROOPS];
    }
    let problem = Problem::new(fight);
    let mut start =
        Attempt { plan: [None; MAX_TROOPS], needs: [0; Spot::COUNT], idle: 0, unused: 0 };
    for target in &problem.targets {
        start.needs[target.at.index()] = fight.troop(target.at).map_or(0, Troop::need);
        start.idle |= target.strikers;
    }
    for (place, die) in fight.pool.iter().enumerate() {
        start.unused |= Bits::from(!die.is_used) << place;
    }
    let (mut best, mut best_gain) = (start.clone(), 0);
    for trial in 0..trials {
        let mut attempt = start.clone();
        problem.try_once(&mut attempt, if trial == 0 { 0 } else { random.bits() | 1 });
        let beaten = problem.targets.iter().filter(|target| attempt.needs[target.at.index()] == 0);
        let gain = beaten.map(|target| target.value).sum();
        if gain > best_gain {
            (best, best_gain) = (attempt, gain);
        }
    }
    // Every troop must assign a die, even to no purpose.
    for target in &problem.targets {
        while problem.strike(&mut best, target, u8::MAX) {}
    }
    best.plan
}

impl<'a> Problem<'a> {
    fn new(fight: &'a Fight) -> Self {
        let mut reaches = ArrayVec::<_, MAX_TROOPS>::new();
        let mut next = fight.actor;
        while let Some(from) = next {
            if let Some(troop) = fight.troop(from).filter(|troop| troop.role != Role::Defensive) {
                let targets = fight.targets(from);
                let breadth = if troop.role == Role::Sweep { 0 } else { targets.iter().count() };
                let place = reaches.iter().take_while(|(other, _, _, _)| *other <= breadth).count();
                reaches.insert(place, (breadth, from, troop, targets));
            }
            next = fight.actor_after(next);
        }
        let (strikers, targets) = (ArrayVec::new(), ArrayVec::new());
        let mut problem = Self { fight, strikers, users: [0; MAX_TROOPS], sweepers: 0, targets };
        let mut reached_by = [0; Spot::COUNT];
        for (place, &(_, from, troop, targets)) in reaches.iter().enumerate() {
            problem.strikers.push(from);
            problem.sweepers |= Bits::from(troop.role == Role::Sweep) << place;
            for (users, die) in problem.users.iter_mut().zip(&fight.pool) {
                *users |= Bits::from(die.colour == troop.colour) << place;
            }
            targets.iter().for_each(|to| reached_by[to.index()] |= 1 << place);
        }
        for (index, &strikers) in reached_by.iter().enumerate() {
            let at = Spot::numbered(index);
            if let Some(troop) = fight.troop(at).filter(|_| strikers != 0) {
                let value = value(troop);
                let appeal = u32::from(value) * 64 / (u32::from(troop.need()) + 2);
                problem.targets.push(Target { at, value, appeal, strikers });
            }
        }
        problem
    }

    /// Takes the targets by their appeal, stirred by `noise` unless that is 0.
    fn try_once(&self, attempt: &mut Attempt, mut noise: u32) {
        let mut whim = || {
            noise = noise.wrapping_mul(0x2c92_77b5);
            noise >> 24
        };
        let mut queue = ArrayVec::<_, { Spot::COUNT }>::new();
        queue.extend(self.targets.iter().map(|target| (target.appeal * (48 + whim()), target)));
        while attempt.idle != 0
            && let Some(best) = (0..queue.len()).max_by_key(|&place| queue[place].0)
        {
            let (_, target) = queue.swap_remove(best);
            let helpers = (target.strikers & attempt.idle).count_ones();
            if u32::from(attempt.needs[target.at.index()]) > 6 * helpers {
                continue;
            }
            let before = attempt.clone();
            while let need @ 1.. = attempt.needs[target.at.index()] {
                // Now and then it spends two small dice, to save a large one.
                let wanted = if whim() > 200 { need.div_ceil(2) } else { need };
                if !self.strike(attempt, target, wanted) {
                    *attempt = before;
                    break;
                }
            }
        }
    }

    /// Gives a target the lowest die of at least `wanted` that can reach it, or else the highest.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn strike(&self, attempt: &mut Attempt, target: &Target, wanted: u8) -> bool {
        let (able, mut best) = (target.strikers & attempt.idle, None);
        for (place, die) in self.fight.pool.iter().enumerate() {
            let users = self.users[place] & able;
            if users != 0 && attempt.unused >> place & 1 != 0 {
                let waste = if die.face >= wanted { die.face } else { 16 - die.face };
                let key = (waste, users.trailing_zeros() as usize);
                if best.is_none_or(|(least, _)| key < least) {
                    best = Some((key, place));
                }
            }
        }
        let Some(((_, striker), die)) = best else { return false };
        let (from, face) = (self.strikers[striker], self.fight.pool[die].face);
        attempt.idle &= !(1 << striker);
        attempt.unused &= !(1 << die);
        attempt.plan[from.square.index()] = Some((face, target.at));
        let mut hit = |at: Spot| {
            attempt.needs[at.index()] = attempt.needs[at.index()].saturating_sub(face);
        };
        if self.sweepers >> striker & 1 == 0 {
            hit(target.at);
        } else {
            self.fight.struck(from, target.at).iter().for_each(hit);
        }
        true
    }
}
