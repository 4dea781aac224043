//! Seeded random numbers and dice. The same seed gives the same numbers on every machine.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// What SplitMix64 adds to its state for each number.
const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// What a generator is for. Each use draws from its own sequence, so that making a map or letting
/// the computer think never changes the dice.
#[derive(Clone, Copy)]
pub enum Stream {
    Combat,
    Deployment,
    MapGenerator,
    /// The computer player's random choices. The caller's number picks one of many sequences.
    Computer(u32),
}

/// A SplitMix64 generator. The state is held here because a save must carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(pub u64);

impl Random {
    pub fn new(seed: u32, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Combat => 0,
            Stream::Deployment => 1,
            Stream::MapGenerator => 2,
            Stream::Computer(number) => number.wrapping_add(256),
        };
        Self(SplitMix64::seed_from_u64(u64::from(stream) << 32 | u64::from(seed)).next_u64())
    }

    pub fn bits(&mut self) -> u32 {
        let bits = SplitMix64::seed_from_u64(self.0).next_u32();
        self.0 = self.0.wrapping_add(STRIDE);
        bits
    }

    pub fn die(&mut self) -> u8 {
        self.below(6) as u8 + 1
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(bound)) >> 32) as u32
    }
}

/// The most rolls that can wait in the queue.
pub const MAX_QUEUED: usize = 64;

/// The combat die. It uses up the rolls that a player has queued with the `dice` order before it
/// draws on the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub random: Random,
    queue: [u8; MAX_QUEUED],
    queued: u8,
}

impl Dice {
    pub const fn new(random: Random) -> Self {
        Self { random, queue: [0; MAX_QUEUED], queued: 0 }
    }

    pub fn queued(&self) -> &[u8] {
        &self.queue[..self.queued.into()]
    }

    /// Queues a roll. Returns whether it was a face of the die and there was room.
    pub fn enqueue(&mut self, roll: u8) -> bool {
        let fits = (1..=6).contains(&roll) && self.queued().len() < MAX_QUEUED;
        if fits {
            self.queue[usize::from(self.queued)] = roll;
            self.queued += 1;
        }
        fits
    }

    pub fn roll(&mut self) -> u8 {
        let Some(&roll) = self.queued().first() else {
            return self.random.die();
        };
        self.queue.copy_within(1.., 0);
        self.queue[MAX_QUEUED - 1] = 0;
        self.queued -= 1;
        roll
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let (mut ours, mut theirs) = (Random(77), SplitMix64::seed_from_u64(77));
        for _ in 0..10 {
            assert_eq!(ours.bits(), theirs.next_u32());
        }
    }

    #[test]
    fn the_die_is_fair() {
        let mut dice = Dice::new(Random::new(1, Stream::Combat));
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[usize::from(dice.roll()) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
    }

    #[test]
    fn queued_rolls_come_first_and_leave_the_generator_alone() {
        let mut dice = Dice::new(Random::new(1, Stream::Combat));
        let before = dice;
        assert!(dice.enqueue(6) && dice.enqueue(2) && !dice.enqueue(7) && !dice.enqueue(0));
        assert_eq!([dice.roll(), dice.roll()], [6, 2]);
        assert_eq!(dice, before);
    }
}
