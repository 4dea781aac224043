//! Tests that run BW.EXE in the emulators.
