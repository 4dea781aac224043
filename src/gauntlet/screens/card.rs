//! The dialog that shows the enemy's cards.

use core::fmt::Write;

use super::paint::{SquareAppearance, group_area, square_area};
use super::{RunScreen, wording};
use crate::base::grid::Facing;
use crate::base::text::text;
use crate::base::wording::capital;
use crate::gauntlet::rules::{Card, Class, Content, GroupId, Square};
use crate::media::gfx::colour::{RED, TEXT, TEXT_DIM};
use crate::media::gfx::{Canvas, Rect, Style};
use crate::media::squares::grid_frame;
use crate::platform::Key;
use crate::ui::shell::{Backdrop, ButtonRow, Flow, Shell, Signal};

const WINDOW: Rect = Rect::SCREEN.centred(292, 146);
const INSIDE: Rect = Canvas::window_inside(WINDOW, true);

/// In the order of [`crate::gauntlet::rules::Turning`] and [`crate::gauntlet::rules::DieChoice`].
const TURNINGS: [&str; 3] = ["until it faces you", "never", "right, every turn"];
const DICE: [&str; 3] =
    ["the highest left", "the lowest left", "the lowest that defeats, else the highest"];
const CLASSES: [(Class, &str); 3] = [
    (Class::Melee, "Melee picks"),
    (Class::Ranged, "Ranged picks"),
    (Class::Defensive, "Defenders pick"),
];

impl RunScreen<'_> {
    /// Starts with the group under the cursor.
    pub(super) fn show_cards(&mut self, shell: &mut Shell) -> Flow {
        let cards = self.run.fight.groups.map(|group| group.card);
        let count = cards.iter().flatten().count();
        let labels = ["\tC\tlose", "\tN\text"];
        let mut buttons = ButtonRow::new(INSIDE, &labels[..count.clamp(1, 2)]);
        let group_ids = GroupId::ALL.into_iter().cycle().skip(self.cursor.group as usize);
        self.paint(shell.canvas);
        shell.canvas.drop_shadow(WINDOW);
        for group_id in group_ids.take_while(|_| count > 0) {
            let Some(card) = cards[group_id as usize] else { continue };
            'open: loop {
                let content = self.session.content();
                draw(shell.canvas, content, content.card(card), group_id);
                buttons.draw(shell.canvas);
                while let Some(signal) = shell.wait_over(self)? {
                    match buttons.handle(shell.canvas, signal) {
                        Some(1) => break 'open,
                        None if signal != Signal::Key(Key::Escape) => {}
                        _ => return Ok(()),
                    }
                }
            }
        }
        Ok(())
    }
}

pub(super) fn draw(canvas: &mut Canvas, content: &Content, card: &Card, group_id: GroupId) {
    canvas.window(WINDOW, &card.name);
    let squares = Rect { x: INSIDE.x + 4, y: INSIDE.y + 4, ..group_area(group_id) };
    grid_frame(canvas, squares, &RED, Some(Facing::North));
    let mut has_class = [false; 3];
    for square in Square::all() {
        let troop = card.kinds[square].map(|kind| content.troop(kind, 0));
        troop.inspect(|troop| has_class[troop.role.class() as usize] = true);
        let area = square_area(squares, square);
        SquareAppearance { troop, ..SquareAppearance::default() }
            .draw(canvas, area, square, content);
    }
    let origin = text!("{}, {}", capital(&content.piles[usize::from(card.pile)]), group_id.name());
    canvas.text(squares.centre().0, squares.bottom() + 7, &origin, Style::new(TEXT_DIM).centred());
    let instructions = card.instructions;
    let mut words = text!("\tTurns\t {}.\n", TURNINGS[instructions.turning as usize]);
    for (class, name) in CLASSES.into_iter().filter(|&(class, _)| has_class[class as usize]) {
        _ = writeln!(
            words,
            "\t{name}\t {}.",
            wording::aim(class, instructions.aims[class as usize])
        );
    }
    _ = write!(words, "\tDice:\t each takes {}.", DICE[instructions.die as usize]);
    let x = squares.right() + 10;
    let column = Rect::new(x, INSIDE.y + 2, INSIDE.right() - x, 100);
    let y = canvas.paragraph(column, &words, TEXT) + 6;
    let ties = "Its troops act from front to back. Of equal targets they take melee, then ranged, \
                then defenders, and of those the first to act.";
    canvas.paragraph(Rect { y, height: column.bottom() - y, ..column }, ties, TEXT_DIM);
}
