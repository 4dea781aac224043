//! The save file of a run: who plays, the content and the state.

use super::content::{read_content, write_content};
use super::state::{read_run, write_run};
use crate::format::{Checksum, Parsed, Sink, Source};
use crate::game::{Player, Speed};
use crate::gauntlet::{Content, Sitting};
use crate::message::{Bytes, message};
use crate::platform::{FileError, Files};
use crate::storage::{self, Reader};

/// Ends in Ctrl-Z, so that `TYPE` shows this line and stops.
const SIGNATURE: &str = "Board Warfare Gauntlet save\r\n\x1A";
const VERSION: u16 = 1;

pub fn save(files: &mut dyn Files, name: &[u8], sitting: &Sitting) -> Result<(), FileError> {
    storage::replace(files, name, &mut |file| {
        let mut checksum = Checksum::START;
        let mut put = |bytes: &[u8]| {
            checksum.add(bytes);
            file.put(bytes);
        };
        let sink = &mut Sink(&mut put);
        sink.bytes(SIGNATURE.as_bytes());
        sink.u16(VERSION);
        sink.section("SEAT", &|sink| {
            sink.bytes(&[sitting.player().number(), sitting.speed() as u8])
        });
        sink.section("DECK", &|sink| write_content(sitting.content(), sink));
        sink.section("ROAD", &|sink| write_run(sitting.run(), sink));
        file.put(&checksum.0.to_le_bytes());
    })
}

/// Whether a file starts as a run's save does. It may still be damaged.
pub fn is_save(files: &mut dyn Files, name: &[u8]) -> bool {
    read_file(files, name, &mut |_| {}) == Ok(true)
}

/// A failure leaves the run in play as it was.
#[inline(never)] // Keeps the content out of its callers' stack.
pub fn load(files: &mut dyn Files, name: &[u8], sitting: &mut Sitting) -> Parsed {
    let (shown, content) = (Bytes(name), &mut Content::new());
    let (mut version, mut seat, mut run, mut outcome) = (0, (0, Speed::Slow), None, Ok(()));
    let is_save = read_file(files, name, &mut |source| {
        version = source.u16();
        source.require(version == VERSION);
        source.section("SEAT", "the player", &mut |source, _| {
            seat = (source.within(0..=5), source.pick(&[Speed::Slow, Speed::Fast]));
        });
        source.section("DECK", "a card", &mut |source, _| read_content(source, content));
        source.section("ROAD", "the run", &mut |source, _| run = Some(read_run(source, content)));
        source.finish();
        outcome = source.outcome();
    });
    if !is_save.map_err(|error| message!("{shown}: {error}"))? {
        return Err(message!("{shown}: this is not a Gauntlet save, or its start is damaged"));
    }
    if version > VERSION {
        return Err(message!(
            "{shown}: a newer Board Warfare wrote this save (version {version}; this one reads {VERSION})"
        ));
    }
    outcome.map_err(|damage| damage.in_file(name))?;
    if let Some(run) = &run {
        sitting.adopt(run, content, Player::numbered(seat.0));
        sitting.saved_speed = seat.1;
    }
    Ok(())
}

/// Hands `read` what follows the signature. Returns whether that was there.
fn read_file(
    files: &mut dyn Files,
    name: &[u8],
    read: &mut dyn FnMut(&mut Source),
) -> Result<bool, FileError> {
    let file = storage::open(files, name)?;
    let (mut reader, mut failure) = (Reader::new(file), None);
    let mut next = || reader.next(files).map_err(|error| failure = Some(error)).ok()?;
    let source = &mut Source::new(&mut next);
    let is_save = source.matches(SIGNATURE);
    if is_save {
        read(source);
    }
    let _ = files.close(file);
    failure.map_or(Ok(is_save), Err)
}
