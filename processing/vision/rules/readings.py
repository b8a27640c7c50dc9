"""What the rules conclude in each frame: the one type between rules, results and drawing."""

from typing import Protocol

import numpy as np

ALARMS = ("collision", "agitation")


def new_readings(observations: np.ndarray, *, zones: int) -> np.ndarray:
    """Circles are (x, y, radius) in the source's pixels, NaN when not seen. Pairs are (left, right)."""
    fields = [
        ("time", "f8"),
        ("sight", "u1"),
        ("zones", "f4", (zones, 3)),
        ("hands", "f4", (2, 3)),
        ("scores", "f4", (2,)),  # each hand's collision score, NaN when it is not seen
        ("nearest_zone", "u1", (2,)),
        ("speed", "f4"),  # NaN when it cannot be measured
        ("collision", "?"),
        ("agitation", "?"),
        ("staff", "?"),
    ]
    readings = np.zeros(len(observations), fields)
    for name in ("time", "sight", "staff"):
        readings[name] = observations[name]
    return readings


class Rules(Protocol):
    """Rules look only at the past: however a track is cut into batches, the readings are the same."""

    zone_names: list[str]

    def read(self, observations: np.ndarray) -> np.ndarray: ...
