//! Child processes and waiting.

use std::fs;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Only a hang takes this long, even on a crowded host.
const TIMEOUT: Duration = Duration::from_secs(180);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let child = command.spawn().unwrap_or_else(|error| {
            panic!("cannot start {:?}: {error}; `make test` installs it", command.get_program())
        });
        Self(child)
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// A stopwatch that stands still while the host keeps this process waiting for a core.
    pub fn stopwatch(&self) -> impl Fn() -> Duration + use<> {
        let statistics = format!("/proc/{}/schedstat", self.0.id());
        let kept_waiting = move || {
            let text = fs::read_to_string(&statistics).unwrap_or_default();
            Duration::from_nanos(text.split(' ').nth(1).and_then(|n| n.parse().ok()).unwrap_or(0))
        };
        let (started, waited) = (Instant::now(), kept_waiting());
        move || started.elapsed().saturating_sub(kept_waiting().saturating_sub(waited))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Calls `ask` until it gives an answer, or the timeout passes.
pub fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let answer = ask();
        if answer.is_some() || started.elapsed() > TIMEOUT {
            return answer;
        }
        sleep(POLL_INTERVAL);
    }
}

/// Runs a tool that must succeed, and returns what it printed.
pub fn run_tool(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
