//! The list of scenarios, with a preview and a briefing.

use super::{Lobby, Place, Title};
use crate::advanced::Switches;
use crate::board::Side;
use crate::classic::{Army, Recruit};
use crate::format::{Catalogue, Faults, Listing, Parsed, Scenario};
use crate::gfx::colour::{BAD, TEXT, TEXT_DIM};
use crate::gfx::{Canvas, LINE, Rect, text};
use crate::legions::War;
use crate::platform::Key;
use crate::session::{read_game_files, read_scenario};
use crate::ui::paint::Overview;
use crate::ui::shell::{ButtonRow, Covered, Flow, List, ListAction, Shell, Signal};

const INSIDE: Rect = Canvas::window_inside(Rect::SCREEN, true);
const LIST: Rect = Rect { width: 166, height: 8 * List::ROW + 2, ..INSIDE };
const PREVIEW: Rect = Rect { x: LIST.right() + 4, width: INSIDE.width - LIST.width - 4, ..LIST };
const BRIEFING: Rect = Rect { y: LIST.bottom() + 3, height: 10 * LINE + 2, ..INSIDE };

impl Lobby<'_> {
    #[inline(never)] // Keeps the catalogue off the stack during play.
    pub(super) fn choose_scenario(&mut self, shell: &mut Shell, war: War) -> Flow<Place> {
        let mut catalogue = Catalogue::new();
        catalogue.scan(shell.platform);
        let is_wanted = |listing: &Listing| listing.war.is_legions() || !war.is_legions();
        catalogue.listings.retain(|listing| *listing.name != *b"TUTORIAL" && is_wanted(listing));
        let back = if war.is_legions() { Place::Legions } else { Place::Title };
        let listings = &catalogue.listings;
        if listings.is_empty() {
            let advice = "There are none. Put NAME.MAP in this folder, or draw one in the editor.";
            return shell.tell(&mut Title, "Scenarios", advice).map(|()| back);
        }
        let mut list = List::new(LIST, listings.len());
        let mut buttons = ButtonRow::new(INSIDE.moved(0, 1), &["\tP\tlay", "\tB\tack"]);
        let mut is_drawn = false;
        loop {
            if !core::mem::replace(&mut is_drawn, true) {
                shell.canvas.window(Rect::SCREEN, "Scenarios");
                buttons.draw(shell.canvas);
            }
            list.draw(shell.canvas, &mut |canvas, row, index| {
                canvas.text_in(row, &listings[index].title, TEXT);
            });
            let scenario = self.preview(shell, &listings[list.chosen()].name);
            loop {
                let Some(signal) = shell.wait_over(&mut Covered)? else {
                    is_drawn = false;
                    break;
                };
                match (list.handle(signal), buttons.handle(shell.canvas, signal), &scenario) {
                    (Some(ListAction::Moved), ..) => break,
                    (Some(ListAction::Clicked), _, Ok(scenario)) | (_, Some(0), Ok(scenario)) => {
                        match self.offer(shell, scenario, Place::Scenarios(war))? {
                            Place::Scenarios(_) => is_drawn = false,
                            place => return Ok(place),
                        }
                        break;
                    }
                    (_, Some(1), _) => return Ok(back),
                    _ if signal == Signal::Key(Key::Escape) => return Ok(back),
                    _ => {}
                }
            }
        }
    }

    /// Draws a scenario's map and briefing, or else its fault.
    fn preview(&mut self, shell: &mut Shell, name: &[u8]) -> Parsed<Scenario> {
        shell.canvas.well(PREVIEW);
        shell.canvas.metal(BRIEFING);
        shell.present();
        let (game, mut army) = (self.session.lend().0, Army::new());
        let outcome = read_scenario(shell.platform, name).and_then(|scenario| {
            let (files, mut faults) = ([&*scenario.map, &scenario.army], Faults::first_only());
            read_game_files(shell.platform, (scenario.war, files), game, &mut army, &mut faults);
            faults.into_result().map(|()| scenario)
        });
        let canvas = &mut *shell.canvas;
        match &outcome {
            Ok(scenario) => {
                let is_fogged = scenario.switches.contains(Switches::SIGHT);
                let is_shown = |recruit: &&Recruit| {
                    !game.rules[recruit.kind].is_aircraft()
                        && (!is_fogged || recruit.side == scenario.side)
                };
                for recruit in army.iter().filter(is_shown) {
                    recruit.hex.and_then(|hex| game.board.add(recruit.unit(), hex));
                }
                let map = &game.board.map;
                Overview::new(map, PREVIEW.inset(1, 1)).draw(canvas, &game.board);
                let [blue, red] = Side::BOTH
                    .map(|side| army.iter().filter(|recruit| recruit.side == side).count());
                let (width, height) = (map.width(), map.height());
                let facts = text!("{width} by {height} hexes, {blue} against {red} units");
                let end = canvas.text(BRIEFING.x, BRIEFING.y, &facts, TEXT_DIM);
                let limit = scenario.turn_limit.map(|limit| text!(", {limit} turns"));
                let end = canvas.text(end, BRIEFING.y, &limit.unwrap_or_default(), TEXT_DIM);
                if scenario.war.is_legions() {
                    canvas.text(end, BRIEFING.y, ", \tLegions\t", TEXT_DIM);
                } else if !scenario.switches.is_empty() {
                    canvas.text(end, BRIEFING.y, ", \tadvanced\t", TEXT_DIM);
                }
                let below = Rect { y: BRIEFING.y + LINE + 2, height: 9 * LINE, ..BRIEFING };
                canvas.paragraph(below, &scenario.briefing, TEXT);
            }
            Err(fault) => _ = canvas.paragraph(BRIEFING, fault, BAD),
        }
        self.session.restore();
        outcome
    }
}
