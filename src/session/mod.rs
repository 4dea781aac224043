//! The game being played, with its undo, its replay and its files.
//!
//! Besides the present state, a session holds a checkpoint (the turn's start, or the last die
//! roll) and what has been done since. Undo, saving and recovery from a failed load all rebuild
//! the present from those two, so the present may be used as scratch space.

mod computer;
mod record;
mod replay;
mod saves;
mod setup;

use arrayvec::ArrayVec;
use heapless::Deque;

pub use setup::{Setup, read_game_files, read_rules, read_scenario};

use self::record::Record;
use crate::board::{Field, MAX_UNITS_A_SIDE, Side};
use crate::format::{MAX_UNDO, PackedOrder, Seating};
use crate::game::{Action, Event, Game, Order, Phase, Player, Refusal, Route, Search, Speed, View};
use crate::hex::Hex;

/// The most that one order or one battle reports: a loss for each unit in it, and a few more.
const MAX_EVENTS: usize = MAX_UNITS_A_SIDE + 16;

pub struct Session {
    game: Game,
    checkpoint: Game,
    /// The orders since the checkpoint, with where each move really ended.
    orders: ArrayVec<PackedOrder, MAX_UNDO>,
    /// What each of `orders` did, so that undo needs no path search.
    actions: ArrayVec<Action, MAX_UNDO>,
    record: Record,
    /// While replaying: the place in `record` of the next order.
    replay_position: Option<usize>,
    events: Deque<Event, MAX_EVENTS>,
    field: Field,
    seating: Seating,
    /// The speed that the user asked for, which outranks a save's.
    pub chosen_speed: Option<Speed>,
}

impl Session {
    pub const fn new() -> Self {
        Self {
            game: Game::new(),
            checkpoint: Game::new(),
            orders: ArrayVec::new_const(),
            actions: ArrayVec::new_const(),
            record: Record::new(),
            replay_position: None,
            events: Deque::new(),
            field: Field::new(),
            seating: Seating::HUMANS,
            chosen_speed: None,
        }
    }

    /// Whether a game has been started or loaded. It may be over.
    pub const fn has_game(&self) -> bool {
        self.checkpoint.turn > 0
    }

    /// The referee's sight of everything. Players get a [`View`].
    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn view(&self, side: Side) -> View<'_> {
        self.game.view(side)
    }

    /// The view of the side to play, with the field to search in. [`Self::play`] overwrites the
    /// field: after a move it holds the path that was taken.
    pub const fn survey(&mut self) -> (View<'_>, &mut Field) {
        self.survey_as(self.game.side)
    }

    pub const fn survey_as(&mut self, side: Side) -> (View<'_>, &mut Field) {
        (self.game.view(side), &mut self.field)
    }

    pub const fn field(&self) -> &Field {
        &self.field
    }

    pub const fn players(&self) -> [Player; 2] {
        self.seating.players
    }

    /// Who must give the next order; nobody once the game is over.
    pub fn player_to_play(&self) -> Option<Player> {
        self.game.verdict.is_none().then_some(self.seating.players[self.game.side as usize])
    }

    pub fn set_players(&mut self, players: [Player; 2]) {
        let before = self.player_to_play();
        self.seating.players = players;
        if self.player_to_play() != before {
            self.set_checkpoint();
        }
    }

    pub fn speed(&self) -> Speed {
        self.chosen_speed.unwrap_or(self.seating.speed)
    }

    pub fn set_turn_limit(&mut self, limit: Option<u16>) {
        (self.game.turn_limit, self.checkpoint.turn_limit) = (limit, limit);
    }

    /// Carries out an order. Take its events with [`Self::next_event`] before giving another.
    pub fn play(&mut self, order: Order) -> Result<(), Refusal> {
        self.play_by_clock(order, &mut || false)
    }

    /// Like [`Self::play`], but a path search also gives up once `is_late` says so.
    pub fn play_by_clock(
        &mut self,
        order: Order,
        is_late: &mut dyn FnMut() -> bool,
    ) -> Result<(), Refusal> {
        let budget = self.speed().path_budget();
        let mut search = Search { field: &mut self.field, budget, is_late: Some(is_late) };
        let action = self.game.check(order, &mut search)?;
        self.perform(order, action);
        Ok(())
    }

    /// The oldest event not yet taken. Battles are fought one by one as their events are asked
    /// for, so the board always shows what has been reported and no more than one battle more.
    pub fn next_event(&mut self) -> Option<Event> {
        if self.events.is_empty() && self.game.phase == Phase::Combat {
            self.game.fight(&mut |event| queue(&mut self.events, event));
            if self.game.phase != Phase::Combat && self.replay_position.is_none() {
                self.set_checkpoint();
            }
        }
        self.events.pop_front()
    }

    /// Takes back the last order and returns it. Queued dice stay queued.
    pub fn undo(&mut self) -> Result<Order, Refusal> {
        let last = self.last_undoable()?;
        self.actions.remove(last);
        let order = self.orders.remove(last);
        self.restore();
        order.unpack().ok_or(Refusal::NothingToUndo)
    }

    /// A unit's cheapest path to a hex and its cost, whatever points the unit has left.
    pub fn find_path(&mut self, from: Hex, to: Hex) -> Result<Option<(Route, u32)>, Refusal> {
        let (unit, budget) = (self.game.unit_named(from)?, self.speed().path_budget());
        let map = &self.game.board.map;
        match self.game.route(unit, to, &mut Search::new(&mut self.field, budget)) {
            Ok(route) => Ok(Some((route, self.field.exact_cost(map, map.cell(route.end))))),
            Err(refusal @ Refusal::OffMap(_)) => Err(refusal),
            Err(_) => Ok(None),
        }
    }

    /// Lends the memory of the present state and the field, for a preview or the editor. Call
    /// [`Self::restore`] before anything else. Saving still works meanwhile.
    pub const fn lend(&mut self) -> (&mut Game, &mut Field) {
        (&mut self.game, &mut self.field)
    }

    /// Rebuilds the present from the checkpoint, after a loan or a replay.
    pub fn restore(&mut self) {
        self.game = self.checkpoint;
        self.replay_position = None;
        self.events.clear();
        for &action in &self.actions {
            self.game.apply(action, &mut |event| {
                if let Event::BattleLooms { .. } = event {
                    queue(&mut self.events, event);
                }
            });
        }
    }

    fn last_undoable(&self) -> Result<usize, Refusal> {
        if self.game.verdict.is_some() {
            return Err(Refusal::GameOver);
        }
        if self.game.phase == Phase::Combat {
            return Err(Refusal::Fighting);
        }
        let has_rolled = self.checkpoint.phase == Phase::Advance;
        let last = self.actions.iter().rposition(|action| !matches!(action, Action::QueueDie(_)));
        last.ok_or(if has_rolled { Refusal::DiceRolled } else { Refusal::NothingToUndo })
    }

    fn perform(&mut self, order: Order, action: Action) {
        if self.orders.is_full() {
            self.set_checkpoint();
        }
        let side = self.game.side;
        self.game.apply(action, &mut |event| queue(&mut self.events, event));
        self.orders.push(PackedOrder::new(match (order, action) {
            (Order::Move { from, .. }, Action::Walk { to, .. }) => Order::Move { from, to },
            (Order::Advance { from, .. }, Action::Walk { to, .. }) => Order::Advance { from, to },
            _ => order,
        }));
        self.actions.push(action);
        if self.game.side != side || self.game.verdict.is_some() {
            self.set_checkpoint();
        }
    }

    fn set_checkpoint(&mut self) {
        self.checkpoint = self.game;
        if !self.record.append(&self.orders) {
            self.record.restart(&self.checkpoint);
        }
        self.orders.clear();
        self.actions.clear();
    }

    /// Makes the present the start of a new history.
    fn open_history(&mut self) {
        self.orders.clear();
        self.actions.clear();
        self.checkpoint = self.game;
        self.record.restart(&self.checkpoint);
        self.restore();
    }

    /// Leaves one event to take, which says where the game stands.
    fn announce(&mut self) {
        while self.next_event().is_some() {}
        let Game { turn, side, phase, verdict, .. } = self.game;
        let event = verdict
            .map_or(Event::Phase { turn, side, phase }, |verdict| Event::Over { turn, verdict });
        queue(&mut self.events, event);
    }
}

/// If the events of earlier orders were never taken, the oldest make way.
fn queue(events: &mut Deque<Event, MAX_EVENTS>, event: Event) {
    if let Err(event) = events.push_back(event) {
        events.pop_front();
        let _ = events.push_back(event);
    }
}
