//! Scripted opponents with one tactic each. They test the levels against styles that training never
//! meets.

use board_warfare::internals::wargame::board::{Cell, PathGrid, Reach, Terrain, UnitId};
use board_warfare::internals::wargame::rules::game::{Order, Phase, View};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Charges the nearest enemy and attacks it, whatever the odds.
    Rusher,
    /// Holds one city, takes cover around it and waits.
    Turtle,
    /// Sends every unit to the nearest city that it does not own.
    Grabber,
}

pub struct Script {
    style: Style,
    /// The units that have had their order in this phase.
    done: Vec<UnitId>,
    /// The cities that units have set out for in this phase.
    claims: Vec<Cell>,
}

impl Script {
    pub fn named(name: &str) -> Option<Self> {
        let style = match name {
            "rusher" => Style::Rusher,
            "turtle" => Style::Turtle,
            "grabber" => Style::Grabber,
            _ => return None,
        };
        Some(Self { style, done: Vec::new(), claims: Vec::new() })
    }

    /// None leaves the phase to level 2, which picks the targets of the turtle and the grabber.
    pub fn order(&mut self, view: View, paths: &mut PathGrid) -> Option<Order> {
        if view.phase() == Phase::Target && self.style != Style::Rusher {
            return None;
        }
        for (id, _) in view.board().army(view.side()) {
            if !self.done.contains(&id) {
                self.done.push(id);
                let order = match view.phase() {
                    Phase::Move => self.walk(view, paths, id),
                    Phase::Target => attack_nearest(view, id),
                    _ => None,
                };
                if order.is_some() {
                    return order;
                }
            }
        }
        self.done.clear();
        self.claims.clear();
        Some(Order::End)
    }

    fn walk(&mut self, view: View, paths: &mut PathGrid, id: UnitId) -> Option<Order> {
        let (board, map, unit) = (view.board(), view.map(), &view.board()[id]);
        let is_open = |&city: &Cell| {
            map.ground(city).owner() != Some(view.side()) && !self.claims.contains(&city)
        };
        let cities: Vec<Cell> = map.cities().filter(is_open).collect();
        let goals: Vec<Cell> = match self.style {
            Style::Turtle => return dig_in(view, paths, id),
            Style::Grabber if !cities.is_empty() => cities,
            _ if attack_nearest(view, id).is_some() => return None,
            _ => board.army(view.side().enemy()).map(|(_, enemy)| enemy.cell()).collect(),
        };
        let path = path_to(view, paths, id, &goals);
        self.claims.extend(path.last());
        paths.flood(board, id, view.reach(id));
        let stops =
            path.into_iter().filter(|&cell| paths.is_reached(cell) && view.can_stop(id, cell));
        let mut to = None;
        for hex in stops.map(|cell| map.hex(cell)) {
            to = Some(hex);
            let range = view.rules()[unit.kind].range.into();
            let is_enemy_in_range = board
                .army(view.side().enemy())
                .any(|(_, enemy)| enemy.hex().distance(hex) <= range);
            if self.style == Style::Rusher && is_enemy_in_range {
                break;
            }
        }
        Some(Order::Move { from: unit.hex(), to: to? })
    }
}

/// The cheapest path from a unit to the nearest of `goals`, round its friends where it ends.
fn path_to(view: View, paths: &mut PathGrid, id: UnitId, goals: &[Cell]) -> Vec<Cell> {
    let (board, start) = (view.board(), view.board()[id].cell());
    for avoids_units in [true, false] {
        paths.prepare(view.map(), Reach::unlimited(view.reach(id).mobility));
        let beside_goals =
            goals.iter().flat_map(|goal| view.map().steps().map(|step| goal.step(step)));
        for cell in beside_goals {
            if avoids_units && cell != start && board.occupant(cell).is_some() {
                paths.block(cell);
            }
        }
        goals.iter().for_each(|&goal| paths.add_source(goal));
        paths.spread(Some(start), u32::MAX);
        if paths.is_reached(start) {
            return paths.way_back(start).collect();
        }
    }
    Vec::new()
}

/// Goes to the best cover near the army's own city.
fn dig_in(view: View, paths: &mut PathGrid, id: UnitId) -> Option<Order> {
    let (board, map, unit) = (view.board(), view.map(), &view.board()[id]);
    let remoteness = |&city: &Cell| -> u16 {
        board.army(view.side()).map(|(_, friend)| friend.hex().distance(map.hex(city))).sum()
    };
    let home = map.cities().min_by_key(remoteness).map_or(unit.hex(), |city| map.hex(city));
    paths.flood(board, id, view.reach(id));
    let to = map
        .hexes()
        .filter(|&hex| paths.is_reached(map.cell(hex)))
        .filter(|&hex| hex == unit.hex() || view.can_stop(id, map.cell(hex)))
        .min_by_key(|&hex| {
            let is_bare = map.terrain(hex).cover() == 1;
            let is_wet = map.terrain(hex) == Terrain::Water;
            (hex.distance(home) + 3 * u16::from(is_bare) + 3 * u16::from(is_wet), hex != unit.hex())
        })?;
    (to != unit.hex()).then_some(Order::Move { from: unit.hex(), to })
}

fn attack_nearest(view: View, id: UnitId) -> Option<Order> {
    let unit = &view.board()[id];
    let enemies = view.board().army(view.side().enemy()).map(|(_, enemy)| enemy.hex());
    let (from, range) = (unit.hex(), view.rules()[unit.kind].range);
    let at = enemies.min_by_key(|at| at.distance(from))?;
    (at.distance(from) <= range.into()).then_some(Order::Target { from, at })
}
