"""What pose estimation saw in each frame. Stored, so that rules can be rerun without the video."""

from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from .columns import read_pieces, write_pieces, write_whole
from .frame_log import BATCH, EACH_FRAME, FrameLog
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
CHANGING_FIELDS = [name for name in OBSERVATION.names or () if name not in EACH_FRAME]


def blank_observations(shape: int | tuple[()] = ()) -> np.ndarray:
    """Observations at time 0 that have no landmarks, no boxes and no place on the bed."""
    observations = np.zeros(shape, OBSERVATION)
    for name in ("points", "off_bed", "bed_box", "patient_box", "staff_boxes"):
        observations[name] = np.nan
    return observations


class Track:
    """All that pose estimation saw in one video. Its file is a run's `landmarks`."""

    def __init__(
        self,
        observations: FrameLog | np.ndarray,
        source_size: tuple[int, int],
        duration: float,
        *,
        looked_for_bed: bool = True,
    ) -> None:
        if isinstance(observations, FrameLog):
            self.observations = observations  # one OBSERVATION a frame
        else:
            self.observations = FrameLog(OBSERVATION)
            self.observations.extend(observations)
        self.source_size = source_size  # pixels, upright
        self.duration = duration  # seconds
        self.looked_for_bed = looked_for_bed  # If not, its lack of a bed says nothing about the room.

    def save(self, path: Path) -> None:
        """Writes it as a compressed NumPy archive, with an array for each field.

        `time`, `sampled` and `is_change` have a row for each frame, and the other fields one for each change.
        """
        log, is_change = self.observations, self.observations.is_change()
        whole = {"version": FORMAT_VERSION, "source_size": self.source_size, "duration": self.duration}
        whole |= {"looked_for_bed": self.looked_for_bed, "is_change": is_change}
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for name, value in (whole | {name: log[name] for name in EACH_FRAME}).items():
                write_whole(archive, name, value)
            for name in CHANGING_FIELDS:
                pieces = (batch[name] for batch in log.changes())
                write_pieces(archive, name, pieces, dtype=OBSERVATION[name], length=int(is_change.sum()))

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> Track:
        """Reads what `save` wrote. Raises BadLandmarks for a later version, whose fields may mean something else."""
        with np.load(file) as stored:
            if (version := int(stored["version"])) > FORMAT_VERSION:
                raise BadLandmarks(f"These landmarks were stored by a later AURA, in format {version}. Upgrade first.")
            log = FrameLog(OBSERVATION)
            if version == 1:  # It has a row for each frame in every field, and no boxes and no `off_bed`.
                for batch in _rows_in(stored.zip, [name for name in OBSERVATION.names or () if name in stored]):
                    log.extend(batch)
            else:
                changes = _rows_in(stored.zip, CHANGING_FIELDS)
                log.restore(
                    times=stored["time"], sampled=stored["sampled"], is_change=stored["is_change"], changes=changes
                )
            width, height = stored["source_size"].tolist()
            looked_for_bed = version > 1 and bool(stored["looked_for_bed"])
            return cls(log, (width, height), float(stored["duration"]), looked_for_bed=looked_for_bed)


def _rows_in(archive: ZipFile, fields: list[str]) -> Iterator[np.ndarray]:
    """Batches of observations that have these fields from the archive, and are otherwise blank."""
    for pieces in zip(*(read_pieces(archive, name, rows=BATCH) for name in fields), strict=True):
        rows = blank_observations(1).repeat(len(pieces[0]))
        for name, piece in zip(fields, pieces, strict=True):
            rows[name] = piece
        yield rows
