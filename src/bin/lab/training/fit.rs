//! Fits the network to samples in floating point, by Adam (Kingma and Ba), and rounds it.

use board_warfare::internals::base::dice::Random;
use board_warfare::internals::wargame::ai::network::{INPUTS, MAX_WEIGHT, NEURONS, Network};
use board_warfare::internals::wargame::ai::scale::{INPUT_ONE, OUTPUT_ONE, WEIGHT_ONE};

use super::samples::Sample;

const BATCH: usize = 128;
const ROW: usize = INPUTS + 1;
/// Where the output rows start among the parameters.
const OUTPUTS: usize = NEURONS * ROW;
const PARAMETERS: usize = OUTPUTS + 2 * (NEURONS + 1);

/// The network's weights in floating point: the hidden layer's rows, and then the outputs'.
pub struct Model([f32; PARAMETERS]);

impl Model {
    pub fn random(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| (random.below(2001) as f32 - 900.0) / 5000.0))
    }

    pub fn fit(&mut self, samples: &[Sample], steps: u32, random: &mut Random) {
        let (mut means, mut squares) = ([0.0_f32; PARAMETERS], [1e-3_f32; PARAMETERS]);
        let limit = MAX_WEIGHT as f32 / WEIGHT_ONE as f32;
        for step in 0..steps {
            let mut gradients = [0.0; PARAMETERS];
            for _ in 0..BATCH {
                self.add_gradients(
                    &samples[random.below(samples.len() as u32) as usize],
                    &mut gradients,
                );
            }
            let rate = 0.006 * (1.0 - step as f32 / steps as f32);
            for (index, weight) in self.0.iter_mut().enumerate() {
                // A little decay keeps the two layers alike in size, which rounding needs.
                let gradient = gradients[index] / BATCH as f32 + 1e-5 * *weight;
                means[index] += 0.1 * (gradient - means[index]);
                squares[index] += 0.002 * (gradient * gradient - squares[index]);
                *weight -= rate * means[index] / (squares[index].sqrt() + 1e-6);
                *weight = weight.clamp(-limit, limit);
            }
        }
    }

    fn add_gradients(&self, sample: &Sample, gradients: &mut [f32; PARAMETERS]) {
        let mut inputs = [1.0; ROW];
        for (input, &value) in inputs.iter_mut().zip(&sample.inputs) {
            *input = value as f32 / INPUT_ONE as f32;
        }
        let mut activations = [1.0; NEURONS + 1];
        for (activation, row) in activations.iter_mut().zip(self.0[..OUTPUTS].chunks(ROW)) {
            *activation = dot(row, &inputs).max(0.0);
        }
        let mut hidden_errors = [0.0; NEURONS + 1];
        for (output, target) in sample.targets.into_iter().enumerate() {
            let row = OUTPUTS + output * (NEURONS + 1)..;
            let predicted = dot(&self.0[row.clone()], &activations);
            // The game clamps a negative loss to zero, so that is no error.
            let error =
                if output == 0 && target == 0.0 { predicted.max(0.0) } else { predicted - target };
            add_scaled(&mut hidden_errors, &self.0[row.clone()], error);
            add_scaled(&mut gradients[row], &activations, error);
        }
        for (neuron, row) in gradients[..OUTPUTS].chunks_mut(ROW).enumerate() {
            // The leak lets a neuron that has gone silent come back.
            add_scaled(
                row,
                &inputs,
                hidden_errors[neuron] * if activations[neuron] > 0.0 { 1.0 } else { 0.01 },
            );
        }
    }

    pub fn rounded(&self) -> Network {
        let mut network = Network::ZERO;
        let weights =
            network.neurons.iter_mut().flatten().chain(network.outputs.iter_mut().flatten());
        for (whole, weight) in weights.zip(self.0) {
            *whole = (weight * WEIGHT_ONE as f32).round() as i32;
        }
        network
    }
}

/// The fraction of the variance in loss and in gain that a network explains.
pub fn explained(network: &Network, samples: &[Sample]) -> [f64; 2] {
    [0, 1].map(|output| {
        let target = |sample: &Sample| f64::from(sample.targets[output]);
        let mean = samples.iter().map(target).sum::<f64>() / samples.len() as f64;
        let (mut residual, mut variance) = (0.0, 0.0);
        for sample in samples {
            let prediction = network.predict(&sample.inputs);
            let predicted =
                f64::from([prediction.loss, prediction.gain][output]) / f64::from(OUTPUT_ONE);
            residual += (target(sample) - predicted) * (target(sample) - predicted);
            variance += (target(sample) - mean) * (target(sample) - mean);
        }
        1.0 - residual / variance
    })
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * scale);
}
