"""Pictures of the 320x200 screen, held as three bytes a pixel: red, green and blue."""

import struct
from pathlib import Path

from . import CaseError
from .process import run_tool

WIDTH, HEIGHT = 320, 200
PPM_HEADER = f"P6\n{WIDTH} {HEIGHT}\n255\n".encode()


def from_frame_buffer(path: Path) -> bytes | None:
    """Reads Xvfb's frame buffer, an XWD file in which the game shows at twice its size.

    Text, a blank screen and a half-drawn window give None.
    """
    data = path.read_bytes()
    header = struct.unpack_from(">20I", data)
    header_size, row_size, colour_map_entries = header[0], header[12], header[19]
    picture = bytearray(3 * WIDTH * HEIGHT)
    for y in range(HEIGHT):
        top = header_size + 12 * colour_map_entries + 2 * y * row_size
        upper, lower = data[top : top + row_size], data[top + row_size : top + 2 * row_size]
        for channel, offset in enumerate((2, 1, 0)):
            levels = upper[offset::8]
            if levels != lower[offset + 4 :: 8]:
                return None
            picture[3 * WIDTH * y + channel : 3 * WIDTH * (y + 1) : 3] = levels
    return None if picture == picture[:3] * (WIDTH * HEIGHT) else bytes(picture)


def read_png(path: Path) -> bytes:
    ppm = run_tool("pngtopnm", str(path.absolute()))
    if not ppm.startswith(PPM_HEADER):
        raise CaseError(f"{path.name} is not a {WIDTH}x{HEIGHT} colour picture")
    return ppm.removeprefix(PPM_HEADER)


def write_png(path: Path, picture: bytes) -> None:
    path.write_bytes(run_tool("pnmtopng", data=PPM_HEADER + picture))


def describe_difference(expected: bytes, actual: bytes) -> str:
    """How many pixels differ between two unequal pictures, and where."""
    starts = range(0, len(actual), 3)
    wrong = [at // 3 for at in starts if expected[at : at + 3] != actual[at : at + 3]]
    columns = [pixel % WIDTH for pixel in wrong]
    corners = f"{min(columns)},{wrong[0] // WIDTH} to {max(columns)},{wrong[-1] // WIDTH}"
    return f"{len(wrong)} of its pixels differ, from {corners}"
