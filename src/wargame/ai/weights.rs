//! `WEIGHTS.DAT`: what training has taught the top levels.

use core::ops::Index;

use super::network::{MAX_WEIGHT, NEURONS, Network};
use crate::base::text::{Text, text};
use crate::codec::{Faults, LineParser, Parsed, Words, read_data_file};
use crate::platform::{Platform, storage};

pub const WEIGHTS_FILE: &[u8] = b"WEIGHTS.DAT";
pub const MAX_TENET: i32 = 1000;

macro_rules! tenets {
    ($($(#[$doc:meta])* $weight:ident $name:literal $by_hand:literal,)*) => {
        /// One number of the doctrine. Values are in 64ths of a point of strength.
        #[derive(Clone, Copy)]
        pub enum Weight {
            $($(#[$doc])* $weight,)*
        }

        impl Weight {
            pub const COUNT: usize = [$($name),*].len();
            pub const NAMES: [&str; Self::COUNT] = [$($name),*];
            pub const BY_HAND: [i32; Self::COUNT] = [$($by_hand),*];
        }
    };
}

tenets! {
    /// How much the network's harm and promise count, in 256ths.
    Caution "caution" 256,
    Ambition "ambition" 128,
    /// How much of an attacker's harm a full advance escapes, in 256ths.
    Relief "relief" 150,
    /// What range adds to a point of strength, and what the last point of a unit adds.
    Gunnery "gunnery" 40,
    Bounty "bounty" 64,
    /// What air mobility adds to a point of strength.
    Wings "wings" 24,
    /// Closing a gun's last open side, in 1024ths of the gun's worth.
    Screen "screen" 250,
    /// A day's march toward the enemy, and what is added to that when behind at the limit.
    March "march" 32,
    Urgency "urgency" 64,
    /// Taking a city early in a game, and how many turns before the limit that starts to rise.
    City "city" 200,
    Endgame "endgame" 100,
    /// Standing in an own city that the enemy could take, in 256ths of taking one.
    Guard "guard" 64,
    /// An air-mobile unit ending its move in a city.
    Airfield "airfield" 100,
    /// A day's march toward a city, and what a day away from the army costs.
    Raid "raid" 100,
    Absence "absence" 80,
    /// The greatest threat to a city that a raider still sets out for.
    Daring "daring" 80,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub doctrine: [i32; Weight::COUNT],
    pub network: Network,
}

impl Index<Weight> for Weights {
    type Output = i32;

    #[inline(always)]
    fn index(&self, weight: Weight) -> &i32 {
        &self.doctrine[weight as usize]
    }
}

impl Weights {
    pub const ZERO: Self = Self { doctrine: [0; Weight::COUNT], network: Network::ZERO };

    pub fn set_by_hand(&mut self) {
        self.doctrine = Weight::BY_HAND;
        self.network.set_by_hand();
    }

    /// Takes the program's own copy of the file, so that a saved game needs no data file.
    pub fn set_as_shipped(&mut self) {
        let mut parser = WeightsParser::new(self);
        for line in include_str!("../../../data/WEIGHTS.DAT").split('\n') {
            // Only the comments and the version line fail, and those say nothing.
            let _ = parser.line(Words(line.trim_ascii_end()), 0);
        }
    }

    /// Reads the file if there is one.
    pub fn read(&mut self, platform: &mut dyn Platform, faults: &mut Faults) {
        self.set_as_shipped();
        if let Ok(file) = storage::open(platform, WEIGHTS_FILE) {
            // Nothing was written, so a failure to close harms nothing.
            let _ = platform.close(file);
            let known_faults = faults.count();
            read_data_file(platform, WEIGHTS_FILE, &mut WeightsParser::new(self), faults);
            if faults.count() > known_faults {
                self.set_as_shipped();
            }
        }
    }
}

const KINDS: [&str; 3] = ["tenet", "neuron", "output"];
const LINES_WANTED: [usize; 3] = [Weight::COUNT, NEURONS, 2];

struct WeightsParser<'a> {
    weights: &'a mut Weights,
    lines: [usize; 3],
    has_tenet: [bool; Weight::COUNT],
}

impl<'a> WeightsParser<'a> {
    fn new(weights: &'a mut Weights) -> Self {
        Self { weights, lines: [0; 3], has_tenet: [false; Weight::COUNT] }
    }
}

impl LineParser for WeightsParser<'_> {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        let kind = words.choice("a keyword", &KINDS)?;
        let (place, network) = (self.lines[kind], &mut self.weights.network);
        self.lines[kind] += 1;
        if place >= LINES_WANTED[kind] {
            return Err(text!("too many {} lines; there are {}", KINDS[kind], LINES_WANTED[kind]));
        }
        let row: &mut [i32] = match kind {
            0 => {
                let weight = words.choice("a tenet", &Weight::NAMES)?;
                if core::mem::replace(&mut self.has_tenet[weight], true) {
                    return Err(text!("a second {}; give each tenet once", Weight::NAMES[weight]));
                }
                self.weights.doctrine[weight] = words.number("its value", 0..=MAX_TENET)?;
                &mut []
            }
            1 => &mut network.neurons[place],
            _ => &mut network.outputs[place],
        };
        for weight in row {
            *weight = words.number("a weight", -MAX_WEIGHT..=MAX_WEIGHT)?;
        }
        words.finish()
    }

    fn finish(&mut self, fault: &mut dyn FnMut(Text)) {
        for ((kind, found), wanted) in KINDS.iter().zip(self.lines).zip(LINES_WANTED) {
            if found < wanted {
                fault(text!("found {found} {kind} lines; expected {wanted}"));
            }
        }
    }
}
