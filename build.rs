//! Compiles the art in `data/art`, and points the DOS program at its linker script.

#[path = "src/build/mod.rs"]
mod art;

use std::{env, fs, path::Path, process::ExitCode};

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=linker.ld");
    println!("cargo::rerun-if-changed=data/art");
    if env::var_os("CARGO_FEATURE_DOS").is_some() {
        let root = env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
        println!("cargo::rustc-link-arg-bin=bw-dos=-T{root}/linker.ld");
    }

    let out = env::var("OUT_DIR").expect("cargo sets it");
    match art::compile(Path::new("data/art")) {
        Ok(modules) => {
            for (name, code) in modules {
                fs::write(Path::new(&out).join(name), code).expect("OUT_DIR is writable");
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
