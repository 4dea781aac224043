//! Quick save and quick load. Each game has a quick save of its own: the latest has the usual
//! name, and any other is named after its game's id.

use super::{EXTENSION, Playing, Savable, described, progress};
use crate::base::text::{Text, text};
use crate::codec::read_summary;
use crate::platform::{FileError, Files, storage};
use crate::ui::shell::{Flow, Shell};

/// A file that the player wants loaded.
pub struct QuickLoad {
    pub name: Text,
    /// Whether it is a save of the game in play.
    is_own: bool,
}

fn name_for(id: u32) -> Text {
    text!("Q{:07X}.{EXTENSION}", id & 0xFFF_FFFF)
}

pub(super) fn is_quick_save(game: &dyn Savable, name: &[u8]) -> bool {
    [game.kind().quick(), &name_for(game.id())]
        .iter()
        .any(|quick| name.eq_ignore_ascii_case(quick.as_bytes()))
}

fn id_in(files: &mut dyn Files, name: &str) -> Option<u32> {
    read_summary(files, name.as_bytes()).ok().map(|summary| summary.label.id)
}

/// False for a file that cannot be opened for another reason, such as an empty drive.
fn is_missing(files: &mut dyn Files, name: &str) -> bool {
    storage::open(files, name.as_bytes()).map(|file| files.close(file)) == Err(FileError::NotFound)
}

/// The new name for the present quick save, if it belongs to another game and so must be kept.
fn name_for_displaced(files: &mut dyn Files, game: &dyn Savable) -> Option<Text> {
    let quick = game.kind().quick();
    let id = id_in(files, quick);
    if id == Some(game.id()) || !storage::exists(files, quick.as_bytes()) {
        return None;
    }
    let by_id = id.filter(|&id| id != 0).map(name_for);
    let by_id =
        by_id.filter(|name| id_in(files, name) == id || !storage::exists(files, name.as_bytes()));
    Some(by_id.unwrap_or_else(|| Text::from(&*storage::unused_name(files, "QUICK", EXTENSION))))
}

impl Shell<'_> {
    /// Returns whether the game was saved. If not, the player has been told why.
    pub fn quick_save(&mut self, playing: &mut dyn Playing) -> Flow<bool> {
        let aside = name_for_displaced(self.platform, playing.game());
        let name = playing.game().kind().quick();
        self.save(playing, name, aside.as_deref())
    }

    /// Finds the quick save, and asks first if loading it would drop orders or change games. Call
    /// [`Self::note_quick_load`] once the file is loaded.
    pub fn choose_quick_load(&mut self, playing: &mut dyn Playing) -> Flow<Option<QuickLoad>> {
        const TITLE: &str = "Quick load";
        let (game, kind) = (playing.game(), playing.game().kind());
        let mut name = Text::from(kind.quick());
        if id_in(self.platform, &name) != Some(game.id())
            && id_in(self.platform, &name_for(game.id())) == Some(game.id())
        {
            name = name_for(game.id());
        }
        let summary = match read_summary(self.platform, name.as_bytes()) {
            Ok(summary) => summary,
            Err(_) if is_missing(self.platform, &name) => {
                let advice = "There is no quick save yet. F2 makes one.";
                return self.tell(playing, TITLE, advice).map(|()| None);
            }
            Err(fault) => return self.tell(playing, "Not loaded", &fault).map(|()| None),
        };
        let is_own = summary.label.id == game.id();
        let is_wanted = if !is_own {
            let (other, noun) = (described(name.as_bytes(), Some(&summary)), kind.noun());
            let question = text!(
                "{other} is not a save of this {noun}. Load it, and keep this {noun} for later?"
            );
            self.ask(playing, TITLE, &question)? && self.may_switch(playing)?
        } else if self.saves.of(kind).copied == Some(game.fingerprint()) {
            true
        } else {
            let when = progress(&summary);
            let question =
                text!("Go back to the quick save ({when}), and drop the orders given since?");
            self.ask(playing, TITLE, &question)?
        };
        Ok(is_wanted.then_some(QuickLoad { name, is_own }))
    }

    pub fn note_quick_load(&mut self, game: &mut dyn Savable, load: &QuickLoad) {
        if load.is_own {
            self.saves.of(game.kind()).copied = Some(game.fingerprint());
        } else {
            self.note_load(game, load.name.as_bytes());
        }
    }
}
