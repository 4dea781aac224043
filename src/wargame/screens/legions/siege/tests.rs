use super::*;
use crate::base::dice::Random;
use crate::testing::TestMachine;
use crate::testing::script::{Script, parse, random_script};
use crate::testing::sieges::{fortress, random_siege};
use crate::ui::shell::{Flow, Shell};
use crate::wargame::battles::siege::{COLUMNS, Grade, Outcome, ROWS};

/// Plays both sides from a script. Returns the siege and all the text that was shown.
fn play(mut siege: Siege, script: Script, wait_tenths: u32) -> (Siege, String) {
    let (mut machine, mut canvas) = (TestMachine::new(), Box::new(Canvas::new()));
    machine.attach_script(script, wait_tenths);
    let shell = &mut Shell::new(&mut machine, &mut canvas, Default::default());
    let mut siege_screen = SiegeScreen::new(Side::Blue);
    let mut run = || -> Flow {
        while siege.outcome.is_none() {
            let mut events = Vec::new();
            if siege.role_to_act().is_none() {
                siege.step(&mut |event| events.push(event));
            } else if let Ok(order) = siege_screen.ask(shell, &siege, "")? {
                siege.apply(order, &mut |event| events.push(event));
            }
            events.into_iter().try_for_each(|event| siege_screen.show(shell, &siege, event))?;
        }
        Ok(())
    };
    _ = run();
    assert_eq!(
        canvas.overflows(),
        0,
        "{:?}",
        canvas.written.windows(2).find(|pair| pair[1] == "..")
    );
    (siege, canvas.written.join(" "))
}

#[test]
fn the_middle_of_each_hex_picks_it() {
    for hex in (0..COLUMNS * ROWS).map(|at| Hex::new(at / ROWS, at % ROWS)) {
        let (x, y) = field::middle(hex);
        assert_eq!(
            [(x, y), (x - 7, y), (x + 3, y + 5)].map(|(x, y)| field::hex_at(x, y)),
            [Some(hex); 3]
        );
    }
}

#[test]
fn a_siege_handed_to_the_computer_shows_why_the_towers_shoot() {
    for seed in 0..12 {
        let siege = random_siege(seed, fortress(), Grade::ALL[seed as usize % 3]);
        let (siege, shown) = play(siege, parse("a y a y l Esc o"), 15);
        assert!(
            siege.outcome.is_some()
                && shown.contains("Keep hits ")
                && shown.contains("The siege so far")
        );
        assert!(seed % 3 != 2 || shown.contains(": it prevents the most damage"));
    }
}

#[test]
fn the_left_button_alone_withdraws() {
    let mut siege = random_siege(1, fortress(), Grade::Basic);
    siege.commanders[1].player =
        crate::base::player::Player::Computer(crate::base::player::Level::DEFAULT);
    let (x, y) = panel::button_area(5).centre();
    assert_eq!(
        play(siege, parse(&format!("@{x},{y} @135,114")), 15).0.outcome,
        Some(Outcome::Withdrawn)
    );
}

#[test]
fn random_input_never_panics() {
    let ends = (0..12).filter(|&seed| {
        let script = random_script(&mut Random(seed.into()), b"wddccbeousltttiiiih", 1500);
        play(random_siege(seed, fortress(), Grade::Expert), script, 0).0.outcome.is_some()
    });
    assert!(ends.count() > 6);
}
