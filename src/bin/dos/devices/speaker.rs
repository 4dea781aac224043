//! The PC speaker: a square wave from the timer's third counter.

use crate::port::Port;

const TIMER_HERTZ: u32 = 1_193_182;
const SQUARE_WAVE_ON_COUNTER_2: u8 = 0xB6;
const COUNTER_AND_SPEAKER_ON: u8 = 0b11;

pub fn play(hertz: u16) {
    let divisor = u16::try_from(TIMER_HERTZ / u32::from(hertz.max(1))).unwrap_or(u16::MAX);
    Port::TimerControl.write(SQUARE_WAVE_ON_COUNTER_2);
    divisor.to_le_bytes().into_iter().for_each(|byte| Port::SpeakerCounter.write(byte));
    Port::SpeakerGate.write(Port::SpeakerGate.read() | COUNTER_AND_SPEAKER_ON);
}

pub fn silence() {
    Port::SpeakerGate.write(Port::SpeakerGate.read() & !COUNTER_AND_SPEAKER_ON);
}
