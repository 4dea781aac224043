//! Which file names DOS takes as they are written.

use super::FileError;

const LONGEST_PATH: usize = 79;
const FORBIDDEN: &[u8] = b"\"*+,.:;<=>?[]|";
const DEVICES: [&[u8]; 5] = [b"CON", b"PRN", b"AUX", b"NUL", b"CLOCK$"];
const NUMBERED_DEVICES: [&[u8]; 2] = [b"COM", b"LPT"];

/// Refuses a path whose file name DOS would cut short, or would take for a device.
pub fn check_dos_name(path: &[u8]) -> Result<(), FileError> {
    let after_drive = match path {
        [drive, b':', rest @ ..] if drive.is_ascii_alphabetic() => rest,
        _ => path,
    };
    let name = after_drive.rsplit(|byte| b"\\/".contains(byte)).next().unwrap_or_default();
    let mut parts = name.splitn(2, |&byte| byte == b'.');
    let (stem, extension) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let is_allowed = |byte: &u8| *byte > b' ' && !FORBIDDEN.contains(byte);
    if is_device(stem.strip_suffix(b":").unwrap_or(stem)) {
        Err(FileError::Device)
    } else if path.len() <= LONGEST_PATH
        && (1..=8).contains(&stem.len())
        && extension.len() <= 3
        && stem.iter().chain(extension).all(is_allowed)
    {
        Ok(())
    } else {
        Err(FileError::BadName)
    }
}

fn is_device(stem: &[u8]) -> bool {
    let (names, name) = match stem {
        [name @ .., b'1'..=b'9'] => (&NUMBERED_DEVICES[..], name),
        _ => (&DEVICES[..], stem),
    };
    names.iter().any(|device| device.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all(names: &[&str], expected: Result<(), FileError>) {
        for name in names {
            assert_eq!(check_dos_name(name.as_bytes()), expected, "{name}");
        }
    }

    #[test]
    fn short_names_pass_with_any_drive_and_folder() {
        let names = ["a", "quick.sav", "12345678.$$$", "A:X.SAV", r"..\SAVES\CONE.SAV", "COM.SAV"];
        assert_all(&names, Ok(()));
    }

    #[test]
    fn names_that_dos_would_change_are_refused() {
        let too_deep = "FOLDER\\".repeat(12) + "A.SAV";
        let names =
            ["", ".SAV", "123456789.SAV", "A.SAVE", "A.B.C", "A B", "*.SAV", "A:", &too_deep];
        assert_all(&names, Err(FileError::BadName));
    }

    #[test]
    fn devices_are_known_in_any_dress() {
        let names = ["CON", "con.sav", r"C:\GAMES\Nul.SAV", "LPT1.SAV", "COM4:", "clock$"];
        assert_all(&names, Err(FileError::Device));
    }
}
