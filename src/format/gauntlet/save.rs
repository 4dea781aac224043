//! The save file of a run: who plays, the content and the state.

use super::{content, state};
use crate::board::Side;
use crate::format::binary::Access;
use crate::format::envelope::Envelope;
use crate::format::summary::{GameKind, Summary, head, label_of, player};
use crate::format::{Codec, Parsed};
use crate::game::{Player, Speed};
use crate::gauntlet::{Content, Run, Sitting};
use crate::platform::{FileError, Files};
use crate::storage::{self, Writer};

pub(in crate::format) const ENVELOPE: Envelope =
    Envelope { signature: "Board Warfare Gauntlet save\r\n\x1A", game: "Gauntlet" };

/// What a save holds besides its content.
struct Save {
    summary: Summary,
    player: Player,
    speed: Speed,
    run: Run,
}

fn sections(codec: &mut Codec, save: &mut Save, content: &mut Access<Content>) {
    head(codec, &mut save.summary);
    codec.section("SEAT", "the player", &mut |codec| {
        player(codec, &mut save.player);
        codec.pick(&mut save.speed, &[Speed::Slow, Speed::Fast]);
    });
    codec.section("DECK", "a card", &mut |codec| content::content(codec, content));
    codec.section("ROAD", "the run", &mut |codec| state::run(codec, content, &mut save.run));
}

pub fn save(files: &mut dyn Files, name: &[u8], sitting: &Sitting) -> Result<(), FileError> {
    storage::replace(files, name, &mut |file| write(sitting, file))
}

/// Writes the bytes of a save.
pub fn write(sitting: &Sitting, file: &mut Writer) {
    let (run, player) = (sitting.run(), sitting.player());
    let summary = Summary {
        kind: GameKind::Gauntlet,
        label: *sitting.label(),
        turn: run.stage().into(),
        side: Side::Blue,
        players: [player; 2],
        is_over: run.is_over(),
    };
    let save = &mut Save { summary, player, speed: sitting.speed(), run: run.clone() };
    let content = &mut Access::Saving(sitting.content());
    ENVELOPE.write(file, &mut |codec, _| sections(codec, save, content));
}

/// Whether a file starts as a run's save does. It may still be damaged.
pub fn is_save(files: &mut dyn Files, name: &[u8]) -> bool {
    ENVELOPE.is_around(files, name)
}

/// A failure leaves the run in play as it was.
#[inline(never)] // Keeps the content out of its callers' stack.
pub fn load(files: &mut dyn Files, name: &[u8], sitting: &mut Sitting) -> Parsed {
    let content = &mut Content::new();
    let run = Run::new(content, 0);
    let save =
        &mut Save { summary: Summary::BLANK, player: Player::Human, speed: Speed::Slow, run };
    ENVELOPE
        .read(files, name, &mut |codec, _| sections(codec, save, &mut Access::Loading(content)))?;
    let label = label_of(files, name, &save.summary)?;
    sitting.adopt(&save.run, content, save.player);
    sitting.saved_speed = save.speed;
    sitting.set_label(label);
    Ok(())
}
