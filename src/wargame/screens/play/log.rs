//! What the enemy did in its last turn, as a list that leads to the hexes.

use super::classic;
use super::map_screen::MapScreen;
use super::viewed_game::ViewedGame;
use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, counted};
use crate::media::gfx::Rect;
use crate::media::gfx::colour::side_text;
use crate::platform::Key;
use crate::ui::shell::{Flow, List, ListAction, Shell, Signal};
use crate::wargame::battles::formation::Flank;
use crate::wargame::board::TypeId;
use crate::wargame::rules::config::Odds;
use crate::wargame::rules::game::{Entry, EntryKind, View};
use crate::wargame::screens::paint::{MAP, Mark, Zoom};
use crate::wargame::screens::wording::type_name;

const WINDOW: Rect = MAP.centred(MAP.width - 2, 6 * List::ROW + 14);

fn describe(entry: &Entry, view: View) -> Text {
    if let Some(event) = entry.news() {
        return classic::describe_event(&event, view);
    }
    let Entry { hex, numbers: [first, second], .. } = *entry;
    let (name, detail) =
        (capital(type_name(&view.rules()[TypeId(entry.subject)].name)), entry.detail.into());
    match (entry.kind, Odds::all().nth(detail)) {
        (EntryKind::Moved, _) => text!("{name} went from {first},{second} to {hex}"),
        (EntryKind::Bridged, _) => text!("A bridge was built at {hex}"),
        (EntryKind::Battle, Some(odds)) => {
            let roll = if second == 0 { "with a roll" } else { "\tchosen\t roll" };
            text!("\tAttack\t on {hex} at {odds}, {roll} of {first}")
        }
        (EntryKind::Clash, _) => {
            text!("{name} \tattacked\t the {} of {hex}", Flank::ALL[detail].name())
        }
        (EntryKind::Besieged, _) => text!("{name} \tbesieged\t {hex}"),
        (EntryKind::Weakened, _) => text!("   {name} lost {first}"),
        (EntryKind::Retreated, _) => text!("   {name} retreated to {hex}"),
        (EntryKind::Eliminated, _) => text!("   {name} was \tdestroyed\t"),
        _ => text!("{name} arrived at {hex}"),
    }
}

fn entries<'a>(game: &'a ViewedGame) -> &'a [Entry] {
    game.session.log().unwrap_or_default()
}

/// A line for the player whose turn begins, if the enemy has attacked.
pub fn summary(game: &ViewedGame) -> Text {
    let loss = |entry: &Entry| match entry.kind {
        EntryKind::Weakened | EntryKind::Eliminated if entry.side == game.viewer() => {
            entry.numbers[0]
        }
        _ => 0,
    };
    let lost: u32 = entries(game).iter().map(|entry| u32::from(loss(entry))).sum();
    match entries(game).iter().filter(|entry| entry.is_battle()).count() {
        0 => Text::default(),
        battles => {
            text!("{} cost you {lost} strength. \tL\t shows the log.", counted(battles, "attack"))
        }
    }
}

/// Shows the list. The map follows the chosen entry, and stays there when the list closes.
pub fn show(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    if screen.game.session.log().is_none() && screen.game.is_own_turn() {
        screen.top_line.notify(text!("Working out the log..."));
        screen.refresh(shell.canvas);
        shell.pause(0);
        screen.game.session.rebuild_log();
        screen.sync_with_units();
    }
    let (game, count) = (&screen.game, entries(&screen.game).len());
    if count == 0 {
        screen.top_line.notify(Text::from(match game.session.log() {
            Some(_) => "Nothing was seen of the enemy's last turn.",
            None if game.is_own_turn() => "This save has no record of the enemy's last turn.",
            None if game.playback.is_replay() => "There is no log at this point of the replay.",
            None => "The log opens on your own turn.",
        }));
        return Ok(());
    }
    let mut list = List::new(Rect { height: WINDOW.height - 12, ..WINDOW }, count);
    // Coming from the end puts the first battle at the top.
    list.choose(count);
    list.choose(entries(game).iter().position(Entry::is_battle).unwrap_or(0));
    screen.select(None);
    loop {
        let hex = entries(&screen.game)[list.chosen()].hex;
        screen.selection.set_cursor(hex);
        // High on the screen, to leave room for the list.
        let rows_down = if screen.map.viewport().zoom() == Zoom::Normal { 2 } else { 6 };
        screen.map.viewport_mut().centre_on(Hex::new(hex.col, hex.row + rows_down));
        screen.map.marks().clear(Mark::THREAT);
        screen
            .top_line
            .notify(text!("The enemy's turn. \tUp\t and \tDown\t look, \tEsc\t closes."));
        screen.refresh(shell.canvas);
        let is_high = screen.map.viewport().middle(hex).1 < MAP.bottom() - WINDOW.height - 12;
        let y = if is_high { MAP.bottom() - WINDOW.height - 1 } else { MAP.y + 1 };
        let window = Rect { y, ..WINDOW };
        list.move_to(shell.canvas.window(window, ""));
        list.draw(shell.canvas, &mut |canvas, row, index| {
            let entry = &entries(&screen.game)[index];
            canvas.text_in(row, &describe(entry, screen.game.view()), side_text(entry.side));
        });
        screen.map.invalidate(window);
        while let Some(signal) = shell.wait_over(screen)? {
            let is_closing = match signal {
                Signal::Key(Key::Escape | Key::Enter | Key::Char(b'l' | b'L')) => true,
                Signal::Press(x, y) => !window.contains(x, y),
                _ => false,
            };
            match list.handle(signal) {
                Some(ListAction::Moved) => break,
                None if !is_closing => {}
                _ => {
                    screen.top_line.clear_notice();
                    return Ok(());
                }
            }
        }
    }
}
