//! What the disk work of a launch and an autosave would take on a 1.44 MB floppy. The emulator's
//! disk takes no time, so the program counts its calls to DOS, and `docs/speed.md` has the model.

use crate::harness::{Outcome, Pc};

/// One revolution of the disk, at 300 a minute. A track has 18 sectors.
const REVOLUTION_MILLIS: u32 = 200;
const TRACK_BYTES: u32 = 18 * 512;

const KEYS: [&str; 6] = ["reads", "read_bytes", "writes", "written_bytes", "opens", "updates"];

#[derive(Clone, Copy)]
struct DiskWork([u32; 6]);

impl DiskWork {
    fn of(run: &Outcome) -> Self {
        let line = run.output.lines().find(|line| line.starts_with("disk ")).expect("no report");
        let value = |key| line.split(' ').find_map(|word| word.strip_prefix(&format!("{key}=")));
        Self(KEYS.map(|key| value(key).unwrap().parse().unwrap()))
    }

    fn since(self, earlier: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] - earlier.0[index]))
    }

    /// A read, a write or an update of the directory waits a whole revolution, and an open half of
    /// one.
    fn millis(self) -> u32 {
        let [reads, read_bytes, writes, written_bytes, opens, updates] = self.0;
        let waits = (reads + writes + updates) * REVOLUTION_MILLIS + opens * REVOLUTION_MILLIS / 2;
        waits + (read_bytes + written_bytes) * REVOLUTION_MILLIS / TRACK_BYTES
    }

    fn print(self, name: &str) {
        let counts = KEYS.iter().zip(self.0).map(|(key, count)| format!(" {key}={count}"));
        println!("bench name={name} us={}{}", self.millis() * 1000, counts.collect::<String>());
    }
}

fn launch() -> DiskWork {
    DiskWork::of(&Pc::reference().after("SET BWDIAG=launch").run("BW"))
}

/// Two humans pass so many turns of the standard game, and leave.
fn work_for_turns(turns: usize) -> DiskWork {
    let pc = Pc::reference().after("SET BWDIAG=report");
    pc.write("BW.CFG", "confirm off\n");
    let mut game = pc.start("BW /SEED:1 /RED:human");
    for _ in 0..2 * turns {
        game.change(|game| game.keys("x"));
    }
    game.keys("ctrl+c");
    DiskWork::of(&game.finish()[0])
}

#[test]
fn a_launch_reads_only_what_the_title_needs_and_in_large_blocks() {
    assert!(launch().millis() <= 30_000);
}

#[test]
#[ignore = "part of `make bench`"]
fn bench() {
    launch().print("floppy_launch");
    let before = work_for_turns(4);
    before.print("floppy_launch_and_four_turns");
    // One autosave for each side.
    let two = work_for_turns(5).since(before);
    DiskWork(two.0.map(|count| count.div_ceil(2))).print("floppy_autosave");
}
