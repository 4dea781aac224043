//! Shows a battle: in a window for the player's own, and on the map for the computer's.

use core::fmt::Write;

use arrayvec::ArrayVec;

use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, side_name};
use crate::media::gfx::colour::{TEXT, TEXT_DIM, WHITE, side_text};
use crate::media::gfx::{Canvas, LINE, Rect, Style};
use crate::media::scenes;
use crate::media::scenes::{EXPLOSION_FRAMES, SHOT_FRAMES};
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell, Signal};
use crate::wargame::board::{Side, Symbol, Terrain, UnitId};
use crate::wargame::rules::advanced::aircraft::{MAX_WINGS, Mission};
use crate::wargame::rules::classic::Casualty;
use crate::wargame::rules::config::Odds;
use crate::wargame::rules::game::{Event, View};
use crate::wargame::screens::paint::{MAP, Mark, Skirmish, Zoom};
use crate::wargame::screens::play::map_display::MapDisplay;
use crate::wargame::screens::play::map_screen::MapScreen;
use crate::wargame::screens::play::viewed_game::ViewedGame;

const WINDOW: Rect = MAP.centred(Skirmish::WIDTH + 12, Skirmish::HEIGHT + 12 + 4 * LINE + 6);
const SCENE_FRAME_MILLIS: u32 = 50;
const MAP_FRAME_MILLIS: u32 = 30;
const RESULT_MILLIS: u32 = 400;

/// What a battle did to one side.
#[derive(Clone, Copy, Default)]
struct Losses {
    loss: u16,
    destroyed: u8,
    has_retreated: bool,
}

/// One battle, put together from its events.
struct Report {
    at: Hex,
    /// The attackers' side.
    side: Side,
    terrain: Terrain,
    defender: Symbol,
    /// The symbols and hexes of the first few attackers.
    symbols: ArrayVec<Symbol, 8>,
    hexes: ArrayVec<Hex, 8>,
    aircraft: ArrayVec<Symbol, MAX_WINGS>,
    /// Attack and effective defense.
    strengths: (u16, u16),
    die: u8,
    /// Whether a player chose the die, rather than rolling it.
    is_chosen: bool,
    advance: i8,
    /// The attackers', then the defender's.
    losses: [Losses; 2],
}

impl Report {
    /// Notes who is in a battle that has yet to be fought.
    fn new(view: View, defender: UnitId) -> Self {
        let (board, battle) = (view.board(), view.battle(defender));
        let symbol = |id: UnitId| view.rules()[board[id].kind].symbol;
        let attackers = battle.attackers.iter().take(8);
        let at = board[defender].hex();
        Self {
            at,
            side: board[defender].side.enemy(),
            terrain: board.map.terrain(at),
            defender: symbol(defender),
            symbols: attackers.clone().map(|&id| symbol(id)).collect(),
            hexes: attackers.map(|&id| board[id].hex()).collect(),
            aircraft: striking_aircraft(view, defender),
            strengths: (0, 0),
            die: 0,
            is_chosen: false,
            advance: 0,
            losses: [Losses::default(); 2],
        }
    }

    /// Returns whether the event was part of this battle.
    fn record(&mut self, event: &Event) -> bool {
        match *event {
            Event::Battle { attack, defense, die, is_chosen, outcome, .. } => {
                (self.strengths, self.die, self.is_chosen) = ((attack, defense), die, is_chosen);
                self.advance = outcome.attacker_move;
            }
            Event::Casualty(casualty) => {
                let losses = &mut self.losses[usize::from(casualty.unit().side != self.side)];
                match casualty {
                    Casualty::Weakened { loss, .. } => losses.loss += u16::from(loss),
                    Casualty::Retreated { .. } => losses.has_retreated = true,
                    Casualty::Eliminated { unit } => {
                        losses.loss += u16::from(unit.strength);
                        losses.destroyed += 1;
                    }
                }
            }
            _ => return false,
        }
        true
    }

    fn odds(&self) -> Odds {
        Odds::of(self.strengths.0, self.strengths.1)
    }

    /// What became of the attackers, or of the defender.
    fn outcome_text(&self, is_defender: bool) -> Text {
        let Losses { loss, destroyed, has_retreated } = self.losses[usize::from(is_defender)];
        if is_defender && destroyed > 0 {
            return text!("is destroyed");
        }
        let mut words = if loss > 0 { text!("loses {loss}") } else { text!("loses nothing") };
        // Writing to a `Text` never fails.
        _ = match (destroyed, has_retreated) {
            (1, _) => write!(words, ", and a unit with it"),
            (2.., _) => write!(words, ", and {destroyed} units"),
            (_, true) => write!(words, " and retreats"),
            _ if self.advance > 0 && !is_defender => {
                write!(words, ", may advance {}", self.advance)
            }
            _ => write!(words, " and holds"),
        };
        words
    }

    fn skirmish(&self) -> Skirmish<'_> {
        Skirmish {
            terrain: self.terrain,
            side: self.side,
            attackers: &self.symbols,
            aircraft: &self.aircraft,
            defender: self.defender,
            attackers_hit: self.losses[0].loss > 0,
            defender_hit: self.losses[1].loss > 0,
            defender_destroyed: self.losses[1].destroyed > 0,
        }
    }

    /// Returns the top left corner of the scene.
    fn draw_window(&self, canvas: &mut Canvas, window: Rect, is_over: bool) -> (i32, i32) {
        let inside = canvas.window(window, "");
        let lines = inside.moved(0, Skirmish::HEIGHT + 3);
        let ((attack, defense), odds) = (self.strengths, self.odds());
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
                canvas.text(lines.x + 21, y, &self.outcome_text(place == 1), WHITE);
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

/// The viewer's wings that have struck at a unit. The game keeps only the sum of their attacks, so
/// this finds wings that have flown and that add up to it.
fn striking_aircraft(view: View, defender: UnitId) -> ArrayVec<Symbol, MAX_WINGS> {
    let wings = |set: u32| {
        let flown = view.wings().iter().filter(|wing| wing.mission == Mission::Done);
        flown.zip(0..).filter(move |(_, place)| set >> place & 1 != 0).map(|(wing, _)| wing)
    };
    let attack = |set| wings(set).fold(0_u8, |sum, it| sum.saturating_add(it.attack(view.rules())));
    let set =
        (0..1 << view.wings().len()).find(|&set| attack(set) == view.board()[defender].air_attack);
    wings(set.unwrap_or(0)).map(|wing| view.rules()[wing.kind].symbol).collect()
}

/// Shows the battle that is about to be fought, and returns the first event after it.
pub fn show(screen: &mut MapScreen, shell: &mut Shell, defender: UnitId) -> Flow<Option<Event>> {
    let report = &mut Report::new(screen.game.view(), defender);
    // A replay that is stepped through shows every battle as the player's own are shown.
    let is_own = |game: &ViewedGame, side| {
        (game.is_human(side) || game.playback.is_replay()) && !game.is_running()
    };
    if screen.game.is_animated(shell) {
        show_site(screen, shell.canvas, report.at, is_own(&screen.game, report.side));
    }
    let next = loop {
        match screen.game.session.next_event() {
            Some(event) if report.record(&event) => {}
            Some(event) => break event,
            None => return Ok(None),
        }
    };
    screen.top_line.set_showing_battle(true);
    // Taking the events may have ended the turn or the game, so these are asked again.
    if is_own(&screen.game, report.side) {
        show_in_window(screen, shell, report)?;
    } else if screen.game.is_animated(shell) {
        show_on_map(screen, shell, report)?;
    }
    screen.top_line.set_showing_battle(false);
    screen.map.marks().clear(Mark::TARGET);
    Ok(Some(next))
}

/// Draws the map as it is before the battle, with the defender marked.
fn show_site(screen: &mut MapScreen, canvas: &mut Canvas, at: Hex, has_window: bool) {
    screen.map.marks().clear(Mark::TARGET);
    screen.map.marks().add(screen.game.view().map().cell(at), Mark::TARGET);
    screen.selection.clear_unit();
    screen.selection.set_cursor(at);
    if has_window {
        // High on the screen, to leave room for the window.
        let rows_down = if screen.map.viewport().zoom() == Zoom::Normal { 3 } else { 9 };
        screen.map.viewport_mut().centre_on(Hex::new(at.col, at.row + rows_down));
    } else {
        screen.map.bring_into_view(at);
    }
    screen.draw(canvas);
}

/// The map goes on showing the board before the battle, until the scene is over.
fn show_in_window(screen: &mut MapScreen, shell: &mut Shell, report: &Report) -> Flow {
    let is_high = screen.map.viewport().middle(report.at).1 < MAP.centre().1;
    let y = if is_high { MAP.bottom() - WINDOW.height - 1 } else { MAP.y + 1 };
    let (window, skirmish) = (Rect { y, ..WINDOW }, report.skirmish());
    let (x, y) = report.draw_window(shell.canvas, window, false);
    shell.sound.play(Effect::Fire);
    let (start, mut frame) = (shell.platform.micros(), 0);
    while frame < Skirmish::FRAMES {
        skirmish.draw(shell.canvas, x, y, frame);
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
    screen.panel.update_standings(screen.game.view());
    screen.top_line.notify(text!("The battle at {}.", report.at));
    loop {
        screen.invalidate();
        screen.draw(shell.canvas);
        report.draw_window(shell.canvas, window, true);
        skirmish.draw(shell.canvas, x, y, Skirmish::FRAMES);
        screen.map.invalidate(window);
        while let Some(signal) = shell.wait_over(screen)? {
            if matches!(signal, Signal::Key(_) | Signal::Press(..)) {
                screen.top_line.clear_notice();
                return Ok(());
            }
        }
    }
}

fn show_on_map(screen: &mut MapScreen, shell: &mut Shell, report: &Report) -> Flow {
    shell.sound.play(Effect::Fire);
    let millis = screen.game.duration(shell, MAP_FRAME_MILLIS);
    // The board has already changed, so the shots are drawn over the old picture and not erased.
    for frame in 0..SHOT_FRAMES {
        for &hex in &report.hexes {
            screen.map.painter().draw_shot(shell.canvas, hex, report.at, frame);
        }
        if screen.game.pause(shell, millis)? {
            return Ok(());
        }
    }
    shell.sound.play(Effect::Explosion);
    let hit = if report.losses[1].loss > 0 { Some(&report.at) } else { report.hexes.first() };
    if show_explosion(&mut screen.game, &mut screen.map, shell, *hit.unwrap_or(&report.at), millis)?
    {
        return Ok(());
    }
    screen.panel.update_standings(screen.game.view());
    screen.draw(shell.canvas);
    let chosen = if report.is_chosen { ", by a \tchosen\t die" } else { "" };
    let is_replay = screen.game.playback.is_replay();
    let die = if is_replay { text!(", die \t{}\t:", report.die) } else { Text::default() };
    let outcome = report.outcome_text(true);
    let label = text!("\t{}\t{die} {}{chosen}", report.odds(), capital(&outcome));
    screen.map.painter().draw_label(shell.canvas, report.at, &label, WHITE);
    screen.game.pause(shell, screen.game.duration(shell, RESULT_MILLIS)).map(drop)
}

/// Returns whether the player cut it short.
pub fn show_explosion(
    game: &mut ViewedGame,
    map: &mut MapDisplay,
    shell: &mut Shell,
    at: Hex,
    frame_millis: u32,
) -> Flow<bool> {
    for frame in 0..EXPLOSION_FRAMES {
        map.draw(shell.canvas, game.view(), None);
        map.painter().draw_explosion(shell.canvas, at, frame);
        if game.pause(shell, frame_millis)? {
            return Ok(true);
        }
    }
    Ok(false)
}
