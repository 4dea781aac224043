//! Saving, loading and rescuing a run.

use board_warfare::App;
use board_warfare::internals::base::dice::{Random, Stream};
use board_warfare::internals::codec::Checksum;
use board_warfare::internals::gauntlet::files::{load, save, start};
use board_warfare::internals::gauntlet::session::Session as GauntletSession;
use board_warfare::internals::testing::TestMachine;
use board_warfare::internals::testing::gauntlet::random_order;
use board_warfare::platform::Exit;

use super::{NORTH, hire, order, road, run, still};

const SAMPLE: &[u8] = include_bytes!("../../samples/v1/GAUNTLET.SAV");

#[test]
fn a_run_can_be_saved_after_any_order() {
    let (mut machine, mut saves) = (TestMachine::new(), 0);
    let (mut gauntlet, mut loaded) =
        (Box::new(GauntletSession::new()), Box::new(GauntletSession::new()));
    for seed in 0..4 {
        start(&mut machine, &mut gauntlet, seed).unwrap();
        let random = &mut Random::new(seed, Stream::Computer(0));
        while !gauntlet.run().is_over() {
            let (content, run) = (gauntlet.content(), gauntlet.run());
            let order = run.enemy_order().unwrap_or_else(|| random_order(content, run, random));
            gauntlet.play(order).unwrap();
            save(&mut machine, b"A.SAV", &gauntlet).unwrap();
            load(&mut machine, b"A.SAV", &mut loaded).unwrap();
            assert_eq!((loaded.run(), loaded.content()), (gauntlet.run(), gauntlet.content()));
            saves += 1;
        }
    }
    assert!(saves > 400);
}

#[test]
fn a_save_is_known_by_its_contents_and_needs_no_data_file() {
    let mut machine = road(&still("wall . . ."), NORTH);
    let (before, after) = ("dice 2|march|roll|assign 2 north:0,0|", "undo|suggest|show");
    let opening = hire("sword sword") + before;
    let unbroken =
        order(&mut machine, "/RULES:gauntlet /SEED:1", &format!("{opening}save X.Y|{after}"));
    let mut bare = TestMachine::default().with_file("X.Y", &machine.files["X.Y"]);
    let resumed = order(&mut bare, "/LOAD:X.Y", after);
    let (opening, rest) = resumed.0.split_once("undone").unwrap();
    assert!(
        opening.starts_with("phase turn=1 side=blue name=assign group=blue\nacting at=blue:1,0")
    );
    assert!(unbroken.0.ends_with(rest));
}

#[test]
fn a_version_1_save_is_read() {
    let lines = order(&mut TestMachine::default().with_file("A", SAMPLE), "/LOAD:A", "show");
    assert_eq!(
        lines.all("state"),
        ["turn=1 side=blue phase=assign stage=1 gold=4 score=0 hash=300811a3"]
    );
}

#[test]
fn any_damage_to_a_save_is_noticed() {
    for place in 0..SAMPLE.len() {
        let mut flipped = SAMPLE.to_vec();
        flipped[place] ^= 1 << (place % 8);
        for bytes in [&flipped, &SAMPLE[..place]] {
            let mut gauntlet = Box::new(GauntletSession::new());
            let outcome =
                load(&mut TestMachine::default().with_file("A", bytes), b"A", &mut gauntlet);
            assert!(outcome.is_err() && !gauntlet.has_run(), "at byte {place}");
        }
    }
    let (exit, lines) =
        run(&mut TestMachine::shipped().with_file("A", &SAMPLE[..99]), "/CHECK /LOAD:A");
    assert_eq!(exit, Exit::BadInput);
    assert!(lines.0.starts_with("A: the save is damaged (it ends too soon"), "{}", lines.0);
}

/// The checksum is put right, so that the contents are what is tested.
#[test]
fn a_forged_save_is_refused_or_plays_to_its_end() {
    let (random, mut played) = (&mut Random(1), 0);
    for level in (1..=5).cycle().take(1500) {
        let mut bytes = SAMPLE[..SAMPLE.len() - 4].to_vec();
        for _ in 0..=random.below(3) {
            let (place, bound) =
                (random.below(bytes.len() as u32), [4, 256][random.below(2) as usize]);
            bytes[place as usize] = random.below(bound) as u8;
        }
        let mut checksum = Checksum::START;
        checksum.add(&bytes);
        bytes.extend(checksum.0.to_le_bytes());
        let mut machine = TestMachine::new().with_file("A", bytes);
        let (exit, lines) = run(&mut machine, &format!("/LOAD:A /AUTO /BLUE:{level}"));
        assert_eq!(lines.all("over").len(), usize::from(exit == Exit::Done));
        played += lines.all("over").len();
    }
    assert!(played > 50, "only {played} were accepted");
}

#[test]
fn a_crash_rescues_the_run() {
    let mut machine = TestMachine::new().with_file("O", "recruit knight 1,0\nmarch\nroll\nshow");
    let mut app = Box::new(App::new());
    app.run(&mut machine, &[b"/RULES:gauntlet", b"/ORDERS:O"]);
    let state = std::mem::take(&mut machine.output).lines().last().unwrap().to_owned();
    assert_eq!(app.rescue(&mut machine).unwrap().unwrap().to_string(), "RESCUE.SAV");
    assert_eq!(order(&mut machine, "/LOAD:RESCUE.SAV", "show").0.lines().last(), Some(&*state));
}
