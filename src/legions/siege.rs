//! Takes two formations from the map into a siege, and the survivors back.

use super::attack::settle;
use super::{Event, Events};
use crate::board::{Side, UnitId};
use crate::formation::{Book, Class, Formation, Stack, Stat};
use crate::game::{self, Game, Phase};
use crate::siege::{Grade, Host, Machine, Machines, Outcome, Role, Siege, Skills, StackId};

/// Who gives the next order: in a siege, that may be the side that is not to play.
pub fn side_to_act(game: &Game) -> Side {
    let is_defending =
        game.phase == Phase::Siege && game.legions.siege.role_to_act() == Some(Role::Defender);
    if is_defending { game.side.enemy() } else { game.side }
}

/// The stacks are in the order of their squares.
fn host(book: &Book, formation: &Formation) -> Host {
    let stat = |stat| formation.commander(book).map_or(0, |commander| commander[stat]);
    let stacks = formation.grid.filled().map(|(_, stack)| {
        let troop = &book[stack.troop];
        (troop.creature(), stack.count(book), troop[Stat::People] == stat(Stat::People))
    });
    Host {
        stacks: stacks.collect(),
        mana: stat(Stat::Mana),
        skills: Skills::from_bits_truncate(stat(Stat::Skills)),
        machines: formation.machines,
        grade: Grade::ALL[usize::from(stat(Stat::Grade))],
    }
}

/// Sets up the siege of the second formation by the first, wounds and all.
pub fn open(siege: &mut Siege, book: &Book, pair: [&Formation; 2], seed: u32, events: Events) {
    let hosts = pair.map(|formation| host(book, formation));
    let report = &mut |event| events(game::Event::Legions(Event::Siege(event)));
    siege.begin(hosts.each_ref(), book.fortress, seed, report);
    for (role, formation) in Role::BOTH.into_iter().zip(pair) {
        for (place, (_, stack)) in formation.grid.filled().enumerate() {
            siege[StackId::new(role, place)].life = 2 * stack.life();
        }
    }
}

pub(super) fn begin(game: &mut Game, pair: [UnitId; 2], events: Events) {
    let (seed, state) = (game.dice.random.bits(), &mut game.legions);
    let formations = pair.map(|id| state[id].formation);
    open(&mut state.siege, &state.book, formations.each_ref(), seed, events);
    game.phase = Phase::Siege;
}

/// Returns whether the siege is over, and the map has taken note.
pub(super) fn step(game: &mut Game, pair: [UnitId; 2], events: Events) -> bool {
    let state = &mut game.legions;
    let Some(outcome) = state.siege.outcome else {
        state.siege.step(&mut |event| events(game::Event::Legions(Event::Siege(event))));
        return false;
    };
    for (role, id) in Role::BOTH.into_iter().zip(pair) {
        let mut formation = state[id].formation;
        gather(&state.siege, role, &state.book, &mut formation);
        state[id].formation = formation;
    }
    state.siege = Siege::new();
    let (unit, [from, to]) = (pair[0], pair.map(|id| game.board[id].hex()));
    settle(game, pair, false, events);
    if outcome == Outcome::Taken && game.board[unit].is_alive() && game.board.unit_at(to).is_none()
    {
        game.board.relocate(unit, to);
        game.board[unit].moves = 0;
        events(game::Event::Moved { unit, from, to, cost: 0, timed_out: false });
    }
    true
}

/// A fallen commander is carried off alive, if any stack is left to do it.
fn gather(siege: &Siege, role: Role, book: &Book, formation: &mut Formation) {
    let (before, has_survivors) = (formation.grid, siege.survivors(role) != [0; _]);
    for (place, (square, stack)) in before.filled().enumerate() {
        let least = has_survivors && book[stack.troop].class == Class::Commander;
        let life = siege[StackId::new(role, place)].life.div_ceil(2);
        formation.grid[square] = Stack::new(stack.troop, life.clamp(least.into(), stack.life()));
    }
    for machine in Machine::ALL {
        let was_set_up = machine != Machine::Catapult || role == Role::Attacker;
        if was_set_up && !siege.has_machine(role, machine) {
            formation.machines -= Machines::of(machine);
        }
    }
}
