//! Times reach and path search on a 64x64 map of mixed ground, all of it passable, and the
//! worst that a move can cost on the largest map.

use core::cmp::Reverse;

use heapless::binary_heap::{BinaryHeap, Max};

use super::{report, time};
use crate::base::dice::Random;
use crate::base::hex::{Direction, Hex};
use crate::base::player::Side;
use crate::platform::Platform;
use crate::wargame::board::{
    Board, Cell, Ground, MAX_EXTENT, MAX_HEXES, Map, Mobility, POINT, PathGrid, Reach, Terrain,
    TypeId, Unit, UnitType,
};
use crate::wargame::rules::classic::AIR_POINTS;
use crate::wargame::rules::game::{Game, Order, PathSearch, Phase};
use crate::wargame::session::Session;

const EXTENT: u8 = 64;
/// The cells of that map, void included.
const MAP_CELLS: usize = 4325;
const ENEMIES: i16 = 30;

pub fn run(platform: &mut dyn Platform, session: &mut Session) {
    let mut loan = session.lend();
    let (game, paths) = loan.game_and_paths();
    let board = &mut game.board;
    fill_with_mixed_ground(board);
    let recruit = |side| Unit::new(side, TypeId(0), 1);
    for col in 0..ENEMIES {
        board.add(recruit(Side::Red), Hex::new(col * 2, 1));
    }
    if let Some(unit) = board.add(recruit(Side::Blue), board.map.centre()) {
        for (name, mobility, points) in
            [("reach", Mobility::Foot, 6), ("reach_air", Mobility::Air, AIR_POINTS)]
        {
            let reach = Reach { mobility, points: (points * POINT).into() };
            let micros = time(platform, &mut || paths.flood(board, unit, reach));
            report(platform, &name, micros);
        }
    }

    let map = &board.map;
    let start = map.cell(Hex::new(0, 0));
    let search = |paths: &mut PathGrid, goal| {
        paths.prepare(map, Reach::unlimited(Mobility::Foot));
        paths.add_source(start);
        paths.spread(goal, u32::MAX);
    };
    search(paths, None);
    let cells = map.hexes().map(|hex| map.cell(hex));
    let goal = cells.max_by_key(|&cell| paths.cost(cell)).unwrap_or(start);
    let micros = time(platform, &mut || search(paths, Some(goal)));
    report(platform, &"path", micros);
    let mut plain = None;
    let micros = time(platform, &mut || plain = plain_dijkstra(map, start, goal));
    report(platform, &"path_binary_heap", micros);
    assert!(paths.cost(goal) == plain, "the two path searches disagree");
    time_longest_moves(platform, game, paths);
}

/// Times the whole check of a move from one corner of the largest map to another.
fn time_longest_moves(platform: &mut dyn Platform, game: &mut Game, paths: &mut PathGrid) {
    type Layout = fn(Hex, &mut Random) -> Terrain;
    const WIDTH: u8 = MAX_EXTENT;
    const HEIGHT: u8 = (MAX_HEXES / WIDTH as usize) as u8;
    // Every hex is searched on the open map. The maze is one corridor, which winds through half of it.
    let layouts: [(_, _, Layout); 2] = [
        ("move_largest", Hex::new(WIDTH as i16 - 1, HEIGHT as i16 - 1), |_, random| mixed(random)),
        ("move_maze", Hex::new(WIDTH as i16 - 2, 0), |hex, _| {
            let gap = if hex.col % 4 == 1 { HEIGHT as i16 - 1 } else { 0 };
            if hex.col % 2 == 1 && hex.row != gap { Terrain::Water } else { Terrain::Mountain }
        }),
    ];
    game.rules.clear_types();
    game.rules.add_type(UnitType { strength: 1, ..UnitType::BLANK });
    (game.side, game.phase, game.verdict) = (Side::Blue, Phase::Move, None);
    for (name, to, terrain) in layouts {
        let (board, from) = (&mut game.board, Hex::new(0, 0));
        board.clear_units();
        board.map.reset(WIDTH, HEIGHT, Terrain::Mountain);
        let mut random = Random(0);
        for hex in board.map.hexes().filter(|&hex| hex != to) {
            board.map.set_terrain(hex, terrain(hex, &mut random));
        }
        let mut unit = Unit::new(Side::Blue, TypeId(0), 1);
        unit.moves = 6 * POINT;
        board.add(unit, from);
        let micros = time(platform, &mut || {
            let checked = game.check(Order::Move { from, to }, &mut PathSearch::exact(paths));
            assert!(checked.is_ok(), "the longest move was refused");
        });
        report(platform, &name, micros);
    }
}

fn mixed(random: &mut Random) -> Terrain {
    use Terrain::{Clear, Desert, Mountain, Woods};
    [Clear, Clear, Clear, Desert, Woods, Mountain][random.below(6) as usize]
}

fn fill_with_mixed_ground(board: &mut Board) {
    let mut random = Random(0);
    board.clear_units();
    board.map.reset(EXTENT, EXTENT, Terrain::Clear);
    for hex in board.map.hexes() {
        board.map.set_terrain(hex, mixed(&mut random));
        if random.below(10) == 0 {
            board.map.add_road(hex, Direction::N);
        }
    }
}

/// The baseline to compare with: the textbook search with a binary heap, on the same map.
#[inline(never)] // Its arrays would stay on the stack for as long as its caller ran.
fn plain_dijkstra(map: &Map, start: Cell, goal: Cell) -> Option<u16> {
    let mut steps = [None; Ground::COUNT];
    for ground in Terrain::ALL
        .into_iter()
        .flat_map(|terrain| [false, true].map(|road| Ground::new(terrain, road, None)))
    {
        steps[ground.index()] = Mobility::Foot.cost(ground);
    }
    let mut costs = [u16::MAX; MAP_CELLS];
    let mut queue = BinaryHeap::<_, Max, 1024>::new();
    costs[start.index()] = 0;
    queue.push(Reverse((0, start))).ok()?;
    while let Some(Reverse((cost, cell))) = queue.pop() {
        if cell == goal {
            return Some(cost);
        }
        if cost > costs[cell.index()] {
            continue;
        }
        for next in map.steps().map(|step| cell.step(step)) {
            let Some(step) = steps[map.ground(next).index()] else { continue };
            let total = cost + u16::from(step);
            if total < costs[next.index()] {
                costs[next.index()] = total;
                queue.push(Reverse((total, next))).ok()?;
            }
        }
    }
    None
}
