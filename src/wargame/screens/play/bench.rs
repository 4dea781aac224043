//! Times the worst of each step of the screen, from the input to the finished picture.

use super::{Command, PlayScreen};
use crate::base::hex::Direction;
use crate::ui::shell::Shell;
use crate::wargame::board::{UnitId, UnitSet};

impl PlayScreen<'_> {
    pub fn bench(&mut self, shell: &mut Shell) -> [u32; 5] {
        let (mut select, mut enemy_reach, mut cursor, mut scroll, mut redraw) = (0, 0, 0, 0, 0);
        self.sit_down();
        self.load_overlay();
        let mut units = UnitSet::EMPTY;
        self.view().board().units().for_each(|(id, _)| units.insert(id));
        for id in units.iter() {
            let unit = self.view().board()[id];
            self.select(None);
            self.point_at(unit.hex().neighbor(self.free_side(id)));
            self.map.view.centre_on(unit.hex());
            self.time(shell, &mut 0, &|_, _| {});
            if unit.side != self.viewer {
                self.time(shell, &mut enemy_reach, &|table, _| table.point_at(unit.hex()));
                continue;
            }
            self.time(shell, &mut select, &|table, _| {
                table.cursor = unit.hex();
                table.select(Some(id));
            });
            self.time(shell, &mut redraw, &|table, _| table.cover());
            for side in [Direction::ALL[id.index() % 6]; 10] {
                let (before, mut micros) = (self.map.view, 0);
                let was_on_enemy = self.is_on_enemy();
                self.time(shell, &mut micros, &|table, shell| {
                    _ = table.obey(shell, Command::Step(side))
                });
                let worst = match self.map.view == before {
                    _ if was_on_enemy || self.is_on_enemy() => &mut enemy_reach,
                    true => &mut cursor,
                    false => &mut scroll,
                };
                *worst = micros.max(*worst);
            }
        }
        [select, enemy_reach, cursor, scroll, redraw]
    }

    fn time(&mut self, shell: &mut Shell, worst: &mut u32, step: &dyn Fn(&mut Self, &mut Shell)) {
        let start = shell.platform.micros();
        step(self, shell);
        self.refresh(shell);
        shell.present();
        *worst = shell.platform.micros().wrapping_sub(start).max(*worst);
    }

    fn is_on_enemy(&self) -> bool {
        let board = self.view().board();
        board.unit_at(self.cursor).is_some_and(|id| board[id].side != self.viewer)
    }

    /// A side of a unit's hex that is on the map.
    fn free_side(&self, id: UnitId) -> Direction {
        if self.view().board()[id].hex().row == 0 { Direction::S } else { Direction::N }
    }
}
