//! Plays whole games on generated maps, with the shipped rules and armies.

use board_warfare::internals::advanced::Switches;
use board_warfare::internals::board::{Country, Field, Map, Side};
use board_warfare::internals::classic::{Army, Standing};
use board_warfare::internals::game::{Game, Order, Phase, Player, Search, Terms, Verdict};
use board_warfare::internals::mapgen;
use board_warfare::internals::session::Setup;
use board_warfare::internals::testing::Machine;

use crate::contestant::Contestant;
use crate::usage::Usage;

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
    pub usage: Usage,
    game: Box<Game>,
    /// What the side to play knows of it.
    known: Box<Game>,
    /// The rules and the map, before any units.
    blank: Box<Game>,
    army: Army,
    field: Box<Field>,
    turn_limit: Option<u16>,
    pub map_size: (u8, u8),
    /// Added to the handicap of whoever plays each side.
    pub handicaps: [i16; 2],
}

impl Arena {
    pub fn new(turn_limit: u16) -> Self {
        Self::with_rules(Some(turn_limit), Switches::empty())
    }

    pub fn with_rules(turn_limit: Option<u16>, switches: Switches) -> Self {
        let (mut blank, mut army) = (Box::new(Game::new()), Army::new());
        let setup = Setup { switches, ..Setup::new([Player::Human; 2], 0) };
        setup
            .read(&mut Machine::shipped(), &mut blank, &mut army)
            .expect("the shipped files are sound");
        Self {
            trail: 0,
            usage: Usage::default(),
            game: blank.clone(),
            known: blank.clone(),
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
        if self.blank.rules.switches.contains(Switches::POLITICS) {
            found_countries(&mut self.blank.board.map);
        }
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
        let terms = Terms { seed, turn_limit: self.turn_limit, handicaps };
        let (game, field) = (&mut *self.game, &mut *self.field);
        *game = *self.blank;
        game.start(&self.army, terms, field).expect("half of a generated map is land");
        players.iter_mut().for_each(|player| player.computer.forget());

        let mut worst_turn = 0;
        while game.verdict.is_none() {
            let (side, work) = (game.side, players[0].computer.work());
            while game.side == side && game.verdict.is_none() {
                let has_secrets = game.rules.switches.has_secrets();
                if has_secrets {
                    game.reveal_to(side, &mut self.known);
                }
                let known = if has_secrets { &*self.known } else { &*game };
                let order = players[seat(side)].order(known.view(side), field);
                for hex in [order.actor(), order.object()] {
                    let number = hex.map_or(0, |hex| 1 + hex.col as u32 * 256 + hex.row as u32);
                    self.trail = (self.trail.rotate_left(5) ^ number).wrapping_mul(0x0100_0193);
                }
                if order == Order::End {
                    watcher(game, field);
                }
                let (_, action) =
                    game.rule(known, order, &mut Search::exact(field)).unwrap_or_else(|refusal| {
                        panic!("seed {seed}, turn {}: {order:?} was refused: {refusal}", game.turn)
                    });
                let mut count = |event| self.usage.count(event, first_plays);
                game.apply(action, field, &mut count);
                while game.is_fighting() {
                    game.fight(&mut count);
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

/// Makes neutral countries of the map's western and eastern sixths.
fn found_countries(map: &mut Map) {
    let sixth = map.width() / 6;
    for (number, first) in [0, map.width() - sixth].into_iter().enumerate() {
        map.countries.push(Country { army: 5, ..Country::default() });
        for hex in map.hexes().filter(|hex| (first..first + sixth).contains(&hex.col)) {
            map.set_country(hex, Some(number));
        }
    }
}
