//! The battles of Legions at the table: their forecast, and handing them to their own screens.

use arrayvec::ArrayVec;

use super::controls::command_for;
use super::{Command, PlayScreen};
use crate::base::overlay;
use crate::base::text::{Text, text};
use crate::media::gfx::colour::{ACCENT, BAD, GOOD, TEXT};
use crate::media::gfx::{Canvas, LINE, Rect};
use crate::platform::Key;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::battles::formation::Blow;
use crate::wargame::battles::siege::Role;
use crate::wargame::rules::game::{Event, Order, Phase};
use crate::wargame::rules::legions::{self, is_fort, next_attack};
use crate::wargame::screens::legions::formation;
use crate::wargame::screens::legions::siege::Stage;
use crate::wargame::screens::paint::{MAP, Mark};

/// Two spells with their effects on every stack, and then a few blows for each stack.
const MAX_BLOWS: usize = 160;
const LOOMING_MILLIS: u32 = 500;

impl PlayScreen<'_> {
    /// A field battle is about to be fought. Shows it, and returns the event after its last blow.
    pub(super) fn show_clash(&mut self, shell: &mut Shell) -> Flow<Option<Event>> {
        let Some(pair) = next_attack(self.view().known()) else { return Ok(None) };
        let (meeting, is_shown) = (self.meeting(pair), self.scaled(shell, 1000) > 0);
        let units = pair.map(|id| self.view().board()[id]);
        if is_shown {
            self.cursor = units[1].hex();
            self.bring_into_view(self.cursor);
            units.iter().for_each(|unit| self.marks.add(unit.cell(), Mark::LIT));
            self.draw(shell.canvas, false);
            self.linger(shell, self.scaled(shell, LOOMING_MILLIS))?;
            self.marks.clear(Mark::LIT);
        }
        if is_fort(self.view().known(), units[1].hex()) {
            return Ok(None);
        }
        let mut blows = ArrayVec::<Blow, MAX_BLOWS>::new();
        let next = loop {
            match self.session.next_event() {
                Some(Event::Legions(legions::Event::Blow(blow))) => _ = blows.try_push(blow),
                Some(Event::Legions(_)) => {}
                other => break other,
            }
        };
        if self.shows_scenes(shell) {
            let catalog = &self.session.view().legions().catalog;
            overlay::legions(|| {
                formation::watch(shell, catalog, &meeting, &blows, !self.is_running())
            })?;
            self.cover();
        }
        Ok(next)
    }

    pub(super) fn show_legions_event(&mut self, shell: &mut Shell, event: legions::Event) -> Flow {
        match event {
            legions::Event::Besieged { .. } => *self.stage = Stage::new(self.view().side_to_play()),
            legions::Event::Siege(event) if self.shows_scenes(shell) || self.is_in_siege() => {
                self.notice = Text::default();
                overlay::legions(|| {
                    self.stage.show(shell, &self.session.view().legions().siege, event)
                })?;
                self.cover();
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the player still commands one side of a siege.
    fn is_in_siege(&self) -> bool {
        let (view, players) = (self.view(), self.session.players());
        let sides = [view.side_to_play(), view.side_to_play().enemy()];
        let commanders = view.legions().siege.commanders.into_iter().zip(sides);
        self.mode != super::Mode::Replaying
            && commanders.into_iter().any(|(commander, side)| {
                [commander.player, players[side as usize]]
                    == [crate::base::player::Player::Human; 2]
            })
    }

    pub(super) fn awaits_siege_order(&self) -> bool {
        self.view().phase() == Phase::Siege && self.is_own_turn()
    }

    pub(super) fn ask_siege_order(&mut self, shell: &mut Shell) -> Flow<Option<Command>> {
        let notice = core::mem::take(&mut self.notice);
        let order = self.stage.ask(shell, &self.session.view().legions().siege, &notice)?;
        self.cover();
        match order {
            Ok(order) => self.give(shell, Order::Legions(legions::Order::Siege(order))),
            Err(Key::Escape) => return Ok(Some(Command::Menu)),
            Err(key) => return Ok(command_for(Signal::Key(key))),
        }
        Ok(None)
    }

    /// The likely result of an attack on the enemy at the cursor: the selected formation's, or else
    /// the first that has been named.
    pub(super) fn draw_clash_forecast(&mut self, canvas: &mut Canvas) {
        let (view, board) = (self.view(), self.view().board());
        let Some(enemy) = board.unit_at(self.cursor) else { return };
        let first = view.known().attacks.iter().find(|&id| board[id].target == Some(enemy));
        let Some(id) = self.selected.or(first) else { return };
        if board[enemy].side == self.viewer || !view.is_in_range(id, enemy) {
            return;
        }
        let (catalog, mut battle) = (&view.legions().catalog, self.meeting([id, enemy]).battle);
        battle.fight(catalog, None, &mut |_| {});
        let is_low = self.map.view.middle(self.cursor).1 > MAP.centre().1;
        let height = 4 * LINE + 11;
        let window =
            Rect::new(MAP.x, if is_low { MAP.y } else { MAP.bottom() - height }, 150, height);
        let inside = canvas.window(window, "");
        if is_fort(view.known(), self.cursor) {
            let words = "A \tfort\t. An attack on it is a siege, fought on a field of its own.";
            canvas.paragraph(inside, words, TEXT);
        } else {
            let edge = ["front", "left flank", "back", "right flank"][battle.flank as usize];
            let proviso =
                if first.is_some_and(|first| first != id) { "if it stays" } else { "most likely" };
            let fates = ["It holds", "It is driven back", "It scatters", "Your commander falls!"];
            let loss = |role: Role, who| {
                text!("{who} {} of {}", battle.loss(catalog, role), battle.worths[role as usize])
            };
            let lines = [
                (text!("Into its {edge}, {proviso}:"), ACCENT),
                (loss(Role::Attacker, "You lose"), BAD),
                (loss(Role::Defender, "It loses"), GOOD),
                (text!("{}", fates[battle.fate(catalog) as usize]), TEXT),
            ];
            for ((words, colour), line) in lines.iter().zip(0..) {
                canvas.text(inside.x, inside.y + line * LINE, words, *colour);
            }
        }
        self.map.invalidate(window);
    }
}
