//! Real FreeDOS in QEMU. It boots from drive A:, and plays from the release floppy in drive B:.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use super::process::{Process, poll};
use super::{Controls, Floppy, Outcome, Pc, Picture};

const DRIVERS: [&str; 6] =
    ["HIMEMX.EXE", "JEMM386.EXE", "JEMMEX.EXE", "CWSDPMI.EXE", "HDPMI32.EXE", "CTMOUSE.EXE"];
const MACHINE: &str = "-nic none -display none -no-reboot -cpu 486 -machine pc,vmport=off \
    -drive file=a.img,if=floppy,format=raw -drive file=b.img,if=floppy,format=raw -boot a \
    -serial file:com1 -monitor stdio";
/// How long the PC is given to take in a key or a report of the mouse.
const INPUT_DELAY: Duration = Duration::from_millis(60);

/// One test's FreeDOS PC: its two floppies and its memory size.
pub struct FreeDos {
    /// Only holds the files, and runs the native program among them.
    pub pc: Pc,
    pub game_disk: Floppy,
    boot_disk: Floppy,
    resident: String,
    /// As QEMU's `-m` takes it.
    memory: String,
}

impl FreeDos {
    /// `config` is lines for CONFIG.SYS, and `resident` a command for AUTOEXEC.BAT. The PC has
    /// 16 MB, or what the environment's `MEM` says.
    pub fn new(config: &[&str], resident: &str) -> Self {
        let kit = PathBuf::from(env::var_os("DOS_KIT").unwrap_or_default());
        let from_kit = |name: &str| {
            let advice = "DOS_KIT must name the folder that docs/dos.md describes";
            Some(kit.join(name)).filter(|path| path.is_file()).unwrap_or_else(|| {
                panic!("there is no {name} in {kit:?}; {advice}");
            })
        };
        let pc = Pc::reference().with_probe();
        let boot_disk = Floppy::copy_of(&from_kit("freedos.img"), pc.folder().join("a.img"));
        DRIVERS.iter().for_each(|name| boot_disk.write(name, fs::read(from_kit(name)).unwrap()));
        boot_disk.write("PROBE.COM", pc.read("PROBE.COM"));
        let shell = ["SWITCHES=/F /N", "FILES=20", "SHELL=A:\\COMMAND.COM A:\\ /E:512 /P", ""];
        boot_disk.write("CONFIG.SYS", [config, &shell].concat().join("\r\n"));
        let game_disk = Floppy::release(pc.folder().join("b.img"));
        let memory = env::var("MEM").unwrap_or_else(|_| "16M".into());
        Self { pc, game_disk, boot_disk, resident: resident.into(), memory }
    }

    pub fn with_memory(self, kilobytes: u32) -> Self {
        Self { memory: format!("{kilobytes}K"), ..self }
    }

    /// Runs one of the programs of `imitation.s` at every boot.
    pub fn imitating(mut self, name: &str) -> Self {
        self.pc.assemble("imitation.s", name);
        let file = format!("{name}.COM");
        self.boot_disk.write(&file, self.pc.read(&file));
        self.resident += &format!("\n{name}");
        self
    }

    /// Puts a file both on the game's disk and where the native program finds it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.pc.write(name, &contents);
        self.game_disk.write(name, contents);
    }

    /// Boots, and runs the commands in turn. `SET` commands give no outcome.
    pub fn start(&self, commands: &[&str]) -> Running<'_> {
        let mut script = format!("@ECHO OFF\nPATH A:\\\nCTMOUSE\n{}\nB:\n", self.resident);
        let mut outcomes = 0;
        for command in commands {
            script += command;
            if !command.starts_with("SET ") {
                script += &format!(">A:\\{outcomes}.OUT\nECHO %ERRORLEVEL% >A:\\{outcomes}.END");
                outcomes += 1;
            }
            script += "\n";
        }
        self.boot_disk.write("AUTOEXEC.BAT", (script + "ECHO done>COM1\n").replace('\n', "\r\n"));

        let folder = self.pc.folder();
        fs::write(folder.join("com1"), "").unwrap();
        let log = File::create(folder.join("emulator.log")).unwrap();
        let mut qemu = Command::new("qemu-system-i386");
        qemu.args(MACHINE.split_whitespace()).args(["-m", &self.memory]).current_dir(folder);
        qemu.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log);
        Running { dos: self, outcomes, emulator: Process::spawn(&mut qemu) }
    }
}

/// A booted [`FreeDos`], which is running its commands.
pub struct Running<'a> {
    dos: &'a FreeDos,
    outcomes: usize,
    emulator: Process,
}

impl Running<'_> {
    /// Waits for the game's screen.
    pub fn wait_for_picture(&mut self, test: impl Fn(&Picture) -> bool) -> Picture {
        self.wait("a picture", |running| running.screenshot().filter(&test))
    }

    /// Takes the game's disk out of its drive for as long as `action` runs.
    pub fn with_drive_empty(&mut self, action: impl FnOnce(&mut Self)) {
        self.monitor("eject -f floppy1");
        action(self);
        self.monitor("change floppy1 b.img raw");
    }

    /// Waits for the commands to end, and collects what each left.
    pub fn finish(mut self) -> Vec<Outcome> {
        let com1 = self.dos.pc.folder().join("com1");
        self.wait("the last command", |_| fs::read(&com1).ok().filter(|sent| !sent.is_empty()));
        self.monitor("quit");
        self.emulator.0.wait().unwrap();
        let outcome = |index| {
            let text = |extension| {
                let bytes = self.dos.boot_disk.read(&format!("{index}.{extension}")).unwrap();
                String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
            };
            Outcome { output: text("OUT"), code: text("END").trim().parse().unwrap() }
        };
        (0..self.outcomes).map(outcome).collect()
    }

    fn monitor(&mut self, command: &str) {
        // If the PC has reset, and QEMU with it, the next wait says so.
        _ = writeln!(self.emulator.0.stdin.as_ref().unwrap(), "{command}");
        let stopwatch = self.emulator.stopwatch();
        thread::sleep(INPUT_DELAY);
        poll(|| (stopwatch() > INPUT_DELAY).then_some(()));
    }

    fn screenshot(&mut self) -> Option<Picture> {
        let file = self.dos.pc.folder().join("screen.ppm");
        _ = fs::remove_file(&file);
        self.monitor("screendump screen.ppm");
        Picture::from_screen_dump(&file)
    }

    fn wait<T>(&mut self, what: &str, mut ask: impl FnMut(&mut Self) -> Option<T>) -> T {
        let answer =
            poll(|| if self.emulator.has_ended() { Some(None) } else { ask(self).map(Some) });
        answer.flatten().unwrap_or_else(|| {
            self.screenshot();
            panic!("waited in vain for {what}; see {}", self.dos.pc.folder().display())
        })
    }
}

impl Controls for Running<'_> {
    fn keys(&mut self, names: &str) {
        for name in names.to_lowercase().replace("return", "ret").split_whitespace() {
            self.monitor(&format!("sendkey {} 20", name.replace('+', "-")));
        }
    }

    /// QEMU's mouse reports only relative moves, which the driver scales. So this moves it, finds
    /// the pointer in a screenshot, and repeats until it arrives.
    fn click(&mut self, x: i16, y: i16) {
        self.wait("the pointer to arrive", |running| {
            let tip = running.screenshot()?.pointer();
            let (across, down) = tip.map_or((-1, -1), |tip| (x - tip.0, y - tip.1));
            if tip.is_some() && across.abs().max(down.abs()) <= 2 {
                return Some(());
            }
            let step = |gap: i16| gap / 3 + gap.signum();
            running.monitor(&format!("mouse_move {} {}", step(across), step(down)));
            None
        });
        self.monitor("mouse_button 1");
        self.monitor("mouse_button 0");
    }
}
