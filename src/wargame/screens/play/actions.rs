//! The menu of orders beyond moving and attacking, and aiming those that need a hex.

use arrayvec::ArrayVec;

use super::{Command, PlayScreen};
use crate::base::hex::{Direction, Hex};
use crate::ui::shell::{Flow, Menu, Shell};
use crate::wargame::board::{CellSet, Side, TypeId};
use crate::wargame::rules::advanced::engineering::is_mined_against;
use crate::wargame::rules::advanced::{AdvancedOrder, Shape, Switches, Verb, purchase};
use crate::wargame::rules::game::{Order, Phase, Refusal};
use crate::wargame::screens::paint::{MAP, Mark};

const OFFERS: [(&str, Command); 20] = [
    ("Turn to \tf\tace|F", Command::Face),
    ("\tV\tiew the formation|V", Command::Look),
    ("\tH\tire a design|Y", Command::Hire),
    ("\tD\traw up and hire|D", Command::Commission),
    ("\tB\tuild a bridge|B", Command::Bridge),
    ("Bl\to\tw a bridge", Command::Advanced(Verb::Blow)),
    ("Lay \tm\tines", Command::Advanced(Verb::Mine)),
    ("\tC\tlear mines", Command::Advanced(Verb::Clear)),
    ("\tS\tplit", Command::Advanced(Verb::Split)),
    ("Mer\tg\te", Command::Advanced(Verb::Merge)),
    ("\tS\tell this unit", Command::Advanced(Verb::Sell)),
    ("\tL\teave it as it is|Space", Command::Hold),
    ("H\ti\tnt|I", Command::Hint),
    ("Air \tw\tings|W", Command::Wings),
    ("Bu\ty\t units|Y", Command::Buy),
    ("Spend the r\te\tst for me|E", Command::Advanced(Verb::AutoBuy)),
    ("A\tr\trange them for me|R", Command::Advanced(Verb::AutoPlace)),
    ("Sell them \ta\tll", Command::Advanced(Verb::SellAll)),
    ("\tD\tiplomacy|D", Command::Diplomacy),
    ("Supply o\tv\terlay|V", Command::Supply),
];

impl PlayScreen<'_> {
    pub(super) fn offer_actions(&mut self, shell: &mut Shell) -> Flow<Option<Command>> {
        let offers: ArrayVec<_, 16> =
            OFFERS.into_iter().filter(|offer| self.is_open(offer.1)).collect();
        if offers.is_empty() {
            self.refuse(shell, &"pick a unit first");
            return Ok(None);
        }
        let items: ArrayVec<&str, 16> = offers.iter().map(|offer| offer.0).collect();
        let chosen = Menu { place: MAP, ..Menu::new("Orders", &items) }.run(shell, self)?;
        Ok(chosen.map(|item| offers[item].1))
    }

    fn is_open(&self, command: Command) -> bool {
        let (view, switches) = (self.view(), self.view().switches());
        let fits =
            |verb: Verb| switches.contains(verb.switch()) && verb.phases().contains(&view.phase());
        let is_engineer = |id| view.rules()[view.board()[id].kind].is_engineer();
        match command {
            Command::Bridge => self.selected.is_some_and(|id| self.can_bridge(id)),
            Command::Advanced(verb) if verb.shape() == Shape::Nothing => fits(verb),
            Command::Advanced(verb) => {
                fits(verb)
                    && self
                        .selected
                        .is_some_and(|id| verb.switch() != Switches::ENGINEERING || is_engineer(id))
            }
            Command::Face => self.selected.is_some_and(|id| self.can_turn(id)),
            Command::Look => view.is_legions() && self.selected.is_some(),
            Command::Hire | Command::Commission => view.is_legions() && view.phase() == Phase::Move,
            Command::Wings => switches.contains(Switches::AIRCRAFT),
            Command::Buy => fits(Verb::Buy),
            Command::Diplomacy => !view.map().countries.is_empty(),
            Command::Supply => switches.contains(Switches::SUPPLY),
            _ => self.selected.is_some() && view.phase() != Phase::Deploy,
        }
    }

    /// An order for the selected unit, or for the whole side.
    pub(super) fn begin_special(&mut self, shell: &mut Shell, verb: Verb) {
        let hex = self.selected.map_or(self.cursor, |id| self.view().board()[id].hex());
        match verb.shape() {
            Shape::TwoHexes => self.take_aim(shell, verb.between(hex, hex.neighbor(Direction::N))),
            Shape::Hex => self.give(shell, Order::Advanced(verb.with(0, hex))),
            _ => self.give(shell, Order::Advanced(verb.alone())),
        }
    }

    /// Waits for the order's hex, or else says why no hex would do.
    pub(super) fn take_aim(&mut self, shell: &mut Shell, order: AdvancedOrder) {
        let mut nearest: Option<Hex> = None;
        self.each_aim(order, &mut |hex| {
            nearest = nearest
                .filter(|near| near.distance(self.cursor) <= hex.distance(self.cursor))
                .or(Some(hex));
        });
        if let Some(hex) = nearest {
            (self.aim, self.cursor) = (Some(order), hex);
            self.bring_into_view(hex);
            self.select(self.selected.filter(|_| order.verb.shape() == Shape::TwoHexes));
        } else {
            self.refuse(shell, &self.why_no_aim(order));
        }
    }

    /// The refusal for a hex that the player could have meant, or else that there is no such hex.
    fn why_no_aim(&self, order: AdvancedOrder) -> Refusal {
        let (view, board, game) = (self.view(), self.view().board(), self.view().known());
        let kind_at = |hex| board.unit_at(hex).map(|id| (board[id].side, board[id].kind));
        let is_wing = || view.rules()[TypeId(order.number)].is_aircraft();
        let mut refusal = None;
        self.each_candidate(order, &mut |at| {
            let (ground, unit) = (board.map.ground_at(at), board.unit_at(at));
            let is_own_city = ground.owner() == Some(self.viewer);
            let is_meant = match order.verb {
                Verb::Split => unit.is_none(),
                Verb::Merge => at != order.from && kind_at(at) == kind_at(order.from),
                Verb::Blow => !ground.is_land() && ground.has_road(),
                Verb::Clear => Side::BOTH.into_iter().any(|side| is_mined_against(game, side, at)),
                Verb::Strike => board.units().any(|(_, attacker)| attacker.target == unit),
                Verb::Rebase => is_own_city && at != order.at,
                Verb::Buy if is_wing() => is_own_city,
                Verb::Buy => unit.is_none() && ground.is_open_land(),
                _ => true,
            };
            if is_meant && refusal.is_none() {
                refusal = view.allows(AdvancedOrder { at, ..order }).err();
            }
        });
        refusal.unwrap_or_else(|| match order.verb {
            verb if !verb.phases().contains(&view.phase()) => Refusal::WrongPhase(verb.phases()[0]),
            Verb::Split => Refusal::Rule("every hex next to it is taken"),
            Verb::Merge => Refusal::Rule("no unit of its type is next to it"),
            Verb::Blow => Refusal::Rule("there is no bridge next to the engineers"),
            Verb::Clear => Refusal::Rule("no minefield is known next to the engineers"),
            Verb::Strike => Refusal::Rule("a strike joins a battle; give a unit a target first"),
            Verb::Buy if !is_wing() => Refusal::Rule(purchase::why_no_site(game)),
            _ => Refusal::Rule("you own no city that could be its new base"),
        })
    }

    pub(super) fn shade_aim(&mut self, order: AdvancedOrder) {
        let mut cells = CellSet::EMPTY;
        self.each_aim(order, &mut |hex| cells.insert(self.view().map().cell(hex)));
        for cell in cells.iter() {
            // The fog stays, as it is what a scout is sent into.
            if !self.marks.get(cell).contains(Mark::FOG) {
                self.marks.add(cell, Mark::REACH);
            }
        }
    }

    /// Finds the hexes for which an order would be allowed.
    fn each_aim(&self, order: AdvancedOrder, found: &mut dyn FnMut(Hex)) {
        self.each_candidate(order, &mut |at| {
            if self.view().allows(AdvancedOrder { at, ..order }).is_ok() {
                found(at);
            }
        });
    }

    /// Goes through the hexes that are worth trying for an order.
    fn each_candidate(&self, order: AdvancedOrder, found: &mut dyn FnMut(Hex)) {
        let (view, map) = (self.view(), self.view().map());
        let mut try_around = |centre: Hex, radius: u8| {
            centre.spiral(radius.into()).filter(|&at| map.contains(at)).for_each(&mut *found);
        };
        let (zone, wing) = (
            view.advanced().zones[self.viewer as usize],
            view.wings().get(usize::from(order.number)),
        );
        match (order.verb, wing) {
            (Verb::Scout | Verb::Cover, Some(wing)) => {
                try_around(wing.base, view.rules()[wing.kind].movement)
            }
            (Verb::Strike, _) => view
                .board()
                .army(self.viewer.enemy())
                .for_each(|(_, unit)| try_around(unit.hex(), 0)),
            (Verb::Buy | Verb::Rebase, _) => {
                if zone.radius > 0 {
                    try_around(zone.centre, zone.radius);
                }
                let own =
                    map.cities().filter(|&city| map.ground(city).owner() == Some(self.viewer));
                own.for_each(|city| try_around(map.hex(city), 1));
            }
            _ => try_around(order.from, 1),
        }
    }

    /// Gives the aimed order for the hex at the cursor.
    pub(super) fn loose(&mut self, shell: &mut Shell, order: AdvancedOrder) -> Flow {
        let order = AdvancedOrder { at: self.cursor, ..order };
        if order.verb.shape() == Shape::WingAndHex && self.view().allows(order).is_ok() {
            self.show_flight(shell, order)?;
        }
        self.aim = None;
        self.select(None);
        self.give(shell, Order::Advanced(order));
        Ok(())
    }
}

/// What to pick for an aimed order.
pub const fn aiming_advice(verb: Verb) -> &'static str {
    match verb {
        Verb::Split => "Pick the hex for the new half. \tEsc\t cancels.",
        Verb::Merge => "Pick the unit to merge into. \tEsc\t cancels.",
        Verb::Blow => "Pick the bridge to blow. \tEsc\t cancels.",
        Verb::Clear => "Pick the minefield to clear. \tEsc\t cancels.",
        Verb::Strike => "Pick the battle to join. \tEsc\t cancels.",
        Verb::Scout => "Pick the hex to \tscout\t around. \tEsc\t cancels.",
        Verb::Cover => "Pick the hex to fly \tcover\t over. \tEsc\t cancels.",
        _ => "Pick one of the light hexes. \tEsc\t cancels.",
    }
}
