//! The danger map, against moving each enemy to every hex in turn.

use board_warfare::internals::base::dice::Random;
use board_warfare::internals::base::hex::{Direction, Hex};
use board_warfare::internals::base::player::Player;
use board_warfare::internals::testing::{self, fuzz, twins};
use board_warfare::internals::wargame::board::{
    CellSet, Mobility, PathGrid, Reach, Side, Terrain, TypeId, Unit,
};
use board_warfare::internals::wargame::mapgen;
use board_warfare::internals::wargame::rules::advanced::engineering::Mine;
use board_warfare::internals::wargame::rules::classic::fresh_reach_on;
use board_warfare::internals::wargame::rules::config::Switches;
use board_warfare::internals::wargame::rules::game::{DANGER_GRADES, View};
use board_warfare::internals::wargame::session::{Session, Setup};

/// The grade of each hex, row by row.
fn grades(view: View) -> Vec<u8> {
    let (map, mut bits) = (view.map(), [CellSet::EMPTY; 2]);
    view.grade_danger(&mut Box::new(PathGrid::new()), &mut bits);
    let grade = |cell| u8::from(bits[0].contains(cell)) + 2 * u8::from(bits[1].contains(cell));
    map.hexes().map(|hex| grade(map.cell(hex))).collect()
}

/// Every hex where an enemy could end its move, by trying each step until none finds a cheaper way.
fn stops(view: View, unit: &Unit, start: Hex, reach: Reach) -> Vec<Hex> {
    let (board, map, flies) = (view.board(), view.map(), reach.mobility == Mobility::Air);
    let is_held = |hex| board.unit_at(hex).is_some_and(|id| board[id].side == view.side());
    let mines = &view.advanced().mines[view.side() as usize];
    let mut costs = vec![u32::MAX; map.cell_count()];
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((hex, cost)) = queue.pop_front() {
        if cost > reach.points || cost >= costs[map.cell(hex).index()] {
            continue;
        }
        costs[map.cell(hex).index()] = cost;
        if !flies && hex != start && mines.iter().any(|mine| mine.hex == hex) {
            continue;
        }
        for next in Direction::ALL.map(|side| hex.neighbor(side)) {
            if let Some(step) = reach.mobility.cost(map.ground_at(next).opened())
                && (!is_held(next) || flies && board.allows_overflight)
            {
                queue.push_back((next, cost + u32::from(step)));
            }
        }
    }
    let can_stop = |hex| view.rules()[unit.kind].on_foot().cost(map.ground_at(hex).opened());
    let reached = map.hexes().filter(|&hex| costs[map.cell(hex).index()] < u32::MAX);
    reached.filter(|&hex| hex == start || !is_held(hex) && can_stop(hex).is_some()).collect()
}

fn grades_by_brute_force(view: View) -> Vec<u8> {
    let (map, rules, enemy) = (view.map(), view.rules(), view.side().enemy());
    let seen = view.board().army(enemy);
    let seen = seen.map(|(id, unit)| (unit.kind, unit.strength, unit.hex(), view.fresh_reach(id)));
    let ghosts = view.ghosts().map(|it| {
        (it.kind, it.strength, it.hex, fresh_reach_on(map.ground_at(it.hex), &rules[it.kind]))
    });
    let (infantry, mut sums) = (Unit::new(view.side(), TypeId(0), 4), vec![0; map.cell_count()]);
    for (kind, strength, start, reach) in seen.chain(ghosts) {
        let (unit, mut hit) = (Unit::new(enemy, kind, strength), vec![false; map.cell_count()]);
        for stop in stops(view, &unit, start, reach) {
            for hex in stop.spiral(rules[kind].range.into()).filter(|&hex| map.contains(hex)) {
                if !std::mem::replace(&mut hit[map.cell(hex).index()], true) {
                    sums[map.cell(hex).index()] +=
                        rules.attack_on(&unit, &infantry, map.ground_at(hex));
                }
            }
        }
    }
    let grade = |sum: u16| DANGER_GRADES.iter().filter(|&&least| sum >= least.into()).count() as u8;
    map.hexes().map(|hex| grade(sums[map.cell(hex).index()])).collect()
}

#[test]
fn it_agrees_with_brute_force_in_random_games_of_every_ruleset() {
    let mut counts = [0; 4];
    for seed in 0..60 {
        let (mut session, mut random) = fuzz::random_session(seed);
        fuzz::play_at_random(&mut session, random.below(200), &mut random);
        let view = session.view_to_play().0;
        let found = grades(view);
        assert_eq!(found, grades_by_brute_force(view), "seed {seed}");
        found.into_iter().for_each(|grade| counts[usize::from(grade)] += 1);
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn it_agrees_with_brute_force_on_large_maps_with_flights_guns_and_mines() {
    let sizes = [(128, 64), (64, 128), (64, 48), (45, 31), (70, 30), (128, 4), (4, 128), (50, 62)];
    for ((width, height), seed) in sizes.into_iter().zip(0..) {
        let air = [Switches::empty(), Switches::AIRCRAFT][seed as usize / 2 % 2];
        let switches = Switches::ROUGH | Switches::ENGINEERING | air;
        let map = format!("size 4 4\nterrain\n{}", "....\n".repeat(4));
        let session = testing::session_with(switches, &map, "blue armor 0,0\nred armor 3,3", 1);
        let (mut game, mut random) = (Box::new(*session.game()), Random(seed.into()));
        game.board.clear_units();
        mapgen::generate(&mut game.board.map, width, height, seed, &mut Box::new(PathGrid::new()));
        let land = game.board.map.hexes().filter(|&hex| game.board.map.ground_at(hex).is_land());
        let land: Vec<_> = land.collect();
        for place in 0..200 {
            // In every second game all stand close together.
            let hex = land[random.below(land.len() as u32 / (1 + seed % 2 * 3)) as usize];
            let (side, kind) = match place {
                0..3 => (Side::Red, 5 + place % 2),
                3..50 => (Side::Red, random.below(8) as u8),
                _ => (Side::Blue, 0),
            };
            match place {
                0..3 => game.board.map.set_terrain(hex, Terrain::City),
                170.. => {
                    game.extra.advanced_mut().mines[0].push(Mine { hex, is_found: false });
                    continue;
                }
                _ => {}
            }
            game.board.add(Unit::new(side, TypeId(kind), 1 + random.below(9) as u8), hex);
        }
        let view = game.view(Side::Blue);
        assert!(grades(view) == grades_by_brute_force(view), "{width} by {height}");
    }
}

#[test]
fn a_gun_adds_its_range_to_its_move_and_a_unit_bars_a_causeway() {
    let row = |army: &str| {
        let sea = "~".repeat(14);
        let map = format!("size 14 4\nterrain\nc.............\n{sea}\n{sea}\n{sea}");
        let found = grades(testing::session(&map, army, 1).view());
        found[..14].iter().map(|grade| grade.to_string()).collect::<String>()
    };
    assert_eq!(row("blue armor 13,0\nred artillery 1,0"), "11111111110000");
    assert_eq!(row("blue armor 13,0\nred artillery 1,0\nred armor 2,0"), "22222222220000");
    assert_eq!(row("blue armor 4,0\nred artillery 1,0\nred armor 2,0"), "22222111000000");
    assert_eq!(row("blue armor 4,0\nred airborne 1,0"), "11111000000000");
    assert_eq!(row("blue armor 4,0\nred airborne 0,0"), "11111111111111");
}

#[test]
fn it_is_the_same_whatever_is_hidden() {
    for (seed, [one, other]) in twins::pairs(30) {
        assert_eq!(grades(one.view()), grades(other.view()), "seed {seed}");
    }
}

#[test]
fn a_type_that_flies_wades_bogs_down_and_fires_far_is_mapped_too() {
    let map = include_str!("../../data/MAPFILE.DAT");
    for abilities in ["air tracked", "air engineer"] {
        let types = format!(
            "type infantry 4 4 1 x1 infantry\ntype gunship 9 30 3 x2 armor {abilities}\n\
             type siege 9 30 9 x9 artillery"
        );
        let army = "blue infantry random x40\nred gunship 30,10\nred siege random x2";
        let mut machine = testing::TestMachine::new()
            .with_file("UNITFILE.DAT", types)
            .with_file("MAPFILE.DAT", map)
            .with_file("MAPUNITS.DAT", army);
        let (mut session, players) = (Box::new(Session::new()), [Player::Human; 2]);
        let setup = Setup { switches: Switches::ROUGH, ..Setup::new(players, 1) };
        session.start(&mut machine, &setup).unwrap();
        let mut game = Box::new(*session.game());
        for _ in 0..2 {
            let view = game.view(Side::Blue);
            assert!(grades(view) == grades_by_brute_force(view), "{abilities}");
            for id in game.board.ids_of(Side::Red).iter() {
                if game.board[id].kind == TypeId(2) {
                    game.board.remove(id);
                }
            }
        }
    }
}
