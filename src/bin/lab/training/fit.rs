//! Fits the network to lessons in floating point, by Adam (Kingma and Ba), and rounds it.

use board_warfare::internals::base::dice::Random;
use board_warfare::internals::wargame::ai::network::{
    INPUT_ONE, INPUTS, MAX_WEIGHT, NEURONS, Network, OUTPUT_ONE, WEIGHT_ONE,
};

use super::lessons::Lesson;

const BATCH: usize = 128;
const ROW: usize = INPUTS + 1;
/// Where the output rows start among the parameters.
const OUTPUTS: usize = NEURONS * ROW;
const PARAMETERS: usize = OUTPUTS + 2 * (NEURONS + 1);

pub struct Model([f32; PARAMETERS]);

impl Model {
    pub fn random(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| (random.below(2001) as f32 - 900.0) / 5000.0))
    }

    pub fn fit(&mut self, lessons: &[Lesson], steps: u32, random: &mut Random) {
        let (mut means, mut squares) = ([0.0_f32; PARAMETERS], [1e-3_f32; PARAMETERS]);
        let limit = MAX_WEIGHT as f32 / WEIGHT_ONE as f32;
        for step in 0..steps {
            let mut slopes = [0.0; PARAMETERS];
            for _ in 0..BATCH {
                self.add_slopes(&lessons[random.below(lessons.len() as u32) as usize], &mut slopes);
            }
            let rate = 0.006 * (1.0 - step as f32 / steps as f32);
            for (place, weight) in self.0.iter_mut().enumerate() {
                // A little decay keeps the two layers alike in size, which rounding needs.
                let slope = slopes[place] / BATCH as f32 + 1e-5 * *weight;
                means[place] += 0.1 * (slope - means[place]);
                squares[place] += 0.002 * (slope * slope - squares[place]);
                *weight -= rate * means[place] / (squares[place].sqrt() + 1e-6);
                *weight = weight.clamp(-limit, limit);
            }
        }
    }

    fn add_slopes(&self, lesson: &Lesson, slopes: &mut [f32; PARAMETERS]) {
        let mut inputs = [1.0; ROW];
        for (input, &value) in inputs.iter_mut().zip(&lesson.inputs) {
            *input = value as f32 / INPUT_ONE as f32;
        }
        let mut levels = [1.0; NEURONS + 1];
        for (level, row) in levels.iter_mut().zip(self.0[..OUTPUTS].chunks(ROW)) {
            *level = dot(row, &inputs).max(0.0);
        }
        let mut blames = [0.0; NEURONS + 1];
        for (output, answer) in lesson.answers.into_iter().enumerate() {
            let row = OUTPUTS + output * (NEURONS + 1)..;
            let guess = dot(&self.0[row.clone()], &levels);
            // The game takes any harm below nothing as nothing.
            let error = if output == 0 && answer == 0.0 { guess.max(0.0) } else { guess - answer };
            add_scaled(&mut blames, &self.0[row.clone()], error);
            add_scaled(&mut slopes[row], &levels, error);
        }
        for (neuron, row) in slopes[..OUTPUTS].chunks_mut(ROW).enumerate() {
            // The leak lets a neuron that has gone silent come back.
            add_scaled(
                row,
                &inputs,
                blames[neuron] * if levels[neuron] > 0.0 { 1.0 } else { 0.01 },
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

/// The share of the variance in harm and in promise that a network explains.
pub fn explained(network: &Network, lessons: &[Lesson]) -> [f64; 2] {
    [0, 1].map(|output| {
        let answer = |lesson: &Lesson| f64::from(lesson.answers[output]);
        let mean = lessons.iter().map(answer).sum::<f64>() / lessons.len() as f64;
        let (mut missed, mut spread) = (0.0, 0.0);
        for lesson in lessons {
            let outlook = network.judge(&lesson.inputs);
            let guess = f64::from([outlook.harm, outlook.promise][output]) / f64::from(OUTPUT_ONE);
            missed += (answer(lesson) - guess) * (answer(lesson) - guess);
            spread += (answer(lesson) - mean) * (answer(lesson) - mean);
        }
        1.0 - missed / spread
    })
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * scale);
}
