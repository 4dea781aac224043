//! The game's menu, with saving and loading.

use super::{Command, Mode, Table};
use crate::format::gauntlet;
use crate::gfx::text;
use crate::message::message;
use crate::platform::FileError;
use crate::ui::paint::MAP;
use crate::ui::shell::{Flow, Menu, Shell};

pub const AUTOSAVE: &str = "AUTO.SAV";
const QUICK_SAVE: &str = "QUICK.SAV";

const MENU: [(&str, Command); 16] = [
    ("\tC\tentre the view|C", Command::Centre),
    ("\tU\tndo|U", Command::Undo),
    ("\tL\tog of the enemy's turn|L", Command::Log),
    ("\tG\traphs|G", Command::Statistics),
    ("Quic\tk\t save|F2", Command::QuickSave),
    ("Qu\ti\tck load|F3", Command::QuickLoad),
    ("\tS\tave as", Command::SaveAs),
    ("Lo\ta\td a game", Command::Load),
    ("\tW\tho plays which side", Command::Players),
    ("\tP\tause|P", Command::Pause),
    ("\tO\tptions|O", Command::Options),
    ("\tR\tesign", Command::Resign),
    ("\tN\tew game", Command::NewGame),
    ("Back to the \tt\title", Command::Title),
    ("\tH\telp|F1", Command::Help),
    ("\tQ\tuit|Q", Command::Quit),
];

impl Table<'_> {
    pub(super) fn menu(&mut self, shell: &mut Shell) -> Flow<Option<Command>> {
        let (is_own_turn, is_over) = (self.is_own_turn(), self.view().verdict().is_some());
        let is_closed = |command| match command {
            Command::Undo => !is_own_turn || self.awaits_siege_order(),
            Command::Resign => !is_own_turn || self.mode != Mode::Playing,
            Command::Players => is_over || self.mode != Mode::Playing,
            Command::Pause => is_own_turn || is_over,
            _ => false,
        };
        let disabled = MENU.iter().rfold(0, |bits, item| bits << 1 | u32::from(is_closed(item.1)));
        let items = MENU.map(|(label, _)| label);
        let chosen = Menu { place: MAP, disabled, ..Menu::new("Menu", &items) }.run(shell, self)?;
        Ok(chosen.map(|item| MENU[item].1))
    }

    /// The tutorial never takes the place of a real game.
    pub(super) fn autosave(&mut self, shell: &mut Shell) -> Result<(), FileError> {
        match self.mode {
            Mode::Teaching(_) => Ok(()),
            _ => self.session.save(shell.platform, AUTOSAVE.as_bytes()),
        }
    }

    /// Leaves the game in the autosave, or else asks whether to go without it.
    pub(super) fn may_leave(&mut self, shell: &mut Shell) -> Flow<bool> {
        self.end_replay();
        match self.autosave(shell) {
            Err(error) if self.view().verdict().is_none() => {
                let question = text!("Cannot write {AUTOSAVE}: {error}. Leave the game unsaved?");
                shell.ask(self, "Not saved", &question)
            }
            _ => Ok(true),
        }
    }

    pub(super) fn quick_save(&mut self, shell: &mut Shell) -> Flow {
        self.save(shell, QUICK_SAVE)
    }

    pub(super) fn save_as(&mut self, shell: &mut Shell) -> Flow {
        let offer = text!("TURN{}.SAV", self.view().turn());
        let name = shell.name_file(self, "Save as", "SAV", &offer)?;
        name.map_or(Ok(()), |name| self.save(shell, &name))
    }

    fn save(&mut self, shell: &mut Shell, name: &str) -> Flow {
        match self.session.save(shell.platform, name.as_bytes()) {
            Ok(()) => {
                self.notice = text!("The game is saved.");
                Ok(())
            }
            Err(error) => {
                let advice =
                    "The game and any older save are unharmed. Save as can use another drive.";
                shell.tell(
                    self,
                    "Not saved",
                    &message!("Cannot write {name}: {error}.\n\n{advice}"),
                )
            }
        }
    }

    pub(super) fn quick_load(&mut self, shell: &mut Shell) -> Flow {
        self.load(shell, QUICK_SAVE)
    }

    pub(super) fn pick_and_load(&mut self, shell: &mut Shell) -> Flow {
        let name = shell.pick_file(self, "Load a game", "SAV")?;
        name.map_or(Ok(()), |name| self.load(shell, &name))
    }

    fn load(&mut self, shell: &mut Shell, name: &str) -> Flow {
        self.end_replay();
        match self.session.load(shell.platform, name.as_bytes()) {
            Ok(()) => {
                self.sit_down(shell);
                self.show_events(shell)?;
                self.notice = text!("The game is loaded.");
                Ok(())
            }
            Err(_) if gauntlet::is_save(shell.platform, name.as_bytes()) => {
                let advice = text!("{name} is a run of Gauntlet. Load it from the main menu.");
                shell.tell(self, "Not loaded", &advice)
            }
            Err(fault) => shell.tell(self, "Not loaded", &fault),
        }
    }
}
