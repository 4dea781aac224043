"""A case's folder: finding it, and reading its files however they were saved."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from . import CaseError

COMMANDS = "TEST.BAT"
# What Notepad makes of that name.
MISNAMED = "TEST.BAT.TXT"
EXPECTED = "EXPECT.TXT"
SCRIPT = "SCREEN.TXT"
SETTINGS = "DOSBOX.CONF"


def entries(folder: Path) -> dict[str, Path]:
    """What a folder holds, by upper-case name, as DOS sees it. Hidden files are left out."""
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        first = found.setdefault(path.name.upper(), path)
        if first != path:
            raise CaseError(f"{first.name} and {path.name} in {folder} are one name to DOS")
    return found


def find_file(folder: Path, name: str) -> Path:
    """The file of this name in any letter case, or else the place for a new one."""
    return entries(folder).get(name.upper(), folder / name)


def find_cases(folder: Path) -> Iterator[Path]:
    """The folder itself if it is a case, or else every case below it."""
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    # A case that has lost its TEST.BAT must fail, and not be passed over.
    if any(path.name.upper() in (COMMANDS, EXPECTED, MISNAMED) for path in paths):
        yield folder
    else:
        for path in filter(Path.is_dir, paths):
            yield from find_cases(path)


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8, such as code page 437's, come back whole from `encode`."""
    return data.decode("utf-8", "surrogateescape")


def encode(lines: list[str], line_end: str) -> bytes:
    return "".join(line + line_end for line in lines).encode("utf-8", "surrogateescape")


def read_lines(path: Path) -> list[str]:
    """Takes any line ends, a byte order mark, and the Ctrl-Z that DOS editors add."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise CaseError(f"{path.name} is UTF-16; save it as UTF-8 or ASCII")
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a")
    return [decode(line) for line in data.splitlines()]


def read_settings(path: Path) -> list[str]:
    """The emulator would pass over a setting that belongs to no section."""
    lines = read_lines(path) if path.exists() else []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("["):
            break
        if line and not line.startswith(("#", "%")):
            raise CaseError(f"{path.name}:{number}: a section such as [cpu] must come first")
    return lines


def copy_to_drive(source: Path, drive: Path) -> None:
    """Lays a folder over a drive. Batch files get the line ends that DOS needs."""
    drive.mkdir(exist_ok=True)
    for name, path in entries(source).items():
        if path.is_dir():
            copy_to_drive(path, drive / name)
        elif name.endswith(".BAT"):
            (drive / name).write_bytes(encode(read_lines(path), "\r\n"))
        else:
            (drive / name).write_bytes(path.read_bytes())
