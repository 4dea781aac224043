//! What every kind of save has around its sections: a signature, a version and a checksum.

use super::{Checksum, Damage, Parsed, Sink, Source};
use crate::message::{Bytes, Message, message};
use crate::platform::{FileError, Files};
use crate::storage::{self, Reader};

pub struct Envelope {
    /// Ends in Ctrl-Z, so that `TYPE` shows this line and stops.
    pub signature: &'static str,
    /// Whose save it is, for a refusal.
    pub game: &'static str,
    pub version: u16,
}

impl Envelope {
    pub fn write(
        &self,
        files: &mut dyn Files,
        name: &[u8],
        sections: &dyn Fn(&mut Sink),
    ) -> Result<(), FileError> {
        storage::replace(files, name, &mut |file| {
            let mut checksum = Checksum::START;
            let mut put = |bytes: &[u8]| {
                checksum.add(bytes);
                file.put(bytes);
            };
            let sink = &mut Sink(&mut put);
            sink.bytes(self.signature.as_bytes());
            sink.u16(self.version);
            sections(sink);
            file.put(&checksum.0.to_le_bytes());
        })
    }

    /// Whether a file starts as such a save does. It may still be damaged.
    pub fn is_around(&self, files: &mut dyn Files, name: &[u8]) -> bool {
        self.open(files, name, &mut |_| {}) == Ok(true)
    }

    pub fn read(
        &self,
        files: &mut dyn Files,
        name: &[u8],
        sections: &mut dyn FnMut(&mut Source),
    ) -> Parsed {
        let (shown, known, mut version, mut outcome) = (Bytes(name), self.version, 0, Ok(()));
        let is_save = self.open(files, name, &mut |source| {
            version = source.u16();
            if version <= known {
                source.require(version == known);
                sections(source);
                source.finish();
            }
            outcome = source.outcome();
        });
        if !is_save.map_err(|error| message!("{shown}: {error}"))? {
            Err(message!("{shown}: this is not a {} save, or its start is damaged", self.game))
        } else if version > known {
            Err(message!(
                "{shown}: a newer Board Warfare wrote this save (version {version}; this one reads {known})"
            ))
        } else {
            outcome.map_err(|damage| damage.in_file(name))
        }
    }

    /// Hands `read` what follows the signature. Returns whether that was there.
    fn open(
        &self,
        files: &mut dyn Files,
        name: &[u8],
        read: &mut dyn FnMut(&mut Source),
    ) -> Result<bool, FileError> {
        let file = storage::open(files, name)?;
        let (mut reader, mut failure) = (Reader::new(file), None);
        let mut next = || reader.next(files).map_err(|error| failure = Some(error)).ok()?;
        let source = &mut Source::new(&mut next);
        let is_save = source.matches(self.signature);
        if is_save {
            read(source);
        }
        let _ = files.close(file);
        failure.map_or(Ok(is_save), Err)
    }
}

impl Damage {
    pub fn in_file(self, name: &[u8]) -> Message {
        message!("{}: the save is damaged ({} cannot be right)", Bytes(name), self.0)
    }
}
