//! Seeded random input.

use super::*;
use crate::base::dice::Random;

const DRAWING_KEYS: &str = "1 2 3 4 5 6 q w e a s d u o i k b f v + - z c Space Enter Tab Del \
    Up Down Left Right Home End PgUp PgDn";

fn any<'a>(random: &mut Random, words: &'a str) -> &'a str {
    let words: Vec<&str> = words.split_whitespace().collect();
    words[random.below(words.len() as u32) as usize]
}

/// A script that uses every tool that opens no dialog, and also the size dialog, which it closes
/// again.
fn random_drawing(random: &mut Random, steps: usize) -> String {
    let mut step = || {
        let [x, y, to_x, to_y] = [240, 200, 320, 200].map(|bound| random.below(bound));
        match random.below(20) {
            0 => format!("m z {} Down {} o ", 4 + x % 16, 4 + y % 12),
            1..4 => format!("[{x},{y} >{to_x},{to_y} ] "),
            _ => format!("{} ", any(random, DRAWING_KEYS)),
        }
    };
    (0..steps).map(|_| step()).collect()
}

#[test]
fn undo_returns_to_the_start_and_redo_to_the_end() {
    let blank = edited("").machine.files;
    for seed in 0..30 {
        let run = random_drawing(&mut Random(seed), 60);
        let (back, forth) = ("Bksp ".repeat(60), "g ".repeat(60));
        let finished = edited(&run).machine.files;
        assert_ne!(finished, blank);
        assert_eq!(edited(&format!("{run} {back}")).machine.files, blank, "{run}");
        assert_eq!(edited(&format!("{run} {back} {forth}")).machine.files, finished, "{run}");
    }
}

#[test]
fn repainting_what_changed_gives_the_picture_that_repainting_all_would() {
    for seed in 0..30 {
        let run = random_drawing(&mut Random(seed), 40) + "Bksp Bksp Down";
        let [stepwise, whole] = ["", "F1 Esc"].map(|more| {
            let mut fixture = Fixture::new();
            let _ = fixture.feed(parse(&format!("{run} {more}")));
            fixture.canvas
        });
        assert!(stepwise.frame() == whole.frame(), "{run}");
    }
}

#[test]
fn any_input_leaves_a_way_out_and_sound_maps() {
    let keys = format!("{DRAWING_KEYS} 0 7 8 9 m m m n r t y g h p x ; . Esc Bksp F1 F2 F3 Enter");
    let mut saved = 0;
    for seed in 0..12 {
        let (mut random, mut fixture) = (Random(seed), Fixture::on(TestMachine::shipped()));
        let mut word = || match random.below(3) {
            0 => format!(
                "{}{},{} ",
                any(&mut random, "@ @ [ > > ]"),
                random.below(320),
                random.below(200)
            ),
            _ => format!("{} ", any(&mut random, &keys)),
        };
        let noise: String = (0..1500).map(|_| word()).collect();
        let mut inputs = parse(&format!("{noise} {} x d", "Esc ".repeat(6)));
        while !inputs.is_empty() {
            let (outcome, left) = fixture.feed(inputs.clone());
            assert!(outcome.is_ok() || inputs.len() < 2, "seed {seed} found no way out");
            inputs.drain(..inputs.len() - left);
        }
        for name in fixture.machine.files.clone().keys().filter(|name| name.ends_with(".MAP")) {
            fixture.map(name);
            saved += 1;
        }
    }
    assert!(saved > 0);
}

#[test]
fn the_longest_names_and_numbers_fit() {
    let types: String =
        (0..32).map(|index| format!("type mmmmmmmmmm{index:02} 9 4 1 x1 armor\n")).collect();
    let mut fixture = Fixture::on(TestMachine::new().with_file("UNITFILE.DAT", types));
    let tips: String =
        CONTROLS.iter().map(|control| button(control.command).replace('@', " >")).collect();
    let pages = "m ".repeat(8);
    fixture.visit(&format!(
        "Enter m n 128 Down 64 o F2 WWWWWWWW Enter @318,197 {tips} 1 2 3 4 5 6 Up f Up f e Up \
         d Up u Up Del Up o Space Up i Up m a {pages} n 119 o i Up i Bksp g g F1 Esc x d"
    ));
}
