//! `GAUNTLET.HI`: the ten best runs.

use core::fmt::{self, Write};

use arrayvec::{ArrayString, ArrayVec};

use super::read_name;
use crate::base::letters::{self, NAME_LETTERS, Name};
use crate::base::text::Text;
use crate::codec::{Faults, LineEdit, LineParser, Parsed, Reviser, Words, read_data_file, rewrite};
use crate::gauntlet::rules::{MAX_STAGES, Phase, Run};
use crate::platform::{FileError, Files, Platform, storage};

pub const SCORE_FILE: &str = "GAUNTLET.HI";
const ENDS: [&str; 2] = ["lost", "won"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: u32,
    pub seed: u32,
    pub cleared: u8,
    pub is_won: bool,
    pub name: Name,
}

impl Score {
    pub const LONGEST_NAME: usize = NAME_LETTERS;

    /// Leaves out of the name whatever the file could not hold.
    pub fn new(run: &Run, name: &str) -> Self {
        let mut kept = ArrayString::new();
        for letter in name.chars().filter(|&letter| letter != ';') {
            let is_wanted = letter != ' ' || kept.bytes().last().is_some_and(|last| last != b' ');
            if is_wanted && letters::count(&kept) < NAME_LETTERS {
                let _ = kept.try_push(letter);
            }
        }
        let name = Some(kept.trim_ascii_end()).filter(|name| !name.is_empty()).unwrap_or("Nobody");
        let (name, is_won) = (ArrayString::from(name).unwrap_or(kept), run.phase == Phase::Won);
        Self { points: run.score, seed: run.seed, cleared: run.cleared, is_won, name }
    }
}

/// The high-score table, best first.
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
        let file = SCORE_FILE.as_bytes();
        let is_new = !storage::exists(files, file);
        rewrite(files, file, file, &mut ScoreWriter { unwritten: self.0.clone(), is_new })
    }

    /// The index that a run would have in the table, unless its score is too low or is there
    /// already.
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
    fn line(&mut self, words: Words, _: u32) -> Parsed {
        read_score(words).map(|score| self.insert(score))
    }

    fn finish(&mut self, _: &mut dyn FnMut(Text)) {}
}

/// Rewrites the file in place, so that the player's comments are kept.
struct ScoreWriter {
    unwritten: ArrayVec<Score, 10>,
    is_new: bool,
}

impl Reviser for ScoreWriter {
    /// The old lines stay where they are, since the scores are sorted as they are read.
    fn line(&mut self, words: Words, _: &mut dyn Write) -> LineEdit {
        let Ok(old) = read_score(words) else { return LineEdit::CommentOut };
        let place = self.unwritten.iter().position(|score| *score == old);
        place.map(|place| self.unwritten.remove(place)).map_or(LineEdit::Drop, |_| LineEdit::Keep)
    }

    fn finish(&mut self, out: &mut dyn Write) -> fmt::Result {
        if self.is_new {
            out.write_str("; score POINTS SEED CLEARED won|lost NAME\n")?;
        }
        self.unwritten.iter().try_for_each(|Score { points, seed, cleared, is_won, name }| {
            writeln!(out, "score {points} {seed} {cleared} {} {name}", ENDS[usize::from(*is_won)])
        })
    }
}

fn read_score(mut words: Words) -> Parsed<Score> {
    words.choice("a keyword", &["score"])?;
    Ok(Score {
        points: read_large(&mut words, "the points")?,
        seed: read_large(&mut words, "the seed")?,
        cleared: words.byte("the encounters won", 0, MAX_STAGES)?,
        is_won: words.choice("an end", &ENDS)? == 1,
        name: read_name("a name", words.0)?,
    })
}

fn read_large(words: &mut Words, what: &str) -> Parsed<u32> {
    let before = *words;
    words.word().parse().map_err(|_| before.expected(format_args!("{what}, as a number")))
}
