//! The list of scenarios, with a preview and a briefing.

use super::{Destination, MainMenu, Title};
use crate::base::player::Side;
use crate::base::text::text;
use crate::codec::{Faults, Parsed};
use crate::media::gfx::colour::{BAD, TEXT, TEXT_DIM};
use crate::media::gfx::{BODY, Canvas, LINE, Rect};
use crate::platform::storage::{Directory, Name};
use crate::platform::{Key, Platform};
use crate::ui::shell::{ButtonRow, Covered, Flow, List, ListAction, RowCache, Shell, Signal};
use crate::wargame;
use crate::wargame::files::{Scenario, scenario_list};
use crate::wargame::rules::classic::{Army, Recruit};
use crate::wargame::rules::config::{Ruleset, Switches};
use crate::wargame::screens::help;
use crate::wargame::screens::paint::Overview;
use crate::wargame::session::read_game_files;

const PAGE: usize = 8;
const INSIDE: Rect = Canvas::window_inside(Rect::SCREEN, true);
const LIST: Rect = Rect { width: 166, height: PAGE as i32 * List::ROW + 2, ..INSIDE };
const PREVIEW: Rect = Rect { x: LIST.right() + 4, width: INSIDE.width - LIST.width - 4, ..LIST };
const BRIEFING: Rect = Rect { y: LIST.bottom() + 3, height: 10 * LINE + 2, ..INSIDE };

/// The scenarios that a list offers: all but the tutorial, or only those of Legions.
struct ScenarioList {
    scenario_list: Directory<'static>,
    ruleset: Ruleset,
    /// An index into the catalogue, and how many rows come before it.
    at: (usize, usize),
}

impl ScenarioList {
    fn count(&mut self, platform: &mut dyn Platform) -> usize {
        self.scenario_list.read(platform);
        (0..self.scenario_list.count()).filter(|&index| self.is_offered(platform, index)).count()
    }

    /// Only a scenario's file can tell that it is of Legions. For the other list, none is read.
    fn is_offered(&mut self, platform: &mut dyn Platform, index: usize) -> bool {
        self.scenario_list.get(platform, index).is_some_and(|entry| {
            match self.ruleset.is_legions() {
                true => Scenario::read(platform, &entry.stem(), &mut Faults::first_only())
                    .ruleset
                    .is_legions(),
                false => *entry.stem() != *b"TUTORIAL",
            }
        })
    }

    /// The name and title in a row, which is found by stepping from the last one.
    fn read(
        &mut self,
        platform: &mut dyn Platform,
        row: usize,
    ) -> Option<(Name, wargame::files::Title)> {
        let (mut index, mut rows) = self.at;
        while rows > row {
            index = index.checked_sub(1)?;
            rows -= usize::from(self.is_offered(platform, index));
        }
        while rows <= row && index < self.scenario_list.count() {
            rows += usize::from(self.is_offered(platform, index));
            index += 1;
        }
        self.at = (index, rows);
        let name = self.scenario_list.get(platform, index - 1).filter(|_| rows > row)?.stem();
        let title = Scenario::read(platform, &name, &mut Faults::first_only()).title;
        Some((name, title))
    }
}

impl MainMenu<'_> {
    #[inline(never)] // Keeps the catalogue off the stack during play.
    pub(super) fn choose_scenario(
        &mut self,
        shell: &mut Shell,
        ruleset: Ruleset,
    ) -> Flow<Destination> {
        let mut listed = ScenarioList { scenario_list: scenario_list(), ruleset, at: (0, 0) };
        let count = listed.count(shell.platform);
        let back = if ruleset.is_legions() { Destination::Legions } else { Destination::Title };
        if count == 0 {
            let advice = "There are none. Put NAME.MAP in this folder, or draw one in the editor.";
            return shell.tell(&mut Title::behind(back), "Scenarios", advice).map(|()| back);
        }
        let help = if ruleset.is_legions() { help::legions } else { help::standard };
        let mut list = List::new(LIST, count);
        let mut rows = RowCache::<_, PAGE>::new();
        let mut buttons = ButtonRow::new(INSIDE.moved(0, 1), &["\tP\tlay", "\tB\tack"]);
        let mut is_drawn = false;
        loop {
            if !core::mem::replace(&mut is_drawn, true) {
                shell.canvas.window(Rect::SCREEN, "Scenarios");
                buttons.draw(shell.canvas);
            }
            rows.fill(&list, &mut |row| listed.read(shell.platform, row));
            list.draw(shell.canvas, &mut |canvas, area, row| {
                canvas.text_in(area, rows.get(row).map_or("", |(_, title)| title), TEXT);
            });
            // If a scenario has been deleted since they were counted, list them again.
            let Some((name, _)) = rows.get(list.chosen()) else {
                return Ok(Destination::Scenarios(ruleset));
            };
            let scenario = self.preview(shell, name);
            loop {
                let Some(signal) = shell.wait_over(&mut Covered(help))? else {
                    is_drawn = false;
                    break;
                };
                match (list.handle(signal), buttons.handle(shell.canvas, signal), &scenario) {
                    (Some(ListAction::Moved), ..) => break,
                    (Some(ListAction::Clicked), _, Ok(scenario)) | (_, Some(0), Ok(scenario)) => {
                        match self.offer_scenario(
                            shell,
                            scenario,
                            Destination::Scenarios(ruleset),
                        )? {
                            Destination::Scenarios(_) => is_drawn = false,
                            next => return Ok(next),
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
        let (game, mut army) = (&mut *self.session.lend(), Army::new());
        let faults = &mut Faults::first_only();
        let outcome = Scenario::load(shell.platform, name, faults).and_then(|scenario| {
            let files = [&*scenario.map, &scenario.army];
            read_game_files(shell.platform, (scenario.ruleset, files), game, &mut army, faults);
            faults.take_result().map(|()| scenario)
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
                let mut picture = PREVIEW.inset(1, 1);
                if let Some(notes) = faults.take_notes() {
                    let height = BODY.wrap(&notes, picture.width - 4).count() as i32 * LINE;
                    picture.height -= height;
                    let below = Rect { y: picture.bottom(), height, ..picture };
                    canvas.paragraph(below.inset(2, 0), &notes, BAD);
                }
                Overview::new(map, picture).draw(canvas, &game.board);
                let [blue, red] = Side::BOTH
                    .map(|side| army.iter().filter(|recruit| recruit.side == side).count());
                let (width, height) = (map.width(), map.height());
                let facts = text!("{width} by {height} hexes, {blue} against {red} units");
                let end = canvas.text(BRIEFING.x, BRIEFING.y, &facts, TEXT_DIM);
                let limit = scenario.turn_limit.map(|limit| text!(", {limit} turns"));
                let end = canvas.text(end, BRIEFING.y, &limit.unwrap_or_default(), TEXT_DIM);
                if scenario.ruleset.is_legions() {
                    canvas.text(end, BRIEFING.y, ", \tLegions\t", TEXT_DIM);
                } else if !scenario.switches.is_empty() {
                    canvas.text(end, BRIEFING.y, ", \tadvanced\t", TEXT_DIM);
                }
                let below = Rect { y: BRIEFING.y + LINE + 2, height: 9 * LINE, ..BRIEFING };
                canvas.paragraph(below, &scenario.briefing, TEXT);
            }
            Err(fault) => _ = canvas.paragraph(BRIEFING, fault, BAD),
        }
        outcome
    }
}
