//! Plays whole games on generated maps, with the shipped rules and armies.

use board_warfare::internals::board::{Field, Side};
use board_warfare::internals::classic::{Army, Standing};
use board_warfare::internals::format::{ARMY_FILE, Faults, MAP_FILE};
use board_warfare::internals::game::{Game, Order, Search, Terms, Verdict};
use board_warfare::internals::mapgen;
use board_warfare::internals::session::read_game_files;
use board_warfare::internals::testing::Machine;

use crate::contestant::Contestant;

pub const MAP_SIZE: (u8, u8) = (64, 48);

pub type Watcher<'a> = &'a mut dyn FnMut(&Game, &mut Field);

/// How a game went for the first of its two players.
#[derive(Clone, Copy)]
pub struct Report {
    /// 1 for a win, a half for a draw.
    pub points: f64,
    pub standings: [Standing; 2],
    pub turns: u16,
    /// The most nodes that the player spent on one turn.
    pub worst_turn: u32,
}

pub struct Arena {
    /// A hash of every order so far.
pub trail: u32,
game: Box<Game>,
    /// The rules and the map, before any units.
    blank: Box<Game>,
    army: Army,
    field: Box<Field>,
    turn_limit: u16,
    pub map_size: (u8, u8),
    /// Added to the handicap of whoever plays each side.
    pub handicaps: [i16; 2],
}

impl Arena {
    pub fn new(turn_limit: u16) -> Self {
        let (mut blank, mut army) = (Box::new(Game::new()), Army::new());
        let (files, mut faults) = ([MAP_FILE, ARMY_FILE], Faults::first_only());
        read_game_files(&mut Machine::shipped(), files, &mut blank, &mut army, &mut faults);
        faults.into_result().expect("the shipped files are sound");
        Self {
            trail: 0, game: blank.clone(),
            blank,
            army,
            field: Box::new(Field::new()),
            turn_limit,
            map_size: MAP_SIZE,
            handicaps: [0; 2],
        }
    }

    /// Two games on the map of `seed`, with the sides swapped.
    pub fn play_pair(&mut self, seed: u32, players: &mut [Contestant; 2]) -> [Report; 2] {
        self.watch_pair(seed, players, &mut |_, _| {})
    }

    /// The same, showing `watcher` the game as each phase is about to end.
    pub fn watch_pair(
        &mut self,
        seed: u32,
        players: &mut [Contestant; 2],
        watcher: Watcher,
    ) -> [Report; 2] {
        mapgen::generate(
            &mut self.blank.board.map,
            self.map_size.0,
            self.map_size.1,
            seed,
            &mut self.field,
        );
        Side::BOTH.map(|side| self.play(seed, players, side, watcher))
    }

    fn play(
        &mut self,
        seed: u32,
        players: &mut [Contestant; 2],
        first_plays: Side,
        watcher: Watcher,
    ) -> Report {
        let seat = |side: Side| usize::from(side != first_plays);
        let handicaps =
            Side::BOTH.map(|side| players[seat(side)].handicap + self.handicaps[side as usize]);
        let terms = Terms { seed, turn_limit: Some(self.turn_limit), handicaps };
        let (game, field) = (&mut *self.game, &mut *self.field);
        *game = *self.blank;
        game.start(&self.army, terms, field).expect("half of a generated map is land");
        players.iter_mut().for_each(|player| player.computer.forget());

        let mut worst_turn = 0;
        while game.verdict.is_none() {
            let (side, work) = (game.side, players[0].computer.work());
            while game.side == side && game.verdict.is_none() {
                let order = players[seat(side)].order(game.view(side), field);
                for hex in [order.actor(), order.object()] {
 let number = hex.map_or(0, |hex| 1 + hex.col as u32 * 256 + hex.row as u32);
 self.trail = (self.trail.rotate_left(5) ^ number).wrapping_mul(0x0100_0193);
}
if order == Order::End {
                    watcher(game, field);
                }
                if let Err(refusal) = game.play(order, &mut Search::exact(field), &mut |_| {}) {
                    panic!("seed {seed}, turn {}: {order:?} was refused: {refusal}", game.turn);
                }
            }
            worst_turn = worst_turn.max(players[0].computer.work().wrapping_sub(work));
        }
        let points = match game.verdict {
            Some(Verdict::Won(side)) => f64::from(side == first_plays),
            _ => 0.5,
        };
        let standings =
            [first_plays, first_plays.enemy()].map(|side| Standing::of(&game.board, side));
        Report { points, standings, turns: game.turn, worst_turn }
    }
}
