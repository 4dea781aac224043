//! Autosaves and the Load screen, with DOS's own directories and dates.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::disks::with_floppy;
use crate::harness::{Floppy, Pc};
use crate::starting::assert_stack_has_room;
use crate::two_moves;

/// Sets the date of a file of drive C: to so many minutes ago.
pub fn backdate(pc: &Pc, name: &str, minutes: u64) {
    let file = File::options().write(true).open(pc.path(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60 * minutes)).unwrap();
}

fn on_floppy(mount_options: &str) -> (Pc, Floppy) {
    let (pc, floppy) = with_floppy(mount_options);
    two_moves::files().iter().for_each(|(name, text)| floppy.write(name, text));
    (two_moves::prepared(pc), floppy)
}

#[test]
fn a_new_game_keeps_the_one_before_it_on_a_floppy() {
    let (pc, floppy) = on_floppy("");
    let mut game = pc.start(two_moves::COMMAND);
    two_moves::play(&mut game);
    game.change(|game| game.keys("m t"));
    game.change(|game| game.keys("t"));
    game.keys("q y");
    assert_eq!(game.finish()[0].code, 0);
    pc.write("KEPT.SAV", floppy.read("AUTO-001.SAV").unwrap());
    two_moves::assert_saved_in(&pc, "KEPT.SAV");
    assert!(floppy.read("AUTO.SAV").is_some());
}

#[test]
fn of_a_thousand_saves_the_newest_is_deleted_and_the_oldest_is_loaded() {
    let pc = two_moves::prepared(Pc::reference().after("SET BWDIAG=report"));
    let orders = "save A.SAV\nmove 5,4 5,7\nmove 8,4 8,2\nsave B.SAV\n";
    pc.native(&format!("{} /ORDERS:-", &two_moves::COMMAND[3..]), orders);
    let other = pc.read("A.SAV");
    for number in 0..998 {
        pc.write(&format!("S{number}.SAV"), &other);
        backdate(&pc, &format!("S{number}.SAV"), 10 + (number + 500) % 998);
    }
    backdate(&pc, "A.SAV", 100);
    backdate(&pc, "B.SAV", 5000);
    let mut game = pc.start("BW");
    game.written("QUICK.SAV", |game| game.keys("l d y End Return F2"));
    assert!(!pc.path("S498.SAV").exists());
    two_moves::assert_saved_in(&pc, "QUICK.SAV");
    // Opens each list of files by the route that uses the most stack.
    game.keys("m a n F1 Escape Escape Escape m s F1 Escape Escape q y");
    assert_stack_has_room(&game.finish()[0]);
}

#[test]
fn ctrl_c_on_a_write_protected_disk_offers_to_play_on_and_tells_of_a_loss() {
    let (pc, _) = on_floppy("-ro");
    let mut game = pc.start(two_moves::COMMAND);
    two_moves::play(&mut game);
    game.change(|game| game.keys("ctrl+c"));
    game.written("KEPT.SAV", |game| game.keys("n m s c colon k e p t Return"));
    two_moves::assert_saved_in(&pc, "KEPT.SAV");
    game.settle();
    game.change(|game| game.keys("ctrl+c"));
    game.keys("ctrl+c");
    game.finish()[0].expect(0, "not saved. Cannot write AUTO.SAV: the disk is write-protected.");
}
