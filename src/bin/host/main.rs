//! `bw`: the same game built natively, with every switch that needs no screen.

#![forbid(unsafe_code)]

mod files;

use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};
use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, panic};

use board_warfare::App;
use board_warfare::platform::{Exit, Platform, Screen};

use crate::files::Host;

static APP: Mutex<App> = Mutex::new(App::new());

fn main() -> ExitCode {
    panic::set_hook(Box::new(|report| {
        let _ = writeln!(io::stdout(), "Board Warfare stopped on an internal fault: {report}");
        process::exit(Exit::Fault as i32);
    }));
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.as_encoded_bytes()).collect();
    let exit = APP.lock().expect("it is locked once").run(&mut Host::new(), &arguments);
    ExitCode::from(exit as u8)
}

impl Platform for Host {
    fn print(&mut self, text: &str) {
        let mut out = io::stdout();
        if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            // A reader such as `head` may close the pipe early, which needs no message.
            if error.kind() != ErrorKind::BrokenPipe {
                eprintln!("bw: cannot write to standard output: {error}");
            }
            process::exit(Exit::Fault as i32);
        }
    }

    /// The time of day, so that unseeded games differ.
    fn micros(&mut self) -> u32 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as u32)
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }
}
