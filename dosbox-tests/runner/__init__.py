"""The runner of regression cases. `cli` is where it starts."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class CaseError(Exception):
    """Why a case failed. The first line is the cause, and any further lines are details."""
