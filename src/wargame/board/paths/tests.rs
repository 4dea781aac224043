use pathfinding::prelude::dijkstra_all;

use super::*;
use crate::base::dice::Random;
use crate::base::hex::{Direction, Hex};
use crate::wargame::board::Roads;

fn random_map(random: &mut Random) -> Box<Map> {
    let mut map = Box::new(Map::new());
    map.reset(4 + random.below(30) as u8, 4 + random.below(30) as u8, Terrain::Clear);
    for hex in map.hexes() {
        let terrain = Terrain::ALL[random.below(6) as usize];
        map.set(hex, terrain, Roads((random.below(8) == 0).into()), None);
    }
    map
}

fn random_hex(map: &Map, random: &mut Random) -> Hex {
    Hex::new(random.below(map.width() as u32) as i16, random.below(map.height() as u32) as i16)
}

/// The movement chart, written out again from the rules.
fn chart(map: &Map, mobility: Mobility, hex: Hex) -> Option<u32> {
    use Mobility::*;
    let ordinary = match map.terrain(hex) {
        _ if !map.contains(hex) => return None,
        _ if map.roads(hex).any() => 2,
        Terrain::City => 2,
        _ if mobility == Road => return None,
        Terrain::Water if matches!(mobility, Foot | Advancing | Tracked) => return None,
        Terrain::Woods if mobility == Tracked => 24,
        Terrain::Mountain if mobility == Tracked => 36,
        Terrain::Desert => 3,
        Terrain::Clear => 6,
        Terrain::Woods => 12,
        Terrain::Mountain | Terrain::Water => 18,
    };
    Some(if matches!(mobility, Foot | Wading | Tracked | Road) { ordinary } else { 6 })
}

#[test]
fn costs_agree_with_the_pathfinding_crate() {
    let mut paths = Box::new(PathGrid::new());
    for seed in 0..200 {
        let random = &mut Random(seed);
        let map = random_map(random);
        let mobility = Mobility::ALL[seed as usize % Mobility::ALL.len()];
        let points = if seed % 2 == 0 { u32::MAX } else { random.below(60) };
        let start = random_hex(&map, random);
        let enemies: Vec<Hex> =
            (0..12).map(|_| random_hex(&map, random)).filter(|&hex| hex != start).collect();
        let oracle = dijkstra_all(&start, |hex| {
            let open = Direction::ALL
                .map(|side| hex.neighbor(side))
                .into_iter()
                .filter(|next| !enemies.contains(next));
            open.filter_map(|next| Some((next, chart(&map, mobility, next)?))).collect::<Vec<_>>()
        });

        paths.prepare(&map, Reach { mobility, points });
        enemies.iter().for_each(|&enemy| paths.block(map.cell(enemy)));
        paths.add_source(map.cell(start));
        // Odd slices show that pausing changes nothing.
        while paths.spread(None, 1 + seed as u32 % 50) == Progress::Paused {}

        for hex in map.hexes() {
            let cheapest =
                if hex == start { Some(0) } else { oracle.get(&hex).map(|&(_, cost)| cost) };
            let expected = cheapest.filter(|&cost| cost <= points);
            assert_eq!(paths.cost(map.cell(hex)).map(u32::from), expected, "seed {seed}, {hex}");
            if let Some(cost) = expected {
                let path: Vec<Hex> =
                    paths.way_back(map.cell(hex)).map(|cell| map.hex(cell)).collect();
                assert_eq!(path.last(), Some(&start));
                assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
                assert_eq!(paths.exact_cost(&map, map.cell(hex)), cost);
            }
        }
    }
}

#[test]
fn a_search_that_ends_early_is_exact_wherever_it_reached() {
    let (mut whole, mut early) = (Box::new(PathGrid::new()), Box::new(PathGrid::new()));
    for seed in 0..100 {
        let random = &mut Random(seed);
        let map = random_map(random);
        let [start, goal] = [(); 2].map(|()| map.cell(random_hex(&map, random)));
        for paths in [&mut whole, &mut early] {
            paths.prepare(&map, Reach::unlimited(Mobility::Wading));
            paths.add_source(start);
        }
        whole.spread(None, u32::MAX);
        if early.spread(Some(goal), 150) == Progress::Paused {
            assert_eq!(early.settled(), 150);
            early.stop();
        } else {
            assert!(early.is_reached(goal));
        }
        for cell in map.hexes().map(|hex| map.cell(hex)).filter(|&cell| early.is_reached(cell)) {
            assert_eq!(
                (early.cost(cell), early.previous(cell)),
                (whole.cost(cell), whole.previous(cell))
            );
        }
    }
}

#[test]
fn several_sources_give_the_cost_from_the_nearest() {
    let (mut map, mut paths) = (Box::new(Map::new()), Box::new(PathGrid::new()));
    map.reset(12, 12, Terrain::Clear);
    let sources = [Hex::new(0, 0), Hex::new(9, 7), Hex::new(9, 7)];
    paths.prepare(&map, Reach::unlimited(Mobility::Foot));
    sources.iter().for_each(|&source| paths.add_source(map.cell(source)));
    paths.spread(None, u32::MAX);
    for hex in map.hexes() {
        let nearest = sources.iter().map(|source| source.distance(hex) * 6).min();
        assert_eq!(paths.cost(map.cell(hex)), nearest);
    }
}

#[test]
fn a_maze_can_cost_more_than_16_bits() {
    let (mut map, mut paths) = (Box::new(Map::new()), Box::new(PathGrid::new()));
    map.reset(128, 64, Terrain::Mountain);
    for hex in map.hexes().filter(|hex| hex.col % 2 == 1) {
        if hex.row != if hex.col % 4 == 1 { 63 } else { 0 } {
            map.set_terrain(hex, Terrain::Water);
        }
    }
    paths.prepare(&map, Reach::unlimited(Mobility::Foot));
    paths.add_source(map.cell(Hex::new(0, 0)));
    paths.spread(None, u32::MAX);
    let end = map.cell(Hex::new(126, 0));
    let steps = paths.way_back(end).count() as u32 - 1;
    assert!(steps * 18 > 65_535);
    assert_eq!((paths.cost(end), paths.exact_cost(&map, end)), (Some(u16::MAX), steps * 18));
}

#[test]
fn the_set_of_reached_cells_widens_by_one_hex() {
    let (mut random, mut paths, mut cells) = (Random(7), Box::new(PathGrid::new()), CellSet::EMPTY);
    for _ in 0..200 {
        let map = random_map(&mut random);
        paths.prepare(&map, Reach { mobility: Mobility::Foot, points: random.below(200) });
        paths.add_source(map.cell(random_hex(&map, &mut random)));
        paths.spread(None, u32::MAX);
        let is_reached = |hex| map.contains(hex) && paths.is_reached(map.cell(hex));
        let mut reached: Vec<_> =
            map.hexes().filter(|&hex| is_reached(hex)).map(|hex| map.cell(hex)).collect();
        reached.sort();
        paths.list_reached(&map, &mut cells);
        assert_eq!(cells.iter().collect::<Vec<_>>(), reached);
        cells.widen(map.steps());
        for hex in map.hexes() {
            assert_eq!(cells.contains(map.cell(hex)), hex.spiral(1).any(is_reached), "{hex}");
        }
    }
}
