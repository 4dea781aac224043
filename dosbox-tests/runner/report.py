"""The results, for a terminal and as JUnit XML."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True)
class Result:
    name: str
    seconds: float
    failure: str | None


def printable(text: str) -> str:
    """Spells out control characters and stray bytes, which XML forbids and a terminal obeys."""
    text = text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def describe(result: Result, success: str) -> str:
    if result.failure is None:
        return printable(f"{success} {result.name} ({result.seconds:.1f} s)")
    return printable(f"FAIL {result.name}: {result.failure}")


def count_failures(results: list[Result]) -> int:
    return sum(result.failure is not None for result in results)


def write_junit(path: Path, results: list[Result]) -> None:
    suite = ElementTree.Element(
        "testsuite",
        name="cases",
        tests=str(len(results)),
        failures=str(count_failures(results)),
        errors="0",
        time=f"{sum(result.seconds for result in results):.3f}",
    )
    for result in results:
        name, seconds = printable(result.name), f"{result.seconds:.3f}"
        case = ElementTree.SubElement(suite, "testcase", classname="cases", name=name, time=seconds)
        if result.failure is not None:
            text = printable(result.failure)
            ElementTree.SubElement(case, "failure", message=text.partition("\n")[0]).text = text
    ElementTree.indent(suite)
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree.ElementTree(suite).write(path, encoding="utf-8", xml_declaration=True)
