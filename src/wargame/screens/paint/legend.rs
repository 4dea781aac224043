//! What the map's shades mean, as a page of every ruleset's help.

use super::terrain::draw_no_supply;
use super::{Mark, Tile};
use crate::base::text::text;
use crate::media::gfx::colour::TEXT;
use crate::media::gfx::{Canvas, LINE, Rect};
use crate::wargame::board::{Roads, Terrain};
use crate::wargame::rules::game::DANGER_GRADES;

/// Returns how many sheets that took, which is one.
pub fn draw_map_legend(canvas: &mut Canvas, area: Rect) -> usize {
    const PLAIN: Mark = Mark::empty();
    let [low, middle, high] = DANGER_GRADES;
    let danger = text!(
        "\tK\t hatches all that known enemies could strike in their next turn. The attack is from {low}, {middle} or {high} up."
    );
    let rows: [(&[(Mark, u8)], &str); 5] = [
        (
            &[(Mark::REACH, 0), (Mark::REACH.union(Mark::FOG), 0)],
            "The picked unit can \treach\t light ground. In fog, such a hex stays dark and has a light rim.",
        ),
        (&[(Mark::THREAT, 0)], "The \tenemy\t under the cursor can go to a hex with a red rim."),
        (&[(PLAIN, 1), (PLAIN, 2), (PLAIN, 3)], &danger),
        (
            &[(Mark::FOG, 0)],
            "\tFog\t (advanced rules). Point at a grey counter to learn what enemy was last seen there, and when.",
        ),
        (&[(PLAIN, 0)], "\tOut of supply\t (advanced rules). \tV\t shows it."),
    ];
    for ((samples, words), index) in rows.into_iter().zip(0..) {
        let row = area.row(index, 25);
        for (&(mark, danger), place) in samples.iter().zip(0..) {
            let tile = Tile::new(Terrain::Clear, Roads::NONE, None);
            tile.draw_in_danger(canvas, (row.x + 25 * place, row.y), mark, danger);
        }
        canvas.paragraph(
            Rect { x: row.x + 80, width: row.width - 80, ..row.moved(0, 1) },
            words,
            TEXT,
        );
    }
    draw_no_supply(canvas, area.x, area.row(4, 25).y, false);
    let odds = "While you move, \tpoint at an enemy\t to see how all who have it in range would fare, and what the picked unit would add.";
    canvas.paragraph(Rect { y: area.bottom() - 3 * LINE, ..area }, odds, TEXT);
    1
}
