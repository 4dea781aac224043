//! `make fuzz ARGS="TARGET CASES FIRST_SEED"`: feeds the parsers mangled files until one misbehaves.

use std::process::ExitCode;
use std::{env, panic};

use board_warfare::internals::testing::fuzz::TARGETS;

fn main() -> ExitCode {
    let mut words = env::args().skip(1).peekable();
    let chosen = words.next_if(|word| TARGETS.iter().any(|(name, _)| name == word));
    let numbers: Result<Vec<u64>, _> = words.map(|word| word.parse()).collect();
    let (cases, first) = match numbers.as_deref() {
        Ok([]) => (100_000, 0),
        Ok(&[cases]) => (cases, 0),
        Ok(&[cases, first]) => (cases, first),
        _ => {
            let names = TARGETS.map(|(name, _)| name).join(" | ");
            eprintln!("usage: bw-fuzz [{names}] [CASES [FIRST_SEED]]");
            return ExitCode::from(2);
        }
    };
    for (name, target) in
        TARGETS.into_iter().filter(|(name, _)| chosen.as_ref().is_none_or(|chosen| chosen == name))
    {
        let mut accepted = 0;
        for seed in first..first.saturating_add(cases) {
            let Ok(was_accepted) = panic::catch_unwind(|| target(seed)) else {
                eprintln!("{name} failed; repeat it with: make fuzz ARGS=\"{name} 1 {seed}\"");
                return ExitCode::FAILURE;
            };
            accepted += u64::from(was_accepted);
        }
        println!("fuzz target={name} cases={cases} accepted={accepted} failures=0");
    }
    ExitCode::SUCCESS
}
