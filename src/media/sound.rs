//! Sound effects. Each is a short run of notes that plays while the game goes on.

use crate::platform::{Note, Screen, Timbre};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Move,
    Select,
    Target,
    Refuse,
    Fire,
    Explosion,
    Bridge,
    Arrow,
    /// Swords meet.
    Clash,
    Spell,
    /// The player's turn begins.
    Turn,
    Reinforcement,
    Victory,
    Defeat,
}

/// A pitch in hertz, or [`REST`], and its length in milliseconds.
type Step = (u16, u16);

const REST: u16 = 0;
const G3: u16 = 196;
const A3: u16 = 220;
const B_FLAT3: u16 = 233;
const D4: u16 = 294;
const G4: u16 = 392;
const C5: u16 = 523;
const E5: u16 = 659;
const G5: u16 = 784;

impl Effect {
    #[rustfmt::skip]
    const fn tune(self) -> (Timbre, &'static [Step]) {
        match self {
            Self::Move => (Timbre::Drum, &[(110, 12), (REST, 20), (92, 12)]),
            Self::Select => (Timbre::Click, &[(880, 15), (1320, 20)]),
            Self::Target => (Timbre::Click, &[(1568, 20), (REST, 25), (1568, 35)]),
            Self::Refuse => (Timbre::Brass, &[(147, 60), (REST, 20), (110, 110)]),
            Self::Fire => (Timbre::Drum, &[
                (420, 12), (160, 16), (REST, 40), (380, 12), (150, 16), (REST, 40),
                (440, 12), (170, 16), (REST, 40), (360, 12), (130, 24),
            ]),
            Self::Explosion => (Timbre::Blast, &[
                (190, 15), (70, 20), (150, 15), (58, 25), (120, 20), (49, 30),
                (96, 25), (44, 40), (72, 30), (39, 60), (52, 40), (33, 80),
            ]),
            Self::Bridge => (Timbre::Drum, &[(620, 18), (REST, 90), (660, 18), (REST, 90), (830, 30)]),
            Self::Arrow => (Timbre::Click, &[(1900, 15), (1600, 15), (1300, 20), (1050, 25)]),
            Self::Clash => (Timbre::Drum, &[(1400, 10), (180, 20), (2100, 10), (120, 35)]),
            Self::Spell => (Timbre::Click, &[
                (G4, 30), (C5, 30), (E5, 30), (G5, 30), (1047, 30), (1319, 30), (1568, 70),
            ]),
            Self::Turn => (Timbre::Brass, &[(G4, 70), (C5, 130)]),
            Self::Reinforcement => (Timbre::Brass, &[
                (G4, 80), (C5, 80), (E5, 80), (G5, 150), (E5, 70), (G5, 220),
            ]),
            Self::Victory => (Timbre::Brass, &[
                (G4, 110), (REST, 20), (G4, 50), (REST, 20), (G4, 50), (REST, 20), (C5, 260),
                (G4, 130), (C5, 130), (E5, 260), (C5, 130), (E5, 130), (G5, 620),
            ]),
            Self::Defeat => (Timbre::Brass, &[
                (D4, 380), (REST, 30), (B_FLAT3, 260), (A3, 130), (B_FLAT3, 380), (A3, 380),
                (REST, 30), (G3, 760),
            ]),
        }
    }

    /// A tune plays to its end unless another tune starts. Any other effect is cut off by the next.
    const fn is_tune(self) -> bool {
        matches!(self, Self::Reinforcement | Self::Victory | Self::Defeat)
    }
}

/// Plays one effect at a time. It uses no interrupt: the main loop calls [`Self::advance`] to start
/// each note.
pub struct Sound {
    playing: Option<Effect>,
    /// How many of the tune's steps have begun.
    begun: usize,
    /// When the latest of them did, in microseconds.
    since: u32,
    is_sounding: bool,
    is_muted: bool,
}

impl Sound {
    pub const fn new() -> Self {
        Self { playing: None, begun: 0, since: 0, is_sounding: false, is_muted: false }
    }

    /// Starts an effect at the next [`Self::advance`].
    pub fn play(&mut self, effect: Effect) {
        if !self.is_muted && (effect.is_tune() || !self.playing.is_some_and(Effect::is_tune)) {
            (self.playing, self.begun) = (Some(effect), 0);
        }
    }

    pub const fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub const fn is_muted(&self) -> bool {
        self.is_muted
    }

    pub fn set_muted(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
        self.playing = self.playing.filter(|_| !is_muted);
    }

    /// Moves on to the next note if it is due. Call it on every pass of the main loop.
    pub fn advance(&mut self, screen: &mut dyn Screen, micros: u32) {
        let mut note = None;
        if let Some(effect) = self.playing {
            let (timbre, steps) = effect.tune();
            let length = self.begun.checked_sub(1).map_or(0, |step| steps[step].1);
            if micros.wrapping_sub(self.since) < u32::from(length) * 1000 {
                return;
            }
            match steps.get(self.begun) {
                Some(&(hertz, _)) => note = (hertz != REST).then_some(Note { hertz, timbre }),
                None => self.playing = None,
            }
            (self.begun, self.since) = (self.begun + 1, micros);
        }
        if note.is_some() || self.is_sounding {
            screen.sound(note);
        }
        self.is_sounding = note.is_some();
    }
}
