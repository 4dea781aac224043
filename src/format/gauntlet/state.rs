//! A run as bytes, for its save and its hash.

use crate::dice::{Dice, MAX_QUEUED, Random};
use crate::format::{Checksum, Sink, Source};
use crate::gauntlet::{
    Camp, Content, Fight, Grid, Health, MAX_RANK, MAX_TROOPS, Member, Order, Phase, Post, Run,
    Spot, Square, Troop,
};
use crate::grid::{Facing, Turn};

/// Four defenders, each with a six.
const MAX_SHIELD: u8 = 24;

pub fn hash(run: &Run) -> u32 {
    let mut checksum = Checksum::START;
    write_run(run, &mut Sink(&mut |bytes| checksum.add(bytes)));
    checksum.0
}

pub fn write_run(run: &Run, sink: &mut Sink) {
    sink.u32(run.seed);
    sink.u32(run.score);
    sink.u16(run.turn);
    sink.bytes(&[run.phase as u8, run.cleared, run.encounter]);
    for camp in [&run.camp, &run.arrival] {
        sink.u16(camp.gold);
        write_grid(&camp.members, sink, |member, sink| {
            sink.bytes(&[member.kind, member.rank, member.health as u8]);
        });
    }
    for Random(state) in [run.deck, run.dice.random] {
        sink.bytes(&state.to_le_bytes());
    }
    sink.u8(run.dice.queued().len() as u8);
    sink.bytes(run.dice.queued());
    write_fight(&run.fight, sink);
}

pub fn read_run(source: &mut Source, content: &Content) -> Run {
    let mut run = Run::new(content, source.u32());
    (run.score, run.turn, run.phase) = (source.u32(), source.u16(), source.pick(&Phase::ALL));
    run.cleared = source.within(0..=content.stages());
    source.require((run.cleared == content.stages()) == (run.phase == Phase::Won));
    run.encounter = read_index(source, content.encounters.len());
    for camp in [&mut run.camp, &mut run.arrival] {
        *camp = read_camp(source, content);
    }
    let [deck, dice] = [(); 2].map(|()| u64::from(source.u32()) | u64::from(source.u32()) << 32);
    (run.deck, run.dice) = (Random(deck), Dice::new(Random(dice)));
    for _ in 0..source.within(0..=MAX_QUEUED as u8) {
        run.dice.enqueue(source.within(1..=6));
    }
    let fight = &mut run.fight;
    read_fight(source, content, fight);
    let can_go_on = !fight.is_decided() && !fight[fight.active].troops.is_empty();
    source.require(run.phase != Phase::Fight || can_go_on);
    run
}

fn read_camp(source: &mut Source, content: &Content) -> Camp {
    let gold = source.u16();
    let members = read_grid(source, |source| Member {
        kind: read_index(source, content.kinds.len()),
        rank: source.within(0..=MAX_RANK),
        health: source.pick(&Health::ALL),
    });
    Camp { members, gold }
}

/// The table as it was at the roll, and then the dice assigned since.
fn write_fight(fight: &Fight, sink: &mut Sink) {
    let mut at_roll = fight.clone();
    fight.plays.iter().for_each(|_| at_roll.undo());
    for group in &at_roll.groups {
        write_option(&group.card, sink, |&card, sink| sink.u8(card));
        write_grid(&group.troops, sink, |troop, sink| {
            sink.bytes(&[troop.kind, troop.rank, troop.shield]);
        });
        sink.u8(group.troops.facing as u8);
    }
    sink.bytes(&[fight.active as u8, fight.quiet, fight.has_rolled().into()]);
    fight.pool.iter().for_each(|die| sink.u8(die.face));
    write_option(&fight.turned, sink, |&turn, sink| sink.u8(turn as u8));
    sink.u8(fight.plays.len() as u8);
    for play in &fight.plays {
        sink.bytes(&[fight.pool[usize::from(play.die)].face, play.to.index() as u8]);
    }
}

fn read_fight(source: &mut Source, content: &Content, fight: &mut Fight) {
    for group in &mut fight.groups {
        group.card = read_option(source, |source| read_index(source, content.cards.len()));
        if let Some(card) = group.card {
            group.instructions = content.card(card).instructions;
        }
        group.troops = read_grid(source, |source| {
            let kind = read_index(source, content.kinds.len());
            let troop = content.troop(kind, source.within(0..=MAX_RANK));
            Troop { shield: source.within(0..=MAX_SHIELD), ..troop }
        });
        group.troops.facing = source.pick(&Facing::ALL);
    }
    fight.active = source.pick(&Post::ALL);
    fight.quiet = source.within(0..=content.terms.patience);
    if source.within(0..=1) == 1 {
        // Rolling anew makes sure of one die for each troop.
        fight.roll(&mut || 1);
        fight.pool.iter_mut().for_each(|die| die.face = source.within(1..=6));
    }
    fight.turned = read_option(source, |source| source.pick(&Turn::BOTH));
    for _ in 0..source.within(0..=MAX_TROOPS as u8) {
        let (face, to) = (source.u8(), Spot::numbered(read_index(source, Spot::COUNT).into()));
        let is_legal = fight.check(Order::Assign { face, to }).is_ok();
        source.require(is_legal && fight.assign(face, to).is_some());
    }
}

/// A place in a list, which must not be empty.
pub fn read_index(source: &mut Source, count: usize) -> u8 {
    source.within(0..=count as u8 - 1)
}

pub fn write_option<T>(item: &Option<T>, sink: &mut Sink, write: impl Fn(&T, &mut Sink)) {
    sink.u8(item.is_some().into());
    item.iter().for_each(|item| write(item, sink));
}

pub fn read_option<T>(source: &mut Source, read: impl Fn(&mut Source) -> T) -> Option<T> {
    (source.within(0..=1) == 1).then(|| read(source))
}

/// Leaves out which way it faces.
pub fn write_grid<T>(grid: &Grid<T>, sink: &mut Sink, write: impl Fn(&T, &mut Sink)) {
    Square::all().for_each(|square| write_option(&grid[square], sink, &write));
}

pub fn read_grid<T: Copy>(source: &mut Source, read: impl Fn(&mut Source) -> T) -> Grid<T> {
    let mut grid = Grid::EMPTY;
    Square::all().for_each(|square| grid[square] = read_option(source, &read));
    grid
}
