//! The first-aid tent. It heals the top creature of a stack, so it never raises the dead.

use super::{Area, Charms, Event, Events, Grade, Number, Role, Rule, Siege, StackId, Turn};

type Rating = fn(&Siege, StackId) -> u32;

/// Each breaks the ties of the one before. One that nobody meets rates all alike, and so is skipped.
const RULES: [(Rule, Rating); 7] = [
    (Rule::MostHealed, healed),
    (Rule::MostSpells, spells_lifted),
    (Rule::WillStrike, will_strike_and_be_struck_back),
    (Rule::Exposed, can_still_be_attacked),
    (Rule::Retaliates, |siege, id| (siege[id].retaliations > 0).into()),
    (Rule::MostRetaliations, |siege, id| siege[id].retaliations.into()),
    (Rule::Strongest, |siege, id| siege[id].might()),
];

/// Returns whether there was anything to heal or repair.
pub fn work(siege: &mut Siege, role: Role, events: Events) -> bool {
    let Some((target, rule)) = choose(siege, role) else { return false };
    let amount = healed(siege, target);
    siege[target].life += amount;
    siege[target].charms -= Charms::HARMFUL;
    events(Event::Healed { target, amount: amount as u16, rule });
    true
}

pub fn choose(siege: &Siege, role: Role) -> Option<(StackId, Rule)> {
    let patients =
        siege.creatures_of(role).filter(|&id| healed(siege, id) + spells_lifted(siege, id) > 0);
    let choice = match siege.commanders[role as usize].grade {
        Grade::Expert => {
            patients.max_by_key(|&id| as_an_expert(siege, id)).map(|id| (id, Rule::Expert))
        }
        _ => by_the_rules(siege, patients.collect()),
    };
    choice.or_else(|| {
        let damaged =
            siege.all_of(role).filter(|&id| id.machine().is_some() && healed(siege, id) > 0);
        Some((damaged.min_by_key(|&id| !healed(siege, id))?, Rule::Repair))
    })
}

fn by_the_rules(
    siege: &Siege,
    mut patients: arrayvec::ArrayVec<StackId, { super::SLOTS }>,
) -> Option<(StackId, Rule)> {
    for (rule, rating) in RULES {
        let best = patients.iter().map(|&id| rating(siege, id)).max()?;
        patients.retain(|id| rating(siege, *id) == best);
        if patients.len() == 1 && best > 0 {
            return Some((patients[0], rule));
        }
    }
    Some((*patients.first()?, Rule::Strongest))
}

fn healed(siege: &Siege, id: StackId) -> u32 {
    siege[id].wound().min(2 * u32::from(siege.fortress[Number::TentHealing]))
}

fn spells_lifted(siege: &Siege, id: StackId) -> u32 {
    (siege[id].charms & Charms::HARMFUL).bits().count_ones()
}

fn will_strike_and_be_struck_back(siege: &Siege, id: StackId) -> u32 {
    let answering =
        siege.creatures_of(id.role().enemy()).filter(|&enemy| siege[enemy].retaliations > 0);
    let is_held_back = siege[id].turn == Turn::Waiting || siege[id].stun > 0;
    (is_held_back
        && !(siege.reach(id).grown() & Area::of(answering.map(|enemy| siege[enemy].hex)))
            .is_empty())
    .into()
}

fn can_still_be_attacked(siege: &Siege, id: StackId) -> u32 {
    let mut to_come = siege
        .creatures_of(id.role().enemy())
        .filter(|&enemy| !siege[enemy].turn.is_over() && siege[enemy].stun == 0);
    to_come.any(|enemy| siege.approach(enemy, siege[id].hex).is_ok()).into()
}

/// Weighs the healing by the spells on the stack, how exposed it stands, and whether it is kin.
fn as_an_expert(siege: &Siege, id: StackId) -> u32 {
    let stack = &siege[id];
    let is_exposed = siege.is_blocked(id) || can_still_be_attacked(siege, id) > 0;
    let weight =
        [stack.charms.contains(Charms::BLESSED), is_exposed, stack.is_kin, stack.stun == 0];
    let weight = 2 + weight.into_iter().map(u32::from).sum::<u32>();
    (healed(siege, id) * stack.bite() * 8 / stack.health()
        + spells_lifted(siege, id) * stack.might() * 8)
        * weight
}
