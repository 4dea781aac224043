//! What the computer player promises besides strength, and its weights file.

use board_warfare::internals::base::dice::{Dice, Random};
use board_warfare::internals::base::hex::Hex;
use board_warfare::internals::base::player::{Level, Speed};
use board_warfare::internals::testing::{TestMachine, session};
use board_warfare::internals::wargame::ai::weights::{Weight, Weights};
use board_warfare::internals::wargame::ai::{Computer, Hint};
use board_warfare::internals::wargame::board::{PathGrid, Side};
use board_warfare::internals::wargame::rules::config::Switches;
use board_warfare::internals::wargame::rules::game::{Game, Order, PathSearch, Phase};
use board_warfare::platform::Exit;

use crate::script::{Run, give, lines, machine, map, passes, paths, run};

const SAMPLE: &str = include_str!("../samples/v1/WEIGHTS.DAT");
const SHIPPED: &str = include_str!("../../data/WEIGHTS.DAT");

fn next_order(computer: &mut Computer, game: &Game, paths: &mut PathGrid, level: Level) -> Order {
    loop {
        if let Some(order) = computer.think(game.view(game.side), paths, level, Speed::Slow) {
            return order;
        }
        // Other code uses the path grid between slices.
        *paths = PathGrid::new();
    }
}

/// A small random map, with unit types of any numbers that the file allows.
fn random_game(seed: u64) -> TestMachine {
    let mut random = Random(seed);
    let mut pick = |least: u32, most: u32| least + random.below(most - least + 1);
    let (width, height) = (pick(8, 24), pick(8, 20));
    let (mut rows, mut types, mut army) = (String::new(), String::new(), String::new());
    for _ in 0..height {
        rows.extend((0..width).map(|_| char::from(b"......dd~~wmc"[pick(0, 12) as usize])));
        rows += " ";
    }
    for kind in 0..4 {
        let [strength, movement, range, attack] =
            [pick(1, 9), pick(0, 30), pick(1, 9).pow(pick(0, 1)), pick(1, 9)];
        let abilities = ["", "air", "engineer", "engineer air"][pick(0, 3) as usize];
        types +=
            &format!("type t{kind} {strength} {movement} {range} x{attack} armor {abilities}\n");
        for side in Side::NAMES {
            army += &format!("{side} t{kind} random x{}\n", pick(1, width * height / 24));
        }
    }
    machine(&map(&rows), &army).with_file("UNITFILE.DAT", types + "reinforce t0 t1")
}

#[test]
fn no_level_gives_an_order_that_is_refused_whatever_the_data_files_say() {
    for seed in 0..60 {
        let (blue, red) = (seed % 5 + 1, seed / 5 % 5 + 1);
        let command = format!("/AUTO /SEED:{seed} /TURNS:9 /BLUE:{blue} /RED:{red}");
        // In a test, the session panics at a refused order.
        let run = run(&mut random_game(seed), &command);
        assert_eq!(run.only("over").len(), 1, "{seed}: {:?}", run.lines.last());
    }
}

#[test]
fn no_level_gives_an_order_that_is_refused_under_any_mix_of_advanced_rules() {
    let traits = ["tracked", "antitank sight 6", "flak", "sight 1"];
    for seed in 0..150 {
        let mut random = Random(!seed);
        let switches: Vec<_> =
            Switches::NAMES.into_iter().filter(|_| random.below(3) > 0).collect();
        let mut machine =
            random_game(seed).with_file("ADVANCED.DAT", include_str!("../../data/ADVANCED.DAT"));
        let types = String::from_utf8(machine.files["UNITFILE.DAT"].clone()).unwrap();
        let types = types.lines().zip(traits).map(|(kind, traits)| {
            format!("{kind} {traits} price {} share 3\n", 1 + random.below(20))
        });
        let wings = "type f 4 9 1 x1 fighter fighter price 9 share 4\ntype b 9 30 1 x9 bomber bomber price 9 share 4";
        machine.files.insert("UNITFILE.DAT".into(), (types.collect::<String>() + wings).into());
        machine.files.get_mut("MAPFILE.DAT").unwrap().extend(b"country Edge 3\nland 0,0 1,7");
        let (blue, red, rules) = (seed % 5 + 1, seed / 5 % 5 + 1, switches.join("+"));
        let command = format!("/AUTO /SEED:{seed} /TURNS:9 /BLUE:{blue} /RED:{red} /RULES:{rules}");
        let run = run(&mut machine, &command);
        assert_eq!(run.only("over").len(), 1, "{command}: {:?}", run.lines.last());
    }
}

#[test]
fn the_largest_armies_of_the_strongest_units_overflow_nothing() {
    let types = "type gun 9 30 9 x9 artillery air\ntype tank 9 30 1 x9 armor\n";
    let army =
        "blue gun random x60 / blue tank random x60 / red gun random x20 / red tank random x100";
    let heaviest = SHIPPED.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["tenet", name, _] => format!("tenet {name} 1000\n"),
        [kind @ ("neuron" | "output"), ref row @ ..] => {
            format!("{kind}{}\n", " 511".repeat(row.len()))
        }
        _ => String::new(),
    });
    for weights in [SHIPPED.to_owned(), heaviest.collect()] {
        let mut machine = machine(&paths(24, 24, "c"), army)
            .with_file("UNITFILE.DAT", types)
            .with_file("WEIGHTS.DAT", weights);
        let run = run(&mut machine, "/AUTO /SEED:1 /TURNS:3 /BLUE:5 /RED:4");
        assert_eq!(run.only("over").len(), 1, "{:?}", run.lines.last());
    }
}

#[test]
fn the_dice_to_come_and_earlier_games_change_no_order() {
    let start =
        session(include_str!("../../data/MAPFILE.DAT"), include_str!("../../data/MAPUNITS.DAT"), 3);
    let (mut computer, mut paths) = (Box::new(Computer::new()), Box::new(PathGrid::new()));
    for level in Level::ALL {
        let plans = [1, 2, 3].map(|dice| {
            let (mut game, mut orders) = (Box::new(*start.game()), Vec::new());
            game.dice = Dice::new(Random(dice));
            computer.forget();
            while game.phase != Phase::Advance {
                orders.push(next_order(&mut computer, &game, &mut paths, level));
                game.play(
                    orders[orders.len() - 1],
                    &mut PathSearch::exact(&mut paths),
                    &mut |_| {},
                )
                .unwrap();
            }
            orders
        });
        assert!(plans[0].len() > 2 && plans[0] == plans[1] && plans[0] == plans[2]);
    }
}

#[test]
fn a_saved_game_goes_on_as_the_unbroken_one_does_with_no_data_file() {
    let state = |run: Run| run.only("state").concat();
    for switches in ["/RED:5", "/RED:5 /RULES:advanced"] {
        let whole = give(&mut TestMachine::shipped(), switches, &(passes(5) + "show"));
        let mut first = TestMachine::shipped();
        give(&mut first, switches, &(passes(3) + "save A.SAV"));
        let mut bare = TestMachine::default()
            .with_file("A.SAV", &first.files["A.SAV"])
            .with_file("O", lines(&(passes(2) + "show")));
        assert_eq!(state(run(&mut bare, "/LOAD:A.SAV /ORDERS:O")), state(whole));
    }
}

#[test]
fn a_hint_is_an_order_that_can_be_given_at_once() {
    let army = "blue armor 2,5 / blue armor 3,5 / blue armor 3,6 / red infantry 7,5 2";
    let mut session = session(&paths(12, 12, "."), &lines(army), 1);
    let mut computer = Box::new(Computer::new());
    for _ in [Phase::Move, Phase::Target] {
        let units: Vec<_> = session.game().board.army(Side::Blue).map(|(id, _)| id).collect();
        for id in units {
            let (view, paths) = session.view_to_play();
            let hint = std::iter::repeat_with(|| computer.hint(view, paths, Speed::Slow, id));
            if let Some(Hint::Order(order)) = hint.flatten().next() {
                assert_eq!(order.actor(), Some(view.board()[id].hex()));
                session.play(order).unwrap();
            }
        }
        session.play(Order::End).unwrap();
    }
    while session.next_event().is_some() {}
    assert_eq!(session.game().board.unit_at(Hex::new(7, 5)), None);
    assert_eq!(session.game().board.army(Side::Red).count(), 0);
}

#[test]
fn the_programs_own_weights_are_the_files() {
    let (mut computer, mut own) = (Box::new(Computer::new()), Weights::ZERO);
    computer.load_weights(&mut TestMachine::shipped()).unwrap();
    own.set_as_shipped();
    assert_eq!(*computer.weights(), own);
    assert_ne!(own.network, Weights::ZERO.network);
}

#[test]
fn the_weights_file_changes_the_top_levels_only() {
    for (level, is_changed) in [(3, false), (4, true), (5, true)] {
        let command = format!("/AUTO /SEED:1 /TURNS:2 /BLUE:{level} /RED:{level}");
        let games = [SHIPPED, SAMPLE].map(|weights| {
            run(&mut TestMachine::shipped().with_file("WEIGHTS.DAT", weights), &command)
        });
        assert_eq!(games[1].exit, Exit::Done);
        assert_eq!(games[0].lines != games[1].lines, is_changed);
    }
}

#[test]
fn a_weights_file_may_leave_out_the_later_tenets() {
    let (mut computer, mut shipped) = (Box::new(Computer::new()), Weights::ZERO);
    shipped.set_as_shipped();
    computer.load_weights(&mut TestMachine::new().with_file("WEIGHTS.DAT", SAMPLE)).unwrap();
    assert_ne!(computer.weights().named[..16], shipped.named[..16]);
    assert_eq!(computer.weights().named[16..], shipped.named[16..]);

    let whole = include_str!("../samples/v2/WEIGHTS.DAT");
    computer.load_weights(&mut TestMachine::new().with_file("WEIGHTS.DAT", whole)).unwrap();
    assert_eq!(computer.weights()[Weight::Errand], 512);
}

#[test]
fn a_bad_weights_file_is_reported_by_its_line() {
    let cases = [
        ("tenet caution 1001", "1: found '1001'; expected its value, from 0 to 1000"),
        ("tenet city 1 / tenet CITY 2", "2: a second city; give each tenet once"),
        ("neuron 1 2", "1: the line ends too soon; expected a weight, from -511 to 511"),
        ("layer 1", "1: found 'layer'; expected a keyword (tenet, neuron or output)"),
        ("tenet city 1", "1: found 1 tenet lines; expected 16"),
    ];
    for (text, fault) in cases {
        let run = run(&mut TestMachine::shipped().with_file("WEIGHTS.DAT", lines(text)), "/AUTO");
        assert_eq!(run.lines, [format!("WEIGHTS.DAT:{fault}")]);
        assert_ne!(run.exit, Exit::Done);
    }
}
