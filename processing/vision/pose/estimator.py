"""What every pose estimator offers, and the one that only replays stored landmarks."""

from abc import ABC, abstractmethod

import numpy as np

from ..video.picture import Picture
from .track import Track, blank_observations


class PoseEstimator(ABC):
    """Follows the patient through one video, frame by frame."""

    model_sha256: str  # of the landmark model, which each run records
    source_size: tuple[int, int] | None = None  # pixels; set only if the landmarks are not from the video at hand
    looks_for_bed = True  # If not, the reason that bed exit is unobservable says so.
    hint: np.ndarray | None = None  # the corners of the patient's box by a site's scene model, if it can use one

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
        self.looks_for_bed = track.looked_for_bed
        self._observations = (
            batch[index, ...] for batch in track.observations.batches() for index in range(len(batch))
        )
        self._last = blank_observations()

    def observe(self, picture: Picture) -> np.ndarray:
        """Returns the next stored observation, whatever the picture shows, and the last one once there are no more."""
        # After a bad packet near the end, a decoder with more threads may have lost a few more frames.
        self._last = next(self._observations, self._last)
        return self._last

    def close(self) -> None:
        """It holds nothing open."""
