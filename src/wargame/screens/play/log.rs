//! What the enemy did in its last turn, as a list that leads to the hexes.

use super::{Mode, PlayScreen};
use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, counted};
use crate::media::gfx::Rect;
use crate::media::gfx::colour::side_text;
use crate::platform::Key;
use crate::ui::shell::{Flow, List, ListAction, Shell, Signal};
use crate::wargame::battles::formation::Flank;
use crate::wargame::board::TypeId;
use crate::wargame::rules::classic::Odds;
use crate::wargame::rules::game::{Deed, Entry, View};
use crate::wargame::screens::paint::{MAP, Mark, Zoom};

const WINDOW: Rect = MAP.centred(MAP.width - 2, 6 * List::ROW + 14);

fn words(entry: &Entry, view: View) -> Text {
    if let Some(news) = entry.news() {
        return super::news::words(&news, view);
    }
    let Entry { hex, numbers: [first, second], .. } = *entry;
    let (name, detail) = (capital(&view.rules()[TypeId(entry.subject)].name), entry.detail.into());
    match (entry.deed, Odds::all().nth(detail)) {
        (Deed::Moved, _) => text!("{name} went from {first},{second} to {hex}"),
        (Deed::Bridged, _) => text!("A bridge was built at {hex}"),
        (Deed::Battle, Some(odds)) => {
            let roll = if second == 0 { "with a roll" } else { "\tchosen\t roll" };
            text!("\tAttack\t on {hex} at {odds}, {roll} of {first}")
        }
        (Deed::Clash, _) => text!("{name} \tattacked\t the {} of {hex}", Flank::ALL[detail].name()),
        (Deed::Besieged, _) => text!("{name} \tbesieged\t {hex}"),
        (Deed::Weakened, _) => text!("   {name} lost {first}"),
        (Deed::Retreated, _) => text!("   {name} retreated to {hex}"),
        (Deed::Eliminated, _) => text!("   {name} was \tdestroyed\t"),
        _ => text!("{name} arrived at {hex}"),
    }
}

impl PlayScreen<'_> {
    fn log(&self) -> &[Entry] {
        self.session.log().unwrap_or_default()
    }

    /// A line for the player whose turn begins, if the enemy has attacked.
    pub(super) fn log_summary(&self) -> Text {
        let loss = |entry: &Entry| match entry.deed {
            Deed::Weakened | Deed::Eliminated if entry.side == self.viewer => entry.numbers[0],
            _ => 0,
        };
        let lost: u32 = self.log().iter().map(|entry| u32::from(loss(entry))).sum();
        match self.log().iter().filter(|entry| entry.is_battle()).count() {
            0 => Text::default(),
            battles => text!(
                "{} cost you {lost} strength. \tL\t shows the log.",
                counted(battles, "attack")
            ),
        }
    }

    /// The map follows the chosen entry, and stays there when the list closes.
    pub(super) fn show_log(&mut self, shell: &mut Shell) -> Flow {
        if self.session.log().is_none() && self.is_own_turn() {
            self.notice = text!("Working out the log...");
            self.refresh(shell);
            shell.pause(0);
            self.session.rebuild_log();
            self.take_stock();
        }
        let count = self.log().len();
        if count == 0 {
            self.notice = Text::from(match self.session.log() {
                Some(_) => "Nothing was seen of the enemy's last turn.",
                None if self.is_own_turn() => "This save has no record of the enemy's last turn.",
                None if self.mode == Mode::Replaying => {
                    "There is no log at this point of the replay."
                }
                None => "The log opens on your own turn.",
            });
            return Ok(());
        }
        let mut list = List::new(Rect { height: WINDOW.height - 12, ..WINDOW }, count);
        // Coming from the end puts the first battle at the top.
        list.choose(count);
        list.choose(self.log().iter().position(Entry::is_battle).unwrap_or(0));
        self.select(None);
        loop {
            self.cursor = self.log()[list.chosen()].hex;
            let drop = if self.map.view.zoom() == Zoom::Normal { 2 } else { 6 };
            self.map.view.centre_on(Hex::new(self.cursor.col, self.cursor.row + drop));
            self.marks.clear(Mark::THREAT);
            self.notice = text!("The enemy's turn. \tUp\t and \tDown\t look, \tEsc\t closes.");
            self.refresh(shell);
            let is_high = self.map.view.middle(self.cursor).1 < MAP.bottom() - WINDOW.height - 12;
            let y = if is_high { MAP.bottom() - WINDOW.height - 1 } else { MAP.y + 1 };
            let window = Rect { y, ..WINDOW };
            list.move_to(shell.canvas.window(window, ""));
            list.draw(shell.canvas, &mut |canvas, row, index| {
                let entry = &self.log()[index];
                canvas.text_in(row, &words(entry, self.view()), side_text(entry.side));
            });
            self.map.invalidate(window);
            while let Some(signal) = shell.wait_over(self)? {
                let is_closing = match signal {
                    Signal::Key(Key::Escape | Key::Enter | Key::Char(b'l' | b'L')) => true,
                    Signal::Press(x, y) => !window.contains(x, y),
                    _ => false,
                };
                match list.handle(signal) {
                    Some(ListAction::Moved) => break,
                    None if !is_closing => {}
                    _ => {
                        self.notice = Text::default();
                        return Ok(());
                    }
                }
            }
        }
    }
}
