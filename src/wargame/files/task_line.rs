//! A line of an order file that gives a march, `sleep`, `wake`, `engage` or `delegate`.

use arrayvec::ArrayVec;

use crate::base::hex::Hex;
use crate::base::text::text;
use crate::codec::{Parsed, Words};
use crate::wargame::board::MAX_UNITS_A_SIDE;

/// The orders that expand into ordinary ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskVerb {
    Goto,
    Send,
    March,
    Sleep,
    Wake,
    Engage,
    Delegate,
}

impl TaskVerb {
    const ALL: [Self; 7] = [
        Self::Goto,
        Self::Send,
        Self::March,
        Self::Sleep,
        Self::Wake,
        Self::Engage,
        Self::Delegate,
    ];
    const NAMES: [&str; 7] = ["goto", "send", "march", "sleep", "wake", "engage", "delegate"];
}

/// A line with a [`TaskVerb`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskLine {
    pub verb: TaskVerb,
    /// The units that it is for, or that `engage` and `delegate` leave out.
    pub units: ArrayVec<Hex, MAX_UNITS_A_SIDE>,
    /// Where `goto` and `send` lead, and what `engage` attacks.
    pub at: Hex,
}

impl TaskLine {
    /// Gives none for a line that has another verb.
    pub fn parse(mut words: Words) -> Option<Parsed<Self>> {
        let verb = TaskVerb::ALL[words.take_any(&TaskVerb::NAMES)?];
        let mut line = Self { verb, units: ArrayVec::new(), at: Hex::default() };
        Some(line.read(&mut words).and_then(|()| words.finish()).map(|()| line))
    }

    fn read(&mut self, words: &mut Words) -> Parsed {
        let (has_units, ends_with_goal) = match self.verb {
            TaskVerb::Goto | TaskVerb::Send => (true, true),
            TaskVerb::March => (!words.is_empty(), false),
            TaskVerb::Sleep | TaskVerb::Wake => (true, false),
            TaskVerb::Engage | TaskVerb::Delegate => {
                if self.verb == TaskVerb::Engage {
                    self.at = words.hex()?;
                }
                (words.take("without"), false)
            }
        };
        if has_units {
            self.units.push(words.hex()?);
        }
        if ends_with_goal {
            self.at = words.hex()?;
        }
        while has_units && self.verb != TaskVerb::Goto && !words.is_empty() {
            let mut hex = words.hex()?;
            if ends_with_goal {
                core::mem::swap(&mut hex, &mut self.at);
            }
            self.units.try_push(hex).map_err(|_| text!("a side has at most 120 units"))?;
        }
        Ok(())
    }
}
