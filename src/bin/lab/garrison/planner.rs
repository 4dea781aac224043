//! Plans one phase of the garrison bot: a city for each unit, then attacks, then the other moves.

use board_warfare::internals::wargame::board::{
    Cell, Map, Mobility, POINT, PathGrid, Reach, Roads, Side, Terrain, Unit, UnitId,
};
use board_warfare::internals::wargame::rules::game::{Order, Phase, View};

use super::numbers::{Number, Numbers};
use super::threats::{Threat, chance_to_dislodge, map_threats, mean_losses};

/// The distance of a hex with no way to a city, in movement points.
const FAR: f64 = 200.0;
/// The most cities that a unit stops in on its way.
const LONGEST_TOUR: usize = 5;

/// The hexes that a unit stops in, and what that is worth.
#[derive(Clone)]
struct Tour {
    stops: Vec<Cell>,
    value: f64,
}

pub struct City {
    cell: Cell,
    /// The movement points on foot from each cell.
    distances: Vec<f64>,
}

/// The cities that are open to the side.
pub fn survey_cities(map: &Map, paths: &mut PathGrid) -> Vec<City> {
    let cities = map.cities().filter(|&city| !map.ground(city).is_closed()).map(|cell| {
        paths.prepare(map, Reach::unlimited(Mobility::Foot));
        paths.add_source(cell);
        paths.spread(None, u32::MAX);
        let points = |cost| f64::from(cost) / f64::from(POINT);
        let cells = (0..map.cell_count() as u16).map(Cell);
        City { cell, distances: cells.map(|to| paths.cost(to).map_or(FAR, points)).collect() }
    });
    cities.collect()
}

/// A unit that has yet to be given its orders.
struct Mover {
    id: UnitId,
    /// Its place in the list of cities.
    city: Option<usize>,
    /// Where it can go without a stop, and what each hex is worth as the phase opens.
    reach: Vec<(Cell, f64)>,
    /// What its best tour is worth then, which an attack must make up for.
    best: Option<f64>,
}

pub struct Planner<'a> {
    view: View<'a>,
    paths: &'a mut PathGrid,
    numbers: Numbers,
    threats: Vec<Threat>,
    cities: &'a [City],
    /// The board as the orders so far will leave it.
    occupants: Vec<Option<Side>>,
    captured: Vec<Cell>,
    moves: Vec<Order>,
    /// Whether the enemy moves again before the limit.
    has_reply: bool,
    /// From 0, while the limit is far off, to 1 in the last turn.
    urgency: f64,
}

impl<'a> Planner<'a> {
    pub fn new(
        view: View<'a>,
        paths: &'a mut PathGrid,
        cities: &'a [City],
        numbers: Numbers,
    ) -> Self {
        let (board, map) = (view.board(), view.map());
        let cells = || (0..map.cell_count() as u16).map(Cell);
        let turns_left = view.turn_limit().map_or(u16::MAX, |limit| limit - view.turn());
        let rush = 1.0 + numbers.get(Number::Rush) / 10.0;
        Self {
            view,
            numbers,
            cities,
            threats: map_threats(view, paths),
            paths,
            occupants: cells().map(|cell| board.occupant(cell).map(|id| board[id].side)).collect(),
            captured: Vec::new(),
            moves: Vec::new(),
            has_reply: turns_left > 0 || view.side() == Side::Blue,
            urgency: (1.0 - f64::from(turns_left) / rush).max(0.0),
        }
    }

    /// The orders of this phase, and the attacks that are to follow them.
    pub fn plan(mut self) -> (Vec<Order>, Vec<Order>) {
        let (view, board) = (self.view, self.view.board());
        let (mut movers, mut attacks) = (self.assign_cities(), Vec::new());
        if view.phase() == Phase::Move {
            let mut enemies: Vec<_> = board.army(view.side().enemy()).collect();
            enemies.sort_by_key(|(_, enemy)| enemy.strength * self.cover(enemy.cell()));
            for (enemy, _) in enemies {
                attacks.extend(self.attack(enemy, &mut movers));
            }
        }
        // Those that fly go last, to take what the others cannot reach.
        movers.sort_by_key(|mover| board[mover.id].is_flying);
        for mover in &movers {
            let tour = self.best_tour(mover, &mut Vec::new(), view.reach(mover.id));
            self.send(mover.id, &tour.stops);
        }
        (self.moves, attacks)
    }

    /// Pairs units with cities, the best pair first.
    fn assign_cities(&mut self) -> Vec<Mover> {
        let (view, board) = (self.view, self.view.board());
        let tenths = |number| self.numbers.get(number) / 10.0;
        let mut draws: Vec<f64> = (self.cities.iter())
            .map(|city| {
                let is_enemys = view.map().ground(city.cell).owner() == Some(view.side().enemy());
                tenths(Number::Greed) * f64::from(self.is_prize(city.cell))
                    - tenths(Number::Restraint) * f64::from(is_enemys) * (1.0 - self.urgency)
                    - tenths(Number::Shyness) * self.attack_on(city.cell) * (1.0 - self.urgency)
            })
            .collect();
        let mut waiting: Vec<_> =
            board.army(view.side()).filter(|(_, unit)| unit.moves > 0).collect();
        let remoteness = |number: usize| {
            let to =
                |(_, unit): &(UnitId, &Unit)| self.cities[number].distances[unit.cell().index()];
            waiting.iter().map(to).sum::<f64>() / waiting.len() as f64 - draws[number]
        };
        let prizes =
            (0..self.cities.len()).filter(|&number| self.is_prize(self.cities[number].cell));
        let stormed = prizes.min_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
        let mut movers = Vec::new();
        while !waiting.is_empty() {
            let pairs = waiting.iter().enumerate().flat_map(|(place, (_, unit))| {
                self.cities.iter().zip(&draws).enumerate().map(move |(number, (city, draw))| {
                    (draw - city.distances[unit.cell().index()], place, Some(number))
                })
            });
            let (_, place, city) = pairs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            match city {
                Some(city) if Some(city) == stormed => draws[city] = -tenths(Number::Patience),
                Some(city) => draws[city] -= tenths(Number::Crowding),
                None => {}
            }
            let (id, unit) = waiting.remove(place);
            self.paths.flood(board, id, view.reach(id));
            let mover = Mover { id, city, reach: Vec::new(), best: None };
            let cells = self.paths.within(view.map(), unit.cell(), u32::MAX);
            let reach = cells.map(|cell| (cell, self.value(&mover, cell))).collect();
            movers.push(Mover { reach, ..mover });
        }
        movers
    }

    /// Sends against an enemy as many units as gain most, if any do, and returns their attacks.
    fn attack(&mut self, enemy: UnitId, movers: &mut Vec<Mover>) -> Vec<Order> {
        let (view, map) = (self.view, self.view.map());
        let defender = &view.board()[enemy];
        let mut offers = Vec::new();
        for mover in movers.iter_mut() {
            let unit = &view.board()[mover.id];
            let range = view.rules()[unit.kind].range.into();
            // No hex costs less than a road.
            if unit.hex().distance(defender.hex()) > range + u16::from(unit.moves / Roads::COST) {
                continue;
            }
            let is_free = |stop: &&(Cell, f64)| self.is_free(mover.id, stop.0);
            let in_range = defender.hex().spiral(range).filter(|&hex| map.contains(hex));
            let places = in_range.filter_map(|hex| {
                mover.reach.binary_search_by_key(&map.cell(hex), |stop| stop.0).ok()
            });
            let posts: Vec<_> =
                places.map(|place| &mover.reach[place]).filter(is_free).copied().collect();
            if !posts.is_empty() {
                let mut tour = || self.best_tour(mover, &mut Vec::new(), view.reach(mover.id));
                let best = mover.best.unwrap_or_else(|| tour().value);
                mover.best = Some(best);
                let attack = f64::from(view.attack_on(mover.id, enemy));
                let offer = |(cell, value)| (best - value, attack, mover.id, cell);
                offers.extend(posts.into_iter().map(offer));
            }
        }
        offers.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (mut party, mut total_cost, mut total_attack) = (Vec::new(), 0.0, 0.0);
        let is_in_city = self.is_prize(defender.cell());
        let prize = if is_in_city { self.prize(defender.cell(), true) } else { 0.0 };
        let (mut best_gain, mut best_size) = (0.0, 0);
        for (cost, attack, id, cell) in offers {
            if party.iter().all(|&(other, post)| other != id && post != cell) {
                party.push((id, cell));
                (total_cost, total_attack) = (total_cost + cost, total_attack + attack);
                let cover = self.cover(defender.cell());
                let [lost, won] = mean_losses(view, total_attack, defender.strength, cover);
                let chance = chance_to_dislodge(view, total_attack, defender.strength, cover);
                let gain = self.numbers.get(Number::Aggression) * (won - lost) + chance * prize
                    - total_cost;
                if gain > best_gain {
                    (best_gain, best_size) = (gain, party.len());
                }
            }
        }
        party.truncate(best_size);
        movers.retain(|mover| party.iter().all(|&(id, _)| id != mover.id));
        party.iter().for_each(|&(id, cell)| self.send(id, &[cell]));
        let order = |&(_, cell)| Order::Target { from: map.hex(cell), at: defender.hex() };
        party.iter().map(order).collect()
    }

    /// The best way on for a unit that has stopped in the cities of `stops`, and has `reach` left.
    fn best_tour(&mut self, mover: &Mover, stops: &mut Vec<Cell>, reach: Reach) -> Tour {
        let (board, map) = (self.view.board(), self.view.map());
        let start = stops.last().copied().unwrap_or(board[mover.id].cell());
        self.paths.prepare(map, reach);
        board.army(self.view.side().enemy()).for_each(|(_, enemy)| self.paths.block(enemy.cell()));
        self.paths.add_source(start);
        self.paths.spread(None, u32::MAX);
        let (mut end, mut cities) = ((self.value(mover, start), start), Vec::new());
        for cell in self.paths.within(map, start, u32::MAX) {
            if !self.is_free(mover.id, cell) {
                continue;
            }
            if self.is_prize(cell) && !stops.contains(&cell) {
                cities.extend(self.paths.cost(cell).map(|cost| (cost, cell)));
            } else if let value = self.value(mover, cell)
                && value > end.0
            {
                end = (value, cell);
            }
        }
        let prizes: f64 = stops.iter().map(|&city| self.prize(city, city == end.1)).sum();
        let mut best = Tour { stops: [&stops[..], &[end.1]].concat(), value: end.0 + prizes };
        // Only the nearest cities are tried, and fewer at each stop.
        cities.sort_unstable();
        cities.truncate(LONGEST_TOUR - stops.len());
        for (cost, city) in cities {
            stops.push(city);
            let left = Reach { points: reach.points - u32::from(cost), ..reach };
            let tour = self.best_tour(mover, stops, left);
            stops.pop();
            if tour.value > best.value {
                best = tour;
            }
        }
        best
    }

    fn send(&mut self, id: UnitId, stops: &[Cell]) {
        let (map, mut at) = (self.view.map(), self.view.board()[id].cell());
        for &stop in stops {
            let (from, to) = (map.hex(at), map.hex(stop));
            if stop != at {
                let is_advance = self.view.phase() == Phase::Advance;
                self.moves.push(match is_advance {
                    true => Order::Advance { from, to },
                    false => Order::Move { from, to },
                });
                self.occupants.swap(at.index(), stop.index());
                self.captured.push(stop);
                at = stop;
            }
        }
    }

    /// What it is worth to end the phase on a hex.
    fn value(&self, mover: &Mover, cell: Cell) -> f64 {
        if !self.has_reply {
            return 0.0;
        }
        let (view, unit) = (self.view, &self.view.board()[mover.id]);
        let (number, cover) = (|number| self.numbers.get(number), self.cover(cell));
        let distance = mover.city.map_or(0.0, |city| self.cities[city].distances[cell.index()]);
        let mut value =
            number(Number::Cover) * f64::from(cover - 1) - number(Number::Pull) * distance;
        let is_flier = view.rules()[unit.kind].is_air_mobile();
        let attack =
            self.attack_on(cell) * (1.0 + f64::from(is_flier) * number(Number::Care) / 100.0);
        value -= number(Number::Space) * f64::from(self.threats[cell.index()].closeness)
            + number(Number::Unease) * attack / 10.0;
        if attack > 0.0 {
            let [_, loss] = mean_losses(view, attack, unit.strength, cover);
            let is_friend = |side: &Cell| {
                *side != unit.cell() && self.occupants[side.index()] == Some(view.side())
            };
            let friends = view.map().steps().map(|step| cell.step(step)).into_iter();
            value += number(Number::Company) * friends.filter(is_friend).count() as f64
                - number(Number::Fear) * loss;
        }
        if view.map().ground(cell).terrain() == Terrain::City {
            if self.threats[cell.index()].is_reached {
                value += self.rising(Number::Hold);
            }
            if is_flier {
                value += self.rising(Number::Airfield);
            }
        }
        value
    }

    /// What it is worth to take a city, and then to stay or to leave.
    fn prize(&self, city: Cell, is_held: bool) -> f64 {
        let is_lost_again = self.has_reply && !is_held && self.threats[city.index()].is_reached;
        let is_enemys = self.view.map().ground(city).owner().is_some();
        let share = if is_lost_again { 0.25 } else { 0.5 } * if is_enemys { 2.0 } else { 1.0 };
        share * self.rising(Number::Capture)
    }

    /// A price that grows to that of a city as the limit nears.
    fn rising(&self, number: Number) -> f64 {
        self.numbers.get(number) + self.urgency * self.numbers.get(Number::Prize)
    }

    /// The attack that is expected on a hex.
    fn attack_on(&self, cell: Cell) -> f64 {
        let Threat { guns, troops, .. } = self.threats[cell.index()];
        (guns * self.numbers.get(Number::Guns) + troops * self.numbers.get(Number::Troops)) / 100.0
    }

    fn cover(&self, cell: Cell) -> u8 {
        self.view.map().ground(cell).terrain().cover()
    }

    fn is_prize(&self, cell: Cell) -> bool {
        let ground = self.view.map().ground(cell);
        ground.terrain() == Terrain::City
            && ground.owner() != Some(self.view.side())
            && !self.captured.contains(&cell)
    }

    fn is_free(&self, id: UnitId, cell: Cell) -> bool {
        cell == self.view.board()[id].cell()
            || self.occupants[cell.index()].is_none() && self.view.map().ground(cell).is_dry()
    }
}
