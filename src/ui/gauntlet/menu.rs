//! The menu of a run, and the commands that can be given at any moment.

use super::{Command, Shown, Table};
use crate::format::gauntlet::{load, save};
use crate::game::Player;
use crate::gauntlet::Order;
use crate::gfx::text;
use crate::message::message;
use crate::platform::FileError;
use crate::ui::help;
use crate::ui::settings::Settings;
use crate::ui::shell::{Flow, Menu, Quit, Shell};

pub const AUTOSAVE: &str = "GAUNTLET.SAV";
const QUICK_SAVE: &str = "GQUICK.SAV";

const MENU: [(&str, Command); 10] = [
    ("\tS\tave as", Command::SaveAs),
    ("\tL\toad a run", Command::Load),
    ("Quic\tk\t save|F2", Command::QuickSave),
    ("Qu\ti\tck load|F3", Command::QuickLoad),
    ("\tT\take command", Command::TakeOver),
    ("\tO\tptions|O", Command::Options),
    ("\tG\tive up", Command::Resign),
    ("Gauntlet \tm\tenu", Command::Leave),
    ("\tH\telp|F1", Command::Help),
    ("\tQ\tuit|Q", Command::Quit),
];

impl Table<'_> {
    pub(super) fn obey(&mut self, shell: &mut Shell, command: Command) -> Flow {
        match command {
            Command::Escape | Command::Menu => self.menu(shell)?,
            Command::Cards => self.show_cards(shell)?,
            Command::QuickSave => self.save(shell, QUICK_SAVE)?,
            Command::QuickLoad => self.load(shell, QUICK_SAVE)?,
            Command::SaveAs => {
                let offer = text!("RUN{}.SAV", self.run.stage());
                if let Some(name) = shell.name_file(self, "Save as", "SAV", &offer)? {
                    self.save(shell, &name)?;
                }
            }
            Command::Load => {
                if let Some(name) = shell.pick_file(self, "Load a run", "SAV")? {
                    self.load(shell, &name)?;
                }
            }
            Command::TakeOver => {
                self.sitting.set_player(Player::Human);
                self.sit_down();
            }
            Command::Sound => {
                self.notice =
                    text!("Sound is {}.", if shell.toggle_sound() { "on" } else { "off" });
            }
            Command::Pace(steps) => {
                let pace = shell.settings.pace.quickened(steps.into());
                // On a read-only disk the change still holds until the program ends.
                _ = shell.change_settings(Settings { pace, ..shell.settings });
                self.notice = text!("The pace is {}.", pace.name());
            }
            Command::Options => shell.edit_settings(self)?,
            Command::Resign if shell.ask(self, "Give up", "End this run here, as a defeat?")? => {
                self.give(shell, Order::Resign)?;
            }
            Command::Leave => self.is_leaving = self.may_leave(shell)?,
            Command::Help => {
                self.shown = Shown::NOTHING;
                help::show(shell)?;
            }
            Command::Quit
                if shell.ask(self, "Quit", "Leave for DOS? Continue will resume this run.")?
                    && self.may_leave(shell)? =>
            {
                return Err(Quit);
            }
            _ => {}
        }
        Ok(())
    }

    /// A run that the computer plays never takes the place of the player's.
    pub(super) fn autosave(&self, shell: &mut Shell) -> Result<(), FileError> {
        match self.sitting.player() {
            Player::Human => save(shell.platform, AUTOSAVE.as_bytes(), self.sitting),
            Player::Computer(_) => Ok(()),
        }
    }

    fn menu(&mut self, shell: &mut Shell) -> Flow {
        let (items, title) = (MENU.map(|(label, _)| label), text!("Seed {}", self.run.seed));
        let disabled = u32::from(self.sitting.player() == Player::Human) << 4;
        let chosen = Menu { disabled, ..Menu::new(&title, &items) }.run(shell, self)?;
        chosen.map_or(Ok(()), |item| self.obey(shell, MENU[item].1))
    }

    fn may_leave(&mut self, shell: &mut Shell) -> Flow<bool> {
        let Err(error) = self.autosave(shell) else { return Ok(true) };
        let question = text!("Cannot write {AUTOSAVE}: {error}. Leave the run unsaved?");
        shell.ask(self, "Not saved", &question)
    }

    fn save(&mut self, shell: &mut Shell, name: &str) -> Flow {
        let Err(error) = save(shell.platform, name.as_bytes(), self.sitting) else {
            self.notice = text!("The run is saved.");
            return Ok(());
        };
        let advice = "The run and any older save are unharmed. Save as can use another drive.";
        shell.tell(self, "Not saved", &message!("Cannot write {name}: {error}.\n\n{advice}"))
    }

    fn load(&mut self, shell: &mut Shell, name: &str) -> Flow {
        if let Err(fault) = load(shell.platform, name.as_bytes(), self.sitting) {
            return shell.tell(self, "Not loaded", &fault);
        }
        self.sit_down();
        self.notice = text!("The run is loaded.");
        Ok(())
    }
}
