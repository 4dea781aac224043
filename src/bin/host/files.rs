//! Files on the host. As on DOS, letter case does not count in a name, and `\` may end a folder's.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use board_warfare::platform::{FileDate, FileError, Files, Folder, Found, Handle};

/// The shipped data files, used when they are not beside the program, as after `cargo install`.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

enum Stream {
    Reading(Box<dyn Read>),
    Writing(File),
}

/// The native program's platform: the host's files and standard streams, with no screen.
pub struct Host {
    program_folder: PathBuf,
    streams: HashMap<u16, Stream>,
}

impl Host {
    pub fn new() -> Self {
        let program = env::current_exe().unwrap_or_default();
        let standard_input = (Handle::STANDARD_INPUT.0, Stream::Reading(Box::new(io::stdin())));
        Self {
            program_folder: program.parent().map(Path::to_owned).unwrap_or_default(),
            streams: HashMap::from([standard_input]),
        }
    }

    fn folder(&self, folder: Folder) -> &Path {
        if folder == Folder::Program { &self.program_folder } else { Path::new(".") }
    }

    fn add_stream(&mut self, stream: Stream) -> Result<Handle, FileError> {
        let number = (0..=u16::MAX).find(|number| !self.streams.contains_key(number));
        let number = number.ok_or(FileError::Failed)?;
        self.streams.insert(number, stream);
        Ok(Handle(number))
    }
}

impl Files for Host {
    fn open(&mut self, folder: Folder, name: &[u8]) -> Result<Handle, FileError> {
        let path = find(self.folder(folder), name);
        let built_in =
            BUILT_IN.iter().find(|(known, _)| name.eq_ignore_ascii_case(known.as_bytes()));
        let reader: Box<dyn Read> = match built_in {
            Some(&(_, bytes)) if folder == Folder::Program && !path.exists() => Box::new(bytes),
            _ if path.is_dir() => return Err(FileError::Denied),
            _ => Box::new(File::open(path).map_err(file_error)?),
        };
        self.add_stream(Stream::Reading(reader))
    }

    fn create(&mut self, name: &[u8]) -> Result<Handle, FileError> {
        let file =
            File::create(find_in_current_folder(name)).map_err(|error| match error.kind() {
                ErrorKind::NotFound => FileError::NoSuchFolder,
                _ => file_error(error),
            })?;
        self.add_stream(Stream::Writing(file))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        let Some(Stream::Reading(reader)) = self.streams.get_mut(&file.0) else {
            return Err(FileError::Failed);
        };
        reader.read(buffer).map_err(file_error)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let Some(Stream::Writing(file)) = self.streams.get_mut(&file.0) else {
            return Err(FileError::Failed);
        };
        file.write_all(bytes).map_err(file_error)
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        match self.streams.remove(&file.0) {
            Some(Stream::Writing(file)) => file.sync_all().map_err(file_error),
            _ => Ok(()),
        }
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), FileError> {
        fs::rename(find_in_current_folder(from), find_in_current_folder(to)).map_err(file_error)
    }

    fn remove(&mut self, name: &[u8]) -> Result<(), FileError> {
        fs::remove_file(find_in_current_folder(name)).map_err(file_error)
    }

    fn check_writable(&mut self, name: &[u8]) -> Result<(), FileError> {
        match fs::metadata(find_in_current_folder(name)) {
            Ok(found) if found.is_dir() || found.permissions().readonly() => Err(FileError::Denied),
            Ok(found) if !found.is_file() => Err(FileError::Device),
            Err(_) if matches!(name, [.., b'/' | b'\\']) => Err(FileError::NoSuchFolder),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(file_error(error)),
            _ => Ok(()),
        }
    }

    fn list(&mut self, folder: Folder, extension: &str, found: Found) {
        let mut dates = BTreeMap::<OsString, FileDate>::new();
        if folder == Folder::Program {
            dates.extend(BUILT_IN.iter().map(|(name, _)| (name.into(), FileDate::from_unix(0))));
        }
        for entry in fs::read_dir(self.folder(folder)).into_iter().flatten().flatten() {
            let written = entry.metadata().and_then(|facts| facts.modified()).unwrap_or(UNIX_EPOCH);
            let seconds = written.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            dates.insert(entry.file_name(), FileDate::from_unix(seconds));
        }
        for (name, date) in dates {
            if Path::new(&name).extension().is_some_and(|end| end.eq_ignore_ascii_case(extension)) {
                found(name.as_encoded_bytes(), date);
            }
        }
    }
}

#[cfg(unix)]
fn path_of(name: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into()
}

#[cfg(not(unix))]
fn path_of(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}

fn find_in_current_folder(name: &[u8]) -> PathBuf {
    find(Path::new("."), name)
}

/// The file that a name means, whether it is to be read, written or removed.
fn find(folder: &Path, name: &[u8]) -> PathBuf {
    let as_typed = folder.join(path_of(name));
    if as_typed.exists() {
        return as_typed;
    }
    let slashed: Vec<u8> =
        name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
    path_of(&slashed).iter().fold(folder.to_owned(), |path, part| in_any_case(path.join(part)))
}

/// `path` itself if it exists, or else the first file whose name differs only in letter case.
fn in_any_case(path: PathBuf) -> PathBuf {
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), path.exists()) else {
        return path;
    };
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    alike.map(|entry| entry.path()).min().unwrap_or(path)
}

fn file_error(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound => FileError::NotFound,
        ErrorKind::NotADirectory => FileError::NoSuchFolder,
        ErrorKind::PermissionDenied | ErrorKind::IsADirectory => FileError::Denied,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            FileError::DiskFull
        }
        ErrorKind::ReadOnlyFilesystem => FileError::WriteProtected,
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => FileError::BadName,
        _ => FileError::Failed,
    }
}
