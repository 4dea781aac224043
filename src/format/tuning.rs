//! Files of named numbers, such as `ADVANCED.DAT`, and the names of the switches.

use super::{Faults, LineParser, Parsed, Words, read_data_file};
use crate::advanced::{Knob, Switches, Tuning};
use crate::legions::War;
use crate::message::{Message, message};
use crate::platform::Platform;

pub fn read_tuning(platform: &mut dyn Platform, tuning: &mut Tuning, faults: &mut Faults) {
    read_numbers(platform, b"ADVANCED.DAT", (&Knob::NAMES, &Knob::LIMITS), &mut tuning.0, faults);
}

/// Reads a file with a name and a number on each line. It must give every one of at most 64.
pub fn read_numbers(
    platform: &mut dyn Platform,
    file: &[u8],
    (names, limits): (&[&str], &[(u8, u8)]),
    numbers: &mut [u8],
    faults: &mut Faults,
) {
    read_data_file(platform, file, &mut NumberParser { names, limits, numbers, given: 0 }, faults);
}

/// `classic`, `advanced`, `legions`, or switches with a space, `+` or `,` between them.
pub fn read_switches(words: &mut Words) -> Parsed<(War, Switches)> {
    let (mut war, mut switches) = (War::Classic, Switches::empty());
    for name in words.rest().split([' ', '+', ',']).filter(|name| !name.is_empty()) {
        let mut word = Words(name);
        match word.take_any(&["classic", "advanced", "legions", "tight"]) {
            Some(0) => {}
            Some(1) => switches = Switches::all(),
            Some(2) if war.is_legions() => {}
            Some(2) => war = War::Legions,
            Some(_) => war = War::TightLegions,
            None => {
                let what = "classic, advanced, legions, tight, or a rule";
                switches |= Switches::nth(word.choice(what, &Switches::NAMES)?);
            }
        }
    }
    if war.is_legions() && !switches.is_empty() {
        return Err(message!("Legions takes no advanced rules; its one switch is tight"));
    }
    Ok((war, switches))
}

struct NumberParser<'a> {
    names: &'a [&'a str],
    limits: &'a [(u8, u8)],
    numbers: &'a mut [u8],
    /// A bit for each.
    given: u64,
}

impl LineParser for NumberParser<'_> {
    fn line(&mut self, mut words: Words, _: u32) -> Parsed {
        let place = self.names.iter().position(|name| words.take(name));
        let place = place.ok_or_else(|| {
            words.expected(format_args!("the name of a number, such as {}", self.names[0]))
        })?;
        let (least, most) = self.limits[place];
        self.given |= 1 << place;
        self.numbers[place] = words.byte(self.names[place], least, most)?;
        words.finish()
    }

    fn finish(&mut self, fault: &mut dyn FnMut(Message)) {
        for place in (0..self.names.len()).filter(|&place| self.given >> place & 1 == 0) {
            let (name, (least, most)) = (self.names[place], self.limits[place]);
            fault(message!(
                "there is no {name} line; add one with a number from {least} to {most}"
            ));
        }
    }
}
