"""Cases as people really write and save them."""

import codecs

from .support import RELEASE, RunnerTest, contents, exiting_with


class Files(RunnerTest):
    def test_any_line_ends_marks_and_letter_case(self):
        for number, end in enumerate(["\n", "\r\n", "\r"]):
            files = {
                "test.bat": f"\ufeffECHO one{end}CALL sub\\two.bat{end}ECHO three",
                "Sub/two.bat": f"ECHO two{end}\x1a",
                "expect.txt": f"\ufeffone{end}two{end}three{end}exit code 0{end * number}",
            }
            self.write(files, f"group/case {number}")
        self.expect(0, "3 passed")

    def test_batch_files_that_chain_exit_or_redirect(self):
        refusal = "/FLY: expected fast, slow or a switch; BW /? lists them\nexit code 2"
        cases = [
            ("BW.BAT /FLY\nECHO never", refusal),
            ("BW /FLY\nIF ERRORLEVEL 1 EXIT\nECHO never", refusal),
            ("BW /FLY > OUT\nECHO after\nTYPE OUT", f"after\n{refusal}"),
            ("ECHO ON\nECHO one", "C:\\>ECHO one\none\nexit code 0"),
        ]
        for number, (commands, expected) in enumerate(cases):
            self.write({"TEST.BAT": commands, "EXPECT.TXT": expected}, str(number))
        self.expect(0, "4 passed")

    def test_update_writes_the_very_bytes_that_were_printed(self):
        lines = [b"x" * length for length in (0, 254, 255, 256, 510)]
        lines += [b"caf\x82 100%s\t ", codecs.BOM_UTF8, b"a\x1b[1mb", b"exit code 1", b"no end"]
        files = {"TEST.BAT": "TYPE T\nQ", "T": b"\r\n".join(lines), "Q.COM": exiting_with(200)}
        case = self.write(files | {"expect.txt": "stale"})
        self.expect(0, "1 updated", arguments=["--update"])
        self.assertEqual(
            (case / "expect.txt").read_bytes(), b"\n".join([*lines, b"exit code 200\n"])
        )
        self.expect(0, "1 passed")

    def test_files_lie_over_a_fresh_release_and_nothing_else_changes(self):
        files = {
            "TEST.BAT": "TYPE README.TXT\nIF EXIST BW.BAT ECHO fresh\nDEL BW.BAT\nDEL README.TXT",
            "readme.txt": "mine\r\n",
            "EXPECT.TXT": "mine\r\nfresh\r\nexit code 0",
        }
        self.write(files, "first")
        self.write(files, "second")
        before = contents(self.folder), contents(RELEASE)
        self.expect(0, "2 passed")
        self.expect(0, "2 updated", arguments=["--update"])
        self.assertEqual((contents(self.folder), contents(RELEASE)), before)
