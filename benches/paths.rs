//! Our path search against the `pathfinding` crate's, natively, on the same queries.

use std::time::Instant;

use board_warfare::internals::base::dice::Random;
use board_warfare::internals::wargame::board::{Cell, Map, Mobility, PathGrid, Reach, Roads};
use board_warfare::internals::wargame::mapgen;
use pathfinding::prelude::{astar, dijkstra};

const MAPS: u32 = 20;
const QUERIES_A_MAP: usize = 200;
const ROUNDS: usize = 5;

struct Query<'a> {
    map: &'a Map,
    from: Cell,
    to: Cell,
}

impl Query<'_> {
    fn ours(&self, paths: &mut PathGrid) -> Option<u32> {
        paths.prepare(self.map, Reach::unlimited(Mobility::Foot));
        paths.add_source(self.from);
        paths.spread(Some(self.to), u32::MAX);
        // Walking the path back matches the list that the crate returns.
        paths.is_reached(self.to).then(|| paths.exact_cost(self.map, self.to))
    }

    fn steps(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        let neighbors = self.map.steps().into_iter().map(move |step| cell.step(step));
        neighbors
            .filter_map(|next| Some((next, Mobility::Foot.cost(self.map.ground(next))?.into())))
    }

    fn dijkstra(&self) -> Option<u32> {
        dijkstra(&self.from, |&cell| self.steps(cell), |&cell| cell == self.to)
            .map(|(_, cost)| cost)
    }

    fn astar(&self) -> Option<u32> {
        let goal = self.map.hex(self.to);
        let at_least =
            |&cell: &Cell| u32::from(self.map.hex(cell).distance(goal)) * u32::from(Roads::COST);
        astar(&self.from, |&cell| self.steps(cell), at_least, |&cell| cell == self.to)
            .map(|(_, cost)| cost)
    }
}

fn main() {
    let (mut paths, mut random) = (PathGrid::new(), Random(1));
    let mut maps = vec![Map::new(); MAPS as usize];
    for (map, seed) in maps.iter_mut().zip(0..) {
        mapgen::generate(map, 64, 64, seed, &mut paths);
    }
    let mut queries = Vec::new();
    for map in &maps {
        let land: Vec<_> = map.hexes().filter(|&hex| map.ground_at(hex).is_land()).collect();
        let mut anywhere = || map.cell(land[random.below(land.len() as u32) as usize]);
        queries.extend((0..QUERIES_A_MAP).map(|_| Query { map, from: anywhere(), to: anywhere() }));
    }
    let ours = measure("native_path", &queries, |query| query.ours(&mut paths));
    assert_eq!(ours, measure("native_pathfinding_dijkstra", &queries, Query::dijkstra));
    assert_eq!(ours, measure("native_pathfinding_astar", &queries, Query::astar));
}

/// Prints the mean time of a query in the quickest round, and returns the costs found.
fn measure<'a>(
    name: &str,
    queries: &[Query<'a>],
    mut search: impl FnMut(&Query<'a>) -> Option<u32>,
) -> Vec<Option<u32>> {
    let mut costs = Vec::new();
    let rounds = (0..ROUNDS).map(|_| {
        let start = Instant::now();
        costs = queries.iter().map(&mut search).collect();
        start.elapsed()
    });
    let best = rounds.min().unwrap_or_default();
    println!("bench name={name} us={:.1}", best.as_secs_f64() * 1e6 / queries.len() as f64);
    costs
}
