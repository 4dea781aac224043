use super::*;
use crate::testing::Machine;

const OLD: &[u8] = b"old";
const NEW: &[u8] = &[7; 3000];

fn write_new(machine: &mut Machine, name: &str) -> Result<(), FileError> {
    replace(machine, name.as_bytes(), &mut |file| file.put(NEW))
}

fn contents(machine: &mut Machine, name: &str) -> Result<Vec<u8>, FileError> {
    let file = open(machine, name.as_bytes())?;
    let mut reader = Reader::new(file);
    let bytes = core::iter::from_fn(|| reader.next(machine).unwrap()).collect();
    machine.close(file).map(|()| bytes)
}

/// A disk on which the power failed just after the old `GAME.001` was removed.
fn cut_off_in_the_swap() -> Machine {
    let mut machine = Machine::default().with_file("GAME.001", OLD);
    machine.changes_left = Some(6);
    assert!(write_new(&mut machine, "GAME.001").is_err());
    assert!(!machine.files.contains_key("GAME.001"));
    machine.changes_left = None;
    machine
}

#[test]
fn a_replaced_file_leaves_nothing_else_behind() {
    let mut machine = Machine::default().with_file("A.SAV", OLD);
    write_new(&mut machine, "A.SAV").unwrap();
    assert_eq!(Vec::from_iter(machine.files.clone()), [("A.SAV".into(), NEW.into())]);
    assert_eq!(machine.open_files(), 0);
}

#[test]
fn a_power_cut_at_any_step_leaves_the_old_file_or_the_new() {
    for steps in 0..8 {
        let mut machine = Machine::default().with_file("A.SAV", OLD);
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
    let mut machine = Machine::default();
    machine.changes_left = Some(2);
    assert!(write_new(&mut machine, "A.MAP").is_err());
    machine.changes_left = None;
    assert_eq!(contents(&mut machine, "A.MAP"), Err(FileError::NotFound));
}

#[test]
fn a_full_disk_keeps_the_old_file_and_gives_the_room_back() {
    let mut machine = Machine::default().with_file("A.SAV", OLD);
    machine.capacity = Some(2000);
    assert_eq!(write_new(&mut machine, "A.SAV"), Err(FileError::DiskFull));
    assert_eq!(Vec::from_iter(machine.files), [("A.SAV".into(), OLD.into())]);
}

#[test]
fn a_cut_off_swap_is_listed_and_outlasts_a_neighbour_being_saved() {
    let mut machine = cut_off_in_the_swap();
    let mut names = Vec::new();
    list(&mut machine, "001", &mut |name| names.push(name.to_vec()));
    assert_eq!(names, [b"GAME.001"]);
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
    let mut machine = Machine::new().with_file("ATTFILE.DAT", OLD);
    assert_eq!(contents(&mut machine, "ATTFILE.DAT").unwrap(), OLD);
    assert!(contents(&mut machine, "UNITFILE.DAT").unwrap().starts_with(b"; Board Warfare"));
}
