//! A small position for each of the computer's skills. It plays red, and blue only passes.

use board_warfare::internals::base::hex::Hex;

use crate::script::{Run, give, lines, machine, map, passes, paths, run};

/// Red's first `turns` turns at the two top levels, with a few seeds, and then where all stand.
fn games(map: &str, army: &str, switches: &str, turns: usize) -> impl Iterator<Item = Run> {
    let orders = format!("dice 1 1 1 1 / {}show", passes(turns));
    [(4, 1), (5, 1), (5, 2), (5, 3)].into_iter().map(move |(level, seed)| {
        let mut machine = machine(map, army);
        machine.files.insert("O".into(), lines(&orders).into());
        run(&mut machine, &format!("/SEED:{seed} /RED:{level} /ORDERS:O {switches}"))
    })
}

fn hex(text: &str) -> Hex {
    let (col, row) = text.split_once(',').unwrap();
    Hex::new(col.parse().unwrap(), row.parse().unwrap())
}

/// Where red's units of a type stand at the end.
fn red_hexes(run: &Run, kind: &str) -> Vec<Hex> {
    let [hexes, sides, kinds] = ["at", "side", "type"].map(|key| run.values("unit", key));
    let places = (0..hexes.len()).filter(|&place| (sides[place], kinds[place]) == ("red", kind));
    places.map(|place| hex(hexes[place])).collect()
}

#[test]
fn it_shares_its_attackers_out_for_two_sure_kills() {
    let army = "blue infantry 6,2 2 / blue infantry 6,8 2 / red armor 3,3 / red armor 3,4 / \
                red armor 3,5 / red armor 4,4 / red armor 4,5 / red armor 4,6";
    for run in games(&paths(12, 12, "."), army, "", 1) {
        assert_eq!(run.values("battle", "odds"), ["7:1", "7:1"], "{:#?}", run.lines);
    }
}

#[test]
fn it_cuts_off_a_retreat_with_a_unit_that_adds_nothing_to_the_odds() {
    let causeway = map("......... .~~~~~~~. ......... .~~~~~~~. ~~~~~~~~~")
        + "road 0,1 n / road 0,0 s / road 1,0 s / road 2,0 s / road 3,0 s / road 4,0 s / \
           road 5,0 s / road 6,0 s / road 7,0 s / road 8,0 s / road 8,1 s";
    let army = "blue armor 6,2 / red infantry 4,2 / red artillery 2,2 / red artillery 3,2 / \
                red mechanized 0,0 1";
    for run in games(&causeway, army, "", 1) {
        assert_eq!(run.values("battle", "odds"), ["3:1"], "{:#?}", run.lines);
        assert_eq!(run.values("eliminated", "side"), ["blue"], "{:#?}", run.lines);
    }
}

#[test]
fn it_holds_a_line_in_the_woods() {
    let belt = map(&"..w......... ".repeat(8));
    let army = "blue armor 6,2 / blue armor 6,3 / blue armor 6,4 / blue armor 6,5 / \
                red infantry 3,2 / red infantry 3,3 / red infantry 3,4 / red infantry 3,5";
    for run in games(&belt, army, "", 1) {
        let line = red_hexes(&run, "infantry");
        let in_woods = line.iter().filter(|hex| hex.col == 2).count();
        assert!(in_woods >= 3 && line.iter().all(|hex| hex.col <= 2), "{line:?}");
    }
}

#[test]
fn it_leaves_bait_alone_if_the_reply_would_cost_more() {
    let bait = "blue infantry 12,5 4 / red armor 7,5 / red armor 7,6";
    let guards = "blue artillery 18,4 / blue artillery 18,5 / blue artillery 18,6 / \
                  blue artillery 17,5 / blue artillery 17,4 / blue artillery 17,6 / \
                  blue armor 16,3 / blue armor 16,4 / blue armor 16,5 / blue armor 16,6";
    for (army, battles) in [(bait.to_owned(), 1), (format!("{bait} / {guards}"), 0)] {
        for run in games(&paths(24, 12, "."), &army, "", 1) {
            assert_eq!(run.only("battle").len(), battles, "{:#?}", run.lines);
        }
    }
}

#[test]
fn it_puts_a_screen_between_its_gun_and_the_enemy() {
    let neck = map("~~~~~....... ~~~~~....... ....w....... ~~~~~....... ~~~~~.......");
    let army = "blue armor 8,2 / blue armor 8,3 / red marines 2,2 / red artillery 4,2";
    for run in games(&neck, army, "", 1) {
        let ([gun], [screen]) =
            (&red_hexes(&run, "artillery")[..], &red_hexes(&run, "marines")[..])
        else {
            panic!("{:#?}", run.lines)
        };
        assert!(gun.col < screen.col, "{:#?}", run.lines);
    }
}

#[test]
fn it_pulls_a_weak_unit_out_of_reach() {
    let army = "blue infantry 12,4 / blue infantry 12,6 / red armor 10,5 1 / red marines 3,5";
    for run in games(&paths(16, 12, "."), army, "", 1) {
        let armor = red_hexes(&run, "armor")[0];
        assert!(["12,4", "12,6"].iter().all(|at| hex(at).distance(armor) > 5), "{:#?}", run.lines);
    }
}

#[test]
fn it_takes_a_city_and_holds_it_for_the_reinforcements() {
    let land = map(&format!("c{0} {1}", ".".repeat(39), format!("{} ", ".".repeat(40)).repeat(5)));
    for run in games(&land, "blue armor 39,5 / red infantry 6,3 / red infantry 7,3", "", 4) {
        assert_eq!(run.values("reinforced", "side"), ["red"; 3], "{:#?}", run.lines);
    }
}

#[test]
fn it_bridges_a_river_and_crosses() {
    let river = map(&"......~~........ ".repeat(8));
    let army = "blue infantry 14,4 / red engineers 2,2 / red armor 1,4 / red armor 2,5 / \
                red marines 1,6";
    for run in games(&river, army, "", 12) {
        assert!(run.only("bridged").len() >= 2, "{:#?}", run.lines);
        assert_eq!(run.values("over", "winner"), ["red"], "{:#?}", run.lines);
    }
}

#[test]
fn it_flies_to_a_city_across_the_sea() {
    let islands =
        map("c..~~~~~~~~~~~~~~..c ...~~~~~~~~~~~~~~... ~~~~~~~~~~~~~~~~~~~~ ~~~~~~~~~..~~~~~~~~~");
    for run in games(&islands, "blue marines 9,3 / red airborne 0,0", "", 1) {
        assert_eq!(red_hexes(&run, "airborne"), [hex("19,0")]);
    }
}

#[test]
fn it_takes_the_city_that_wins_on_points_whatever_the_danger() {
    let town = map("............ ............ ......c..... ............");
    let army = "blue artillery 9,1 / blue artillery 9,2 / blue armor 8,2 2 / red armor 1,2 2";
    for run in games(&town, army, "/TURNS:1", 1) {
        assert_eq!(run.values("over", "winner"), ["red"], "{:#?}", run.lines);
    }
}

#[test]
fn it_finishes_a_won_game_against_scattered_units_in_cover() {
    let woods =
        map(&format!("w{0}m {1} m{0}w", ".".repeat(22), format!("{} ", ".".repeat(24)).repeat(14)));
    let army = "blue marines 0,0 / blue infantry 23,0 / blue infantry 23,15 / red armor 10,8 / \
                red armor 11,8 / red infantry 12,8 / red infantry 10,9 / red artillery 11,9 / \
                red artillery 12,9 / red marines 11,10";
    for run in games(&woods, army, "", 25) {
        assert_eq!(run.values("over", "winner"), ["red"], "{:#?}", run.lines);
    }
}

#[test]
fn it_comes_to_rest_when_there_is_nothing_to_gain() {
    let strait = map(&"..w.....~~~~~~...... .....w..~~~~~~...... ".repeat(4));
    let army = "blue armor 15,4 / blue artillery 14,3 / red armor 1,1 / red infantry 2,5 / \
                red infantry 0,6 / red artillery 1,3";
    for run in games(&strait, army, "/TURNS:25", 16) {
        let late = run.lines.iter().skip_while(|line| !line.starts_with("phase turn=9 "));
        let moves: Vec<_> = late.filter(|line| line.starts_with("moved")).collect();
        assert!(moves.is_empty() && !run.only("moved").is_empty(), "{moves:#?}");
    }
}

#[test]
fn it_reads_a_new_type_by_its_numbers() {
    let types = "type infantry 4 4 1 x1 infantry\ntype rockets 3 2 8 x9 armor\n";
    for level in [1, 3, 4, 5] {
        let mut machine = machine(&paths(16, 8, "."), "blue infantry 12,4 3 / red rockets 2,4")
            .with_file("UNITFILE.DAT", types);
        let run = give(&mut machine, &format!("/RED:{level}"), &passes(1));
        assert_eq!(run.values("battle", "odds"), ["7:1"], "{:#?}", run.lines);
    }
}
