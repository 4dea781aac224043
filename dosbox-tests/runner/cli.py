"""The command line of `dosbox-tests/run`."""

import argparse
import math
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from . import ROOT, CaseError
from .case import COMMANDS, find_cases, find_file
from .check import Options, check_case
from .report import Result, count_failures, describe, write_junit


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Runs regression cases in DOSBox-X. See docs/regression-tests.md.",
        epilog="The exit code is 0 if all pass, 1 if any fails, and 2 if they could not be run.",
    )
    add = parser.add_argument
    add(
        "folders",
        nargs="*",
        type=Path,
        default=[ROOT / "dosbox-tests/cases"],
        metavar="FOLDER",
        help="a case, or a folder of cases (default: dosbox-tests/cases)",
    )
    add("--update", action="store_true", help="write the expected files")
    add("--release", type=Path, metavar="FOLDER", help="test an unpacked release, not the build")
    add("--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML")
    add("--timeout", type=seconds, default=60, metavar="SECONDS", help="per case (default: 60)")
    return parser.parse_intermixed_args()


def collect_cases(folders: list[Path]) -> list[Path]:
    cases = []
    for folder in folders:
        if not folder.is_dir():
            raise CaseError(f"{folder} is not a folder")
        found = list(find_cases(folder))
        if not found:
            raise CaseError(f"no case in {folder}: a case is a folder with a {COMMANDS}")
        cases += found
    return cases


def build_release() -> Path:
    print("Building BW.EXE", flush=True)
    command = ["make", "-C", str(ROOT), "exe"]
    build = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if build.returncode != 0:
        log = build.stdout.decode(errors="replace")
        raise CaseError(f"`make exe` failed; --release FOLDER needs no build\n{log}")
    return ROOT / "target/dos-release"


def name_of(case: Path) -> str:
    path, here = case.resolve(), Path.cwd()
    return str(path.relative_to(here) if here in path.parents else path)


def run_case(case: Path, options: Options) -> Result:
    """The emulator's files are kept only after a failure."""
    started = time.monotonic()
    work = Path(tempfile.mkdtemp(prefix="bw-case-"))
    failure = None
    try:
        check_case(case, work, options)
    except (CaseError, OSError) as error:
        failure = str(error)
    finally:
        if failure is not None and (work / "emulator.log").exists():
            failure += f"\nDrive C: and the emulator's log are in {work}"
        else:
            shutil.rmtree(work)
    return Result(name_of(case), time.monotonic() - started, failure)


def run_all(arguments: argparse.Namespace) -> int:
    cases = collect_cases(arguments.folders)
    release = arguments.release or build_release()
    if not release.is_dir() or not find_file(release, "BW.EXE").exists():
        raise CaseError(f"{release} is not a folder that holds BW.EXE")
    options = Options(release, arguments.timeout, arguments.update)
    results = []
    for case in cases:
        results.append(run_case(case, options))
        print(describe(results[-1], "updated" if options.update else "ok"), flush=True)
    failed = count_failures(results)
    print(f"{len(results) - failed} {'updated' if options.update else 'passed'}, {failed} failed")
    if arguments.junit:
        write_junit(arguments.junit, results)
    return 1 if failed else 0


def main() -> int:
    # Leaving by an exception ends the emulator too.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        return run_all(parse_arguments())
    except (CaseError, OSError) as error:
        print(f"run: {error}", file=sys.stderr)
        return 2
