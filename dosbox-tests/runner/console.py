"""What TEST.BAT printed and its exit code, read from the emulator's log of the DOS console.

Redirecting the batch file will not do: in DOSBox-X, the first `>` within it ends the outer one.
"""

from dataclasses import dataclass

from .case import COMMANDS, decode

LOG_PREFIX = b"DOS CON: "
# The emulator logs a line in pieces: it starts a new one after so many bytes, and at an escape.
PIECE_LENGTH = 255
ESCAPE = b"\x1b"
START = "[bw case starts]"
END = "[bw case ends]"


@dataclass(frozen=True)
class Outcome:
    lines: list[str]
    code: int | None  # None until TEST.BAT has ended


def wrapper() -> list[str]:
    """A batch file that runs TEST.BAT between two marks, and prints the exit code last."""
    # DOS can only ask whether the code is at least some number, so the highest is asked first.
    codes = range(255, -1, -1)
    return [
        "@ECHO OFF",
        # Going on to an empty batch file ends TEST.BAT, but not the shell that has its exit code.
        r"ALIAS EXIT=Y:\EMPTY.BAT",
        f"ECHO {START}",
        f"CALL {COMMANDS}",
        "@ECHO OFF",
        *(f"IF ERRORLEVEL {code} ECHO {END}{code}" for code in codes),
        "ALIAS EXIT=",
    ]


def console_lines(log: bytes) -> list[str]:
    lines: list[bytes] = []
    unfinished = False
    for entry in log.split(b"\n"):
        _, is_console, piece = entry.partition(LOG_PREFIX)
        if not is_console:
            continue
        if lines and (unfinished or piece.startswith(ESCAPE)):
            lines[-1] += piece
        else:
            lines.append(piece)
        unfinished = len(piece) == PIECE_LENGTH
    return [decode(line) for line in lines]


def read_outcome(log: bytes) -> Outcome:
    lines: list[str] = []
    for line in console_lines(log):
        text, ended, code = line.partition(END)
        if ended:
            return Outcome([*lines, text] if text else lines, int(code))
        if text.endswith(START):
            lines.clear()
        else:
            lines.append(text)
    return Outcome(lines, None)
