//! What every kind of save has around its sections: a signature, a version and a checksum.

use super::binary::Fields;
use super::{Checksum, Codec, Excerpt, Parsed, Unreadable};
use crate::base::text::{Bytes, Text, text};
use crate::platform::storage::{self, Writer};
use crate::platform::{FileError, Files};

/// What new saves are written as. It rises only for a change that optional sections cannot make.
const VERSION: u16 = 2;

/// The outer layout of one game's saves: its signature, the version, the game's own sections, and a
/// checksum of all of those.
pub struct Envelope {
    /// Ends in Ctrl-Z, so that `TYPE` shows this line and stops.
    signature: &'static str,
    /// The game's name, for error messages.
    game: &'static str,
}

/// Hands a save's sections to a codec, given the save's version.
pub type Sections<'a> = &'a mut dyn FnMut(&mut Codec, u16);

impl Envelope {
    pub const WARGAME: Self =
        Self { signature: "Board Warfare save\r\n\x1A", game: "Board Warfare" };
    pub const GAUNTLET: Self =
        Self { signature: "Board Warfare Gauntlet save\r\n\x1A", game: "Gauntlet" };

    pub fn write(&self, file: &mut Writer, sections: Sections) {
        self.write_around(file, sections, None, &mut |_| {});
    }

    /// Like [`Self::write`], with some bytes from another file between two runs of fields.
    pub fn write_around(
        &self,
        file: &mut Writer,
        before: Sections,
        excerpt: Option<Excerpt>,
        after: Fields,
    ) {
        let checksum = &mut { Checksum::START };
        write_fields(file, checksum, &mut |codec| {
            codec.put(self.signature.as_bytes());
            codec.put(&VERSION.to_le_bytes());
            before(codec, VERSION);
        });
        if let Some(excerpt) = excerpt {
            excerpt.copy(file, checksum);
        }
        write_fields(file, checksum, &mut |codec| {
            after(codec);
            end(codec);
        });
        file.put(&checksum.0.to_le_bytes());
    }

    /// Whether a file starts as such a save does. It may still be damaged.
    pub fn matches(&self, files: &mut dyn Files, name: &[u8]) -> bool {
        matches!(self.open(files, name, &mut |_| {}), Ok(Some(_)))
    }

    /// Reads a whole save, and tests its checksum.
    pub fn read(&self, files: &mut dyn Files, name: &[u8], sections: Sections) -> Parsed {
        let mut whole = |codec: &mut Codec, version| {
            sections(codec, version);
            if version > 1 {
                end(codec);
            }
            codec.finish();
        };
        self.read_start(files, name, &mut whole)?.ok_or_else(|| self.not_a_save(name))
    }

    /// Reads only as far as `sections` goes, and so tests no checksum. Gives none for a file that
    /// is not such a save.
    pub fn read_start(
        &self,
        files: &mut dyn Files,
        name: &[u8],
        sections: Sections,
    ) -> Parsed<Option<()>> {
        let (shown, mut version) = (Bytes(name), 0);
        let outcome = self.open(files, name, &mut |codec| {
            codec.u16(&mut version);
            codec.require(version > 0);
            if version <= VERSION {
                sections(codec, version);
            }
        });
        match outcome.map_err(|error| text!("{shown}: {error}"))? {
            None => Ok(None),
            _ if version > VERSION => Err(text!(
                "{shown}: a newer Board Warfare wrote this save (version {version}; this one reads up to {VERSION})"
            )),
            Some(Err(Unreadable::Newer)) => Err(text!(
                "{shown}: a newer Board Warfare wrote this save (it uses something that this one lacks)"
            )),
            Some(Err(Unreadable::CutShort)) => {
                Err(text!("{shown}: the save is damaged (it ends too soon; copy it again)"))
            }
            Some(Err(Unreadable::Damaged(part))) => {
                Err(text!("{shown}: the save is damaged ({part} cannot be right)"))
            }
            Some(Ok(_)) => Ok(Some(())),
        }
    }

    /// The error message for a file that lacks the signature.
    pub fn not_a_save(&self, name: &[u8]) -> Text {
        text!("{}: this is not a {} save, or its start is damaged", Bytes(name), self.game)
    }

    /// Hands `fields` what follows the signature. Gives none if that is not there.
    fn open(
        &self,
        files: &mut dyn Files,
        name: &[u8],
        fields: Fields,
    ) -> Result<Option<Result<u32, Unreadable>>, FileError> {
        let file = storage::open(files, name)?;
        let (mut is_save, mut failure) = (false, None);
        let mut fill = |buffer: &mut [u8]| {
            files.read(file, buffer).map_err(|error| failure = Some(error)).unwrap_or(0)
        };
        let outcome = Codec::read(&mut fill, &mut |codec| {
            is_save = self.signature.bytes().all(|byte| codec.byte(0) == byte);
            if is_save {
                fields(codec);
            }
        });
        let _ = files.close(file);
        failure.map_or(Ok(is_save.then_some(outcome)), Err)
    }
}

fn write_fields(file: &mut Writer, checksum: &mut Checksum, fields: Fields) {
    let mut put = |bytes: &[u8]| {
        checksum.add(bytes);
        file.put(bytes);
    };
    Codec::write(&mut put, fields);
}

/// Closes a run of sections, so that the last of them may be optional.
pub fn end(codec: &mut Codec) {
    codec.section("DONE", "the length", &mut |_| {});
}
