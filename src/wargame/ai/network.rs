//! The integer network that judges where a unit stands.

pub const INPUTS: usize = 20;
pub const NEURONS: usize = 10;
/// An input of this size stands for 1.
pub const INPUT_ONE: i32 = 32;
pub const WEIGHT_ONE: i32 = 64;
pub const OUTPUT_ONE: i32 = 256;
/// With these two bounds no sum can overflow.
pub const MAX_INPUT: i32 = 127;
pub const MAX_WEIGHT: i32 = 511;

/// What the network is told of a unit on a hex.
#[derive(Clone, Copy)]
pub enum Input {
    Strength,
    Movement,
    IsGun,
    HasCover,
    HasRoad,
    /// The enemy's attack that can get next to the hex, and that can shell it.
    Assault,
    Fire,
    /// The odds that all of that would have, and the share of its worth that the unit would lose.
    WorstOdds,
    WorstLoss,
    /// The same, if each enemy shared its attack out among all that it can get at.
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
    LocalEdge,
    /// How many enemies could attack the unit, which is about how many it could attack.
    Contacts,
    /// The side's share of all strength.
    Edge,
}

pub type Inputs = [i32; INPUTS];

/// What lies ahead of a unit, in 256ths of its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// What it will lose in the enemy's reply.
    pub harm: i32,
    /// What it will gain in the turn after that.
    pub promise: i32,
}

/// One hidden layer of rectifiers. The last weight of each row is its bias.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub neurons: [[i32; INPUTS + 1]; NEURONS],
    /// Harm, then promise.
    pub outputs: [[i32; NEURONS + 1]; 2],
}

impl Network {
    pub const ZERO: Self =
        Self { neurons: [[0; INPUTS + 1]; NEURONS], outputs: [[0; NEURONS + 1]; 2] };

    /// Makes this a rule of thumb: harm follows the table, and promise the support and contacts.
    pub fn set_by_hand(&mut self) {
        self.neurons.as_flattened_mut().fill(0);
        self.outputs.as_flattened_mut().fill(0);
        let [harm, promise, ..] = &mut self.neurons;
        harm[Input::WorstLoss as usize] = 8;
        harm[Input::LikelyLoss as usize] = 16;
        promise[Input::Support as usize] = 4;
        promise[Input::Contacts as usize] = 4;
        (self.outputs[0][0], self.outputs[1][1]) = (WEIGHT_ONE, WEIGHT_ONE);
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn judge(&self, inputs: &Inputs) -> Outlook {
        let [mut harm, mut promise] = [0, 1].map(|row| self.outputs[row][NEURONS] * OUTPUT_ONE);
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
                let level = sum >> (INPUT_ONE * WEIGHT_ONE / OUTPUT_ONE).ilog2();
                harm += level * self.outputs[0][neuron];
                promise += level * self.outputs[1][neuron];
            }
        }
        Outlook {
            harm: (harm / WEIGHT_ONE).clamp(0, OUTPUT_ONE),
            promise: (promise / WEIGHT_ONE).clamp(-OUTPUT_ONE, 2 * OUTPUT_ONE),
        }
    }
}
