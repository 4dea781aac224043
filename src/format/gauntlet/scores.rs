//! `GAUNTLET.HI`: the ten best runs.

use core::fmt::Write;

use arrayvec::{ArrayString, ArrayVec};

use super::read_text;
use crate::format::{Faults, LineParser, Parsed, Words, read_data_file};
use crate::gauntlet::{MAX_STAGES, Phase, Run};
use crate::message::Message;
use crate::platform::{FileError, Files, Platform};
use crate::storage;

pub const SCORE_FILE: &str = "GAUNTLET.HI";
const ENDS: [&str; 2] = ["lost", "won"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: u32,
    pub seed: u32,
    pub cleared: u8,
    pub is_won: bool,
    pub name: ArrayString<{ Score::LONGEST_NAME }>,
}

impl Score {
    pub const LONGEST_NAME: usize = 12;

    /// Leaves out of the name whatever the file could not hold.
    pub fn new(run: &Run, name: &str) -> Self {
        let mut kept = ArrayString::new();
        for letter in name.chars().filter(|&letter| letter != ';') {
            if letter != ' ' || kept.bytes().last().is_some_and(|last| last != b' ') {
                let _ = kept.try_push(letter);
            }
        }
        let name = Some(kept.trim_ascii_end()).filter(|name| !name.is_empty()).unwrap_or("Nobody");
        let (name, is_won) = (ArrayString::from(name).unwrap_or(kept), run.phase == Phase::Won);
        Self { points: run.score, seed: run.seed, cleared: run.cleared, is_won, name }
    }
}

/// The best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores(pub ArrayVec<Score, 10>);

impl Scores {
    /// With no file there are no scores, and no fault.
    pub fn read(platform: &mut dyn Platform, faults: &mut Faults) -> Self {
        let mut scores = Self::default();
        if storage::exists(platform, SCORE_FILE.as_bytes()) {
            read_data_file(platform, SCORE_FILE.as_bytes(), &mut scores, faults);
        }
        scores
    }

    pub fn write(&self, files: &mut dyn Files) -> Result<(), FileError> {
        storage::replace(files, SCORE_FILE.as_bytes(), &mut |out| {
            // The writer keeps its own failure.
            _ = out.write_str("version 1\n; score POINTS SEED CLEARED won|lost NAME\n");
            for Score { points, seed, cleared, is_won, name } in &self.0 {
                let end = ENDS[usize::from(*is_won)];
                _ = writeln!(out, "score {points} {seed} {cleared} {end} {name}");
            }
        })
    }

    /// Where a run would stand, unless it is too poor or is there already.
    pub fn place_of(&self, run: &Run) -> Option<usize> {
        let is_new = !self.0.iter().any(|old| (old.points, old.seed) == (run.score, run.seed));
        Some(self.place(run.score)).filter(|&place| is_new && run.score > 0 && place < 10)
    }

    pub fn insert(&mut self, score: Score) {
        let place = self.place(score.points);
        if place < self.0.capacity() {
            self.0.truncate(self.0.capacity() - 1);
            self.0.insert(place, score);
        }
    }

    fn place(&self, points: u32) -> usize {
        self.0.iter().take_while(|better| better.points >= points).count()
    }
}

impl LineParser for Scores {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        words.choice("a keyword", &["score"])?;
        self.insert(Score {
            points: read_large(&mut words, "the points")?,
            seed: read_large(&mut words, "the seed")?,
            cleared: words.byte("the encounters won", 0, MAX_STAGES)?,
            is_won: words.choice("an end", &ENDS)? == 1,
            name: read_text("a name", words.0)?,
        });
        Ok(())
    }

    fn finish(&mut self, _: &mut dyn FnMut(Message)) {}
}

fn read_large(words: &mut Words, what: &str) -> Parsed<u32> {
    let before = *words;
    words.word().parse().map_err(|_| before.expected(format_args!("{what}, as a number")))
}
