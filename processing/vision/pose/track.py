"""What pose estimation saw in each frame. Stored, so that rules can be rerun without the video."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import IO

import numpy as np

from .landmarks import LANDMARK_COUNT

FORMAT_VERSION = 2  # of the landmark file. Whoever raises it must keep `Track.load` reading the earlier ones.


class BadLandmarks(Exception):
    """The landmark file is of a version that this AURA cannot read. The message is for the user."""


class Sight(IntEnum):
    """Whether the patient could be seen, or why not. The numbers are stored."""

    SEEN = 0
    NOBODY = 1
    FACE_HIDDEN = 2
    LOST = 3
    DARK = 4
    NO_PICTURE = 5  # only in readings: a track has no row for a gap
    UNDECIDED = 6  # people are in the room, and one of them may be the patient
    NO_POSE = 7  # the patient's place is known, but not her landmarks

    @property
    def reason(self) -> str:
        """The words for it in results and on overlays."""
        return _REASONS[self]


_REASONS = {
    Sight.SEEN: "seen",
    Sight.NOBODY: "no patient found",
    Sight.FACE_HIDDEN: "face not visible",
    Sight.LOST: "patient out of sight",
    Sight.DARK: "too dark",
    Sight.NO_PICTURE: "no picture",
    Sight.UNDECIDED: "unclear who the patient is",
    Sight.NO_POSE: "patient's pose not visible",
}
MOST_STAFF_BOXES = 3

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
        ("staff", "?"),  # someone else is in the room
        ("off_bed", "f4"),  # from 0, well on the bed, to 1, clear of it. NaN without a bed or a patient.
        # Left, top, right and bottom, as shares of the picture's width and height. NaN where there is none.
        ("bed_box", "f4", (4,)),
        ("patient_box", "f4", (4,)),
        ("staff_boxes", "f4", (MOST_STAFF_BOXES, 4)),
    ]
)


def blank_observations(shape: int | tuple[()] = ()) -> np.ndarray:
    """Observations at time 0 that have no landmarks, no boxes and no place on the bed."""
    observations = np.zeros(shape, OBSERVATION)
    for name in ("points", "off_bed", "bed_box", "patient_box", "staff_boxes"):
        observations[name] = np.nan
    return observations


@dataclass(frozen=True)
class Track:
    """All that pose estimation saw in one video. Its file is a run's `landmarks`."""

    observations: np.ndarray  # one OBSERVATION a frame
    source_size: tuple[int, int]  # pixels, upright
    duration: float  # seconds

    def save(self, path: Path) -> None:
        """Writes it as a compressed NumPy archive, with an array for each field."""
        columns = {name: self.observations[name] for name in OBSERVATION.names or ()}
        np.savez_compressed(
            path, version=FORMAT_VERSION, source_size=self.source_size, duration=self.duration, **columns
        )

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> "Track":
        """Reads what `save` wrote. Raises BadLandmarks for a later version, whose fields may mean something else."""
        with np.load(file) as stored:
            if (version := int(stored["version"])) > FORMAT_VERSION:
                raise BadLandmarks(f"These landmarks were stored by a later AURA, in format {version}. Upgrade first.")
            observations = blank_observations(len(stored["time"]))
            for name in set(OBSERVATION.names or ()) & set(stored):  # Version 1 has no boxes and no `off_bed`.
                observations[name] = stored[name]
            width, height = stored["source_size"].tolist()
            return cls(observations, (width, height), float(stored["duration"]))
