//! Trains `WEIGHTS.DAT` by self-play, starting from the hand-set weights.
//!
//! In each generation two copies of the top level play, with their named weights perturbed in
//! opposite directions. The weights step toward the winner's (Spall's SPSA), and the network is
//! then fitted to what became of every unit in those games.

mod fit;
mod samples;

use std::fmt::Write;

use board_warfare::internals::base::dice::{Random, Stream};
use board_warfare::internals::wargame::ai::weights::{MAX_NAMED_WEIGHT, Weight, Weights};

use self::fit::{Model, explained};
use self::samples::Observer;
use crate::Arguments;
use crate::contestant::Contestant;
use crate::runner::{GameRunner, MAP_SIZE, Report};
use crate::tournament::{SEEDS, TURN_LIMIT};

const SKIRMISH_SIZE: (u8, u8) = (32, 24);
/// How many generations' samples are kept.
const GENERATIONS_KEPT: usize = 3;
/// How far the logarithm of each named weight is perturbed. A clear win moves it by a fraction of
/// that, which starts from `STEP` and shrinks with each generation.
const PERTURBATION: f64 = 0.35;
const STEP: f64 = 0.25;

pub fn run(mut arguments: Arguments) -> Result<(), String> {
    let generations = arguments.option("--generations", 8_u32)?;
    let pairs = arguments.option("--games", 800_u32)?.div_ceil(2);
    let seed = arguments.option("--seed", 1_u32)?;
    let path = arguments.option("--out", String::from("data/WEIGHTS.DAT"))?;

    arguments.finish()?;
    if generations == 0 || pairs == 0 {
        return Err("training needs generations and games".into());
    }
    let mut trainer = Trainer::new(seed)?;
    for generation in 1..=generations {
        let step = STEP / f64::from(generation + 1);
        let [loss, gain] = trainer.train_generation(pairs, step).map(|share| share * 100.0);
        println!(
            "generation {generation}: the last network foresaw {loss:.1}% of the variance in harm \
             and {gain:.1}% in promise"
        );
        let heading = format!("--generations {generation} --games {} --seed {seed}", 2 * pairs);
        let draft = format!("{path}.new");
        std::fs::write(&draft, text(&trainer.weights, &heading))
            .and_then(|()| std::fs::rename(&draft, &path))
            .map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

/// The weights so far, and the samples and players that improve them.
struct Trainer {
    weights: Weights,
    /// The logarithm of each named weight.
    log_weights: [f64; Weight::COUNT],
    model: Model,
    observer: Observer,
    /// How many samples each of the kept generations gave.
    sample_counts: Vec<usize>,
    runner: GameRunner,
    players: [Contestant; 2],
    random: Random,
}

impl Trainer {
    fn new(seed: u32) -> Result<Self, String> {
        let (mut weights, mut random) = (Weights::ZERO, Random::new(seed, Stream::Computer(0)));
        weights.set_by_hand();
        Ok(Self {
            log_weights: weights.named.map(|weight| libm::log(weight.into())),
            weights,
            model: Model::random(&mut random),
            observer: Observer::new(),
            sample_counts: Vec::new(),
            runner: GameRunner::new(TURN_LIMIT),
            players: ["5".parse()?, "5".parse()?],
            random,
        })
    }

    /// Returns how well the network predicted the new games, before it learned from them.
    fn train_generation(&mut self, pairs: u32, step: f64) -> [f64; 2] {
        if self.sample_counts.len() == GENERATIONS_KEPT {
            self.observer.samples.drain(..self.sample_counts.remove(0));
        }
        let known = self.observer.samples.len();
        (0..pairs).for_each(|_| self.play_pair(step));
        let samples = &self.observer.samples;
        let explained_variance = explained(&self.weights.network, &samples[known..]);
        self.sample_counts.push(samples.len() - known);
        self.model.fit(samples, pairs.saturating_mul(150).min(60_000), &mut self.random);
        self.weights.network = self.model.rounded();
        self.weights.named = self.log_weights.map(weight_from_log);
        explained_variance
    }

    fn play_pair(&mut self, step: f64) {
        let perturbations =
            self.log_weights.map(|_| [-PERTURBATION, PERTURBATION][self.random.below(2) as usize]);
        for (player, sign) in self.players.iter_mut().zip([1.0, -1.0]) {
            let named = std::array::from_fn(|at| {
                weight_from_log(self.log_weights[at] + sign * perturbations[at])
            });
            *player.computer.weights() = Weights { named, ..self.weights.clone() };
        }
        // Half of the games are skirmishes between small and uneven armies, as endgames are.
        let is_skirmish = self.random.below(2) == 0;
        self.runner.map_size = Some(if is_skirmish { SKIRMISH_SIZE } else { MAP_SIZE });
        self.runner.handicaps =
            [(); 2].map(|()| if is_skirmish { -50 - self.random.below(41) as i16 } else { 0 });
        let seed = SEEDS + self.random.below(u32::MAX - SEEDS);
        let observer = &mut self.observer;
        let reports = self
            .runner
            .watch_pair(seed, &mut self.players, &mut |game, paths| observer.watch(game, paths));
        // The named weights must suit a trained network, so they are left alone until there is one.
        if !self.sample_counts.is_empty() {
            let lead = reports.iter().map(margin).sum::<f64>() / 2.0;
            for (weight, perturbation) in self.log_weights.iter_mut().zip(perturbations) {
                *weight = (*weight + step * lead * perturbation)
                    .clamp(0.0, libm::log(MAX_NAMED_WEIGHT.into()));
            }
        }
    }
}

/// From -1 to 1. A narrow win says less than a wide one.
fn margin(report: &Report) -> f64 {
    let [own, enemy] = report.standings.map(|standing| f64::from(standing.score()));
    match report.standings.map(|standing| standing.units) {
        [0, _] | [_, 0] => 2.0 * report.points - 1.0,
        _ => ((own - enemy) / 150.0).clamp(-1.0, 1.0),
    }
}

fn weight_from_log(logarithm: f64) -> i32 {
    (libm::exp(logarithm).round() as i32).min(MAX_NAMED_WEIGHT)
}

fn text(weights: &Weights, options: &str) -> String {
    let mut text = format!(
        "; What the top levels have learned, written by: bw-lab train {options}\nversion 1\n\n"
    );
    for (name, value) in Weight::NAMES.iter().zip(weights.named) {
        writeln!(text, "tenet {name} {value}").expect("a string takes any text");
    }
    let neurons = weights.network.neurons.iter().map(|row| ("\nneuron", &row[..]));
    for (kind, row) in
        neurons.chain(weights.network.outputs.iter().map(|row| ("\noutput", &row[..])))
    {
        text += kind;
        text.extend(row.iter().map(|weight| format!(" {weight}")));
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use board_warfare::internals::testing::TestMachine;
    use board_warfare::internals::wargame::ai::Computer;

    use super::*;

    #[test]
    fn training_repeats_itself_learns_and_writes_a_file_that_the_game_reads() {
        let [first, second] = [(); 2].map(|()| {
            let mut trainer = Trainer::new(7).unwrap();
            let by_hand = trainer.train_generation(3, STEP);
            let learned = explained(&trainer.weights.network, &trainer.observer.samples);
            assert!(learned[0] > by_hand[0] && learned[1] > by_hand[1], "{learned:?} {by_hand:?}");
            trainer.weights
        });
        assert_eq!(first, second);
        let mut computer = Box::new(Computer::new());
        computer
            .load_weights(&mut TestMachine::new().with_file("WEIGHTS.DAT", text(&first, "")))
            .unwrap();
        assert_eq!(*computer.weights(), first);
    }
}
