//! Who acts when, and whom it may give its die to.

use super::{Fight, MAX_TROOPS, Post, Role, Spot, Spots, Square};
use crate::base::grid::{Facing, Turn};

impl Fight {
    /// The edge from which a group acts: the one that touches its (leading) enemy, whichever
    /// troops a turn has brought there.
    pub fn front(&self, post: Post) -> Facing {
        match post {
            Post::Blue => post.edge_toward(self.leading_enemy().unwrap_or(Post::North)),
            _ => post.edge_toward(Post::Blue),
        }
    }

    /// The next troop of the active group that has a target.
    pub fn actor_after(&self, last: Option<Spot>) -> Option<Spot> {
        let front = self.front(self.active);
        let first = last.map_or(0, |last| last.square.place(front) + 1);
        (first..MAX_TROOPS)
            .map(|place| Spot::new(self.active, Square::ranked(front, place)))
            .find(|&spot| self.search(spot, &mut |_| true))
    }

    pub fn targets(&self, from: Spot) -> Spots {
        let mut targets = Spots::default();
        self.search(from, &mut |target| {
            targets.insert(target);
            false
        });
        targets
    }

    /// Everyone that a die counts for when it is given to `to`.
    pub fn struck(&self, from: Spot, to: Spot) -> Spots {
        let mut struck = Spots::default();
        struck.insert(to);
        if self.troop(from).is_some_and(|troop| troop.role == Role::Sweep) {
            let edge = to.post.edge_toward(from.post);
            for turn in Turn::BOTH {
                let beside = to.square.step(edge.turned(turn));
                if let Some(square) =
                    beside.filter(|&square| self[to.post].troops[square].is_some())
                {
                    struck.insert(Spot::new(to.post, square));
                }
            }
        }
        struck
    }

    /// Offers `is_enough` the targets of a troop until it says yes. Returns whether it did.
    fn search(&self, from: Spot, is_enough: &mut dyn FnMut(Spot) -> bool) -> bool {
        let own = &self[from.post].troops;
        let Some(role) = own[from.square].map(|troop| troop.role) else { return false };
        if role == Role::Defensive {
            return own.filled().any(|(square, _)| {
                square.is_beside(from.square) && is_enough(Spot::new(from.post, square))
            });
        }
        from.post.opponents().iter().any(|&post| {
            let (theirs, ahead) = (&self[post].troops, from.post.edge_toward(post));
            let is_blocked = match role {
                Role::Melee | Role::Sweep => own.cover(from.square, ahead) > 0,
                Role::Pike => own.cover(from.square, ahead) > 1,
                _ => false,
            };
            let is_open = |square: Square| match role {
                Role::Ranged => square.lane(ahead) == from.square.lane(ahead),
                Role::Magic => true,
                Role::Raider => theirs.cover(square, ahead) == 0,
                _ => theirs.cover(square, ahead.opposite()) == 0,
            };
            !is_blocked
                && theirs
                    .filled()
                    .any(|(square, _)| is_open(square) && is_enough(Spot::new(post, square)))
        })
    }
}
