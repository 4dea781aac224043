use super::*;
use crate::testing::TestMachine;

const OLD: &[u8] = b"old";
const NEW: &[u8] = &[7; 3 * BLOCK_SIZE - 1];

fn write_new(machine: &mut TestMachine, name: &str) -> Result<(), FileError> {
    replace(machine, name.as_bytes(), &mut |file| file.put(NEW))
}

fn contents(machine: &mut TestMachine, name: &str) -> Result<Vec<u8>, FileError> {
    let file = open(machine, name.as_bytes())?;
    let mut reader = Reader::new(file);
    let mut bytes = Vec::new();
    while let Some(byte) = reader.peek(machine, 0)? {
        bytes.push(byte);
        reader.skip(1);
    }
    machine.close(file).map(|()| bytes)
}

fn listed(machine: &mut TestMachine, extensions: &[&str], sort: Sort) -> Vec<String> {
    let mut directory = Directory::new(extensions, sort);
    directory.read(machine);
    assert!(directory.get(machine, directory.count()).is_none());
    // Backwards, so that the window must move both ways.
    let entries = (0..directory.count()).rev().map(|place| directory.get(machine, place).unwrap());
    let mut stems: Vec<_> =
        entries.map(|entry| String::from_utf8(entry.stem().to_vec()).unwrap()).collect();
    stems.reverse();
    stems
}

/// A disk on which the power failed just after the old `GAME.001` was removed.
fn cut_off_in_the_swap() -> TestMachine {
    let mut machine = TestMachine::default().with_file("GAME.001", OLD);
    machine.changes_left = Some(6);
    assert!(write_new(&mut machine, "GAME.001").is_err());
    assert!(!machine.files.contains_key("GAME.001"));
    machine.changes_left = None;
    machine
}

#[test]
fn a_replaced_file_leaves_nothing_else_behind() {
    let mut machine = TestMachine::default().with_file("A.SAV", OLD);
    write_new(&mut machine, "A.SAV").unwrap();
    assert_eq!(Vec::from_iter(machine.files.clone()), [("A.SAV".into(), NEW.into())]);
    assert_eq!(machine.open_files(), 0);
}

#[test]
fn a_power_cut_at_any_step_leaves_the_old_file_or_the_new() {
    for steps in 0..8 {
        let mut machine = TestMachine::default().with_file("A.SAV", OLD);
        machine.changes_left = Some(steps);
        assert_eq!(write_new(&mut machine, "A.SAV").is_ok(), steps == 7);
        let expected = if steps < 6 { OLD } else { NEW };
        assert_eq!(
            contents(&mut machine, "A.SAV").unwrap(),
            expected,
            "read-only, after {steps} steps"
        );
        machine.changes_left = None;
        assert_eq!(contents(&mut machine, "A.SAV").unwrap(), expected, "after {steps} steps");
        write_new(&mut machine, "A.SAV").unwrap();
        assert_eq!(machine.files.len(), 1);
    }
}

#[test]
fn half_a_first_file_is_never_taken_for_a_whole_one() {
    let mut machine = TestMachine::default();
    machine.changes_left = Some(2);
    assert!(write_new(&mut machine, "A.MAP").is_err());
    machine.changes_left = None;
    assert_eq!(contents(&mut machine, "A.MAP"), Err(FileError::NotFound));
}

#[test]
fn a_full_disk_keeps_the_old_file_and_gives_the_room_back() {
    let mut machine = TestMachine::default().with_file("A.SAV", OLD);
    machine.capacity = Some(2000);
    assert_eq!(write_new(&mut machine, "A.SAV"), Err(FileError::DiskFull));
    assert_eq!(Vec::from_iter(machine.files), [("A.SAV".into(), OLD.into())]);
}

#[test]
fn a_cut_off_swap_is_listed_and_outlasts_a_neighbour_being_saved() {
    let mut machine = cut_off_in_the_swap();
    assert_eq!(listed(&mut machine, &["001"], Sort::ByName), ["GAME"]);
    replace(&mut machine, b"GAME.002", &mut |file| file.put(OLD)).unwrap();
    assert_eq!(contents(&mut machine, "GAME.001").unwrap(), NEW);
}

#[test]
fn a_second_power_cut_after_a_cut_off_swap_loses_nothing_either() {
    for steps in 0..9 {
        let mut machine = cut_off_in_the_swap();
        machine.changes_left = Some(steps);
        let _ = write_new(&mut machine, "GAME.001");
        assert_eq!(contents(&mut machine, "GAME.001").unwrap(), NEW, "after {steps} steps");
    }
}

#[test]
fn the_current_folder_comes_before_the_programs() {
    let mut machine = TestMachine::new().with_file("ATTFILE.DAT", OLD);
    assert_eq!(contents(&mut machine, "ATTFILE.DAT").unwrap(), OLD);
    assert!(contents(&mut machine, "UNITFILE.DAT").unwrap().starts_with(b"; Board Warfare"));
}

#[test]
fn a_power_cut_never_loses_an_old_file_that_is_to_be_kept() {
    for steps in 0..9 {
        let mut machine =
            TestMachine::default().with_file("A.SAV", OLD).with_file("B.SAV", "older");
        machine.changes_left = Some(steps);
        let result =
            replace_keeping(&mut machine, b"A.SAV", Some(b"B.SAV"), &mut |file| file.put(NEW));
        assert_eq!(result.is_ok(), steps == 8);
        machine.changes_left = None;
        let [latest, kept] = ["A.SAV", "B.SAV"].map(|name| contents(&mut machine, name));
        let latest = latest.unwrap();
        assert!(latest == OLD || latest == NEW && kept.unwrap() == OLD, "after {steps} steps");
    }
}

#[test]
fn a_directory_of_any_size_is_whole_and_in_order_and_opens_no_file() {
    for count in [0, 1, 511, 512, 513, 992, 993, 1500] {
        let mut machine = TestMachine::default();
        let stems: Vec<_> =
            (0..count).map(|number| format!("F{}", number * 7919 % 10_007)).collect();
        for (age, stem) in (0..).zip(&stems) {
            machine.files.insert(format!("{stem}.MAP"), Vec::new());
            machine.minutes.insert(format!("{stem}.MAP"), 10_000 - age);
        }
        assert_eq!(listed(&mut machine, &["MAP"], Sort::NewestFirst), stems);

        for stem in stems.iter().step_by(3) {
            machine.files.insert(format!("{stem}.SCN"), Vec::new());
            machine.program_files.insert(format!("{stem}.MAP"), Vec::new());
        }
        let mut by_name = stems;
        by_name.sort();
        assert_eq!(listed(&mut machine, &["SCN", "MAP"], Sort::ByName), by_name);
        assert_eq!(machine.reads, 0);
    }
}

#[test]
fn a_file_hides_an_older_one_beside_the_program() {
    let mut machine = TestMachine::default();
    machine.program_files.extend(["A.SAV", "B.SAV"].map(|name| (name.into(), OLD.into())));
    write_new(&mut machine, "B.SAV").unwrap();
    assert_eq!(listed(&mut machine, &["SAV"], Sort::NewestFirst), ["B", "A"]);
}

#[test]
fn unused_names_never_run_out() {
    let mut machine = TestMachine::default();
    for _ in 0..101 {
        let name = unused_name(&mut machine, "RESCUE", "SAV");
        assert!(machine.files.insert(name.to_string(), Vec::new()).is_none());
    }
    for name in ["RESCUE.SAV", "RESCUE2.SAV", "RESCUE99.SAV", "RESCU101.SAV"] {
        assert!(machine.files.contains_key(name), "{name}");
    }
}
