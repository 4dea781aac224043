//! Turns games into training samples: a unit's inputs as its turn ended, and what then happened to
//! it.

use board_warfare::internals::wargame::ai::Computer;
use board_warfare::internals::wargame::ai::network::Inputs;
use board_warfare::internals::wargame::ai::weights::Weight;
use board_warfare::internals::wargame::board::{PathGrid, Side, Unit, UnitId};
use board_warfare::internals::wargame::rules::game::{Game, Phase};

/// How much a loss in the enemy's second reply counts against a unit's gain.
const SECOND_REPLY_WEIGHT: f32 = 0.5;

/// The inputs depend a little on what units are worth. That is fixed here, near what training
/// finds, so that the result does not depend on the file that is being replaced.
const UNIT_PRICES: [(Weight, i32); 3] =
    [(Weight::RangeBonus, 54), (Weight::AirBonus, 58), (Weight::KillBonus, 61)];

/// One set of inputs, and the outputs that the network should have given.
pub struct Sample {
    pub inputs: Inputs,
    /// The loss and the gain, as fractions of the unit's worth.
    pub targets: [f32; 2],
}

/// A sample whose outputs are not yet all known.
struct PendingSample {
    id: UnitId,
    unit: Unit,
    sample: Sample,
    /// How many rounds of battles it has seen: the enemy's, its own, the enemy's.
    age: usize,
}

/// Watches games, and follows each unit through three rounds of battles to make a sample.
pub struct Observer {
    pub samples: Vec<Sample>,
    pending_samples: Vec<PendingSample>,
    /// The game as the battles were about to be fought.
    before: Box<Game>,
    /// Only used to work out the network's inputs.
    computer: Box<Computer>,
}

/// In points of score. Only the proportions matter, so this need not follow the named weights.
fn worth(game: &Game, unit: &Unit) -> f32 {
    let point = if game.rules[unit.kind].is_artillery() { 2.0 } else { 1.0 };
    f32::from(unit.strength) * point + f32::from(unit.is_alive())
}

impl Observer {
    pub fn new() -> Self {
        let (before, mut computer) = (Box::new(Game::new()), Box::new(Computer::new()));
        computer.weights().set_by_hand();
        for (weight, value) in UNIT_PRICES {
            computer.weights().named[weight as usize] = value;
        }
        Self { samples: Vec::new(), pending_samples: Vec::new(), before, computer }
    }

    /// Call it as each phase is about to end. Only the units of `sides` give samples.
    pub fn watch(&mut self, game: &Game, paths: &mut PathGrid, sides: &[Side]) {
        match game.phase {
            Phase::Move if (game.turn, game.side as u8) == (1, 0) => self.pending_samples.clear(),
            Phase::Target => *self.before = *game,
            Phase::Advance => {
                self.follow_battles(game);
                if !sides.contains(&game.side) {
                    return;
                }
                let pending_samples = &mut self.pending_samples;
                self.computer.training_inputs(game.view(game.side), paths, &mut |id, inputs| {
                    let sample = Sample { inputs, targets: [0.0; 2] };
                    pending_samples.push(PendingSample {
                        id,
                        unit: game.board[id],
                        sample,
                        age: 0,
                    });
                });
            }
            _ => {}
        }
    }

    fn follow_battles(&mut self, game: &Game) {
        let before = &*self.before;
        let loss = |id: UnitId| worth(before, &before.board[id]) - worth(game, &game.board[id]);
        for pending in &mut self.pending_samples {
            let (unit, whole) = (&before.board[pending.id], worth(game, &pending.unit));
            let credit = unit.target.map_or(0.0, |enemy| {
                let battle = before.view(before.side).battle(enemy);
                loss(enemy) * f32::from(before.rules.attack(unit)) / f32::from(battle.attack)
            });
            match pending.age {
                0 => pending.sample.targets[0] = loss(pending.id) / whole,
                1 => pending.sample.targets[1] = (credit - loss(pending.id)) / whole,
                _ => pending.sample.targets[1] -= SECOND_REPLY_WEIGHT * loss(pending.id) / whole,
            }
            pending.age += 1;
        }
        let is_complete =
            |pending: &mut PendingSample| pending.age == 3 || !game.board[pending.id].is_alive();
        self.samples
            .extend(self.pending_samples.extract_if(.., is_complete).map(|pending| pending.sample));
    }
}
