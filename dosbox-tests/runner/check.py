"""Runs one case, and compares it with its expected files or rewrites them."""

from dataclasses import dataclass
from pathlib import Path

from . import CaseError
from .case import (
    COMMANDS,
    EXPECTED,
    MISNAMED,
    SCRIPT,
    SETTINGS,
    copy_to_drive,
    find_file,
    read_settings,
)
from .console import Outcome
from .emulator import boot
from .expected import check_outcome, read_expected, write_expected
from .picture import describe_difference, read_png, write_png
from .screen import Screen, private_display
from .script import read_script


@dataclass(frozen=True)
class Options:
    release: Path
    timeout: float
    update: bool


def check_case(case: Path, work: Path, options: Options) -> None:
    """Raises CaseError if the case fails. `work` is an empty folder for the emulator's files."""
    if not find_file(case, COMMANDS).exists():
        misnamed = find_file(case, MISNAMED)
        advice = f"; rename {misnamed.name}" if misnamed.exists() else ""
        raise CaseError(f"{COMMANDS} is missing{advice}")
    expected_file = find_file(case, EXPECTED)
    expected = None if options.update else read_expected(expected_file)
    settings = read_settings(find_file(case, SETTINGS))
    copy_to_drive(options.release, work / "c")
    copy_to_drive(case, work / "c")

    if find_file(case, SCRIPT).exists():
        outcome = play_script(case, work, settings, options)
    else:
        with boot(work, settings, options.timeout) as emulator:
            outcome = emulator.outcome()

    if expected is None:
        write_expected(expected_file, outcome)
    else:
        check_outcome(expected, outcome)


def play_script(case: Path, work: Path, settings: list[str], options: Options) -> Outcome:
    steps = read_script(find_file(case, SCRIPT))
    names = [step.file_name() for step in steps if step.verb == "picture"]
    # An update starts with none, so a picture that is named twice is compared the second time.
    pictures = {} if options.update else {name: read_picture(case, name) for name in names}

    with private_display(work) as display, boot(work, settings, options.timeout, display) as pc:
        screen = Screen(pc, display, work)
        screen.settle("the game's first picture")
        for step in steps:
            if step.verb != "picture":
                screen.perform(step)
                continue
            name = step.file_name()
            actual = screen.settle(str(step), pictures.get(name))
            if pictures.setdefault(name, actual) != actual:
                write_png(work / name, actual)
                difference = describe_difference(pictures[name], actual)
                cause = f"the picture {name} is wrong: {difference}"
                raise CaseError(f"{cause}\nThe screen showed {work / name}")
        outcome = pc.outcome()

    if options.update:
        for name, picture in pictures.items():
            write_png(find_file(case, name), picture)
    return outcome


def read_picture(case: Path, name: str) -> bytes:
    path = find_file(case, name)
    if not path.exists():
        raise CaseError(f"{name} is missing; --update writes it")
    return read_png(path)
