//! A random walk through all the menus, which must cost no unfinished game without a question.
//!
//! Each walk is run once for each of its lengths and ended by Ctrl-C, which saves the game in play.
//! Two runs that differ by one step then show all that the step did to every game.

use std::collections::BTreeSet;

use super::TestApp;
use crate::base::dice::{Random, Stream};
use crate::codec::Summary;
use crate::testing::TestMachine;
use crate::testing::script::parse;

const WALKS: u32 = 40;
const LENGTH: usize = 24;
const STARTS: [&str; 8] = [
    "",
    "",
    "/SEED:1",
    "/SEED:1 /RED:human",
    "/RULES:gauntlet /SEED:1",
    "/RULES:gauntlet /SEED:2",
    "/LOAD:AUTO.SAV",
    "/LOAD:A.SAV",
];
/// Each is meant for one screen, and does whatever it does on the others.
#[rustfmt::skip]
const STEPS: [&str; 40] = [
    // The title menu, and those of Legions and Gauntlet.
    "n Enter", "c", "t", "s Enter Enter", "i n Enter", "g n", "g c", "e Enter m p", "l", "m",
    // The play screen.
    "x x", "x x", "Tab Down Enter", "F2", "F2", "F3", "F3 y", "m t", "m t", "m t", "m n Enter",
    "m a Down Enter", "m a", "m s a Enter", "m r y",
    // A run.
    "i", "Esc m", "Esc m m", "Esc l Down Down Enter", "Esc s a Enter", "Esc g y",
    // Lists and questions.
    "Enter", "Esc", "Esc Esc", "End Enter", "Down Enter", "Down d y", "y", "d", "k",
];
/// A walk that is not asked each of these proves little.
const QUESTIONS: [&str; 4] = ["for good?", "Delete the oldest?", "Replace it?", "drop the orders"];

struct Save {
    name: String,
    bytes: Vec<u8>,
    summary: Summary,
}

impl Save {
    /// The game itself, without the head that holds its id, or the checksum of both.
    fn contents(&self) -> &[u8] {
        let start = self.bytes.windows(4).position(|tag| tag == b"SEAT").unwrap();
        &self.bytes[start..self.bytes.len() - 4]
    }

    fn half_turn(&self) -> u16 {
        2 * self.summary.turn + self.summary.side as u16
    }
}

/// What one run of the program has left behind.
struct Aftermath {
    /// All but the earlier turns, which come and go.
    saves: Vec<Save>,
    in_play: [u32; 2],
    finished_run: Option<u32>,
    written: Vec<String>,
}

fn run(
    app: &mut TestApp,
    disk: &TestMachine,
    arguments: &str,
    steps: &[&str],
) -> Option<Aftermath> {
    (app.machine.files, app.machine.minutes) = (disk.files.clone(), disk.minutes.clone());
    app.machine.clock.set(disk.clock.get());
    app.feed(arguments, parse(&steps.join(" ")), super::PATIENCE).ok()?;
    let names = app.saves().into_iter().filter(|name| !name.contains("-T"));
    let saves = names.map(|name| Save {
        bytes: app.machine.files[&name].clone(),
        summary: app.summary(&name),
        name,
    });
    Some(Aftermath {
        saves: saves.collect(),
        in_play: [app.session.label().id, app.gauntlet.label().id],
        finished_run: (app.gauntlet.has_run() && app.gauntlet.run().is_over())
            .then(|| app.gauntlet.label().id),
        written: std::mem::take(&mut app.screens.canvas.written),
    })
}

/// `shown` is the text of the last step, and of whatever stood on the screen before it.
fn is_accounted_for(save: &Save, before: &Aftermath, after: &Aftermath, shown: &str) -> bool {
    let id = save.summary.label.id;
    let is_played = before.in_play.contains(&id) || after.in_play.contains(&id);
    let may_go_back = save.name.contains('Q') || shown.contains("drop the orders");
    let has_gone_on = |later: &Save| {
        later.summary.label.id == id && (later.half_turn() >= save.half_turn() || may_go_back)
    };
    save.summary.is_over
        || after.saves.iter().any(|later| later.contents() == save.contents())
        || is_played && (after.saves.iter().any(has_gone_on) || after.finished_run == Some(id))
        || shown.contains(&format!("{} (", save.name))
}

#[test]
fn no_unfinished_game_leaves_the_disk_without_a_question() {
    let (mut app, mut disk) = (TestApp::with_army(super::saves::ARMY), TestMachine::default());
    disk.files = app.machine.files.clone();
    // The first scenario in the list is as small as the standard map, to keep the walks quick.
    disk.files.insert("AAA.MAP".into(), disk.files["MAPFILE.DAT"].clone());
    let (mut asked, mut titles) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..WALKS {
        let random = &mut Random::new(seed, Stream::Combat);
        let arguments = STARTS[seed as usize % STARTS.len()];
        let steps = [(); LENGTH].map(|()| STEPS[random.below(STEPS.len() as u32) as usize]);
        // The first run shows the disk as it was.
        let mut before = run(&mut app, &disk, "", &[]).unwrap();
        for length in 0..=LENGTH {
            let Some(after) = run(&mut app, &disk, arguments, &steps[..length]) else { break };
            let shown = after.written
                [before.written.len().saturating_sub(10).min(after.written.len())..]
                .join(" ");
            for save in &before.saves {
                let (name, walk) = (&save.name, &steps[..length]);
                assert!(
                    is_accounted_for(save, &before, &after, &shown),
                    "seed {seed} lost {name}: {arguments} {walk:?}"
                );
            }
            asked.extend(QUESTIONS.into_iter().filter(|question| shown.contains(question)));
            titles.extend(
                after
                    .saves
                    .iter()
                    .map(|save| (save.summary.kind as u8, save.summary.label.lesson > 0)),
            );
            before = after;
        }
        (disk.files, disk.minutes) = (app.machine.files.clone(), app.machine.minutes.clone());
        disk.clock.set(app.machine.clock.get().wrapping_add(1));
    }
    assert_eq!(asked, BTreeSet::from(QUESTIONS));
    assert_eq!(titles.len(), 4, "wargames, the tutorial, Legions and Gauntlet");
}
