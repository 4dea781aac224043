"""Each way in which a case can fail is reported with its cause."""

import time
from xml.etree import ElementTree

from .support import ENDLESS, RunnerTest, exiting_with


class Failures(RunnerTest):
    def test_a_wrong_line_prints_a_diff(self):
        self.write({"TEST.BAT": "ECHO one\nECHO two\n", "EXPECT.TXT": "one\ntoo\nexit code 0\n"})
        self.expect(1, "FAIL a case: the output differs", "\n one\n-too\n+two\n")

    def test_a_wrong_exit_code(self):
        self.write({"TEST.BAT": "Q", "Q.COM": exiting_with(255), "EXPECT.TXT": "exit code 254"})
        self.expect(1, "FAIL a case: the exit code is 255, not 254")

    def test_a_hang_shows_what_was_printed_and_updates_nothing(self):
        case = self.write({"TEST.BAT": "ECHO so far\n" + ENDLESS, "EXPECT.TXT": "exit code 0"})
        self.expect(1, "hang: timed out after 3 s", "so far", arguments=["--timeout=3"])
        self.expect(1, "hang", arguments=["--timeout=0.5", "--update"])
        self.assertEqual((case / "EXPECT.TXT").read_text(), "exit code 0")

    def test_missing_and_unreadable_files(self):
        self.write({"TEST.BAT": "ECHO one"}, "a")
        self.write({"EXPECT.TXT": "exit code 0"}, "b")
        self.write({"TEST.BAT": "ECHO one", "EXPECT.TXT": "one"}, "c")
        self.write({"TEST.BAT": "ECHO one".encode("utf-16"), "EXPECT.TXT": "exit code 0"}, "d")
        self.write({"TEST.BAT": "ECHO one", "test.bat": "ECHO two"}, "e")
        self.write({"TEST.BAT.txt": "ECHO one"}, "f")
        self.write({"TEST.BAT": "", "EXPECT.TXT": "exit code 0", "DOSBOX.CONF": "#\nxms=no"}, "g")
        self.expect(
            1,
            "FAIL a: EXPECT.TXT is missing",
            "FAIL b: TEST.BAT is missing",
            "FAIL c: EXPECT.TXT must end with",
            "FAIL d: TEST.BAT is UTF-16",
            "FAIL e: TEST.BAT and test.bat",
            "FAIL f: TEST.BAT is missing; rename TEST.BAT.txt",
            "FAIL g: DOSBOX.CONF:2: a section such as [cpu] must come first",
        )

    def test_a_mistyped_command_is_not_recorded_as_right(self):
        case = self.write({"TEST.BAT": "WB /VERSION"})
        self.expect(1, "not updated, since DOS said: Bad command", arguments=["--update"])
        self.assertFalse((case / "EXPECT.TXT").exists())

    def test_a_dead_emulator(self):
        self.write({"TEST.BAT": "", "EXPECT.TXT": "exit code 0"})
        programs = self.write({"dosbox-x": "#!/bin/sh\necho out of luck\nkill -KILL $$\n"}, ".bin")
        (programs / "dosbox-x").chmod(0o755)
        self.environment["PATH"] = f"{programs}:{self.environment['PATH']}"
        self.expect(1, "the emulator died (signal 9)", "out of luck")

    def test_nothing_to_run_is_no_success(self):
        self.expect(2, "no case in .")
        self.write({"TEST.BAT": ""})
        self.expect(2, "typo is not a folder", arguments=["typo"])
        self.expect(2, "holds BW.EXE", arguments=["--release", "a case"])

    def test_a_stopped_runner_ends_its_emulator(self):
        self.write({"TEST.BAT": ENDLESS, "EXPECT.TXT": "exit code 0"})
        runner = self.start()
        while not any(log.stat().st_size for log in self.temporary.glob("*/emulator.log")):
            self.assertIsNone(runner.poll())
            time.sleep(0.02)
        self.assertTrue(any(b"dosbox-x" in command for command in self.processes()))
        runner.terminate()
        runner.communicate()
        self.assertEqual((runner.returncode, self.processes()), (143, []))

    def test_junit_keeps_output_as_text_and_one_failure_stops_no_other_case(self):
        text = b'</failure>]]><b a="&">\x01\x82\r\n'
        self.write({"TEST.BAT": "TYPE T", "T": text, "EXPECT.TXT": "exit code 0"}, "a <&>")
        self.write({"TEST.BAT": "", "EXPECT.TXT": "exit code 0"}, "b")
        self.expect(1, "1 passed, 1 failed", arguments=["--junit", "out/junit.xml"])
        suite = ElementTree.parse(self.folder / "out/junit.xml").getroot()
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        self.assertEqual([(c.get("name"), len(c)) for c in suite], [("a <&>", 1), ("b", 0)])
        self.assertIn('+</failure>]]><b a="&">\\x01\\x82\n', suite[0][0].text)
