//! The expert grade: the round's shots are chosen together, to prevent the most damage.

use super::survey::{NO_WAY, Survey};
use super::{Gifts, Machine, Number, Part, Role, Rule, Siege, StackId, towers};

/// A guess at how many more rounds a stack that is left alone will fight.
const HORIZON: u32 = 8;

/// Shares the towers still to shoot out over the targets, and returns this tower's.
pub fn choose_for_towers(survey: &Survey, tower: Part) -> Option<(StackId, Rule)> {
    let (siege, survey) = (survey.siege, &with_the_catapult(survey));
    let all = towers::still_to_shoot(siege).fold(0, |bits, tower| bits | 1 << tower as usize);
    let damage = |towers: usize| {
        Part::TOWERS
            .into_iter()
            .filter(|&tower| towers >> tower as usize & 1 != 0)
            .map(|tower| siege.fortress.shot(tower))
            .sum()
    };
    // For each set of towers: the most that they can prevent, and this tower's target if it is one.
    let mut plans: [Option<(u32, Option<StackId>)>; 8] = [None; 8];
    plans[0] = Some((0, None));
    for id in survey.candidates() {
        let (before, rate) = (plans, rate(survey, id));
        for spent in (1..8).filter(|spent| spent & !all == 0) {
            let gain = prevented(siege, id, rate, damage(spent));
            for others in (0..8).filter(|others| others & spent == 0) {
                let Some((sum, target)) = before[others] else { continue };
                let target = if spent >> tower as usize & 1 != 0 { Some(id) } else { target };
                plans[others | spent] = plans[others | spent].max(Some((sum + gain, target)));
            }
        }
    }
    Some((plans[all]?.1?, Rule::Expert))
}

/// For a ballista, a spell or a stack, each of which chooses alone.
pub fn choose_alone(survey: &Survey, damage: &dyn Fn(StackId) -> u32) -> Option<StackId> {
    survey.best(&|id| prevented(survey.siege, id, rate(survey, id), damage(id)))
}

/// The catapult is a target while it has a tower to threaten.
pub fn with_the_catapult<'a>(survey: &Survey<'a>) -> Survey<'a> {
    let (mut survey, siege) = (*survey, survey.siege);
    let has_towers = Part::TOWERS.into_iter().any(|tower| siege.stands(tower));
    if survey.role == Role::Defender
        && has_towers
        && siege.has_machine(Role::Attacker, Machine::Catapult)
    {
        survey.add(StackId::of_machine(Role::Attacker, Machine::Catapult));
    }
    survey
}

/// The damage that the whole stack would do in the rest of the siege.
fn rate(survey: &Survey, id: StackId) -> u32 {
    let (siege, stack) = (survey.siege, &survey.siege[id]);
    let rounds =
        HORIZON.min(u32::from(siege.fortress[Number::Rounds].saturating_sub(siege.round)) + 1);
    let masonry = || worth_of_the_wall(survey) * rounds;
    if id.machine().is_some() {
        return masonry();
    }
    let delay = match survey.steps(id) {
        _ if siege.has_shots(id) => 0,
        NO_WAY => 3,
        steps => u32::from(steps.saturating_sub(1) / stack.speed().max(1)),
    };
    // A shooter is seldom struck back, so it lasts twice as long.
    let each_round = if siege.has_shots(id) {
        2 * survey.threat(id).max(stack.might() / 4)
    } else {
        siege.blow(id)
    };
    let extras = u32::from(stack.has(Gifts::AREA))
        + u32::from(stack.has(Gifts::NO_RETALIATION))
        + u32::from(stack.creature.retaliations > 1);
    let fighting =
        each_round * (3 + extras) / 3 * rounds.saturating_sub(delay + u32::from(stack.stun));
    let mana = u32::from(stack.has(Gifts::MANA))
        * 2
        * u32::from(siege.fortress[Number::ManaFlow])
        * rounds;
    fighting
        + mana
        + if stack.has(Gifts::BREAKS_WALLS) && survey.role == Role::Defender {
            masonry() / 2
        } else {
            0
        }
}

/// What the walkers who are shut out would do each round if they got in, with the towers' fire.
fn worth_of_the_wall(survey: &Survey) -> u32 {
    let siege = survey.siege;
    let shut_out = siege
        .creatures_of(Role::Attacker)
        .filter(|&id| survey.steps(id) == NO_WAY && !siege.has_shots(id));
    shut_out.map(|id| siege[id].might()).sum::<u32>() + siege.fortress.shot(Part::Keep)
}

/// A kill prevents its share of the stack's damage, and a wound counts half. Waking a stack costs
/// the rounds that it would have slept.
fn prevented(siege: &Siege, id: StackId, rate: u32, damage: u32) -> u32 {
    let (stack, kills) = (&siege[id], u32::from(siege.kills(id, damage)));
    let sixteenths = 8 * kills + 8 * siege.toll(id, damage) / stack.health();
    let gain = rate / u32::from(stack.count()) * sixteenths;
    let is_woken = stack.is_stunned_through_next_round() && !siege.wipes_out(id, damage);
    gain.saturating_sub(if is_woken { 32 * stack.might() } else { 0 })
}
