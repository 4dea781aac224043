"""Scripts of keys, clicks and pictures."""

from runner.picture import read_png, write_png

from .support import RunnerTest, contents

GAME = {"TEST.BAT": "BW /SEED:1 /NOSOUND", "EXPECT.TXT": "exit code 0"}


class Screen(RunnerTest):
    def test_one_wrong_pixel_fails_a_picture(self):
        case = self.write(GAME | {"screen.txt": "point 9,9\r\npicture board\r\ntype qy"})
        self.expect(1, "BOARD.PNG is missing")
        self.expect(0, arguments=["--update"])
        self.expect(0, "1 passed")

        picture = bytearray(read_png(case / "BOARD.PNG"))
        picture[3 * (320 * 50 + 70)] ^= 4
        write_png(case / "BOARD.PNG", bytes(picture))
        before = contents(case)
        self.expect(1, "the picture BOARD.PNG is wrong: 1 of its pixels differ, from 70,50 to")
        self.assertEqual(contents(case), before)
        self.assertEqual(len(list(self.temporary.glob("*/BOARD.PNG"))), 1)

    def test_a_game_that_is_never_left_is_a_hang(self):
        self.write(GAME | {"SCREEN.TXT": ""})
        self.expect(1, "hang", arguments=["--timeout=2"])

    def test_a_faulty_script_is_told_where(self):
        scripts = ["# comment\n\npress F1", "click 320,0", "picture ../UP.PNG", "key Retrun"]
        for number, script in enumerate(scripts):
            self.write(GAME | {"SCREEN.TXT": script}, str(number))
        self.write(GAME | {"TEST.BAT": "ECHO no game", "SCREEN.TXT": "key q"}, "4")
        self.expect(
            1,
            "FAIL 0: SCREEN.TXT line 3: press is not one of",
            "FAIL 1: SCREEN.TXT line 1: click needs a pixel",
            "FAIL 2: SCREEN.TXT line 1: picture needs a file's name",
            "No such key name 'Retrun'",
            "FAIL 4: TEST.BAT ended before the game's first picture\nno game",
        )
