//! Choices that need a look at the enemy's reply, with imagined dice.

use arrayvec::ArrayVec;

use super::attack::{self, Plan, value};
use super::{Skill, follow};
use crate::base::dice::{Dice, Random};
use crate::base::grid::Turn;
use crate::gauntlet::rules::{DieColour, Events, Fight, MAX_TROOPS, Order, Post, Role, Spot};

/// The most that any one enemy group assigns to each square of the player's.
type Blows = [u8; MAX_TROOPS];

const MAX_ATTACKS: usize = 32;
/// In an imagined round, a roll is spent with this many trials.
const QUICK_TRIALS: u32 = 2;
/// A round shows too little of the good that a well-built front does in the rounds after it.
const FACING_BONUS: i32 = 4;

pub fn best_turn(fight: &Fight, skill: Skill, random: &mut Random) -> Option<Turn> {
    let (seed, mut best) = (*random, (i32::MIN, None));
    for turn in [None, Some(Turn::Left), Some(Turn::Right)] {
        let mut turned = fight.clone();
        turn.inspect(|&turn| turned[Post::Blue].troops.turn(turn));
        let (facing, front) = (turned[Post::Blue].troops.facing, fight.front(Post::Blue));
        let bonus = i32::from(facing == front) - i32::from(facing == front.opposite());
        // Each way meets the same luck.
        *random = seed;
        let mut total = 0;
        for _ in 0..skill.rounds {
            let (mut fight, mut dice) = (turned.clone(), Dice::new(Random(random.bits().into())));
            fight.roll(&mut || dice.roll());
            let plan = attack::plan(&fight, QUICK_TRIALS, &mut Random(1));
            follow(&mut fight, &plan, skill.habits, &mut |_| {});
            suffer(&mut fight, &mut dice);
            total += balance(&fight) + bonus * FACING_BONUS;
        }
        if total > best.0 {
            best = (total, turn);
        }
    }
    best.1
}

/// Adds the grey dice to a plan, each where it would have saved most in the imagined attacks.
pub fn place_shields(fight: &Fight, plan: &mut Plan, skill: Skill, random: &mut Random) {
    let grey = fight.pool.iter().filter(|die| die.colour == DieColour::Grey && !die.is_used);
    if skill.attacks == 0 || grey.clone().next().is_none() {
        return;
    }
    let mut assigned = fight.clone();
    follow(&mut assigned, plan, skill.habits, &mut |_| {});
    let dice = &mut Dice::new(*random);
    let attacks: ArrayVec<Blows, MAX_ATTACKS> =
        (0..skill.attacks).take(MAX_ATTACKS).map(|_| suffer(&mut assigned.clone(), dice)).collect();
    let mut troops = fight[Post::Blue].troops;
    for die in grey {
        let (mut best, mut next) = (None, fight.actor);
        while let Some(from) = next {
            let is_free = plan[from.square.index()].is_none()
                && troops[from.square].is_some_and(|troop| troop.role == Role::Defensive);
            for to in fight.targets(from).iter().filter(|_| is_free) {
                let Some(troop) = &troops[to.square] else { continue };
                let mut gain = 0;
                for blows in &attacks {
                    let excess = blows[to.square.index()].saturating_sub(troop.full_defense());
                    gain += u32::from(blows[to.square.index()] > 0);
                    gain += u32::from(excess > 0 && excess <= die.face) * u32::from(value(troop));
                }
                if best.is_none_or(|(most, _, _)| gain > most) {
                    best = Some((gain, from, to));
                }
            }
            next = fight.actor_after(next);
        }
        let Some((_, from, to @ Spot { square, .. })) = best else { return };
        plan[from.square.index()] = Some((die.face, to));
        troops[square].iter_mut().for_each(|troop| troop.shield += die.face);
    }
}

/// Ends the player's turn, and plays the enemy's.
fn suffer(fight: &mut Fight, dice: &mut Dice) -> Blows {
    let mut blows = [0; MAX_TROOPS];
    fight.apply(Order::End, dice, &mut Events::new());
    while fight.active != Post::Blue {
        let order = fight.instructed(fight[fight.active].instructions);
        if order == Order::End {
            for (square, troop) in fight[Post::Blue].troops.filled() {
                blows[square.index()] = blows[square.index()].max(troop.hits);
            }
        }
        fight.apply(order, dice, &mut Events::new());
    }
    blows
}

/// The player's troops count double, since they are needed for the whole road.
fn balance(fight: &Fight) -> i32 {
    let mut balance = 0;
    for (group, weight) in fight.groups.iter().zip([2, -1, -1, -1]) {
        group.troops.filled().for_each(|(_, troop)| balance += weight * i32::from(value(troop)));
    }
    balance
}
