"""Pose from stored landmarks, for drawing a new overlay without running a network."""

import numpy as np

from ..picture import Picture
from ..track import Track


class Replay:
    def __init__(self, track: Track, model_sha256: str) -> None:
        self.model_sha256 = model_sha256
        self.source_size = track.source_size  # The video that is drawn on may be a smaller copy.
        self._observations = track.observations
        self._next = 0

    def observe(self, picture: Picture) -> np.ndarray:
        self._next += 1
        return self._observations[self._next - 1, ...]

    def close(self) -> None:
        """It holds nothing open."""
