//! The save file of a run: who plays, the content and the state.

use super::content::{read_content, write_content};
use super::state::{read_run, write_run};
use crate::format::Parsed;
use crate::format::envelope::Envelope;
use crate::game::{Player, Speed};
use crate::gauntlet::{Content, Sitting};
use crate::platform::{FileError, Files};

const ENVELOPE: Envelope =
    Envelope { signature: "Board Warfare Gauntlet save\r\n\x1A", game: "Gauntlet", version: 1 };

pub fn save(files: &mut dyn Files, name: &[u8], sitting: &Sitting) -> Result<(), FileError> {
    ENVELOPE.write(files, name, &|sink| {
        sink.section("SEAT", &|sink| {
            sink.bytes(&[sitting.player().number(), sitting.speed() as u8])
        });
        sink.section("DECK", &|sink| write_content(sitting.content(), sink));
        sink.section("ROAD", &|sink| write_run(sitting.run(), sink));
    })
}

/// Whether a file starts as a run's save does. It may still be damaged.
pub fn is_save(files: &mut dyn Files, name: &[u8]) -> bool {
    ENVELOPE.is_around(files, name)
}

/// A failure leaves the run in play as it was.
#[inline(never)] // Keeps the content out of its callers' stack.
pub fn load(files: &mut dyn Files, name: &[u8], sitting: &mut Sitting) -> Parsed {
    let (content, mut seat, mut run) = (&mut Content::new(), (0, Speed::Slow), None);
    ENVELOPE.read(files, name, &mut |source| {
        source.section("SEAT", "the player", &mut |source, _| {
            seat = (source.within(0..=5), source.pick(&[Speed::Slow, Speed::Fast]));
        });
        source.section("DECK", "a card", &mut |source, _| read_content(source, content));
        source.section("ROAD", "the run", &mut |source, _| run = Some(read_run(source, content)));
    })?;
    if let Some(run) = &run {
        sitting.adopt(run, content, Player::numbered(seat.0));
        sitting.saved_speed = seat.1;
    }
    Ok(())
}
