//! A siege's numbers, orders, output lines and bytes.

use core::fmt::{self, Display};

use super::output::Pair;
use super::tuning::read_numbers;
use super::{Faults, Output, Parsed, Sink, Source, Words};
use crate::dice::Random;
use crate::platform::Platform;
use crate::siege::{
    self, Area, Charms, Commander, Creature, Event, Fortress, Gifts, Grade, Number, Order, Outcome,
    Part, Role, Rule, Siege, Skills, Spell, Stack, StackId, Turn,
};

const VERBS: [&str; 7] = ["step", "attack", "wait", "defend", "cast", "withdraw", "auto"];

pub fn read_fortress(platform: &mut dyn Platform, fortress: &mut Fortress, faults: &mut Faults) {
    read_numbers(
        platform,
        b"SIEGE.DAT",
        (&Number::NAMES, &Number::LIMITS),
        &mut fortress.0,
        faults,
    );
}

/// None, with nothing taken, if the line is not an order of a siege.
pub fn read_order(words: &mut Words) -> Option<Parsed<Order>> {
    let verb = VERBS.iter().position(|verb| words.take(verb))?;
    let order = match verb {
        0 => words.hex().map(Order::Step),
        1 => words.hex().map(Order::Attack),
        4 => words.choice("a spell", &Spell::NAMES).and_then(|spell| match Spell::ALL[spell] {
            spell @ Spell::Earthquake => Ok(Order::Cast(spell, Part::Gate.hex())),
            spell => words.hex().map(|at| Order::Cast(spell, at)),
        }),
        _ => {
            Ok([Order::Wait, Order::Defend, Order::Defend, Order::Withdraw, Order::Auto][verb - 2])
        }
    };
    Some(order.and_then(|order| words.finish().map(|()| order)))
}

/// Halves as hit points.
pub fn hit_points(halves: u32) -> impl Display {
    fmt::from_fn(move |out| {
        write!(out, "{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
    })
}

pub fn name_of(siege: &Siege, source: siege::Source) -> &str {
    match source {
        siege::Source::Stack(id) => &siege[id].creature.name,
        siege::Source::Tower(tower) => tower.name(),
        siege::Source::Spell(spell) => Spell::NAMES[spell as usize],
    }
}

impl Output<'_> {
    /// `siege` is as the event's step left it.
    pub fn siege_event(&mut self, event: &Event, siege: &Siege) {
        let name = |id: StackId| siege[id].creature.name;
        let mut ruled = |word, pairs: &[Pair], rule: Option<Rule>| {
            let rule = rule.map(Rule::name);
            let mut all = arrayvec::ArrayVec::<Pair, 6>::new();
            all.extend(
                pairs
                    .iter()
                    .copied()
                    .chain(rule.as_ref().map(|rule| ("rule", rule as &dyn Display))),
            );
            self.line(word, &all);
        };
        match *event {
            Event::Round(number) => ruled("round", &[("number", &number)], None),
            Event::Stepped { stack, from, to } => {
                ruled("stepped", &[("type", &name(stack)), ("from", &from), ("to", &to)], None)
            }
            Event::Hit { by, target, damage, killed, is_shot, rule } => {
                let pairs: [Pair; 5] = [
                    ("by", &name_of(siege, by)),
                    ("at", &siege[target].hex),
                    ("type", &name(target)),
                    ("damage", &hit_points(damage.into())),
                    ("killed", &killed),
                ];
                ruled(if is_shot { "shot" } else { "hit" }, &pairs, rule);
            }
            Event::Healed { target, amount, rule } => {
                let pairs: [Pair; 3] = [
                    ("at", &siege[target].hex),
                    ("type", &name(target)),
                    ("amount", &hit_points(amount.into())),
                ];
                ruled("healed", &pairs, Some(rule));
            }
            Event::Battered { by, part, is_hit, hits, rule } => {
                let pairs: [Pair; 5] = [
                    ("by", &name_of(siege, by)),
                    ("at", &part.hex()),
                    ("type", &part.name()),
                    ("damage", &u8::from(is_hit)),
                    ("hits", &hits),
                ];
                ruled(if rule.is_some() { "shot" } else { "hit" }, &pairs, rule);
            }
            Event::Cast { role, spell, at } => {
                ruled(
                    "cast",
                    &[("by", &role.name()), ("spell", &Spell::NAMES[spell as usize]), ("at", &at)],
                    None,
                );
            }
            Event::Waited { who, rule } => ruled("waited", &[("type", &name_of(siege, who))], rule),
            Event::Defended(id) => {
                ruled("defended", &[("type", &name(id)), ("at", &siege[id].hex)], None)
            }
            Event::Over(outcome) => ruled("lifted", &[("outcome", &outcome.name())], None),
        }
    }

    pub fn show_siege(&mut self, siege: &Siege) {
        for id in siege.living() {
            let stack = &siege[id];
            let pairs: [Pair; 7] = [
                ("at", &stack.hex),
                ("role", &id.role().name()),
                ("type", &stack.creature.name),
                ("count", &stack.count()),
                ("life", &hit_points(stack.life)),
                ("stun", &stack.stun),
                ("clone", &"yes"),
            ];
            self.line("stack", &pairs[..6 + usize::from(id.is_clone())]);
        }
        for part in Part::ALL {
            self.line(
                "part",
                &[
                    ("at", &part.hex()),
                    ("type", &part.name()),
                    ("hits", &siege.parts[part as usize]),
                ],
            );
        }
        let next = siege.stack_to_act();
        let pairs: [Pair; 4] = [
            ("round", &siege.round),
            ("attackermana", &siege.mana(Role::Attacker)),
            ("defendermana", &siege.mana(Role::Defender)),
            ("next", &next.map(|id| siege[id].hex).unwrap_or_default()),
        ];
        self.line("besieged", &pairs[..3 + usize::from(next.is_some())]);
    }
}

pub fn write(siege: &Siege, sink: &mut Sink) {
    sink.bytes(&siege.fortress.0);
    for stack in &siege.stacks {
        let Creature { name, figure, level, health, damage, speed, retaliations, gifts } =
            &stack.creature;
        sink.text(name);
        sink.bytes(&[*figure, *level, *health, *damage, *speed, *retaliations]);
        sink.u16(gifts.bits());
        sink.hex(stack.hex);
        sink.u32(stack.life);
        sink.bytes(&[
            stack.is_kin.into(),
            stack.turn as u8,
            stack.retaliations,
            stack.shots,
            stack.charms.bits(),
            stack.stun,
        ]);
    }
    for Commander { mana, skills, grade, has_cast, is_automatic } in siege.commanders {
        sink.bytes(&[mana, skills.bits(), grade as u8, has_cast.into(), is_automatic.into()]);
    }
    sink.bytes(&siege.parts);
    sink.bytes(&siege.towers.map(|turn| turn as u8));
    sink.bytes(&[siege.round, siege.outcome.map_or(0, |outcome| outcome as u8 + 1)]);
    sink.bytes(&siege.random.0.to_le_bytes());
}

/// Reads a siege that has begun.
pub fn read(source: &mut Source, siege: &mut Siege) {
    siege.fortress = Fortress(Number::LIMITS.map(|(least, most)| source.within(least..=most)));
    for stack in &mut siege.stacks {
        let name = source.text();
        let [figure, level, health, damage, speed, retaliations] =
            core::array::from_fn(|_| source.u8());
        let gifts = Gifts::from_bits_truncate(source.u16());
        *stack = Stack {
            creature: Creature { name, figure, level, health, damage, speed, retaliations, gifts },
            hex: source.hex(),
            life: source.u32(),
            is_kin: source.flag(),
            turn: source.pick(&Turn::ALL),
            retaliations: source.u8(),
            shots: source.u8(),
            charms: Charms::from_bits_truncate(source.u8()),
            stun: source.within(0..=2),
        };
        source.require(Area::is_on_field(stack.hex) && stack.life <= 255 * stack.health());
    }
    siege.commanders = core::array::from_fn(|_| Commander {
        mana: source.u8(),
        skills: Skills::from_bits_truncate(source.u8()),
        grade: source.pick(&Grade::ALL),
        has_cast: source.flag(),
        is_automatic: source.flag(),
    });
    siege.parts = Part::ALL.map(|part| source.within(0..=siege.fortress.hits(part)));
    siege.towers = core::array::from_fn(|_| source.pick(&Turn::ALL));
    siege.round = source.within(1..=siege.fortress[Number::Rounds]);
    siege.outcome =
        source.within(0..=4).checked_sub(1).map(|outcome| Outcome::ALL[usize::from(outcome)]);
    siege.random = Random(u64::from(source.u32()) | u64::from(source.u32()) << 32);
    if source.outcome().is_ok() {
        source.require(siege.occupied().hexes().count() == siege.living().count());
    }
}
