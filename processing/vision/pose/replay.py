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
        # After a bad packet near the end, a decoder with more threads may have lost a few more frames.
        self._next = min(self._next + 1, len(self._observations))
        return self._observations[self._next - 1, ...]

    def close(self) -> None:
        """It holds nothing open."""
