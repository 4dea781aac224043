"""Reads SCREEN.TXT, a case's script of keys, clicks and pictures."""

import re
from dataclasses import dataclass
from pathlib import Path

from . import CaseError
from .case import read_lines
from .picture import HEIGHT, WIDTH

PLACE = (r"\d+(\s*,\s*|\s+)\d+", f"a pixel from 0,0 to {WIDTH - 1},{HEIGHT - 1}")
# The pattern of each step's argument, and the same in words.
ARGUMENT_OF = {
    "key": (r".+", "names of keys, such as F2 Return ctrl+c"),
    "type": (r".+", "the text to type"),
    "point": PLACE,
    "click": PLACE,
    "rightclick": PLACE,
    "wait": (r"\d+(\.\d+)?", "a number of seconds"),
    "picture": (r"[\w-]+(\.png)?", "a file's name, such as MENU.PNG"),
}


@dataclass(frozen=True)
class Step:
    verb: str
    argument: str

    def __str__(self) -> str:
        return f"`{self.verb} {self.argument}`"

    def place(self) -> tuple[int, int]:
        x, y = self.argument.replace(",", " ").split()
        return int(x), int(y)

    def file_name(self) -> str:
        return self.argument.upper().removesuffix(".PNG") + ".PNG"


def read_script(path: Path) -> list[Step]:
    steps = []
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        verb, *rest = line.strip().split(maxsplit=1)
        step = Step(verb.lower(), "".join(rest))
        where = f"{path.name} line {number}"
        if step.verb not in ARGUMENT_OF:
            raise CaseError(f"{where}: {verb} is not one of {', '.join(ARGUMENT_OF)}")
        if not is_valid(step):
            raise CaseError(f"{where}: {verb} needs {ARGUMENT_OF[step.verb][1]}")
        steps.append(step)
    return steps


def is_valid(step: Step) -> bool:
    if not re.fullmatch(ARGUMENT_OF[step.verb][0], step.argument, re.IGNORECASE):
        return False
    if ARGUMENT_OF[step.verb] == PLACE:
        x, y = step.place()
        return x < WIDTH and y < HEIGHT
    return True
