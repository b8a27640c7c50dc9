"""Scores over time, thinned to what a screen can show."""

from typing import Any

import numpy as np

from .profiles import Profile
from .track import Sight

MOST_POINTS = 1000


def timeline(readings: np.ndarray, profile: Profile) -> dict[str, Any]:
    """Each point is the highest score of the frames it stands for, so no peak is lost. Unseen is None."""
    evenly = np.arange(0, len(readings), -(-len(readings) // MOST_POINTS))
    gaps = np.flatnonzero(readings["sight"] == Sight.NO_PICTURE)[:MOST_POINTS]
    # A gap is a point of its own, which breaks the line.
    starts = np.unique(np.concatenate([evenly, gaps, np.minimum(gaps + 1, len(readings) - 1)]))

    def peaks(values: np.ndarray) -> list[float | None]:
        highest = np.fmax.reduceat(values, starts).astype(float).round(3)
        return [None if value != value else value for value in highest.tolist()]

    return {
        "time": readings["time"][starts].round(3).tolist(),
        "left_hand": peaks(readings["scores"][:, 0]),
        "right_hand": peaks(readings["scores"][:, 1]),
        "speed": peaks(readings["speed"]),
        "score_threshold": profile.score_threshold,
        "speed_threshold": profile.speed_threshold,
    }
