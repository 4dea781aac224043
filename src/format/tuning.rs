//! `ADVANCED.DAT`, and the names of the switches.

use super::{Faults, LineParser, Parsed, Words, read_data_file};
use crate::advanced::{Knob, Switches, Tuning};
use crate::message::{Message, message};
use crate::platform::Platform;

pub fn read_tuning(platform: &mut dyn Platform, tuning: &mut Tuning, faults: &mut Faults) {
    let mut parser = TuningParser { tuning, is_set: [false; Knob::COUNT] };
    read_data_file(platform, b"ADVANCED.DAT", &mut parser, faults);
}

/// `classic`, `advanced`, or switches with a space, `+` or `,` between them.
pub fn read_switches(words: &mut Words) -> Parsed<Switches> {
    let mut switches = Switches::empty();
    for name in words.rest().split([' ', '+', ',']).filter(|name| !name.is_empty()) {
        let mut word = Words(name);
        if word.take("advanced") {
            switches = Switches::all();
        } else if !word.take("classic") {
            switches |=
                Switches::nth(word.choice("classic, advanced, or a rule", &Switches::NAMES)?);
        }
    }
    Ok(switches)
}

struct TuningParser<'a> {
    tuning: &'a mut Tuning,
    is_set: [bool; Knob::COUNT],
}

impl LineParser for TuningParser<'_> {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        let knob = Knob::NAMES.iter().position(|name| words.take(name));
        let knob = knob
            .ok_or_else(|| words.expected(format_args!("the name of a number, such as purse")))?;
        let (least, most) = Knob::LIMITS[knob];
        self.is_set[knob] = true;
        self.tuning.0[knob] = words.byte(Knob::NAMES[knob], least, most)?;
        words.finish()
    }

    fn finish(&mut self, fault: &mut dyn FnMut(Message)) {
        for knob in (0..Knob::COUNT).filter(|&knob| !self.is_set[knob]) {
            let (name, (least, most)) = (Knob::NAMES[knob], Knob::LIMITS[knob]);
            fault(message!(
                "there is no {name} line; add one with a number from {least} to {most}"
            ));
        }
    }
}
