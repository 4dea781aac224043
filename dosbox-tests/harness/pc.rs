//! An emulated PC with a fresh copy of the game on drive C:.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Once;
use std::thread;

use super::process::{Process, poll, run_tool};
use super::{ROOT, ScreenSession};

const REFERENCE_PC: &str = include_str!("../reference-386.conf");
const RAISED_CYCLES: &str = "[cpu]\ncycles=fixed 60000\n[dosbox]\nquit warning=false\n";
const DOSBOX_074: &str =
    "[dosbox]\nmemsize=2\n[cpu]\ncore=normal\ncputype=386\ncycles=fixed 300000\n";
const HEADLESS: &str = "[cpu]\nturbo=true\n[render]\nframeskip=10\n[mixer]\nnosound=true\n";
const RECORDING: &str = "sound.raw";

/// What a command printed, with `\n` for line ends, and its exit code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub output: String,
    pub code: u8,
}

impl Outcome {
    /// Asserts the exit code, and that the output holds `text`.
    #[track_caller]
    pub fn expect(&self, code: u8, text: &str) {
        assert!(
            self.code == code && self.output.contains(text),
            "not {code} and {text:?}: {self:?}"
        );
    }
}

#[derive(Clone, Copy)]
enum Emulator {
    DosBoxX,
    DosBox074,
}

/// One test's emulated PC: its settings, and a folder that is its drive C:. Each `run` or `start`
/// boots it afresh, and the files stay between boots.
pub struct Pc {
    emulator: Emulator,
    /// Holds drive C: in `c`, and the harness's own files in `r`, which is drive R:.
    folder: PathBuf,
    settings: String,
    preparations: Vec<String>,
    /// SDL's name for where the sound goes.
    audio_driver: &'static str,
}

impl Pc {
    /// The reference 386 in DOSBox-X, at raised cycles.
    pub fn reference() -> Self {
        Self::new(Emulator::DosBoxX)
    }

    pub fn dosbox_074() -> Self {
        Self::new(Emulator::DosBox074)
    }

    fn new(emulator: Emulator) -> Self {
        static BUILD: Once = Once::new();
        BUILD.call_once(|| _ = run_tool(Command::new("make").args(["-C", ROOT, "dist"])));
        thread_local!(static BUILT_BY_THIS_TEST: Cell<u32> = const { Cell::new(0) });
        let number = BUILT_BY_THIS_TEST.replace(BUILT_BY_THIS_TEST.get() + 1);
        let test = thread::current().name().unwrap_or("test").replace("::", "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("dosbox/{test}-{number}"));
        _ = fs::remove_dir_all(&folder);
        let (settings, preparations) = (String::new(), Vec::new());
        let pc = Self { emulator, folder, settings, preparations, audio_driver: "dummy" };
        for file in
            fs::read_dir(Path::new(ROOT).join("target/dos-release")).unwrap().map(Result::unwrap)
        {
            pc.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        pc
    }

    /// Overrides the emulator's configuration, as in `.with("cpu", "cputype=286")`.
    pub fn with(mut self, section: &str, setting: &str) -> Self {
        self.settings += &format!("[{section}]\n{setting}\n");
        self
    }

    /// Adds a DOS command, such as `SET` or `CD`, to run first at every boot.
    pub fn after(mut self, command: &str) -> Self {
        self.preparations.push(command.into());
        self
    }

    /// Records the sound, at so many samples a second, whenever it runs on a screen.
    pub fn recorded(self, rate: usize) -> Self {
        Self { audio_driver: "disk", ..self.with("mixer", &format!("rate={rate}")) }
    }

    /// The left channel of the last run.
    pub fn recording(&self) -> Vec<i16> {
        let bytes = fs::read(self.folder.join(RECORDING)).unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&[low, high, _, _]| i16::from_ne_bytes([low, high]))
            .collect()
    }

    /// Where a file of drive C: lies on the host. DOS creates names in upper case.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join("c").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("C:\\{name}: {error}"))
    }

    /// Boots, and runs one DOS command, which must print something.
    pub fn run(&self, command: &str) -> Outcome {
        self.run_all(&[command]).remove(0)
    }

    /// Boots once, and runs the commands in turn. Each must print something.
    pub fn run_all(&self, commands: &[&str]) -> Vec<Outcome> {
        let mut emulator = self.boot(commands, HEADLESS, None);
        let outcomes = self.outcomes(&mut emulator, commands);
        for (command, outcome) in commands.iter().zip(&outcomes) {
            assert!(!outcome.output.is_empty(), "`{command}` printed nothing: {outcome:?}");
        }
        outcomes
    }

    /// Runs the native `bw` among the same files, with `input` as its standard input.
    pub fn native(&self, arguments: &str, input: &str) -> Outcome {
        let input_file = self.folder.join("input.txt");
        fs::write(&input_file, input).unwrap();
        let finished = Command::new(env!("CARGO_BIN_EXE_bw"))
            .args(arguments.split_whitespace())
            .current_dir(self.path(""))
            .stdin(File::open(input_file).unwrap())
            .output()
            .unwrap();
        let output = String::from_utf8_lossy(&finished.stdout).into_owned();
        assert!(!output.is_empty(), "`bw {arguments}` printed nothing: {finished:?}");
        Outcome { output, code: finished.status.code().unwrap() as u8 }
    }

    /// Boots on a screen, runs the command, and waits for its first picture to settle.
    pub fn start(&self, command: &str) -> ScreenSession<'_> {
        self.start_all(&[command])
    }

    /// As `start`, for several commands of which at least one opens the screen.
    pub fn start_all(&self, commands: &[&str]) -> ScreenSession<'_> {
        ScreenSession::start(self, commands)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn boot(&self, commands: &[&str], settings: &str, display: Option<&str>) -> Process {
        let results = self.folder.join("r");
        _ = fs::remove_dir_all(&results);
        fs::create_dir(&results).unwrap();
        self.write_batch_files(commands);

        let (mut command, machine) = match self.emulator {
            Emulator::DosBoxX => {
                let mut command = Command::new(Path::new(ROOT).join("scripts/dosbox-x"));
                command.args(["-nopromptfolder", "-fastlaunch"]);
                (command, [REFERENCE_PC, RAISED_CYCLES].concat())
            }
            Emulator::DosBox074 => (Command::new("dosbox"), DOSBOX_074.into()),
        };
        let autoexec = "[autoexec]\nMOUNT C c\nMOUNT R r\nC:\nCALL R:\\RUN.BAT\nEXIT\n";
        let configuration = [&machine, settings, &self.settings, autoexec].concat();
        fs::write(self.folder.join("dosbox.conf"), configuration).unwrap();

        let log = File::create(self.folder.join("emulator.log")).unwrap();
        command.args(["-conf", "dosbox.conf"]).current_dir(&self.folder);
        command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log);
        command.env("SDL_AUDIODRIVER", self.audio_driver).env("SDL_DISKAUDIOFILE", RECORDING);
        match display {
            Some(display) => command.env("SDL_VIDEODRIVER", "x11").env("DISPLAY", display),
            None => command.env("SDL_VIDEODRIVER", "dummy").env_remove("DISPLAY"),
        };
        Process::spawn(&mut command)
    }

    /// Leaves each command's output in `N.OUT`, and its exit code in `N.END`.
    fn write_batch_files(&self, commands: &[&str]) {
        let write = |name: &str, lines: &[String]| {
            let text = format!("@ECHO OFF\n{}\n", lines.join("\n")).replace('\n', "\r\n");
            fs::write(self.folder.join(format!("r/{name}.BAT")), text).unwrap();
        };
        // Set first, so that the environment takes as much memory at every command.
        let mut script = [vec!["SET CODE=0".into()], self.preparations.clone()].concat();
        for (index, command) in commands.iter().enumerate() {
            let read_code = (0..=4).map(|code| format!("IF ERRORLEVEL {code} SET CODE={code}\n"));
            let keep_code =
                read_code.collect::<String>() + &format!("ECHO %CODE% > R:\\{index}.END");
            if command.to_uppercase().contains(".BAT") {
                // Only a shell of its own can redirect a batch file's output.
                assert!(matches!(self.emulator, Emulator::DosBoxX), "0.74 loses the exit code");
                write(&index.to_string(), &[format!("CALL {command}"), keep_code]);
                script.push(format!("Z:\\COMMAND /C R:\\{index}.BAT > R:\\{index}.OUT"));
            } else {
                script.extend([format!("{command} > R:\\{index}.OUT"), keep_code]);
            }
        }
        write("RUN", &script);
    }

    /// Waits for the emulator to end, and collects what each command left.
    pub(super) fn outcomes(&self, emulator: &mut Process, commands: &[&str]) -> Vec<Outcome> {
        let ended = poll(|| emulator.has_ended().then_some(()));
        let outcome = |(index, command)| {
            let text = |extension| {
                let bytes = fs::read(self.folder.join(format!("r/{index}.{extension}")));
                String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
            };
            let output = text("OUT");
            let code = text("END").trim().parse().unwrap_or_else(|_| {
                let fate = if ended.is_some() { "was cut off" } else { "hung" };
                panic!("`{command}` {fate}; see {}. It printed:\n{output}", self.folder.display())
            });
            assert_eq!(output.matches('\n').count(), output.matches("\r\n").count(), "bare LF");
            Outcome { output: output.replace("\r\n", "\n"), code }
        };
        commands.iter().enumerate().map(outcome).collect()
    }
}
