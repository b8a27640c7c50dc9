"""What every pose estimator offers, and the one that only replays stored landmarks."""

from abc import ABC, abstractmethod

import numpy as np

from ..video.picture import Picture
from .track import Track


class PoseEstimator(ABC):
    """Follows the patient through one video, frame by frame."""

    model_sha256: str  # of the landmark model, which each run records
    source_size: tuple[int, int] | None = None  # pixels; set only if the landmarks are not from the video at hand
    hint: np.ndarray | None = None  # the corners of a box in which to look for the patient first, if it can use one

    @abstractmethod
    def observe(self, picture: Picture) -> np.ndarray:
        """Returns one OBSERVATION for the video's next picture."""

    @abstractmethod
    def close(self) -> None:
        """Releases whatever it holds open."""


class Replay(PoseEstimator):
    """Gives a stored track's observations in turn, so that a new overlay can be drawn without running a network."""

    def __init__(self, track: Track, model_sha256: str) -> None:
        self.model_sha256 = model_sha256
        self.source_size = track.source_size  # The video that is drawn on may be a smaller copy.
        self._observations = track.observations
        self._next = 0

    def observe(self, picture: Picture) -> np.ndarray:
        """Returns the next stored observation, whatever the picture shows, and the last one once there are no more."""
        # After a bad packet near the end, a decoder with more threads may have lost a few more frames.
        self._next = min(self._next + 1, len(self._observations))
        return self._observations[self._next - 1, ...]

    def close(self) -> None:
        """It holds nothing open."""
