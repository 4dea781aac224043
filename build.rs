//! Points the DOS program at its linker script.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=linker.ld");
    if env::var_os("CARGO_FEATURE_DOS").is_some() {
        let root = env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
        println!("cargo::rustc-link-arg-bin=bw-dos=-T{root}/linker.ld");
    }
}
