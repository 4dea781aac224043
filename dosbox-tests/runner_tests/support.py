"""A scratch folder in which a test writes cases and starts the runner, as a user would."""

import os
import subprocess
import tempfile
import unittest
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = Path(os.environ.get("BW_RELEASE", ROOT / "target/dos-release")).resolve()
ENDLESS = ":AGAIN\nGOTO AGAIN\n"


def exiting_with(code):
    """A .COM program: MOV AX,4Cxx and INT 21."""
    return bytes([0xB8, code, 0x4C, 0xCD, 0x21])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class RunnerTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="my cases ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.temporary = self.folder / ".temporary"
        self.temporary.mkdir()
        self.environment = os.environ | {"TMPDIR": str(self.temporary)}

    def write(self, files, case="a case"):
        for name, data in files.items():
            path = self.folder / case / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return self.folder / case

    def start(self, *arguments):
        return subprocess.Popen(
            [ROOT / "dosbox-tests/run", "--release", RELEASE, ".", *arguments],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def expect(self, code, *texts, arguments=()):
        """Runs every case, and checks the exit code, the output, and that nothing is left."""
        runner = self.start(*arguments)
        output, _ = runner.communicate()
        self.assertEqual(runner.returncode, code, output)
        for text in texts:
            self.assertIn(text, output)
        self.assertEqual(self.processes(), [])

    def processes(self):
        """The command lines of the live processes that this test's runners started."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if f"TMPDIR={self.temporary}\0".encode() in (process / "environ").read_bytes():
                    found.append((process / "cmdline").read_bytes())
        return found
