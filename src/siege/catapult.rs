//! The catapult weighs a breach for the walkers who wait against silencing a tower, each for the
//! hits that it would take.

use super::{Events, Gifts, Machine, Number, Part, Role, Rule, Siege, Skills, Source, StackId};

/// Returns whether there was anything to shoot at.
pub fn work(siege: &mut Siege, events: Events) -> bool {
    let has_skill = siege.commanders[Role::Attacker as usize].skills.contains(Skills::BALLISTICS);
    let by = Source::Stack(StackId::of_machine(Role::Attacker, Machine::Catapult));
    for shot in 0..=u8::from(has_skill) {
        let Some((part, rule)) = choose(siege) else { return shot > 0 };
        let is_hit = siege.random.die() >= siege.fortress[Number::CatapultRoll];
        siege.batter(by, part, is_hit, Some(rule), events);
    }
    true
}

pub fn choose(siege: &Siege) -> Option<(Part, Rule)> {
    let walkers = siege
        .creatures_of(Role::Attacker)
        .filter(|&id| !siege[id].has(Gifts::FLIES) && !siege.has_shots(id));
    // Each breach that is open already makes another worth a quarter as much.
    let waiting =
        walkers.map(|id| siege[id].might()).sum::<u32>() >> (2 * siege.breaches().hexes().count());
    let worth = |part: Part| if part.is_tower() { siege.fortress.shot(part) } else { waiting };
    let targets = Part::ALL.into_iter().rev().filter(|&part| siege.stands(part) && worth(part) > 0);
    let part =
        targets.max_by_key(|&part| 64 * worth(part) / u32::from(siege.parts[part as usize]))?;
    Some((part, if part.is_tower() { Rule::Silence } else { Rule::Breach }))
}
