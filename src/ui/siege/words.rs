//! A siege's events as sentences, each of which fits one line.

use crate::format::siege::{hit_points, name_of};
use crate::gfx::{Text, text};
use crate::siege::{Event, Outcome, Rule, Siege, Spell, StackId};
use crate::ui::words::capital;

pub fn of(event: &Event, siege: &Siege) -> Text {
    let name = |id: StackId| &*siege[id].creature.name;
    let ruled = |deed: Text, rule: Option<Rule>| match rule {
        Some(rule) => text!("{deed}: \t{}\t", rule.reason()),
        None => deed,
    };
    let sentence = match *event {
        Event::Round(number) => text!("Round {number}"),
        Event::Stepped { stack, to, .. } => text!("{} goes to {to}", name(stack)),
        Event::Hit { by, target, damage, rule: rule @ Some(_), .. } => ruled(
            text!("{}, {} on {}", name_of(siege, by), hit_points(damage.into()), name(target)),
            rule,
        ),
        Event::Hit { by, target, damage, killed, .. } => {
            text!(
                "{} hits {} for {}, killing {killed}",
                name_of(siege, by),
                name(target),
                hit_points(damage.into())
            )
        }
        Event::Healed { target, amount, rule } => {
            ruled(text!("tent, +{} on {}", hit_points(amount.into()), name(target)), Some(rule))
        }
        Event::Battered { by, part, is_hit, hits, rule } => {
            let verb = if !is_hit {
                "misses"
            } else if hits > 0 {
                "hits"
            } else {
                "breaks"
            };
            ruled(text!("{} {verb} the {}", name_of(siege, by), part.name()), rule)
        }
        Event::Cast { role, spell, .. } => {
            text!("the {} casts \t{}\t", role.name(), Spell::NAMES[spell as usize])
        }
        Event::Waited { who, rule } => ruled(text!("{} waits", name_of(siege, who)), rule),
        Event::Defended(id) => text!("{} defends", name(id)),
        Event::Over(Outcome::Taken) => text!("the city has fallen"),
        Event::Over(Outcome::Repulsed) => text!("the attackers are destroyed"),
        Event::Over(Outcome::Withdrawn) => text!("the attackers withdraw"),
        Event::Over(Outcome::Held) => text!("night falls, and the city has held"),
    };
    text!("{}", capital(&sentence))
}

/// What an attack would do, before any retaliation.
pub fn forecast(siege: &Siege, id: StackId, target: StackId) -> Text {
    let (damage, verb) =
        (siege.damage(id, target), if siege.can_shoot(id) { "A shot" } else { "A blow" });
    let (toll, kills) = (hit_points(siege.toll(target, damage)), siege.kills(target, damage));
    text!("{verb} does \t{toll}\t, and kills \t{kills}\t of {}.", siege[target].count())
}
