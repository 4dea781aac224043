//! How the catapult chooses. It weighs opening the wall for the stacks that wait outside against
//! destroying a tower, allowing for the hits that each would take.

use super::{Events, Machine, Number, Part, Role, Rule, Siege, Skills, Source, StackId};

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
    // Each breach that is open already makes another worth half as much.
    let waiting = siege.total_damage_of(siege.walkers_outside()) >> siege.breaches();
    let mut best = (0, None);
    for part in Part::ALL.into_iter().filter(|&part| siege.stands(part)) {
        let (worth, rule) = match part.is_tower() {
            true => (siege.fortress.shot(part), Rule::Silence),
            false => (waiting, Rule::Breach),
        };
        let worth = 64 * worth / u32::from(siege.parts[part as usize]);
        if worth > best.0 {
            best = (worth, Some((part, rule)));
        }
    }
    best.1
}
