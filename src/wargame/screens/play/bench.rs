//! Times the worst of each step of the screen, from the input to the finished picture.

use super::map_screen::MapScreen;
use super::{Command, PlayScreen};
use crate::base::hex::Direction;
use crate::ui::shell::Shell;
use crate::wargame::board::UnitSet;

impl PlayScreen<'_> {
    /// Returns the microseconds of selecting, an enemy's reach, a cursor step, a scroll and a redraw.
    pub fn bench(&mut self, shell: &mut Shell) -> [u32; 5] {
        let (mut select, mut enemy_reach, mut cursor, mut scroll, mut redraw) = (0, 0, 0, 0, 0);
        self.open_game();
        self.load_overlays();
        let mut units = UnitSet::EMPTY;
        self.screen.game.view().board().units().for_each(|(id, _)| units.insert(id));
        for id in units.iter() {
            let unit = self.screen.game.view().board()[id];
            let side_on_map = if unit.hex().row == 0 { Direction::S } else { Direction::N };
            self.screen.select(None);
            self.screen.point_at(unit.hex().neighbor(side_on_map));
            self.screen.map.viewport_mut().centre_on(unit.hex());
            self.time(shell, &mut 0, &|_, _| {});
            if unit.side != self.screen.game.viewer() {
                self.time(shell, &mut enemy_reach, &|play, _| play.screen.point_at(unit.hex()));
                continue;
            }
            self.time(shell, &mut select, &|play, _| {
                play.screen.selection.set_cursor(unit.hex());
                play.screen.select(Some(id));
            });
            self.time(shell, &mut redraw, &|play, _| play.screen.invalidate());
            for side in [Direction::ALL[id.index() % 6]; 10] {
                let (before, mut micros) = (*self.screen.map.viewport(), 0);
                let was_on_enemy = is_on_enemy(&self.screen);
                self.time(shell, &mut micros, &|play, shell| {
                    _ = play.execute(shell, Command::Step(side))
                });
                let worst = match *self.screen.map.viewport() == before {
                    _ if was_on_enemy || is_on_enemy(&self.screen) => &mut enemy_reach,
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
        self.screen.refresh(shell.canvas);
        shell.present();
        *worst = shell.platform.micros().wrapping_sub(start).max(*worst);
    }
}

fn is_on_enemy(MapScreen { game, selection, .. }: &MapScreen) -> bool {
    let board = game.view().board();
    board.unit_at(selection.cursor()).is_some_and(|id| board[id].side != game.viewer())
}
