//! The orders of Legions at the table: turning, looking, hiring, and the question before an attack.

use super::PlayScreen;
use crate::base::hex::Hex;
use crate::base::text::text;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::battles::formation::Design;
use crate::wargame::battles::siege::Machine;
use crate::wargame::board::UnitId;
use crate::wargame::rules::game::{Order, Phase};
use crate::wargame::rules::legions::{self, drafting, is_fort, muster_hex};
use crate::wargame::screens::legions::formation::{self, Meeting};

impl PlayScreen<'_> {
    /// Returns whether a pick on the map had a meaning of its own in Legions.
    pub(super) fn pick_in_legions(&mut self, shell: &mut Shell) -> Flow<bool> {
        let (view, at) = (self.view(), self.cursor);
        let (board, phase) = (view.board(), view.phase());
        let pointed = board.unit_at(at);
        let is_own = pointed.is_some_and(|id| board[id].side == self.viewer);
        match (self.selected, pointed) {
            (Some(id), _) if self.is_turning && board[id].hex() != at => self.face(shell, id),
            _ if is_own => return Ok(false),
            (Some(id), Some(enemy)) if phase == Phase::Target => {
                let can_attack = self.obstacle(id).is_none() && view.is_in_range(id, enemy);
                return Ok(can_attack && !self.may_attack(shell, [id, enemy])?);
            }
            (Some(id), _) if self.can_turn(id) && board[id].moves == 0 => self.face(shell, id),
            (_, Some(_)) => self.look(shell)?,
            (None, None) if view.map().ground_at(at).owner() == Some(self.viewer) => {
                self.hire(shell, false)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn can_turn(&self, id: UnitId) -> bool {
        let (at, facing) = (self.view().board()[id].hex(), crate::base::hex::Direction::N);
        legions::Order::Face { at, facing }.check(self.view().known()).is_ok()
    }

    /// Waits for the hex that the selected formation is to face.
    pub(super) fn begin_turning(&mut self, shell: &mut Shell) {
        let id = self.selected.or(self.view().board().unit_at(self.cursor));
        if id.is_some_and(|id| self.can_turn(id)) {
            self.is_turning = true;
            self.select(id);
        } else {
            self.refuse(shell, &"pick one of your formations, as they move or advance");
        }
    }

    fn face(&mut self, shell: &mut Shell, id: UnitId) {
        let at = self.view().board()[id].hex();
        let facing = at.direction_to(self.cursor);
        self.is_turning = false;
        self.select(self.selected.filter(|_| self.view().board()[id].moves > 0));
        self.give(shell, Order::Legions(legions::Order::Face { at, facing }));
    }

    /// Shows the grid of the formation at the cursor, or else of the selected one.
    #[inline(never)] // Its copy of the book frees the table to be the backdrop.
    pub(super) fn look(&mut self, shell: &mut Shell) -> Flow {
        let view = self.session.view();
        let Some(id) = view.board().unit_at(self.cursor).or(self.selected) else {
            self.refuse(shell, &"point at a formation first");
            return Ok(());
        };
        let (unit, state) = (&view.board()[id], view.legions());
        let (name, formation) = (view.rules()[unit.kind].name, state[id].formation);
        let design = Design { name, formation, is_own: false };
        let (side, terrain, catalog) =
            (unit.side, view.map().terrain(unit.hex()), &{ state.catalog });
        formation::look(shell, self, catalog, &design, side, terrain)?;
        self.cover();
        Ok(())
    }

    /// The field battle that two neighbours would fight.
    pub(super) fn meeting(&self, pair: [UnitId; 2]) -> Meeting {
        let (view, units) = (self.view(), pair.map(|id| self.view().board()[id]));
        Meeting {
            battle: legions::battle(view.known(), pair, units[0].hex()),
            attacker: units[0].side,
            names: units.map(|unit| view.rules()[unit.kind].name),
            terrains: units.map(|unit| view.map().terrain(unit.hex())),
        }
    }

    fn may_attack(&mut self, shell: &mut Shell, pair: [UnitId; 2]) -> Flow<bool> {
        let view = self.session.view();
        if is_fort(view.known(), self.cursor) {
            let means = match view.legions()[pair[0]].formation.machines.has(Machine::Catapult) {
                true => "Your catapult can breach them.",
                false => "With \tno catapult\t, only flyers, shooters and wall-breakers will do.",
            };
            let question = text!("This city has walls and three towers. {means} Lay siege?");
            return shell.ask(self, "Siege", &question);
        }
        let answer = formation::preview(shell, &view.legions().catalog, &self.meeting(pair));
        self.cover();
        answer
    }

    /// Hires a design, or with `is_new` one that the player draws up.
    pub(super) fn hire(&mut self, shell: &mut Shell, is_new: bool) -> Flow {
        let (view, side) = (self.session.view(), self.viewer);
        let (at, state) = (self.hiring_city(), view.legions());
        let gold = state.gold[side as usize];
        if view.phase() != Phase::Move {
            self.refuse(shell, &"formations are hired in the move phase");
            return Ok(());
        } else if let Err(refusal) = muster_hex(view.known(), side, at) {
            self.refuse(shell, &refusal);
            return Ok(());
        }
        let mut orders = arrayvec::ArrayVec::new();
        let design = if is_new {
            let start = Design { formation: state.drafts[side as usize], ..Design::NONE };
            let drawn = formation::edit(shell, &state.catalog, side, &start, Some(gold.into()))?;
            drawn.map(|drawn| orders = drafting(&state.catalog, &drawn.formation)).map(|()| None)
        } else {
            let picked = self.pick_design(shell, at, gold)?;
            picked.map(|design| Some(design as u8))
        };
        self.cover();
        if let Some(design) = design {
            for order in orders.into_iter().chain([legions::Order::Hire { design, at }]) {
                self.give(shell, Order::Legions(order));
            }
        }
        Ok(())
    }

    #[inline(never)] // As for `look`.
    fn pick_design(&mut self, shell: &mut Shell, at: Hex, gold: u16) -> Flow<Option<usize>> {
        let (catalog, side) = (&{ self.view().legions().catalog }, self.viewer);
        let is_affordable = |design: &Design| design.formation.price(catalog) <= gold.into();
        let Some(first) = catalog.designs.iter().position(is_affordable) else {
            self.notice = text!("\t{gold}\t gold buys no design. \tD\t draws up a smaller one.");
            return Ok(None);
        };
        let title = text!("Hire at {at}, for up to {gold} gold");
        formation::pick_design(shell, self, catalog, side, &title, (first, gold.into()))
    }

    /// The player's city nearest the cursor: the one under it, or else one that can hire.
    fn hiring_city(&self) -> Hex {
        let (view, map) = (self.view(), self.view().map());
        let own = map.cities().filter(|&city| map.ground(city).owner() == Some(self.viewer));
        let nearest = own.map(|city| map.hex(city)).min_by_key(|&city| {
            let is_shut =
                city != self.cursor && muster_hex(view.known(), self.viewer, city).is_err();
            city.distance(self.cursor) + 1000 * u16::from(is_shut)
        });
        nearest.unwrap_or(self.cursor)
    }

    /// A formation that was drawn up and hired in one go is taken back in one.
    pub(super) fn undo_drafting(&mut self, undone: Order) {
        use legions::Order::{Enlist, Equip, Hire};
        let mut last = Ok(undone);
        while let Ok(Order::Legions(Hire { design: None, .. } | Enlist { .. } | Equip(_))) = last
            && self.session.last_order().is_some_and(is_drafting)
        {
            last = self.session.undo();
        }
    }
}

const fn is_drafting(order: Order) -> bool {
    use legions::Order::{Draft, Enlist, Equip};
    matches!(order, Order::Legions(Draft(_) | Enlist { .. } | Equip(_)))
}
