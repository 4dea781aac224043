//! Floppy disk images, worked on with mtools.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::process::run_tool;

pub struct Floppy(pub PathBuf);

impl Floppy {
    pub fn copy_of(original: &Path, copy: PathBuf) -> Self {
        let image = fs::read(original).unwrap_or_else(|error| panic!("{original:?}: {error}"));
        fs::write(&copy, image).unwrap();
        Self(copy)
    }

    /// The disk that `make dist` writes.
    pub fn release(copy: PathBuf) -> Self {
        Self::copy_of(&Path::new(super::ROOT).join("dist/bw.img"), copy)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let file = self.0.with_extension("in");
        fs::write(&file, contents).unwrap();
        run_tool(self.tool("mcopy").arg("-o").arg(file).arg(format!("::{name}")));
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let typed = self.tool("mtype").arg(format!("::{name}")).output().unwrap();
        typed.status.success().then_some(typed.stdout)
    }

    pub fn names(&self) -> String {
        run_tool(self.tool("mdir").args(["-b", "::"]))
    }

    pub fn free_bytes(&self) -> usize {
        let listing = run_tool(self.tool("mdir").arg("::"));
        let line = listing.lines().find(|line| line.ends_with("bytes free")).unwrap();
        line.replace(|letter: char| !letter.is_ascii_digit(), "").parse().unwrap()
    }

    /// Leaves room to begin a save, but not to finish it.
    pub fn fill(&self) {
        self.write("FILLER", vec![0; self.free_bytes() - 512]);
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.args([OsStr::new("-i"), self.0.as_os_str()]).env("MTOOLS_SKIP_CHECK", "1");
        command
    }
}
