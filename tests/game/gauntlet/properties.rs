//! What must hold in any run, checked over seeded random play and random content.

use board_warfare::internals::base::dice::{Random, Stream};
use board_warfare::internals::base::player::{Level, Speed};
use board_warfare::internals::gauntlet::ai::advise;
use board_warfare::internals::gauntlet::files::start;
use board_warfare::internals::gauntlet::rules::{
    Aim, Content, DieChoice, DieColour, Event, GroupId, Phase, Role, Run, Turning,
};
use board_warfare::internals::gauntlet::session::Session as GauntletSession;
use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::testing::gauntlet::{FILES, random_order};
use board_warfare::platform::Exit;

use super::run;

fn pick<'a>(random: &mut Random, names: &[&'a str]) -> &'a str {
    names[random.below(names.len() as u32) as usize]
}

/// Many of its troops are too tough for anything to defeat.
fn random_content(random: &mut Random) -> TestMachine {
    let mut troops = String::new();
    for role in Role::NAMES {
        let colour =
            if role == "defensive" { "grey" } else { pick(random, &DieColour::NAMES[..3]) };
        let defense = pick(random, &["0", "3", "7", "40"]);
        troops += &format!("troop {role} {role} {colour} {defense} {} orc\n", 1 + random.below(9));
    }
    let mut cards = String::new();
    for _ in 0..4 {
        let (turn, dice) = (pick(random, &Turning::NAMES), pick(random, &DieChoice::NAMES));
        let [melee, ranged, own] = [(); 3].map(|()| pick(random, &Aim::NAMES));
        cards += &format!(
            "card a A\nturn {turn} dice {dice} melee {melee} ranged {ranged} defensive {own}"
        );
        for square in 0..16 {
            let is_filled = square == 5 || random.below(4) == 0;
            cards += if square % 4 == 0 { "\nrank " } else { " " };
            cards += if is_filled { pick(random, &Role::NAMES) } else { "." };
        }
        cards += "\n";
    }
    let road = "budget 90\nencounter 1 A\nfoe east a\nencounter 2 B\nambush foe north a foe west a \
                facing north\nencounter 3 C\nfacing south foe north a foe east a foe west a";
    TestMachine::new()
        .with_file("GTROOPS.DAT", troops + "company A\nhire melee 0,0 defensive 0,1 magic 1,1")
        .with_file("GFOES.DAT", cards)
        .with_file("GROAD.DAT", road)
}

/// Plays shipped and random content, at random and at each level, and shows `inspect` each event.
fn watch_runs(mut inspect: impl FnMut(&Content, &Run, Event)) {
    let mut gauntlet = Box::new(GauntletSession::new());
    for seed in 0..300 {
        let random = &mut Random::new(seed, Stream::Computer(0));
        let mut machine = if seed % 5 == 0 { TestMachine::new() } else { random_content(random) };
        start(&mut machine, &mut gauntlet, seed).unwrap();
        let (content, mut run) = (gauntlet.content(), gauntlet.run().clone());
        while !run.is_over() {
            let orders = match (run.enemy_order(), Level::new(seed as u8 % 11)) {
                (Some(order), _) => vec![order],
                (None, Some(level)) => advise(content, &run, level, Speed::Slow).to_vec(),
                (None, None) => vec![random_order(content, &run, random)],
            };
            for order in orders {
                let events = run.play(content, order).unwrap();
                events.into_iter().for_each(|event| inspect(content, &run, event));
            }
        }
    }
}

#[test]
fn the_pool_always_matches_the_living_troops() {
    // Counted from the events alone: those who marched, less those who fell.
    let (mut living, mut rolls) = ([[0; 4]; 4], 0);
    watch_runs(|content, run, event| match event {
        Event::FightBegun => {
            living = [[0; 4]; 4];
            for group_id in GroupId::ALL {
                for (_, troop) in run.fight[group_id].troops.filled() {
                    living[group_id as usize][content.kind(troop.kind).colour as usize] += 1;
                }
            }
        }
        Event::Defeated { at, kind } => {
            living[at.group as usize][content.kind(kind).colour as usize] -= 1;
        }
        Event::Rolled(group_id) => {
            let count = |colour| run.fight.pool.iter().filter(|die| die.colour == colour).count();
            assert_eq!(DieColour::ALL.map(count), living[group_id as usize]);
            rolls += 1;
        }
        _ => {}
    });
    assert!(rolls > 5000);
}

#[test]
fn every_fight_ends() {
    let (mut turns_left, mut stalemates) = (0, 0);
    watch_runs(|content, run, event| match event {
        Event::FightBegun => {
            let troops: usize = run.fight.groups.iter().map(|group| group.troops.count()).sum();
            turns_left = troops * usize::from(content.terms.stalemate_turns);
        }
        Event::TurnBegun(GroupId::Blue) => turns_left = turns_left.checked_sub(1).expect("no end"),
        Event::Stalemate { .. } => stalemates += 1,
        _ => {}
    });
    assert!(stalemates > 20, "fights that nobody can win were hardly tried");
}

#[test]
fn level_5_wins_about_half_of_its_runs_with_every_company() {
    let mut gauntlet = Box::new(GauntletSession::new());
    start(&mut TestMachine::new(), &mut gauntlet, 0).unwrap();
    let (content, mut wins) = (gauntlet.content(), [0; 4]);
    for seed in 0..200 {
        let mut run = Run::new(content, seed);
        while !run.is_over() {
            let advice = || advise(content, &run, GauntletSession::BEST, Speed::Slow).to_vec();
            for order in run.enemy_order().map_or_else(advice, |order| vec![order]) {
                run.play(content, order).unwrap();
            }
        }
        wins[seed as usize % 4] += usize::from(run.phase == Phase::Won);
    }
    assert!((80..=140).contains(&wins.iter().sum::<usize>()), "{wins:?}");
    assert!(wins.iter().all(|&wins| wins >= 10), "{wins:?}");
}

#[test]
fn a_mangled_data_file_is_refused_or_plays_to_its_end() {
    let (random, mut played) = (&mut Random(7), 0);
    for (name, text) in FILES.into_iter().cycle().take(450) {
        let mut words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
        for _ in 0..=random.below(2) {
            let [to, from] = [(); 2].map(|()| random.below(words.len() as u32) as usize);
            let other = words[from];
            words[to] = pick(random, &[other, other, "", "\n", "0 ", "255 ", "é "]);
        }
        let mut machine = TestMachine::new().with_file(name, words.concat());
        let (exit, lines) = run(&mut machine, "/RULES:gauntlet /AUTO /SEED:1");
        match exit {
            Exit::Done => played += lines.all("over").len(),
            _ => assert!(exit == Exit::BadInput && lines.0.contains(".DAT:"), "{}", lines.0),
        }
    }
    assert!((50..400).contains(&played), "{played}");
}
