"""Tests of `dosbox-tests/run` and `scripts/headless`, in the real emulator.

They use the release in `target/dos-release`, or in the folder that BW_RELEASE names.
"""
