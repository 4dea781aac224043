//! Runs the whole program on files in memory.

use board_warfare::App;
use board_warfare::internals::testing::TestMachine;
use board_warfare::platform::Exit;

/// A map file from rows of letters, which spaces divide.
pub fn map(rows: &str) -> String {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    format!("size {} {}\nterrain\n{}\n", rows[0].len(), rows.len(), rows.join("\n"))
}

pub fn paths(width: usize, height: usize, letter: &str) -> String {
    map(&format!("{} ", letter.repeat(width)).repeat(height))
}

pub fn plain() -> String {
    paths(12, 12, ".")
}

/// Lines are divided by `/` in tests, to keep a position readable at a glance.
pub fn lines(text: &str) -> String {
    text.replace(" / ", "\n")
}

pub fn machine(map: &str, army: &str) -> TestMachine {
    TestMachine::new().with_file("MAPFILE.DAT", lines(map)).with_file("MAPUNITS.DAT", lines(army))
}

pub struct Run {
    pub exit: Exit,
    pub lines: Vec<String>,
}

pub fn run(machine: &mut TestMachine, command: &str) -> Run {
    let arguments: Vec<&[u8]> = command.split_whitespace().map(str::as_bytes).collect();
    let exit = App::new().run(machine, &arguments);
    assert_eq!(machine.open_files(), 0, "a file was left open");
    Run { exit, lines: std::mem::take(&mut machine.output).lines().map(str::to_owned).collect() }
}

pub fn give(machine: &mut TestMachine, switches: &str, orders: &str) -> Run {
    machine.files.insert("ORDERS.TXT".into(), lines(orders).into());
    let seed = if switches.contains("/SEED") { "" } else { "/SEED:1" };
    run(machine, &format!("{seed} /ORDERS:ORDERS.TXT {switches}"))
}

pub fn play(map: &str, army: &str, orders: &str) -> Run {
    give(&mut machine(map, army), "", orders)
}

/// The orders that pass a number of sides' turns.
pub fn passes(count: usize) -> String {
    "end / end / end / ".repeat(count)
}

impl Run {
    /// The lines that start with any of `words`.
    pub fn only(&self, words: &str) -> Vec<&str> {
        let is_wanted =
            |line: &&str| words.split(' ').any(|word| line.split(' ').next() == Some(word));
        self.lines.iter().map(String::as_str).filter(is_wanted).collect()
    }

    /// One key's value from each line that starts with `word`.
    pub fn values(&self, word: &str, key: &str) -> Vec<&str> {
        let value =
            |line| str::split(line, ' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        self.only(word)
            .into_iter()
            .map(|line| value(line).unwrap_or_else(|| panic!("no {key} in {line}")))
            .collect()
    }

    pub fn reasons(&self) -> Vec<&str> {
        self.only("refused").into_iter().map(|line| line.split_once("reason=").unwrap().1).collect()
    }

    /// What moved, fought or was refused.
    pub fn deeds(&self) -> Vec<&str> {
        self.only("moved bridged battle weakened retreated eliminated reinforced refused over")
    }
}
