//! The groups on the table, and the steps of a turn. The steps check nothing.

use core::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::{
    DieColour, Event, Events, Grid, Instructions, MAX_TROOPS, Order, Post, Role, Spot, Square,
    Troop,
};
use crate::base::dice::Dice;
use crate::base::grid::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub troops: Grid<Troop>,
    /// The card that an enemy group was drawn as. An empty post has none.
    pub card: Option<u8>,
    pub instructions: Instructions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub colour: DieColour,
    pub face: u8,
    pub is_used: bool,
}

/// A die that has been assigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub from: Spot,
    /// Its place in the pool.
    pub die: u8,
    pub to: Spot,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fight {
    pub groups: [Group; 4],
    /// Whose turn it is.
    pub active: Post,
    /// How many turns the player has ended since a troop was last defeated.
    pub quiet: u8,
    pub turned: Option<Turn>,
    /// Empty until the roll. By colour, and then from high to low.
    pub pool: ArrayVec<Die, MAX_TROOPS>,
    pub plays: ArrayVec<Play, MAX_TROOPS>,
    /// The troop that must assign a die now.
    pub actor: Option<Spot>,
}

impl Fight {
    #[inline(never)]
    pub const fn new() -> Self {
        let nobody = Group { troops: Grid::EMPTY, card: None, instructions: Instructions::PLAIN };
        Self {
            groups: [nobody; 4],
            active: Post::Blue,
            quiet: 0,
            turned: None,
            pool: ArrayVec::new_const(),
            plays: ArrayVec::new_const(),
            actor: None,
        }
    }

    pub fn troop(&self, spot: Spot) -> Option<&Troop> {
        self[spot.post].troops[spot.square].as_ref()
    }

    pub const fn has_rolled(&self) -> bool {
        !self.pool.is_empty()
    }

    /// The first enemy group that still has troops.
    pub fn leading_enemy(&self) -> Option<Post> {
        Post::ENEMIES.into_iter().find(|&post| !self[post].troops.is_empty())
    }

    pub fn is_decided(&self) -> bool {
        self[Post::Blue].troops.is_empty() || self.leading_enemy().is_none()
    }

    /// What the player's troops are worth, and the enemy's.
    pub fn worths(&self) -> [u16; 2] {
        let mut worths = [0; 2];
        for (post, group) in self.groups.iter().enumerate() {
            for (_, troop) in group.troops.filled() {
                worths[post.min(1)] += u16::from(troop.worth);
            }
        }
        worths
    }

    /// The dice that the actor may choose from, from high to low, with their places in the pool.
    pub fn choices(&self) -> impl DoubleEndedIterator<Item = (usize, u8)> {
        let colour = self.actor.and_then(|actor| self.troop(actor)).map(|troop| troop.colour);
        let dice = self.pool.iter().enumerate();
        dice.filter(move |(_, die)| Some(die.colour) == colour && !die.is_used)
            .map(|(place, die)| (place, die.face))
    }

    /// Carries out one of the orders of a turn.
    pub fn apply(&mut self, order: Order, dice: &mut Dice, events: &mut Events) {
        let event = match order {
            Order::Turn(turn) => {
                self.groups[self.active as usize].troops.turn(turn);
                self.turned = Some(turn);
                Event::Turned(self.active, turn)
            }
            Order::Units => {
                self.roll(&mut || dice.roll());
                Event::Rolled(self.active)
            }
            Order::Assign { face, to } => {
                let Some(from) = self.assign(face, to) else { return };
                Event::Assigned { from, face, to }
            }
            Order::Undo => {
                self.undo();
                Event::Undone
            }
            _ => return self.end_turn(events),
        };
        events.push(event);
    }

    /// Rolls one die for each troop, in the order of acting.
    pub fn roll(&mut self, next_face: &mut dyn FnMut() -> u8) {
        let front = self.front(self.active);
        for place in 0..MAX_TROOPS {
            if let Some(Troop { colour, .. }) =
                self[self.active].troops[Square::ranked(front, place)]
            {
                let face = next_face();
                let is_before = |die: &&Die| (die.colour as u8, face) <= (colour as u8, die.face);
                let place = self.pool.iter().take_while(is_before).count();
                self.pool.insert(place, Die { colour, face, is_used: false });
            }
        }
        self.actor = self.actor_after(None);
    }

    /// Returns who did it, or none if there is no such die.
    pub fn assign(&mut self, face: u8, to: Spot) -> Option<Spot> {
        let (from, (die, _)) = (self.actor?, self.choices().find(|choice| choice.1 == face)?);
        let play = Play { from, die: die as u8, to };
        self.lay(play, true);
        self.plays.push(play);
        self.actor = self.actor_after(Some(from));
        Some(from)
    }

    /// Takes back the last die, or else the quarter turn.
    pub fn undo(&mut self) {
        if let Some(play) = self.plays.pop() {
            self.lay(play, false);
            self.actor = Some(play.from);
        } else if let Some(turn) = self.turned.take() {
            self.groups[self.active as usize].troops.turn(turn.opposite());
        }
    }

    /// Lays a die on the troops that it counts for, or lifts it off them.
    fn lay(&mut self, Play { from, die, to }: Play, is_laid: bool) {
        let die = &mut self.pool[usize::from(die)];
        die.is_used = is_laid;
        let pips = if is_laid { die.face as i8 } else { -(die.face as i8) };
        for spot in self.struck(from, to).iter() {
            let is_grey = self.troop(from).is_some_and(|troop| troop.role == Role::Defensive);
            if let Some(troop) = &mut self[spot.post].troops[spot.square] {
                let total = if is_grey { &mut troop.shield } else { &mut troop.hits };
                *total = total.saturating_add_signed(pips);
            }
        }
    }

    fn end_turn(&mut self, events: &mut Events) {
        let attacker = self.active;
        self.quiet += u8::from(attacker == Post::Blue);
        for &post in attacker.opponents() {
            for square in Square::all() {
                if let Some(troop) = self[post].troops[square].take_if(|troop| troop.is_beaten()) {
                    events.push(Event::Defeated { at: Spot::new(post, square), kind: troop.kind });
                    self.quiet = 0;
                }
            }
        }
        let mut later = Post::ALL.into_iter().skip(attacker as usize + 1);
        self.active = later.find(|&post| !self[post].troops.is_empty()).unwrap_or(Post::Blue);
        // The enemy's attack lasts until each of its groups has had its turn.
        let is_attack_over = attacker == Post::Blue || self.active == Post::Blue;
        for &post in attacker.opponents() {
            for troop in self[post].troops.troops_mut() {
                (troop.hits, troop.shield) = (0, if is_attack_over { 0 } else { troop.shield });
            }
        }
        (self.turned, self.actor) = (None, None);
        self.pool.clear();
        self.plays.clear();
    }
}

impl Clone for Fight {
    #[inline(never)] // A derived one is inlined at every use, at 700 bytes each.
    fn clone(&self) -> Self {
        Self { pool: self.pool.clone(), plays: self.plays.clone(), ..*self }
    }
}

impl Index<Post> for Fight {
    type Output = Group;

    fn index(&self, post: Post) -> &Group {
        &self.groups[post as usize]
    }
}

impl IndexMut<Post> for Fight {
    fn index_mut(&mut self, post: Post) -> &mut Group {
        &mut self.groups[post as usize]
    }
}
