//! Takes two formations from the map into a siege, and the survivors back.

use super::attack::settle;
use super::{Event, Events};
use crate::wargame::battles::formation::{Catalog, Class, Formation, Stack, Stat};
use crate::wargame::battles::siege::{
    Grade, Machine, Machines, Outcome, Role, Siege, SiegeArmy, Skills, StackId,
};
use crate::wargame::board::{Side, UnitId};
use crate::wargame::rules::game::{self, Game, Phase};

/// Who gives the next order: in a siege, that may be the side that is not to play.
pub fn side_to_act(game: &Game) -> Side {
    let is_defending =
        game.phase == Phase::Siege && game.legions().siege.role_to_act() == Some(Role::Defender);
    if is_defending { game.side.enemy() } else { game.side }
}

/// The stacks are in the order of their squares.
fn army(catalog: &Catalog, formation: &Formation) -> SiegeArmy {
    let stat = |stat| formation.commander(catalog).map_or(0, |commander| commander[stat]);
    let stacks = formation.grid.filled().map(|(_, stack)| {
        let troop = &catalog[stack.troop];
        (troop.creature(), stack.count(catalog), troop[Stat::People] == stat(Stat::People))
    });
    SiegeArmy {
        stacks: stacks.collect(),
        mana: stat(Stat::Mana),
        skills: Skills::from_bits_truncate(stat(Stat::Skills)),
        machines: formation.machines,
        grade: Grade::ALL[usize::from(stat(Stat::Grade))],
    }
}

/// Sets up the siege of the second formation by the first, wounds and all.
pub fn open(
    siege: &mut Siege,
    catalog: &Catalog,
    pair: [&Formation; 2],
    seed: u32,
    events: Events,
) {
    let armies = pair.map(|formation| army(catalog, formation));
    let report = &mut |event| events(game::Event::Legions(Event::Siege(event)));
    siege.begin(armies.each_ref(), catalog.fortress, seed, report);
    for (role, formation) in Role::BOTH.into_iter().zip(pair) {
        for (place, (_, stack)) in formation.grid.filled().enumerate() {
            siege[StackId::new(role, place)].life = 2 * stack.life();
        }
    }
}

pub(super) fn begin(game: &mut Game, pair: [UnitId; 2], events: Events) {
    let (seed, state) = (game.dice.random.bits(), game.extra.legions_mut());
    let formations = pair.map(|id| state[id].formation);
    open(&mut state.siege, &state.catalog, formations.each_ref(), seed, events);
    game.phase = Phase::Siege;
}

/// Takes one step of the siege. Returns true once it is over and its result is on the map.
pub(super) fn step(game: &mut Game, pair: [UnitId; 2], events: Events) -> bool {
    let state = game.extra.legions_mut();
    let Some(outcome) = state.siege.outcome else {
        state.siege.step(&mut |event| events(game::Event::Legions(Event::Siege(event))));
        return false;
    };
    for (role, id) in Role::BOTH.into_iter().zip(pair) {
        let mut formation = state[id].formation;
        return_survivors(&state.siege, role, &state.catalog, &mut formation);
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

/// Puts a role's survivors back into its formation. A fallen commander keeps one hit point if any
/// other stack survives.
fn return_survivors(siege: &Siege, role: Role, catalog: &Catalog, formation: &mut Formation) {
    let (before, has_survivors) = (formation.grid, siege.survivors(role) != [0; _]);
    for (place, (square, stack)) in before.filled().enumerate() {
        let least = has_survivors && catalog[stack.troop].class == Class::Commander;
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
