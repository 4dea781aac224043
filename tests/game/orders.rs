//! The order language, undo, and what batch mode prints.

use board_warfare::platform::Exit;

use crate::script::*;

const SKIRMISH: &str = "blue armor 0,0 / blue artillery 1,0 / red armor 0,3";

#[test]
fn a_refused_order_names_its_line_and_the_next_is_read() {
    let run = play(
        &plain(),
        SKIRMISH,
        "; plan / \nfly 0,0 / move 0,0 / move 0,0 0;1 / end now / dice 7 / save / MOVE 0 , 0\t0, 1 ; go",
    );
    assert_eq!(run.values("refused", "line"), ["3", "4", "5", "6", "7", "8"]);
    assert!(run.reasons()[0].starts_with("found 'fly'; expected an order (move, bridge,"));
    assert_eq!(
        run.reasons()[1],
        "the line ends too soon; expected a hex, as column,row (such as 3,1)"
    );
    assert_eq!(
        run.reasons()[3..5],
        [
            "found 'now'; expected the end of the line",
            "found '7'; expected a die roll, from 1 to 6"
        ]
    );
    assert_eq!(run.only("moved"), ["moved from=0,0 to=0,1 cost=6"]);
    assert_eq!(run.exit, Exit::OrderRefused);
    assert_eq!(play(&plain(), SKIRMISH, "end").exit, Exit::Done);
}

#[test]
fn an_overlong_order_is_refused_and_the_next_is_read() {
    let run = play(&plain(), SKIRMISH, &format!("{} / end", "x".repeat(5000)));
    assert_eq!(run.reasons(), ["the line is too long; the most is 1000 characters"]);
    assert_eq!(run.only("phase").len(), 2);
}

#[test]
fn a_missing_order_file_is_a_bad_file() {
    let run = run(&mut machine(&plain(), SKIRMISH), "/ORDERS:NONE.TXT");
    assert_eq!(
        (run.exit, run.lines),
        (Exit::BadInput, vec!["NONE.TXT: there is no such file".to_owned()])
    );
}

#[test]
fn dice_lines_queue_up_to_64_rolls() {
    let orders = format!(
        "dice 2 / dice{} / dice 1 1 / dice 1 / dice 1 / move 0,0 0,2 / end / target 0,2 0,3 / end",
        " 3".repeat(62)
    );
    let run = play(&plain(), SKIRMISH, &orders);
    assert_eq!(run.values("refused", "line"), ["3", "5"]);
    assert_eq!(run.values("battle", "die"), ["2"]);
}

#[test]
fn undo_goes_back_through_phases_to_the_turns_start() {
    let orders = "show / move 0,0 0,2 / show / end / show / target 0,2 0,3 / show / undo / show / undo / show / undo / show / undo";
    let run = play(&plain(), SKIRMISH, orders);
    let hashes = run.values("state", "hash");
    assert!(hashes.iter().eq(hashes.iter().rev()));
    assert!(hashes[..4].windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(run.values("phase", "name"), ["move", "target", "move"]);
    assert_eq!(run.reasons(), ["there is nothing to undo in this turn"]);
}

#[test]
fn undo_stops_at_a_die_roll_and_at_the_other_sides_turn() {
    let orders = "dice 1 / move 0,0 0,2 / end / target 0,2 0,3 / end / show / advance 0,2 0,3 / undo / show / undo / end / undo";
    let run = play(&plain(), SKIRMISH, orders);
    assert_eq!(run.values("state", "hash")[0], run.values("state", "hash")[1]);
    assert_eq!(
        run.reasons(),
        ["undo cannot go back past a die roll", "there is nothing to undo in this turn"]
    );
}

#[test]
fn undo_crosses_a_target_phase_with_no_battle_and_leaves_queued_dice() {
    let run =
        play(&plain(), SKIRMISH, "move 0,0 0,2 / end / end / dice 2 / undo / target 0,2 0,3 / end");
    assert_eq!(run.values("battle", "die"), ["2"]);
}

#[test]
fn a_computer_side_plays_when_its_turn_comes() {
    let run = give(&mut machine(&plain(), SKIRMISH), "/RED:2", &(passes(1) + "show"));
    assert_eq!([run.values("state", "turn"), run.values("state", "side")], [["2"], ["blue"]]);
}

#[test]
fn auto_repeats_from_its_seed_and_ends_by_turn_100() {
    let machine =
        &mut machine(&paths(16, 16, "."), "blue armor random x4 / red infantry random x6");
    let games = ["/AUTO /SEED:5", "/AUTO /SEED:5", "/AUTO /SEED:6"]
        .map(|command| run(machine, command).lines);
    assert!(games[0] == games[1] && games[0] != games[2]);
    machine.clock.set(5);
    let unseeded = run(machine, "/AUTO").lines;
    assert_eq!((unseeded[0].as_str(), &unseeded[1..]), ("game seed=5", &games[0][..]));

    let moat =
        &mut crate::script::machine(&map(".~~~ ~~~~ ~~~~ ~~~."), "blue armor 0,0 / red armor 3,3");
    assert_eq!(run(moat, "/AUTO").only("over"), ["over turn=100 winner=draw"]);
}
