"""The game on a private X display, played with real key presses and mouse clicks."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import CaseError
from .emulator import POLL_SECONDS, Emulator
from .picture import from_frame_buffer
from .process import ending, run_tool, tool
from .script import Step

# The emulator reads the pointer's place when it delivers a click, not when it receives one.
INPUT_SECONDS = 0.06
# A screen that has been still for this long is taken as finished.
SETTLE_SECONDS = 1.0
# A screen that is not the expected one gets longer, in case the game is still thinking.
PATIENCE_SECONDS = 4.0


@contextmanager
def private_display(work: Path) -> Iterator[str]:
    """Starts an X server that keeps its frame buffer in `work`, and gives the display's name."""
    options = "-displayfd 1 -screen 0 640x400x24 -nolisten tcp -nocursor -noreset"
    command = [tool("Xvfb"), *options.split(), "-fbdir", str(work)]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with ending(server, grace=5):
        number = server.stdout.readline().strip() if server.stdout else b""
        if not number:
            raise CaseError("Xvfb did not start")
        yield f":{number.decode()}"


class Screen:
    def __init__(self, emulator: Emulator, display: str, work: Path) -> None:
        self.emulator = emulator
        self.display = display
        self.frame_buffer = work / "Xvfb_screen0"

    def settle(self, awaited: str, expected: bytes | None = None) -> bytes:
        """Waits until the game's screen is the expected one or stays still, and returns it."""
        patience = SETTLE_SECONDS if expected is None else PATIENCE_SECONDS
        last, since = None, self.emulator.clock()
        while True:
            picture = from_frame_buffer(self.frame_buffer)
            if picture != last:
                last, since = picture, self.emulator.clock()
            if picture and (picture == expected or self.emulator.clock() - since > patience):
                return picture
            self.emulator.tick(awaited)

    def perform(self, step: Step) -> None:
        """Carries out any step but `picture`."""
        if step.verb == "wait":
            self.pause(float(step.argument), step)
        elif step.verb == "key":
            for name in step.argument.split():
                self.send(step, "key", "--delay", "0", "--", name)
        elif step.verb == "type":
            for character in step.argument:
                self.send(step, "type", "--delay", "0", "--", character)
        else:
            x, y = step.place()
            # Two moves within the one pixel, because the emulator can miss the first.
            for nudge in (0, 1):
                self.send(step, "mousemove", str(2 * x + nudge), str(2 * y + 1))
            if step.verb != "point":
                self.send(step, "click", "--delay", "0", "1" if step.verb == "click" else "3")

    def send(self, step: Step, *command: str) -> None:
        self.emulator.tick(str(step))
        run_tool("xdotool", *command, display=self.display)
        self.pause(INPUT_SECONDS, step)

    def pause(self, seconds: float, step: Step) -> None:
        end = self.emulator.clock() + seconds
        # The step may have been the one that ends the game.
        while self.emulator.clock() < end and self.emulator.is_running(str(step)):
            time.sleep(POLL_SECONDS)
