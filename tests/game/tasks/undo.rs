//! Undo and saves, with standing orders.

use board_warfare::internals::wargame::session::Session;

use super::*;

const ARMY: &str = "blue infantry 1,0 / blue armor 5,0 / blue armor 9,0 / red armor 9,12";
const SAMPLE: &[u8] = include_bytes!("../../samples/v2/STANDING.SAV");

#[test]
fn each_order_is_one_step_that_restores_the_standing_orders_also_after_a_load() {
    let start = format!("goto 1,0 1,20 / goto 5,0 5,8 / {}", passes(2));
    let orders =
        ["sleep 9,0", "march 5,6", "delegate", "goto 9,0 9,3", "wake 1,4", "goto 1,4 1,29"];
    let orders = [&orders[..], &["sleep 9,3", "move 9,3 9,4", "end", "sleep 1,8"]].concat();
    let machine = &mut machine(&field(), ARMY);
    let forward =
        give(machine, "", &format!("{start}show / {} / save A.SAV", orders.join(" / show / ")));
    assert_eq!(forward.reasons(), [""; 0]);
    let back = give(machine, "/LOAD:A.SAV", &("undo / show / ".repeat(orders.len()) + "undo"));
    let (forward, shown) = (forward.only("unit state"), back.only("unit state"));
    assert!(forward.chunks(5).eq(shown.chunks(5).rev()), "{forward:#?} {shown:#?}");
    assert_eq!(back.reasons(), ["there is nothing to undo in this turn"]);
}

#[test]
fn the_end_of_the_phase_takes_its_marches_back_with_it() {
    let orders = format!("goto 1,0 1,6 / {}end / dice 4 / undo / show", passes(2));
    let run = play(&field(), ARMY, &orders);
    assert_eq!((run.only("arrived").len(), run.standing()), (1, vec!["at=1,4 goal=1,6".into()]));
    assert_eq!(run.only("phase").last(), Some(&"phase turn=2 side=blue name=move"));
}

#[test]
fn undo_puts_back_to_sleep_an_enemy_that_the_move_woke() {
    let orders = format!("sleep 9,0 / {}move 9,12 9,6 / {}", passes(1), passes(2));
    let run = play(&field(), ARMY, &(orders + "move 9,6 9,2 / undo / show"));
    assert_eq!((run.only("woke").len(), run.standing()), (1, vec!["at=9,0 asleep=yes".into()]));
}

#[test]
fn undo_does_not_point_at_an_enemy_that_the_order_woke() {
    // Red's scouts see the city, and its sleeper is behind the woods.
    let land = map("c....... .w...... ww...... ........ ........");
    let army = "blue infantry 0,0 / red infantry 0,3 / red recon 5,0";
    let machine = &mut machine(&land, army);
    let orders = format!("{}sleep 0,3 / {}buy infantry 0,1 / show", passes(9), passes(1));
    let run = give(machine, "/RULES:sight+purchase+types", &(orders + " / save A.SAV"));
    assert_eq!((run.reasons(), run.values("unit", "at")), (vec![], vec!["0,0", "0,1"]));
    assert_eq!(give(machine, "/LOAD:A.SAV /REFEREE", "").values("woke", "at"), ["0,3"]);
    let mut session = Box::new(Session::new());
    session.load(machine, b"A.SAV").unwrap();
    assert_eq!(session.undo().unwrap().at, None);
}

#[test]
fn no_part_of_an_order_that_revealed_something_is_undone() {
    // The armor sees new ground, and then the infantry walks where all has been seen.
    let army = "blue armor 1,5 / blue infantry 1,0 / blue recon 2,4 / red armor 15,29";
    let run = under("sight", &field(), army, "send 1,5 1,0 1,20 / undo");
    assert_eq!(run.only("moved").len(), 2);
    assert_eq!(run.reasons(), ["undo cannot go back past a discovery or a die roll"]);
}

#[test]
fn past_its_limits_undo_names_them_also_after_a_load() {
    let limits = [
        ("face 1,0 n / face 1,0 s / ", 260, 512, "only the latest 512 orders can be undone"),
        ("sleep 1,0 / wake 1,0 / ", 100, 128, "undo keeps only the latest standing orders"),
    ];
    for (pair, times, kept, reason) in limits {
        let machine = &mut machine(&field(), "blue garrison 1,0 / red garrison 15,29");
        let switches = "/RULES:legions /MAP:MAPFILE.DAT /ARMY:MAPUNITS.DAT";
        give(machine, switches, &(pair.repeat(times) + "undo / undo / undo / save A.SAV"));
        let run = give(machine, "/LOAD:A.SAV", &"undo / ".repeat(kept - 2));
        assert_eq!((run.only("undone").len(), run.reasons()), (kept - 3, vec![reason]));
    }
}

#[test]
fn the_sample_keeps_its_marches_its_sleeper_and_its_undo() {
    let machine = &mut machine(&field(), ARMY).with_file("A.SAV", SAMPLE);
    let run = give(machine, "/LOAD:A.SAV", "show / undo / undo / show");
    let shown = ["at=1,4 goal=1,20", "at=5,6 goal=5,20", "at=5,4 goal=5,19", "at=13,0 asleep=yes"];
    assert_eq!(run.standing()[..4], shown);
    assert_eq!(run.standing()[4..], shown[..1]);
}
