//! Tests that run BW.EXE in the emulators. Each leaves its files in `target/tmp/dosbox/`.

mod harness;

mod batch;
mod disks;
mod editor;
mod leaving;
mod play;
mod starting;
