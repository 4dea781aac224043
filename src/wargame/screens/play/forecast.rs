//! The six outcomes of the battle under the cursor.

use super::PlayScreen;
use crate::base::text::{Text, text};
use crate::media::gfx::colour::{ACCENT, BAD, GOOD, TEXT, TEXT_DIM, WARNING};
use crate::media::gfx::{Canvas, Colour, LINE, Rect, icon};
use crate::media::scenes;
use crate::wargame::rules::advanced::aircraft::{self, Wing};
use crate::wargame::rules::advanced::{AdvancedOrder, Verb};
use crate::wargame::rules::classic::{Battle, Outcome};
use crate::wargame::rules::game::Phase;
use crate::wargame::screens::paint::MAP;

const WIDTH: i32 = 150;
const ROW: i32 = 11;

impl PlayScreen<'_> {
    /// The attack on the enemy at the cursor, with the selected unit or the aimed strike in it if
    /// that could join.
    pub(super) fn forecast(&self) -> Option<Battle> {
        let (view, board) = (self.view(), self.view().board());
        if view.phase() != Phase::Target || !self.is_own_turn() {
            return None;
        }
        let enemy = board.unit_at(self.cursor).filter(|&id| board[id].side != self.viewer)?;
        let mut battle = view.battle(enemy);
        let can_join = |&id: &_| self.obstacle(id).is_none() && view.is_in_range(id, enemy);
        if let Some(id) = self.selected.filter(can_join) {
            battle.join(board, view.rules(), id);
        }
        if let Some(wing) = self.striking_wing() {
            battle.join_from_air(view.rules(), wing);
        }
        (!battle.attackers.is_empty()).then_some(battle)
    }

    /// The wing that a pick of the cursor's hex would send to strike there.
    fn striking_wing(&self) -> Option<&Wing> {
        let strike =
            AdvancedOrder { at: self.cursor, ..self.aim.filter(|aim| aim.verb == Verb::Strike)? };
        self.view().allows(strike).ok()?;
        self.view().wings().get(usize::from(strike.number))
    }

    /// Draws it in the corner of the map that is farthest from the cursor.
    pub(super) fn draw_forecast(&mut self, canvas: &mut Canvas, battle: &Battle) {
        let (view, board) = (self.view(), self.view().board());
        let meets_flak = |wing| aircraft::flak_on_way(view.known(), wing, self.cursor)[0].is_some();
        let dangers = [
            (self.striking_wing().is_some_and(meets_flak), "Flak may weaken the strike!"),
            (battle.is_attacker_cornered(board, view.rules()), "An attacker cannot retreat!"),
            (battle.is_defender_cornered(board, view.rules()), "The enemy cannot retreat!"),
        ];
        let warnings = dangers.iter().filter(|(holds, _)| *holds);
        let height = 6 * ROW + 20 + warnings.clone().count() as i32 * (LINE + 1);
        let (x, y) = self.map.view.middle(self.cursor);
        let is_low = y > MAP.centre().1 || self.lesson().is_some();
        let window = Rect::new(
            if x > MAP.centre().0 { MAP.x } else { MAP.right() - WIDTH },
            if is_low { MAP.y } else { MAP.bottom() - height },
            WIDTH,
            height,
        );
        let inside = canvas.window(window, "").inset(-1, -1);
        canvas.text(inside.x, inside.y, &text!("{}", battle.odds()), ACCENT);
        canvas.text(inside.x + 18, inside.y, &text!("Attack {}", battle.attack), TEXT_DIM);
        canvas.text(inside.x + 80, inside.y, &text!("Defense {}", battle.defense), TEXT_DIM);
        let rows = inside.moved(0, LINE + 2);
        for (outcome, place) in view.rules().table.row(battle.odds()).iter().zip(0..) {
            let row = rows.row(place, ROW);
            scenes::die(canvas, row.x, row.y, place as u8 + 1);
            let foreseen = battle.foresee(board, view.rules(), *outcome);
            let Outcome { attacker_loss, attacker_move, defender_loss, defender_move } = foreseen;
            let (ours, colour) = fate(attacker_loss, attacker_move, [BAD, TEXT]);
            canvas.text(row.x + 18, row.y + 2, &ours, colour);
            let (theirs, colour) = fate(defender_loss, defender_move.min(0), [GOOD, TEXT]);
            canvas.text(row.x + 80, row.y + 2, &theirs, colour);
        }
        for ((_, warning), place) in warnings.zip(0..) {
            let row = rows.moved(0, 6 * ROW + 2).row(place, LINE + 1);
            canvas.sprite(&icon::WARNING, row.x + 3, row.y);
            canvas.text(row.x + 18, row.y, warning, WARNING);
        }
        self.map.invalidate(window);
    }
}

/// One side's half of an outcome, in the first colour if it suffers.
fn fate(loss: u8, moves: i8, [hurt, whole]: [Colour; 2]) -> (Text, Colour) {
    let words = match (loss, moves) {
        (Outcome::ALL, _) => text!("destroyed"),
        (0, 0) => text!("holds"),
        (0, ..0) => text!("retreats"),
        (0, _) => text!("advance {moves}"),
        (_, 0) => text!("-{loss}"),
        (_, ..0) => text!("-{loss}, retreats"),
        _ => text!("-{loss}, advance {moves}"),
    };
    (words, if loss > 0 || moves < 0 { hurt } else { whole })
}
