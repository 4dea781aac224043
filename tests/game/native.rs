//! The native `bw` as a process, with real files and pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("native").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn bw(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bw"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn outcome(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let output = bw(folder, arguments).output().unwrap();
    assert!(output.stderr.is_empty());
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn it_plays_on_its_built_in_data() {
    let (code, output) = outcome(&empty_folder("built-in"), "/AUTO /SEED:1 /TURNS:2");
    let scenario = outcome(&empty_folder("built-in"), "/AUTO /SCENARIO:tutorial /TURNS:1");
    assert_eq!(scenario.0, Some(0), "{}", scenario.1);
    assert_eq!(code, Some(0));
    assert!(output.lines().last().unwrap().starts_with("over turn=2 "));
}

#[test]
fn a_bot_gets_each_answer_before_its_next_order() {
    let mut game = bw(&empty_folder("bot"), "/ORDERS:-")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut orders = game.stdin.take().unwrap();
    let mut answers = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(answers.next().unwrap(), "phase turn=1 side=blue name=move");
    for (order, answer) in
        [("end\r", "phase turn=1 side=blue name=target"), ("\nx\n", "refused line=2 ")]
    {
        orders.write_all(order.as_bytes()).unwrap();
        assert!(answers.next().unwrap().starts_with(answer));
    }
    drop(orders);
    assert_eq!(game.wait().unwrap().code(), Some(1));
}

#[test]
fn files_are_found_in_any_letter_case() {
    let folder = empty_folder("case");
    fs::write(folder.join("mapunits.dat"), "blue armor random\nred tank random").unwrap();
    let (code, output) = outcome(&folder, "/AUTO");
    assert_eq!(code, Some(2));
    assert!(output.starts_with("MAPUNITS.DAT:2: found 'tank'"));
}

#[test]
fn saves_take_long_names_but_never_replace_a_folder() {
    let folder = empty_folder("saves");
    fs::create_dir(folder.join("old games")).unwrap();
    fs::write(
        folder.join("o"),
        "save old games\nsave none/a.sav\nend\nsave old games/x\nsave a-long-name.save",
    )
    .unwrap();
    let (_, output) = outcome(&folder, "/ORDERS:o");
    let answers: Vec<&str> = output.lines().map(|line| line.rsplit(": ").next().unwrap()).collect();
    assert_eq!(
        answers[1..3],
        ["it is read-only, or is a folder", "there is no such folder or drive"]
    );
    assert_eq!(answers[4..], ["saved", "saved"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    assert_eq!(
        outcome(&folder, "/LOAD:A-LONG-NAME.SAVE /ORDERS:-"),
        (Some(0), "phase turn=1 side=blue name=target\n".into())
    );
}

#[test]
fn a_name_in_other_letters_is_the_same_file_and_folder() {
    let folder = empty_folder("save-case");
    fs::create_dir(folder.join("Old")).unwrap();
    let orders = "save GAME.SAV\nsave Old/A.SAV\nend\nsave game.sav\nsave OLD\\a.sav";
    fs::write(folder.join("o"), orders).unwrap();
    assert_eq!(outcome(&folder, "/ORDERS:o").0, Some(0));
    let counts = [&folder, &folder.join("Old")].map(|folder| fs::read_dir(folder).unwrap().count());
    assert_eq!(counts, [3, 1]);
    for name in ["GAME.SAV", "old/A.SAV"] {
        let loaded = outcome(&folder, &format!("/LOAD:{name} /ORDERS:-")).1;
        assert_eq!(loaded, "phase turn=1 side=blue name=target\n");
    }
}
