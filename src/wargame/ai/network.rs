//! The small neural network, all in integers, that evaluates one unit on one hex.
//!
//! Its scales are in [`scale`](super::scale).

use super::scale::{INPUT_ONE, OUTPUT_ONE, WEIGHT_ONE};

pub const INPUTS: usize = 20;
pub const NEURONS: usize = 10;
/// With these two bounds no sum can overflow.
pub const MAX_INPUT: i32 = 127;
pub const MAX_WEIGHT: i32 = 511;

/// The network's inputs, which describe a unit on a hex.
#[derive(Clone, Copy)]
pub enum Input {
    Strength,
    Movement,
    IsGun,
    HasCover,
    HasRoad,
    /// The total attack of the enemies that can get next to the hex, and of the guns that can hit
    /// it.
    MeleeThreat,
    GunThreat,
    /// The odds that all of that would have, and the share of its worth that the unit would lose.
    WorstOdds,
    WorstLoss,
    /// The same, if each enemy spread its attack over all the units that it can reach.
    LikelyOdds,
    LikelyLoss,
    /// The sides that the enemy can reach, and the empty ones that it cannot.
    OpenSides,
    Escapes,
    CanBeCornered,
    FriendsBeside,
    EnemiesBeside,
    /// The attack of the friends around, the nearest counting most.
    Support,
    /// The support as a share of itself and the threat.
    LocalStrengthShare,
    /// How many enemies could attack the unit, which is about how many it could attack.
    Contacts,
    /// The side's share of all strength.
    StrengthShare,
}

pub type Inputs = [i32; INPUTS];

/// The network's outputs for a unit, as fractions of its worth (scale `OUTPUT_ONE`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// What it will lose in the enemy's reply.
    pub loss: i32,
    /// What it will gain in the turn after that.
    pub gain: i32,
}

/// A network with one hidden layer of rectified linear units. The last weight of each row is its
/// bias.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub neurons: [[i32; INPUTS + 1]; NEURONS],
    /// The expected loss, then the expected gain.
    pub outputs: [[i32; NEURONS + 1]; 2],
}

impl Network {
    pub const ZERO: Self =
        Self { neurons: [[0; INPUTS + 1]; NEURONS], outputs: [[0; NEURONS + 1]; 2] };

    /// Sets simple weights: the loss follows the combat table, and the gain the support and
    /// contacts.
    pub fn set_by_hand(&mut self) {
        self.neurons.as_flattened_mut().fill(0);
        self.outputs.as_flattened_mut().fill(0);
        let [loss, gain, ..] = &mut self.neurons;
        loss[Input::WorstLoss as usize] = 8;
        loss[Input::LikelyLoss as usize] = 16;
        gain[Input::Support as usize] = 4;
        gain[Input::Contacts as usize] = 4;
        (self.outputs[0][0], self.outputs[1][1]) = (WEIGHT_ONE, WEIGHT_ONE);
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn predict(&self, inputs: &Inputs) -> Prediction {
        let [mut loss, mut gain] = [0, 1].map(|row| self.outputs[row][NEURONS] * OUTPUT_ONE);
        for (neuron, weights) in self.neurons.iter().enumerate() {
            // The hand-set weights leave most neurons unused.
            if self.outputs[0][neuron] | self.outputs[1][neuron] == 0 {
                continue;
            }
            // A macro, because a build for size would not unroll the loop.
            macro_rules! sum {
                ($($input:literal)*) => {{
                    const { assert!([$($input),*].len() == INPUTS) };
                    weights[INPUTS] * INPUT_ONE $(+ weights[$input] * inputs[$input])*
                }};
            }
            let sum = sum!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
            if sum > 0 {
                let activation = sum >> (INPUT_ONE * WEIGHT_ONE / OUTPUT_ONE).ilog2();
                loss += activation * self.outputs[0][neuron];
                gain += activation * self.outputs[1][neuron];
            }
        }
        Prediction {
            loss: (loss / WEIGHT_ONE).clamp(0, OUTPUT_ONE),
            gain: (gain / WEIGHT_ONE).clamp(-OUTPUT_ONE, 2 * OUTPUT_ONE),
        }
    }
}
