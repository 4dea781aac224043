//! A siege's numbers, orders, output lines and bytes.

use core::fmt::{self, Display};

use arrayvec::ArrayVec;

use super::Output;
use super::tuning::read_numbers;
use crate::base::player::Level;
use crate::codec::summary::player;
use crate::codec::{Codec, Faults, Pair, Parsed, Words};
use crate::platform::Platform;
use crate::wargame::battles::siege::{
    self, Area, Creature, Event, Fortress, Grade, Number, Order, Outcome, Part, Role, Siege, Spell,
    Stack, StackId, Turn,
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
        6 if !words.0.trim_ascii().is_empty() => words
            .byte("a level", 1, 5)
            .map(|level| Order::AutoAt(Level::ALL[usize::from(level) - 1])),
        _ => {
            Ok([Order::Wait, Order::Defend, Order::Defend, Order::Withdraw, Order::Auto][verb - 2])
        }
    };
    Some(order.and_then(|order| words.finish().map(|()| order)))
}

/// Prints a number of half hit points as hit points.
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
        let name = |id: StackId| &*siege[id].creature.name;
        let by = event.source().map_or("", |source| name_of(siege, source));
        let rule = event.rule().map(|rule| rule.name());
        let mut line = |word, keys: &'static str, values: &[&dyn Display]| {
            let ruled = rule.as_ref().map(|rule| rule as &dyn Display);
            self.keyed_line(word, keys, values, ruled.map(|rule| ("rule", rule)));
        };
        let verb = if rule.is_some() { "shot" } else { "hit" };
        match *event {
            Event::Round(number) => line("round", "number", &[&number]),
            Event::Stepped { from, to, .. } => line("stepped", "type from to", &[&by, &from, &to]),
            Event::Hit { target, damage, killed, .. } => {
                let (at, damage) = (siege[target].hex, hit_points(damage.into()));
                line(
                    verb,
                    "by at type damage killed",
                    &[&by, &at, &name(target), &damage, &killed],
                );
            }
            Event::Healed { target, amount, .. } => {
                line(
                    "healed",
                    "at type amount",
                    &[&siege[target].hex, &name(target), &hit_points(amount.into())],
                );
            }
            Event::Battered { part, is_hit, hits, .. } => {
                line(
                    verb,
                    "by at type damage hits",
                    &[&by, &part.hex(), &part.name(), &u8::from(is_hit), &hits],
                );
            }
            Event::Cast { role, at, .. } => line("cast", "by spell at", &[&role.name(), &by, &at]),
            Event::Waited { .. } => line("waited", "type", &[&by]),
            Event::Defended(id) => line("defended", "type at", &[&by, &siege[id].hex]),
            Event::Channelled { taken, gained, .. } => {
                line("channelled", "type taken gained", &[&by, &taken, &gained])
            }
            Event::Over(outcome) => line("lifted", "outcome", &[&outcome.name()]),
        }
    }

    /// `keys` has a word for each value.
    fn keyed_line(
        &mut self,
        word: &str,
        keys: &'static str,
        values: &[&dyn Display],
        last: Option<Pair>,
    ) {
        let mut pairs = ArrayVec::<Pair, 7>::new();
        pairs.extend(keys.split(' ').zip(values.iter().copied()).chain(last));
        self.line(word, &pairs);
    }

    pub fn show_siege(&mut self, siege: &Siege) {
        for id in siege.living() {
            let stack = &siege[id];
            let (role, life) = (id.role().name(), hit_points(stack.life));
            self.keyed_line(
                "stack",
                "at role type count life stun",
                &[&stack.hex, &role, &stack.creature.name, &stack.count(), &life, &stack.stun],
                id.is_clone().then_some(("clone", &"yes")),
            );
        }
        for part in Part::ALL {
            self.keyed_line(
                "part",
                "at type hits",
                &[&part.hex(), &part.name(), &siege.parts[part as usize]],
                None,
            );
        }
        self.keyed_line(
            "besieged",
            "round attackermana defendermana",
            &[&siege.round, &siege.mana(Role::Attacker), &siege.mana(Role::Defender)],
            siege.stack_to_act().map(|id| ("next", &siege[id].hex as &dyn Display)),
        );
    }
}

/// A siege that has begun.
pub fn state(codec: &mut Codec, siege: &mut Siege) {
    codec.numbers(&mut siege.fortress.0, &Number::LIMITS);
    siege.stacks.iter_mut().for_each(|one| stack(codec, one));
    for commander in &mut siege.commanders {
        codec.u8(&mut commander.mana);
        codec.bits(&mut commander.skills);
        codec.pick(&mut commander.grade, &Grade::ALL);
        codec.flag(&mut commander.has_cast);
        player(codec, &mut commander.player);
    }
    for (hits, part) in siege.parts.iter_mut().zip(Part::ALL) {
        codec.within(hits, 0..=siege.fortress.hits(part));
    }
    siege.towers.iter_mut().for_each(|turn| codec.pick(turn, &Turn::ALL));
    codec.within(&mut siege.round, 1..=siege.fortress[Number::Rounds]);
    let outcome = codec.byte_within(siege.outcome.map_or(0, |outcome| outcome as u8), 0..=4);
    siege.outcome = outcome.checked_sub(1).map(|place| Outcome::ALL[usize::from(place)]);
    codec.random(&mut siege.random);
    if codec.has_read_well() {
        codec.require(siege.living().all(|id| siege.stack_at(siege[id].hex) == Some(id)));
    }
}

fn stack(codec: &mut Codec, stack: &mut Stack) {
    let Creature { name, figure, level, health, damage, speed, retaliations, abilities } =
        &mut stack.creature;
    codec.text(name);
    for number in [figure, level, health, damage, speed, retaliations] {
        codec.u8(number);
    }
    codec.wide_bits(abilities);
    codec.hex(&mut stack.hex);
    codec.u32(&mut stack.life);
    codec.require(Area::is_on_field(stack.hex) && stack.life <= 255 * stack.health());
    codec.flag(&mut stack.is_kin);
    codec.pick(&mut stack.turn, &Turn::ALL);
    codec.flag(&mut stack.is_defending);
    codec.u8(&mut stack.retaliations);
    codec.u8(&mut stack.shots);
    codec.bits(&mut stack.lasting_spells);
    codec.within(&mut stack.stun, 0..=3);
}
