"""What pose estimation saw in each frame. Stored, so that rules can be rerun without the video."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import IO

import numpy as np

FORMAT_VERSION = 1

# MediaPipe Pose's landmark numbers. Pairs are (left, right), as the patient would name them.
LANDMARK_COUNT = 33
NOSE = 0
INNER_EYES = [1, 4]
EARS = [7, 8]
MOUTH_CORNERS = [9, 10]
SHOULDERS = [11, 12]
ELBOWS = [13, 14]
WRISTS = [15, 16]
PINKIES = [17, 18]
INDEX_FINGERS = [19, 20]
THUMBS = [21, 22]
HIPS = [23, 24]
KNEES = [25, 26]
ANKLES = [27, 28]
SIDES = ("left", "right")


class Sight(IntEnum):
    """Whether the patient could be seen, or why not. The numbers are stored."""

    SEEN = 0
    NOBODY = 1
    FACE_HIDDEN = 2
    LOST = 3
    DARK = 4
    NO_PICTURE = 5  # only in readings: a track has no row for a gap

    @property
    def reason(self) -> str:
        reasons = ("seen", "no patient found", "face not visible", "patient out of sight", "too dark", "no picture")
        return reasons[self]


OBSERVATION = np.dtype(
    [
        ("time", "f8"),  # seconds
        ("sight", "u1"),
        # x and y as shares of the picture's width and height, z on the scale of x, then visibility. NaN when unseen.
        ("points", "f4", (LANDMARK_COUNT, 4)),
        # The rest is filled by the stable method only.
        ("sampled", "?"),  # the frame was looked at; the others repeat the last that was
        ("moved", "?", (LANDMARK_COUNT,)),  # the pixels confirm the landmark's step since the last sample
        ("body_size", "f4"),  # about a shoulder width, as a share of the picture's width
        ("staff", "?"),  # someone else is at the bedside
    ]
)


@dataclass(frozen=True)
class Track:
    observations: np.ndarray  # one OBSERVATION a frame
    source_size: tuple[int, int]  # pixels, upright
    duration: float  # seconds

    def save(self, path: Path) -> None:
        columns = {name: self.observations[name] for name in OBSERVATION.names or ()}
        np.savez_compressed(
            path, version=FORMAT_VERSION, source_size=self.source_size, duration=self.duration, **columns
        )

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> "Track":
        with np.load(file) as stored:
            observations = np.empty(len(stored["time"]), OBSERVATION)
            for name in OBSERVATION.names or ():
                observations[name] = stored[name]
            width, height = stored["source_size"].tolist()
            return cls(observations, (width, height), float(stored["duration"]))


def span(points: np.ndarray, one: int | list[int], other: int | list[int]) -> np.ndarray:
    """The distance between two landmarks, or between two lists of them pair by pair, in every frame."""
    return np.linalg.norm(points[..., one, :] - points[..., other, :], axis=-1)
