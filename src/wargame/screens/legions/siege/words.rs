//! The text for a siege's events, stacks and orders.

use core::fmt::{Display, Write};

use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::base::wording::capital;
use crate::wargame::battles::siege::{
    CreatureAbilities, Event, Order, Part, Rule, Siege, Spell, StackId,
};
use crate::wargame::files::siege::{hit_points, name_of};

/// In the order of the abilities' bits, then the lasting spells', and then [`card`]'s states.
const MARKS: &str = "shoots,flies,area attack,far-sighted,good in melee,unanswered,steals mana,\
drains mana,restores mana,breaks walls,cursed,slowed,blessed,blind,clone,defending";

/// In the order of the outcomes.
const ENDINGS: [&str; 4] = [
    "The city has fallen",
    "The attackers are destroyed",
    "The attackers withdraw",
    "Night falls, and the city has held",
];

/// Puts the values in place of each `%` in turn. Sharing this takes less code than a `text!` for
/// each sentence.
fn fill_in(pattern: &str, values: &[&dyn Display]) -> Text {
    let (mut sentence, mut values) = (Text::default(), values.iter());
    for piece in pattern.as_bytes().split(|&byte| byte == b'%') {
        let value = values.next().copied().unwrap_or(&"");
        // Writing to a `Text` never fails.
        _ = write!(sentence, "{}{value}", core::str::from_utf8(piece).unwrap_or_default());
    }
    text!("{}", capital(&sentence))
}

/// What happened, in one line.
pub fn describe(event: &Event, siege: &Siege) -> Text {
    let name = |id: StackId| &*siege[id].creature.name;
    let subject = event.source().map_or("", |source| name_of(siege, source));
    match *event {
        Event::Round(number) => fill_in("Round %", &[&number]),
        Event::Stepped { to, .. } => fill_in("% goes to %", &[&subject, &to]),
        Event::Hit { target, damage, killed, .. } => {
            let values: [&dyn Display; 4] =
                [&subject, &name(target), &hit_points(damage.into()), &killed];
            if killed > 0 {
                fill_in("% hits % for %, kills %", &values)
            } else {
                fill_in("% hits % for %", &values[..3])
            }
        }
        Event::Healed { target, amount, .. } => {
            fill_in("Tent heals % by %", &[&name(target), &hit_points(amount.into())])
        }
        Event::Battered { part, is_hit, hits, .. } => {
            let verb = ["misses", "hits", "breaks"][usize::from(is_hit) + usize::from(hits == 0)];
            fill_in("% % the %", &[&subject, &verb, &part.name()])
        }
        Event::Cast { role, .. } => fill_in("The % casts \t%\t", &[&role.name(), &subject]),
        Event::Waited { .. } => fill_in("% waits", &[&subject]),
        Event::Defended(_) => fill_in("% defends", &[&subject]),
        Event::Channelled { taken: 0, gained, .. } => {
            fill_in("% restores % mana", &[&subject, &gained])
        }
        Event::Channelled { taken, .. } => {
            fill_in("% takes % of the enemy's mana", &[&subject, &taken])
        }
        Event::Over(outcome) => fill_in(ENDINGS[outcome.index()], &[]),
    }
}

pub fn reason(rule: Rule) -> Text {
    fill_in("Rule \t%\t: %", &[&rule.name(), &rule.reason()])
}

/// What happened, and under it the reason for a machine's choice.
pub fn describe_with_reason(event: &Event, siege: &Siege) -> Text {
    fill_in("%\n%", &[&describe(event, siege), &event.rule().map(reason).unwrap_or_default()])
}

/// Two lines about a stack.
pub fn card(siege: &Siege, id: StackId) -> Text {
    let (stack, creature) = (&siege[id], &siege[id].creature);
    let (life, total_damage) = (hit_points(stack.life), hit_points(stack.total_damage()));
    if id.machine().is_some() {
        return fill_in(
            "%: life \t%\t of %\nIt acts by itself.",
            &[&creature.name, &life, &creature.health],
        );
    }
    let values: [&dyn Display; 6] =
        [&creature.name, &stack.count(), &life, &total_damage, &stack.speed(), &creature.level];
    let mut card = fill_in("% x%: life \t%\t damage \t%\t speed \t%\t\nLevel %", &values);
    let states = u32::from(stack.stun > 0)
        | u32::from(id.is_clone()) << 1
        | u32::from(stack.is_defending) << 2;
    let abilities = if siege.has_shots(id) {
        creature.abilities
    } else {
        creature.abilities - CreatureAbilities::SHOOTS
    };
    let marks =
        u32::from(abilities.bits()) | u32::from(stack.lasting_spells.bits()) << 10 | states << 13;
    let named = MARKS.split(',').zip(0..).filter(|(_, bit)| marks >> bit & 1 != 0);
    for (mark, _) in named {
        let line = card.rsplit('\n').next().unwrap_or_default();
        if line.len() + mark.len() < 52 {
            _ = write!(card, ", {mark}");
        }
    }
    card
}

pub fn fort_part_card(siege: &Siege, part: Part) -> Text {
    let pattern = match part.is_tower() {
        _ if !siege.stands(part) => "The % is down.",
        true => "The % shoots by itself, once a round.\nHits that it can still take: \t%\t",
        false => "The % keeps attackers out until it falls.\nHits that it can still take: \t%\t",
    };
    let values: [&dyn Display; 2] = [&part.name(), &siege.parts[part as usize]];
    fill_in(pattern, &values[..1 + usize::from(siege.stands(part))])
}

/// What an order that has passed its check would do.
pub fn forecast(siege: &Siege, id: StackId, order: Order) -> Text {
    let name = |hex: Hex| match (siege.stack_at(hex), Part::at(hex)) {
        (Some(id), _) => &*siege[id].creature.name,
        (_, part) => part.map_or("", Part::name),
    };
    match order {
        Order::Attack(at) => {
            let Some(target) = siege.stack_at(at) else {
                return fill_in("Batter the %.", &[&name(at)]);
            };
            let (damage, is_shot) = (siege.damage(id, target), siege.can_shoot(id));
            let (life_lost, kills) =
                (hit_points(siege.life_lost(target, damage)), siege.kills(target, damage));
            let remark = match (is_shot, siege.penalties(id, target)) {
                (true, 1) => " (halved)",
                (true, 2) => " (quartered)",
                _ if siege.is_answered(id, target, is_shot) && !siege.wipes_out(target, damage) => {
                    "; it strikes back"
                }
                _ => "",
            };
            let verb = if is_shot { "Shoot" } else { "Strike" };
            fill_in(
                "% % for \t%\t, killing \t%\t%.",
                &[&verb, &name(at), &life_lost, &kills, &remark],
            )
        }
        Order::Cast(Spell::Earthquake, _) => fill_in("Cast an earthquake.", &[]),
        Order::Cast(spell, at) => {
            fill_in("Cast % on %.", &[&Spell::NAMES[spell as usize], &name(at)])
        }
        Order::Step(_) => fill_in("Move to the ringed hex.", &[]),
        Order::Wait => fill_in("Wait for the others.", &[]),
        Order::Withdraw => fill_in("Withdraw.", &[]),
        _ => fill_in("Defend.", &[]),
    }
}
