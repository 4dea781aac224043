use board_warfare::internals::app::{Mode, Options};
use board_warfare::internals::base::player::{Level, Player, Speed};
use board_warfare::internals::testing::TestMachine;
use board_warfare::platform::Exit;

use crate::script::run;

fn parse(command: &str) -> Options<'_> {
    Options::parse(&command.split(' ').map(str::as_bytes).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_switch_has_many_spellings() {
    for spelling in ["/SEED:7", "-seed=7", "--Seed:7", "/seed 7", "/SEED:7 /SEED:07"] {
        assert_eq!(parse(spelling).seed, Some(7), "{spelling}");
    }
    assert_eq!(parse("FAST").speed, Some(Speed::Fast));
    assert_eq!(parse(r"/MAP:C:\Maps\a=b.map").map, Some(&br"C:\Maps\a=b.map"[..]));
    assert_eq!(parse("/ORDERS:-").mode, Mode::Orders(b"-"));
    assert_eq!(
        parse("/BLUE:Human /RED:5").players,
        [Some(Player::Human), Level::new(5).map(Player::Computer)]
    );
}

#[test]
fn only_a_switch_that_describes_a_game_skips_the_menu() {
    assert!(!parse("fast /NOSOUND").describes_game);
    assert!(
        ["/SEED:1", "/MAP:A", "/LOAD:A", "/RED:1", "/RULES:classic"]
            .iter()
            .all(|switch| parse(switch).describes_game)
    );
}

#[test]
fn a_bad_switch_is_named_with_what_would_be_right() {
    let cases = [
        ("quick", "quick: expected fast, slow or a switch; BW /? lists them"),
        ("/SEEDS:1", "/SEEDS:1: expected fast, slow or a switch; BW /? lists them"),
        ("/SEED:x", "/SEED:x: found 'x'; expected a seed, from 0 to 4294967295"),
        ("/SEED /AUTO", "/SEED: this switch needs a value after a colon; see BW /?"),
        ("/MAP:", "/MAP:: this switch needs a value after a colon; see BW /?"),
        ("/AUTO:1", "/AUTO:1: this switch takes no value"),
        ("/TURNS:0", "/TURNS:0: found '0'; expected a turn limit, from 1 to 9999"),
        ("/RED:6", "/RED:6: found '6'; expected a player (human, 1, 2, 3, 4 or 5)"),
        ("/HANDICAP:999", "/HANDICAP:999: found '999'; expected a percentage, from -90 to 300"),
        ("/AUTO /CHECK", "/CHECK: give only one of /AUTO, /ORDERS, /CHECK and /BENCH"),
        ("/AUTO /RED:human", "/AUTO: the computer plays both sides; give each a level from 1 to 5"),
    ];
    for (command, message) in cases {
        let run = run(&mut TestMachine::new(), command);
        assert_eq!((run.exit, run.lines), (Exit::BadInput, vec![message.to_owned()]));
    }
}

#[test]
fn the_usage_page_fits_one_screen() {
    let run = run(&mut TestMachine::new(), "/?");
    assert_eq!(run.exit, Exit::Done);
    assert!((10..24).contains(&run.lines.len()) && run.lines.iter().all(|line| line.len() < 80));
}

#[test]
fn version_prints_one_line_and_needs_no_files() {
    let line = concat!("Board Warfare ", env!("CARGO_PKG_VERSION"));
    for command in ["/VERSION", "--version", "fast /AUTO /version", "/VERSION /CHECK"] {
        let run = run(&mut TestMachine::new(), command);
        assert_eq!((run.exit, run.lines), (Exit::Done, vec![line.to_owned()]), "{command}");
    }
    for command in ["/? /VERSION", "/VERSION /?"] {
        let page = run(&mut TestMachine::new(), command).lines;
        assert!(page[0] == line && page.iter().any(|line| line.contains("/VERSION")));
    }
}
