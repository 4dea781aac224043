//! What the enemy could bring against each hex in its next turn.

use board_warfare::internals::wargame::board::{Cell, PathGrid};
use board_warfare::internals::wargame::rules::config::Odds;
use board_warfare::internals::wargame::rules::game::View;

const SAFE_DISTANCE: u16 = 16;

#[derive(Clone, Copy, Default)]
pub struct Threat {
    /// The summed attack of the guns, and of the other units.
    pub guns: f64,
    pub troops: f64,
    /// Whether an enemy could stop on the hex, were it empty.
    pub is_reached: bool,
    /// How many hexes the nearest gun is short of [`SAFE_DISTANCE`].
    pub closeness: u16,
}

/// A threat for each cell.
pub fn map_threats(view: View, paths: &mut PathGrid) -> Vec<Threat> {
    let (board, map) = (view.board(), view.map());
    let mut threats = vec![Threat::default(); map.cell_count()];
    let mut counted = vec![None; map.cell_count()];
    for (id, enemy) in board.army(view.side().enemy()) {
        let (kind, attack) = (&view.rules()[enemy.kind], f64::from(view.rules().attack(enemy)));
        // The bot's own units are about to move, so they are not counted on to bar the way.
        paths.prepare(map, view.fresh_reach(id));
        paths.add_source(enemy.cell());
        paths.spread(None, u32::MAX);
        let near = enemy.hex().spiral(if kind.is_artillery() { SAFE_DISTANCE } else { 0 });
        for hex in near.filter(|&hex| kind.is_artillery() && map.contains(hex)) {
            let closeness = &mut threats[map.cell(hex).index()].closeness;
            *closeness = (SAFE_DISTANCE - hex.distance(enemy.hex())).max(*closeness);
        }
        let mut cells = Vec::new();
        let is_dry = |&cell: &Cell| map.ground(cell).is_dry();
        for stop in paths.within(map, enemy.cell(), u32::MAX).filter(is_dry) {
            threats[stop.index()].is_reached = true;
            counted[stop.index()] = Some(id);
            cells.push(stop);
        }
        let mut edge = 0;
        for _ in 0..kind.range {
            for place in std::mem::replace(&mut edge, cells.len())..cells.len() {
                for next in map.steps().map(|step| cells[place].step(step)) {
                    if map.ground(next).is_on_map() && counted[next.index()].replace(id) != Some(id)
                    {
                        cells.push(next);
                    }
                }
            }
        }
        for cell in cells {
            let Threat { guns, troops, .. } = &mut threats[cell.index()];
            *(if kind.is_artillery() { guns } else { troops }) += attack;
        }
    }
    threats
}

/// The chance that a battle leaves the defender's hex empty.
pub fn chance_to_dislodge(view: View, attack: f64, strength: u8, cover: u8) -> f64 {
    let row = view.rules().table.row(Odds::of(attack as u16, (strength * cover).into()));
    let wins = row.iter().filter(|it| it.attacker_move > 0 && it.defender_move < 0);
    wins.count() as f64 / 6.0
}

/// The mean strength that the attackers and the defender lose in a battle.
pub fn mean_losses(view: View, attack: f64, strength: u8, cover: u8) -> [f64; 2] {
    let row = view.rules().table.row(Odds::of(attack as u16, (strength * cover).into()));
    let sums = row.iter().fold([0, 0], |[attackers, defender], outcome| {
        [attackers + outcome.attacker_loss, defender + outcome.defender_loss.min(strength)]
    });
    sums.map(|sum| f64::from(sum) / 6.0)
}
