//! Carries out each command.

use super::{Command, Leaving, Mode, PlayScreen, statistics};
use crate::base::hex::Hex;
use crate::base::overlay;
use crate::base::text::text;
use crate::ui::settings::Settings;
use crate::ui::shell::{Backdrop, Flow, Quit, Shell};
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::screens::players::ask_players;
use crate::wargame::session::Span;

impl PlayScreen<'_> {
    pub(super) fn obey(&mut self, shell: &mut Shell, command: Command) -> Flow<Option<Leaving>> {
        let command = match (command, self.view().is_legions()) {
            (Command::Supply, true) => Command::Look,
            (Command::Buy, true) => Command::Hire,
            (Command::Diplomacy, true) => Command::Commission,
            (Command::Face, false) => return Ok(None),
            _ => command,
        };
        let keeps_aim = matches!(
            command,
            Command::Pick
                | Command::Across(_)
                | Command::Step(_)
                | Command::NextEnemy
                | Command::Centre
                | Command::Zoom
                | Command::Help
        );
        if !keeps_aim && (self.aim.take().is_some() || core::mem::take(&mut self.is_turning)) {
            self.select(None);
            if command == Command::Escape {
                return Ok(None);
            }
        }
        match command {
            Command::Supply => self.toggle_supply(shell),
            Command::Look => overlay::legions(|| self.look(shell))?,
            Command::Across(cols) => {
                self.step_to(Hex::new(self.cursor.col + cols, self.cursor.row))
            }
            Command::Step(side) => self.step_to(self.cursor.neighbor(side)),
            Command::NextEnemy => self.next_enemy(),
            Command::Centre => self.map.view.centre_on(self.cursor),
            Command::Zoom => self.map.view.toggle_zoom(self.cursor),
            Command::Log => self.show_log(shell)?,
            Command::Statistics => {
                statistics::show(shell, self.view(), self.session.is_fogged())?;
                self.cover();
            }
            Command::Help => {
                self.help(shell)?;
                self.cover();
            }
            Command::Sound => {
                let state = if shell.toggle_sound() { "on" } else { "off" };
                self.notice = text!("The sound is {state}.");
            }
            Command::Quicken(steps) => {
                let pace = shell.settings.pace.quickened(steps.into());
                // On a read-only disk the change still holds for this run.
                _ = shell.change_settings(Settings { pace, ..shell.settings });
                self.notice = text!("The computer's pace is {}.", pace.name());
            }
            Command::Options => shell.edit_settings(self)?,
            Command::Escape if self.selected.is_some() => self.select(None),
            Command::Escape | Command::Cross | Command::EndPhase
                if self.mode == Mode::Replaying =>
            {
                self.end_replay();
            }
            Command::Escape | Command::Menu => {
                return self.menu(shell)?.map_or(Ok(None), |command| self.obey(shell, command));
            }
            Command::QuickSave => self.quick_save(shell)?,
            Command::QuickLoad => self.quick_load(shell)?,
            Command::SaveAs => self.save_as(shell)?,
            Command::Load => return self.pick_and_load(shell),
            Command::Players => {
                let before = self.session.players();
                let players = ask_players(shell, self, before)?;
                self.session.set_players(players);
                self.computer.forget();
                self.choose_viewer();
                self.take_stock_of_map();
            }
            Command::Replay => self.start_replay(shell, Span::WholeGame)?,
            Command::WatchLastTurn => self.start_replay(shell, Span::LastTurn)?,
            Command::Title if self.may_leave(shell)? => return Ok(Some(Leaving::ToTitle)),
            Command::Title if self.is_veiled => self.hand_over(shell)?,
            Command::Title => {}
            Command::NewGame => return Ok(self.may_leave(shell)?.then_some(Leaving::ToNewGame)),
            Command::Quit => {
                let question = "Leave Board Warfare? Continue, in the main menu, brings an unfinished game back.";
                if shell.ask(self, "Quit", question)? && self.may_leave(shell)? {
                    return Err(Quit);
                }
            }
            Command::Pause | Command::Hold | Command::Cross | Command::EndPhase
                if !self.is_own_turn() =>
            {
                self.watch.is_paused = !self.watch.is_paused;
                self.owes_ending = self.view().verdict().is_some() && self.mode != Mode::Replaying;
            }
            _ if self.is_own_turn() => self.command_units(shell, command)?,
            _ => {}
        }
        Ok(None)
    }

    fn command_units(&mut self, shell: &mut Shell, command: Command) -> Flow {
        let is_targeting = self.view().phase() == Phase::Target && self.selected.is_some();
        match command {
            Command::Pick => self.pick(shell)?,
            Command::NextUnit => self.next_unit(shell, false),
            Command::PreviousUnit => self.next_unit(shell, true),
            Command::Hold => {
                self.hold();
                self.next_unit(shell, false);
            }
            Command::Cross if is_targeting => self.hold(),
            Command::Cross | Command::EndPhase => self.end_phase(shell),
            Command::Undo => self.undo(shell),
            Command::Actions => self.watch.pending = self.offer_actions(shell)?,
            Command::Advanced(verb) => self.begin_special(shell, verb),
            Command::Wings => self.command_wings(shell)?,
            Command::Buy => self.shop(shell)?,
            Command::Diplomacy => self.conduct_diplomacy(shell)?,
            Command::Bridge => {
                let at = self.selected.map_or(self.cursor, |id| self.view().board()[id].hex());
                self.give(shell, Order::Bridge { at });
            }
            Command::Face => self.begin_turning(shell),
            Command::Hire | Command::Commission => {
                overlay::legions(|| self.hire(shell, command != Command::Hire))?
            }
            Command::Hint => self.hint(shell),
            Command::Resign if shell.ask(self, "Resign", "Give the game to the enemy?")? => {
                self.give(shell, Order::Resign);
            }
            _ => {}
        }
        Ok(())
    }

    fn step_to(&mut self, hex: Hex) {
        if self.view().map().contains(hex) {
            self.point_at(hex);
        }
        self.map.view.reveal(self.cursor, 1);
    }
}
