"""What each run records about the tracker that made its landmarks."""

from dataclasses import asdict
from typing import Any

from ..tuning import TUNING, VERSION
from .weights import SHA256, weights_file


def tracker_setup() -> dict[str, Any]:
    """The tracker's version and tuning values, and its detector's hash, which is None if the weights are missing."""
    return {"version": VERSION, "tuning": asdict(TUNING), "detector_sha256": SHA256 if weights_file() else None}
