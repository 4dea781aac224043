"""Child processes, none of which outlives its case."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from . import CaseError

PACKAGE_OF = {"Xvfb": "xvfb", "xdotool": "xdotool", "pngtopnm": "netpbm", "pnmtopng": "netpbm"}


def tool(name: str) -> str:
    """The path of a program that cases with a screen need."""
    path = shutil.which(name)
    if path is None:
        raise CaseError(f"{name} is not installed: run scripts/setup {PACKAGE_OF[name]}")
    return path


def run_tool(name: str, *arguments: str, data: bytes = b"", display: str = "") -> bytes:
    """Runs a program that must succeed, with `data` as its input, and returns its output."""
    command = [tool(name), *arguments]
    environment = {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, input=data, capture_output=True, env=environment, check=False)
    # xdotool only warns of a key that it does not know.
    if done.returncode != 0 or b"No such key name" in done.stderr:
        complaint = done.stderr.decode(errors="replace").strip()
        raise CaseError(f"{name} {' '.join(arguments)} failed: {complaint}")
    return done.stdout


@contextmanager
def ending(process: subprocess.Popen[bytes], grace: float = 0) -> Iterator[None]:
    """Ends the process afterwards. It has `grace` seconds to clear up before it is killed."""
    with process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(grace)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
