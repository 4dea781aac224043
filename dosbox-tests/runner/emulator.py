"""DOSBox-X, running TEST.BAT on the reference PC."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import ROOT, CaseError
from .case import decode, encode
from .console import Outcome, read_outcome, wrapper
from .process import ending

POLL_SECONDS = 0.02
COMMON = """
[dosbox]
quit warning=false
[dos]
log console=true
[mixer]
nosound=true
"""
HEADLESS = """
[cpu]
cycles=fixed 60000
turbo=true
[render]
frameskip=10
"""
# Slow enough for the host to keep up, so that the emulator's time is the real time.
WINDOW = """
[cpu]
cycles=fixed 20000
[sdl]
output=surface
autolock=false
showmenu=false
windowposition=0,0
mouse_emulation=integration
[render]
aspect=false
"""
AUTOEXEC = r"""
[autoexec]
@ECHO OFF
MOUNT C c
MOUNT Y y
C:
CALL Y:\RUN.BAT
EXIT
"""


class Emulator:
    """A running emulator, and the time that it has left."""

    def __init__(self, process: subprocess.Popen[bytes], log: Path, timeout: float) -> None:
        self.process = process
        self.log = log
        self.timeout = timeout
        self.deadline = time.monotonic() + timeout

    def clock(self) -> float:
        """Seconds that stand still while a busy host keeps the emulator waiting for a core."""
        try:
            waited = int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[1])
        except OSError:
            waited = 0
        return time.monotonic() - waited / 1e9

    def is_running(self, awaited: str) -> bool:
        """Fails if the time is up."""
        if time.monotonic() > self.deadline:
            raise self.hang(awaited)
        return self.process.poll() is None

    def tick(self, awaited: str) -> None:
        """Lets a moment pass. Fails if the emulator has ended or its time is up."""
        if not self.is_running(awaited):
            printed = self.outcome().lines
            raise CaseError("\n".join([f"TEST.BAT ended before {awaited}", *printed]))
        time.sleep(POLL_SECONDS)

    def outcome(self) -> Outcome:
        """Waits for TEST.BAT to end."""
        try:
            status = self.process.wait(self.deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            raise self.hang("the end of TEST.BAT") from None
        log = self.log.read_bytes()
        outcome = read_outcome(log)
        if outcome.code is None:
            how = f"signal {-status}" if status < 0 else f"status {status}"
            cause = f"the emulator died ({how}) before TEST.BAT ended; its log ends:"
            raise CaseError("\n".join([cause, *decode(log).splitlines()[-5:]]))
        return outcome

    def hang(self, awaited: str) -> CaseError:
        printed = read_outcome(self.log.read_bytes()).lines[-10:]
        cause = f"hang: timed out after {self.timeout:g} s, waiting for {awaited}"
        return CaseError("\n".join([cause, *printed]))


@contextmanager
def boot(work: Path, settings: list[str], timeout: float, display: str = "") -> Iterator[Emulator]:
    """Starts a PC whose drive C: is `work/c`. It has a window only if given an X display."""
    (work / "y").mkdir()
    (work / "y/EMPTY.BAT").touch()
    (work / "y/RUN.BAT").write_bytes(encode(wrapper(), "\r\n"))
    reference = (ROOT / "dosbox-tests/reference-386.conf").read_text()
    sections = [reference, COMMON, WINDOW if display else HEADLESS, *settings, AUTOEXEC]
    (work / "dosbox.conf").write_bytes(encode(sections, "\n"))

    command = [str(ROOT / "scripts/dosbox-x"), "-nopromptfolder", "-fastlaunch"]
    environment = os.environ | {
        "DISPLAY": display,
        "SDL_VIDEODRIVER": "x11" if display else "dummy",
        "SDL_AUDIODRIVER": "dummy",
    }
    log = work / "emulator.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*command, "-conf", "dosbox.conf"],
            cwd=work,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    with ending(process):
        yield Emulator(process, log, timeout)
