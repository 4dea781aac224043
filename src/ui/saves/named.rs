//! Saving under a name that the player chooses.

use super::{EXTENSION, Kind, Playing, described, may_fit_without_replay};
use crate::base::text::text;
use crate::codec::{check_save_name, read_summary};
use crate::platform::storage;
use crate::ui::shell::{Flow, Shell};

const TITLE: &str = "Save as";

impl Shell<'_> {
    /// Returns whether the game was saved.
    pub fn save_as(&mut self, playing: &mut dyn Playing, offer: &str) -> Flow<bool> {
        while let Some(name) = self.choose_file(playing, TITLE, EXTENSION, offer)? {
            if self.may_write(playing, &name)? {
                return self.save(playing, &name, None);
            }
        }
        Ok(false)
    }

    /// Writes a file with no question, after renaming any file of that name to `aside`. Returns
    /// whether the game was saved. If not, the player has been told why.
    pub fn save(
        &mut self,
        playing: &mut dyn Playing,
        name: &str,
        aside: Option<&str>,
    ) -> Flow<bool> {
        let (game, aside) = (playing.game(), aside.map(str::as_bytes));
        let mut outcome =
            storage::replace_keeping(self.platform, name.as_bytes(), aside, &mut |file| {
                game.write(file)
            });
        let lacks_replay = may_fit_without_replay(game, outcome);
        if lacks_replay {
            outcome =
                storage::replace_keeping(self.platform, name.as_bytes(), aside, &mut |file| {
                    game.write_without_replay(file)
                });
        }
        let Err(error) = outcome else {
            self.saves.of(game.kind()).copied = Some(game.fingerprint());
            self.update_autosave(game);
            if lacks_replay {
                self.tell_of_missing_replay(playing, name)?;
            }
            return Ok(true);
        };
        let noun = game.kind().noun();
        let words = text!(
            "Cannot write {name}: {error}.\n\nThe {noun} and any older save are unharmed. Save as can use another drive."
        );
        self.tell(playing, "Not saved", &words).map(|()| false)
    }

    pub(super) fn tell_of_missing_replay(&mut self, playing: &mut dyn Playing, name: &str) -> Flow {
        let news = text!(
            "The disk cannot hold this game's long replay, so {name} leaves it out. The game itself is saved."
        );
        self.tell(playing, "Replay", &news)
    }

    fn may_write(&mut self, playing: &mut dyn Playing, name: &str) -> Flow<bool> {
        let file = name.rsplit([':', '\\', '/']).next().unwrap_or(name);
        let is_earlier_turn = |kind: Kind| kind.earlier().contains(&file);
        let refusal = if is_earlier_turn(Kind::Wargame) || is_earlier_turn(Kind::Gauntlet) {
            text!("{name} is written over as turns pass. Choose another name.")
        } else if let Err(error) = check_save_name(self.platform, name.as_bytes()) {
            text!("Cannot write {name}: {error}.")
        } else if storage::exists(self.platform, name.as_bytes()) {
            let summary = read_summary(self.platform, name.as_bytes()).ok();
            let question =
                text!("{} exists. Replace it?", described(name.as_bytes(), summary.as_ref()));
            return self.confirm(playing, TITLE, &question);
        } else {
            return Ok(true);
        };
        self.tell(playing, TITLE, &refusal).map(|()| false)
    }
}
