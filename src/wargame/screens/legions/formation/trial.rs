//! Tries a design against a sample enemy from each side, attacking and defending.

use super::animation::BattleAnimation;
use super::grid_view::{FIRST_SQUARE, GridView};
use super::panel::{BOTTOM_PANEL, Buttons};
use super::scene::SunsetBackdrop;
use super::{BattleSetup, forecast, pick_design};
use crate::base::dice::Random;
use crate::base::text::text;
use crate::media::gfx::colour::{ACCENT, TEXT, TEXT_DIM, side_text};
use crate::media::gfx::{ButtonState, Canvas, LINE, Rect, Style};
use crate::platform::Key;
use crate::ui::shell::{Covered, Flow, Shell, Signal};
use crate::wargame::battles::formation::{Battle, Catalog, Design, Flank, Site};
use crate::wargame::battles::siege::Role;
use crate::wargame::board::{Side, Terrain};
use crate::wargame::screens::help;

const BUTTONS: Buttons = Buttons(&["\tW\tatch", "\tE\tnemy", "\tG\tround", "\tB\tack"]);
/// The defender's terrain: open ground, and then those of [`Catalog::grounds`].
const GROUNDS: [Terrain; 4] = [Terrain::Clear, Terrain::Woods, Terrain::Mountain, Terrain::Water];
const FLANKS: usize = Flank::ALL.len();

/// The choices on the editor's Try screen, which are kept from one try to the next.
pub struct Trial {
    pub side: Side,
    /// A place in [`Catalog::designs`].
    pub enemy: usize,
    ground: usize,
    /// Which of the eight battles is shown: the design attacks each flank in turn, and is then
    /// attacked on each.
    case: usize,
}

impl Trial {
    pub const fn new(side: Side) -> Self {
        Self { side, enemy: 0, ground: 0, case: 0 }
    }

    pub fn run(&mut self, shell: &mut Shell, catalog: &Catalog, design: &Design) -> Flow {
        let mut losses = None;
        loop {
            let setup = &self.setup(catalog, design, self.case);
            let view = &mut GridView::new(setup, FIRST_SQUARE);
            forecast::draw(shell.canvas, catalog, view);
            BUTTONS.draw(shell.canvas, Some(0));
            self.draw_table(
                shell.canvas,
                losses.get_or_insert_with(|| self.losses(catalog, design)),
            );
            let before = self.case;
            let mut button = None;
            while button.is_none() && self.case == before {
                let Some(signal) = shell.wait_over(&mut Covered(help::formations))? else { break };
                button = BUTTONS.pressed(signal);
                match signal {
                    Signal::Key(Key::Enter) => button = Some(0),
                    Signal::Key(Key::Escape) => button = Some(3),
                    Signal::Key(Key::Up) => self.case = (before + 2 * FLANKS - 1) % (2 * FLANKS),
                    Signal::Key(Key::Down) => self.case = (before + 1) % (2 * FLANKS),
                    Signal::Key(Key::Left | Key::Right) => self.case ^= FLANKS,
                    Signal::Press(x, y) => {
                        let case = (0..2 * FLANKS).find(|&case| case_area(case).contains(x, y));
                        self.case = case.unwrap_or(before);
                    }
                    _ => forecast::inspect(shell.canvas, catalog, view, signal),
                }
            }
            match button {
                Some(0) => {
                    let (mut battle, mut dice) =
                        (setup.battle, Random(shell.platform.micros().into()));
                    let animation = &mut BattleAnimation::open(shell, catalog, setup);
                    battle.fight(catalog, Some(&mut dice), &mut |blow| animation.play(blow));
                    animation.close(true)?;
                }
                Some(1) => {
                    let (side, title) = (self.side.enemy(), "Sample enemy");
                    let enemy = pick_design(
                        shell,
                        &mut SunsetBackdrop,
                        catalog,
                        side,
                        title,
                        (self.enemy, u32::MAX),
                    )?;
                    (self.enemy, losses) = (enemy.unwrap_or(self.enemy), None);
                }
                Some(2) => (self.ground, losses) = ((self.ground + 1) % GROUNDS.len(), None),
                Some(_) => return Ok(()),
                None => {}
            }
        }
    }

    fn setup(&self, catalog: &Catalog, design: &Design, case: usize) -> BattleSetup {
        let (mut designs, mut attacker) = ([design, &catalog.designs[self.enemy]], self.side);
        if case >= FLANKS {
            (designs, attacker) = ([designs[1], designs[0]], attacker.enemy());
        }
        let (mut site, terrain) = (Site::default(), GROUNDS[self.ground]);
        if self.ground > 0 {
            (site.blocked[1], site.has_cover) =
                (catalog.grounds[self.ground - 1], terrain.cover() > 1);
        }
        let formations = [&designs[0].formation, &designs[1].formation];
        BattleSetup {
            battle: Battle::new(catalog, formations, Flank::ALL[case % FLANKS], site),
            attacker,
            names: [designs[0].name, designs[1].name],
            terrains: [Terrain::Clear, terrain],
        }
    }

    /// For each battle, the design's likely loss and then the enemy's.
    fn losses(&self, catalog: &Catalog, design: &Design) -> [[u32; 2]; 2 * FLANKS] {
        core::array::from_fn(|case| {
            let (outcome, role) = (
                self.setup(catalog, design, case).likely_outcome(catalog),
                Role::BOTH[case / FLANKS],
            );
            [outcome.loss(catalog, role), outcome.loss(catalog, role.enemy())]
        })
    }

    fn draw_table(&self, canvas: &mut Canvas, losses: &[[u32; 2]; 2 * FLANKS]) {
        canvas.panel(BOTTOM_PANEL);
        for (case, losses) in losses.iter().enumerate() {
            let area = case_area(case);
            let columns = [area.right() - 28, area.right() - 4];
            if case % FLANKS == 0 {
                let title = ["You attack its", "It attacks your"][case / FLANKS];
                canvas.text(area.x + 3, BOTTOM_PANEL.y + 4, title, ACCENT);
                canvas.text(area.x + 3, area.y - LINE - 1, "Losses", TEXT_DIM);
            }
            let state =
                if case == self.case { ButtonState::Focused } else { ButtonState::Disabled };
            canvas.button(area, "", state);
            canvas.text(area.x + 3, area.y + 3, Flank::ALL[case % FLANKS].name(), TEXT);
            for (place, side) in [self.side, self.side.enemy()].into_iter().enumerate() {
                let (x, style) = (columns[place], Style::new(side_text(side)).right());
                canvas.text(x, area.y + 3, &text!("{}", losses[place]), style);
                if case % FLANKS == 0 {
                    canvas.text(x, area.y - LINE - 1, ["yours", "its"][place], style);
                }
            }
        }
    }
}

const fn case_area(case: usize) -> Rect {
    let (col, row) = ((case / FLANKS) as i32, (case % FLANKS) as i32);
    Rect::new(BOTTOM_PANEL.x + 4 + col * 98, BOTTOM_PANEL.y + 24 + row * 14, 94, 13)
}
