"""`scripts/headless`, which runs one command among the files in `dist`."""

import shutil
import subprocess

from .support import RELEASE, ROOT, RunnerTest


class Headless(RunnerTest):
    def test_a_batch_file_gives_its_output_and_exit_code(self):
        shutil.copytree(RELEASE, self.folder / "dist/dos")
        for name in ("scripts", "dosbox-tests"):
            (self.folder / name).symlink_to(ROOT / name)
        for start in ("BW", "BW.BAT fast", "CALL BW.BAT"):
            command = ["timeout", "-s", "KILL", "60", "scripts/headless", f"{start} /FLY"]
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
            self.assertEqual((done.returncode, done.stdout[:14]), (2, "/FLY: expected"), start)
