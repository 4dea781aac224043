//! Shows a battle: in a window for the player's own, and on the map for the computer's.

use core::fmt::Write;

use arrayvec::ArrayVec;

use super::PlayScreen;
use crate::base::hex::Hex;
use crate::base::overlay;
use crate::base::player::Player;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, side_name};
use crate::media::gfx::colour::{TEXT, TEXT_DIM, WHITE, side_text};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::media::scenes;
use crate::media::scenes::SHOT_FRAMES;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::board::{Side, Symbol, Terrain, UnitId};
use crate::wargame::rules::classic::{Casualty, Odds};
use crate::wargame::rules::game::Event;
use crate::wargame::screens::paint::{MAP, Mark, Skirmish, Zoom};

const WINDOW: Rect = MAP.centred(Skirmish::WIDTH + 12, Skirmish::HEIGHT + 12 + 4 * LINE + 6);
const SCENE_FRAME_MILLIS: u32 = 50;
const MAP_FRAME_MILLIS: u32 = 30;
const RESULT_MILLIS: u32 = 400;

/// What a battle did to one side.
#[derive(Clone, Copy, Default)]
struct Toll {
    loss: u16,
    destroyed: u8,
    has_retreated: bool,
}

/// One battle, put together from its events.
pub struct Report {
    at: Hex,
    side: Side,
    terrain: Terrain,
    defender: Symbol,
    /// The first few of the attackers.
    symbols: ArrayVec<Symbol, 8>,
    posts: ArrayVec<Hex, 8>,
    forces: (u16, u16),
    die: u8,
    is_chosen: bool,
    advance: i8,
    /// The attackers', then the defender's.
    tolls: [Toll; 2],
}

impl Report {
    /// Returns whether the event was part of this battle.
    pub fn take_in(&mut self, event: &Event) -> bool {
        match *event {
            Event::Battle { attack, defense, die, is_chosen, outcome, .. } => {
                (self.forces, self.die, self.is_chosen) = ((attack, defense), die, is_chosen);
                self.advance = outcome.attacker_move;
            }
            Event::Casualty(casualty) => {
                let toll = &mut self.tolls[usize::from(casualty.unit().side != self.side)];
                match casualty {
                    Casualty::Weakened { loss, .. } => toll.loss += u16::from(loss),
                    Casualty::Retreated { .. } => toll.has_retreated = true,
                    Casualty::Eliminated { unit } => {
                        toll.loss += u16::from(unit.strength);
                        toll.destroyed += 1;
                    }
                }
            }
            _ => return false,
        }
        true
    }

    fn odds(&self) -> Odds {
        Odds::of(self.forces.0, self.forces.1)
    }

    /// What became of the attackers, or of the defender.
    fn fate(&self, is_defender: bool) -> Text {
        let Toll { loss, destroyed, has_retreated } = self.tolls[usize::from(is_defender)];
        if is_defender && destroyed > 0 {
            return text!("is destroyed");
        }
        let mut fate = if loss > 0 { text!("loses {loss}") } else { text!("loses nothing") };
        // Writing to a `Text` never fails.
        _ = match (destroyed, has_retreated) {
            (1, _) => write!(fate, ", and a unit with it"),
            (2.., _) => write!(fate, ", and {destroyed} units"),
            (_, true) => write!(fate, " and retreats"),
            _ if self.advance > 0 && !is_defender => write!(fate, ", may advance {}", self.advance),
            _ => write!(fate, " and holds"),
        };
        fate
    }

    fn skirmish(&self) -> Skirmish<'_> {
        Skirmish {
            terrain: self.terrain,
            side: self.side,
            attackers: &self.symbols,
            defender: self.defender,
            attackers_hit: self.tolls[0].loss > 0,
            defender_hit: self.tolls[1].loss > 0,
            defender_destroyed: self.tolls[1].destroyed > 0,
        }
    }

    /// Returns the top left corner of the scene.
    fn draw_window(&self, canvas: &mut Canvas, window: Rect, is_over: bool) -> (i32, i32) {
        let inside = canvas.window(window, "");
        let lines = inside.moved(0, Skirmish::HEIGHT + 3);
        let ((attack, defense), odds) = (self.forces, self.odds());
        canvas.text(
            lines.x,
            lines.y + 2,
            &text!("{attack} against {defense}: odds \t{odds}\t"),
            TEXT,
        );
        if is_over {
            scenes::die(canvas, lines.right() - 13, lines.y, self.die);
            for (side, place) in [self.side, self.side.enemy()].into_iter().zip(0..) {
                let y = lines.y + 12 + place * LINE;
                canvas.text(lines.x, y, side_name(side), side_text(side));
                canvas.text(lines.x + 21, y, &self.fate(place == 1), WHITE);
            }
            let style = Style::new(TEXT_DIM).right();
            if self.is_chosen {
                canvas.text(lines.x, lines.y + 13 + 2 * LINE, "The die was \tchosen\t", TEXT);
            }
            canvas.text(lines.right(), lines.y + 13 + 2 * LINE, "Press a key", style);
        }
        (inside.x, inside.y)
    }
}

impl PlayScreen<'_> {
    /// Shows the board as it stands before the battle, and notes who is in it.
    pub(super) fn open_battle(&mut self, shell: &mut Shell, defender: UnitId) -> Report {
        let view = self.session.view();
        let (board, battle) = (view.board(), view.battle(defender));
        let symbol = |id: UnitId| view.rules()[board[id].kind].symbol;
        let attackers = battle.attackers.iter().take(8);
        let at = board[defender].hex();
        let report = Report {
            at,
            side: board[defender].side.enemy(),
            terrain: board.map.terrain(at),
            defender: symbol(defender),
            symbols: attackers.clone().map(|&id| symbol(id)).collect(),
            posts: attackers.map(|&id| board[id].hex()).collect(),
            forces: (0, 0),
            die: 0,
            is_chosen: false,
            advance: 0,
            tolls: [Toll::default(); 2],
        };
        if self.scaled(shell, 1000) > 0 {
            self.marks.clear(Mark::TARGET);
            self.marks.add(board[defender].cell(), Mark::TARGET);
            (self.selected, self.cursor) = (None, at);
            if self.is_own_battle(&report) {
                // High on the screen, to leave room for the window.
                let drop = if self.map.view.zoom() == Zoom::Normal { 3 } else { 9 };
                self.map.view.centre_on(Hex::new(at.col, at.row + drop));
            } else {
                self.bring_into_view(at);
            }
            self.draw(shell.canvas, false);
        }
        report
    }

    fn is_own_battle(&self, report: &Report) -> bool {
        self.session.players()[report.side as usize] == Player::Human && !self.is_running()
    }

    pub(super) fn show_battle(&mut self, shell: &mut Shell, report: &Report) -> Flow {
        self.is_showing_battle = true;
        if self.is_own_battle(report) {
            self.show_in_window(shell, report)?;
        } else if self.scaled(shell, 1000) > 0 {
            self.show_on_map(shell, report)?;
        }
        self.is_showing_battle = false;
        self.marks.clear(Mark::TARGET);
        Ok(())
    }

    /// The map goes on showing the board before the battle, until the scene is over.
    fn show_in_window(&mut self, shell: &mut Shell, report: &Report) -> Flow {
        let is_high = self.map.view.middle(report.at).1 < MAP.centre().1;
        let y = if is_high { MAP.bottom() - WINDOW.height - 1 } else { MAP.y + 1 };
        let (window, skirmish) = (Rect { y, ..WINDOW }, report.skirmish());
        let (x, y) = report.draw_window(shell.canvas, window, false);
        shell.sound.play(Effect::Fire);
        let (start, mut frame) = (shell.platform.micros(), 0);
        while frame < Skirmish::FRAMES {
            overlay::classic(|| skirmish.draw(shell.canvas, x, y, frame));
            if shell.pause(10) {
                shell.poll()?;
                break;
            }
            let next = (shell.millis_since(start) / SCENE_FRAME_MILLIS).min(255) as u8;
            if (frame..next).contains(&Skirmish::IMPACT) {
                shell.sound.play(Effect::Explosion);
            }
            frame = next;
        }
        self.standings = Side::BOTH.map(|side| self.view().standing(side));
        self.notice = text!("The battle at {}.", report.at);
        loop {
            self.cover();
            self.draw(shell.canvas, false);
            report.draw_window(shell.canvas, window, true);
            overlay::classic(|| skirmish.draw(shell.canvas, x, y, Skirmish::FRAMES));
            self.map.invalidate(window);
            while let Some(signal) = shell.wait_over(self)? {
                if matches!(signal, Signal::Key(_) | Signal::Press(..)) {
                    self.notice = Text::default();
                    return Ok(());
                }
            }
        }
    }

    fn show_on_map(&mut self, shell: &mut Shell, report: &Report) -> Flow {
        shell.sound.play(Effect::Fire);
        let millis = self.scaled(shell, MAP_FRAME_MILLIS);
        // The board has already changed, so tracer is left on the old picture rather than erased.
        for frame in 0..SHOT_FRAMES {
            for &post in &report.posts {
                self.map.draw_shot(shell.canvas, post, report.at, frame);
            }
            if self.linger(shell, millis)? {
                return Ok(());
            }
        }
        shell.sound.play(Effect::Explosion);
        let hit = if report.tolls[1].loss > 0 { Some(&report.at) } else { report.posts.first() };
        if self.show_blast(shell, *hit.unwrap_or(&report.at), millis)? {
            return Ok(());
        }
        self.standings = Side::BOTH.map(|side| self.view().standing(side));
        self.draw(shell.canvas, false);
        let chosen = if report.is_chosen { ", by a \tchosen\t die" } else { "" };
        let label = text!("\t{}\t {}{chosen}", report.odds(), capital(&report.fate(true)));
        self.map.draw_label(shell.canvas, report.at, &label, WHITE);
        self.linger(shell, self.scaled(shell, RESULT_MILLIS)).map(drop)
    }
}
