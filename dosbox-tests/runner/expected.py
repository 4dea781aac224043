"""EXPECT.TXT: the lines that a case prints, and then a line with its exit code."""

import difflib
import re
from pathlib import Path

from . import CaseError
from .case import encode, read_lines
from .console import Outcome

UNKNOWN_COMMAND = "Bad command or filename"


def as_lines(outcome: Outcome) -> list[str]:
    return [*outcome.lines, f"exit code {outcome.code}"]


def read_expected(path: Path) -> Outcome:
    if not path.exists():
        raise CaseError(f"{path.name} is missing; --update writes it")
    lines = read_lines(path)
    while lines and not lines[-1].strip():
        lines.pop()
    last = re.fullmatch(r"exit code (\d+)", lines[-1].strip(), re.IGNORECASE) if lines else None
    if not last:
        raise CaseError(f"{path.name} must end with a line such as `exit code 0`")
    return Outcome(lines[:-1], int(last[1]))


def write_expected(path: Path, outcome: Outcome) -> None:
    """Leaves alone a file that is right already, so that it keeps its line ends."""
    try:
        check_outcome(read_expected(path), outcome)
    except CaseError:
        for line in outcome.lines:
            if line.startswith(UNKNOWN_COMMAND):
                raise CaseError(f"not updated, since DOS said: {line}") from None
        path.write_bytes(encode(as_lines(outcome), "\n"))


def check_outcome(expected: Outcome, actual: Outcome) -> None:
    causes = []
    if actual.lines != expected.lines:
        causes.append("the output differs")
    if actual.code != expected.code:
        causes.append(f"the exit code is {actual.code}, not {expected.code}")
    if causes:
        diff = difflib.unified_diff(
            as_lines(expected), as_lines(actual), "expected", "actual", lineterm=""
        )
        raise CaseError("\n".join([", and ".join(causes), *diff]))
